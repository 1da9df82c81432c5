"""Game g depends on the seed, the rules, the policies and g, and on nothing else."""

import pytest

from simcore import load_rules
from tests.house_rules import HOUSE_RULES
from tests.support import GAMES, assert_same_tables, tables_of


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


@pytest.mark.kernels
@pytest.mark.parametrize("players", [2, 4, 7])
def test_recording_changes_no_game(players):
    """Without events, greedy players get the loop that is compiled for the usual table."""
    usual, recorded = (tables_of(800, players=players, record=r) for r in ("rounds", "events"))
    assert_same_tables(usual, {name: recorded[name] for name in usual})


@pytest.mark.parametrize("case", HOUSE_RULES)
def test_no_house_rule_is_taken_for_the_usual_one(case):
    rules = load_rules(*HOUSE_RULES[case])
    plain, recorded = (tables_of(20, rules=rules, record=r) for r in ("rounds", "events"))
    assert_same_tables(plain, {name: recorded[name] for name in plain})


def test_policies_meet_the_same_deals_in_every_round():
    def deals(policy):
        events = tables_of(20, policy=policy)["events"]
        return events[events.action.isin(["deal", "flip"]) & (events["round"] < 10)].card.tolist()

    assert deals("greedy") == deals("random")
