"""Game g depends on the seed, the rules, the policies and g, and on nothing else."""

import hashlib

import pytest

import analysis
from tests.support import GAMES, assert_same_tables, data, tables_of


@pytest.mark.parametrize("rules", GAMES)
def test_threads_and_length_change_no_game(rules):
    options = {
        "rules": rules,
        "policy": ["greedy", "random", "greedy:mistakes=0.2", "greedy"],
        "record": "rounds",
    }
    longer = tables_of(4500, threads=2, **options)
    assert_same_tables(longer, tables_of(4500, threads=1, **options))
    assert_same_tables(
        {name: t[t.game < 1000] for name, t in longer.items()}, tables_of(1000, **options)
    )


def test_recording_changes_no_game():
    summaries = [
        analysis.simulate(2500, seed=5, record=record).as_dict() for record in (None, "events")
    ]
    assert summaries[0] | {"games_per_second": 0} == summaries[1] | {"games_per_second": 0}


def test_policies_meet_the_same_deals_in_every_round():
    def deals(policy):
        events = tables_of(20, policy=policy)["events"]
        return events[events.action.isin(["deal", "flip"]) & (events["round"] < 10)].card.tolist()

    assert deals("greedy") == deals("random")


def signature(rules, policy):
    events = tables_of(1 if "search" in policy else 100, rules=rules, policy=policy, seed=2026)[
        "events"
    ]
    return hashlib.sha256(events.to_csv(index=False, lineterminator="\n").encode()).hexdigest()[:16]


@pytest.mark.kernels
@pytest.mark.true_chances
@pytest.mark.parametrize(("case", "known"), data("signatures.json").items())
def test_a_seed_still_gives_the_same_games(case, known):
    """A speed-up must pass this as it is. Other games also need a new version: see version.py."""
    assert signature(*case.split()) == known
