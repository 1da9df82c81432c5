"""Situations that other simulators get wrong. Each test first shows that its situation came up."""

import pytest

from simcore import Policy, load_rules
from tests.house_rules import SHORT
from tests.simcore.games.test_rules import follow
from tests.support import tables_of

pytestmark = pytest.mark.kernels


@pytest.fixture(scope="module")
def played():
    return follow("phase10", 60, "random")


def test_a_run_that_was_hit_takes_the_number_beyond_its_new_end(played):
    events = played["events"]
    melds = events[events.action.isin(["lay", "hit"]) & (events.value > 0)]
    owner = melds.seat.where(melds.action == "lay", melds.target)
    beyond_a_hit = beyond_a_wild = 0
    for _, group in melds.groupby(["game", "round", owner, "group"]):
        if group.value.nunique() > 1:
            numbers = sorted(group.value)
            assert numbers == list(range(numbers[0], numbers[-1] + 1))
            hits = group[group.action == "hit"]
            beyond_a_hit += (hits.value.diff().abs() == 1).sum()
            beyond_a_wild += ((hits.value.diff().abs() == 1) & (hits.card.shift() == "W")).sum()
    assert beyond_a_hit > beyond_a_wild > 0


def test_a_skip_is_never_taken(played):
    events = played["events"]
    assert (events.action == "skip").any()
    assert "S" not in set(events.card[events.action == "take"])


def test_a_skip_turned_up_costs_the_starter_a_turn(played):
    events = played["events"]
    following = events.shift(-1)[(events.action == "flip") & (events.card == "S")]
    assert len(following) > 5
    assert (following.action == "skipped").all()
    assert (following.seat == following["round"] % 4).all()


def test_the_hidden_pile_runs_out_and_is_drawn_from_again(played):
    events = played["events"]
    assert set(events.action.shift(-1)[events.action == "reshuffle"]) == {"draw"}


def test_the_only_discard_is_taken_just_after_a_reshuffle(played):
    actions = played["events"].action
    turns = actions[actions.isin(["reshuffle", "draw", "take"])]
    assert ((turns.shift(2) == "reshuffle") & (turns == "take")).any()


def test_a_deadlocked_round_ends_and_is_counted():
    never_hits = Policy("greedy", hit=lambda view: -1)
    rules = load_rules("phase10", SHORT)
    tables = follow(rules, 3, never_hits)
    rounds = tables["rounds"]
    assert rounds.stalled.all() and rounds.laid.any()
    assert (rounds.groupby(["game", "round"]).turns.sum() == 400).all()
    assert (rounds.turns > rounds.turns_to_lay)[rounds.laid].any()
    assert (tables["games"].stalled == tables["games"].rounds).all()


def test_a_game_in_which_nobody_lays_is_unfinished():
    tables = follow("phase10", 1, Policy("greedy", lay=lambda view: -1))
    assert tables["games"][["rounds", "finished"]].values.tolist() == [[200, False]]
    assert tables["players"].win.sum() == 0


def test_two_players_finish_the_last_phase_in_one_round():
    tables = follow(load_rules("phase10", SHORT), 400, "greedy")
    rounds, players = tables["rounds"], tables["players"].set_index(["game", "seat"])
    finishers = rounds[rounds.laid & (rounds.phase == 2) & ~rounds.tiebreak].join(
        players, on=["game", "seat"]
    )
    replayed = rounds[rounds.tiebreak]
    outcomes = set()
    for game, seats in finishers.groupby("game"):
        lowest = seats[seats.score == seats.score.min()]
        assert lowest.win.sum() == 1
        assert set(replayed.seat[replayed.game == game]) == (
            set(lowest.seat) if len(lowest) > 1 else set()
        )
        outcomes.add((len(seats) > 1, len(lowest) > 1))
    assert outcomes == {(False, False), (True, False), (True, True)}
    assert (replayed.points == 0).all()


def test_a_seed_changes_no_other_setting():
    for seed in (1, 2, 1):
        tables = tables_of(
            5, seed=seed, players=3, policy="random", rules=load_rules("phase10", {"deck.skips": 0})
        )
        assert set(tables["players"].policy) == {"random"}
        assert tables["players"].seat.max() == 2
        assert "S" not in set(tables["events"].card)
