"""Built-in players get on with the game, and do not hand back the card that they have taken."""

import pytest

from tests.support import tables_of

TABLES = [("phase10", 2), ("tiles-classic", 2), ("tiles-classic", 4), ("tiles-quickplay", 2)]


def handed_back(events):
    following = events.shift(-1)
    taken = events.action.isin(["take", "call"])
    return (taken & (following.action == "discard") & (following.card == events.card))[taken]


def longest_round(tables):
    return tables["rounds"].groupby(["game", "round"]).turns.sum().max()


@pytest.mark.parametrize("policy", ["greedy", "expert"])
@pytest.mark.parametrize(("rules", "players"), [*TABLES, ("mahjong", 4)])
def test_no_table_passes_a_card_back_and_forth(rules, players, policy):
    tables = tables_of(400, rules=rules, players=players, policy=policy, seed=3)
    assert handed_back(tables["events"]).mean() < 0.001
    assert longest_round(tables) < 200


@pytest.mark.parametrize(("rules", "players"), [*TABLES, ("mahjong", 4)])
def test_a_learned_table_gets_on_with_its_rounds(rules, players):
    assert (
        longest_round(tables_of(200, rules=rules, players=players, policy="learned", seed=3)) < 200
    )


@pytest.mark.thorough
@pytest.mark.parametrize(("rules", "players"), [("tiles-classic", 2), ("mahjong", 4)])
def test_nor_does_a_table_that_searches(rules, players):
    tables = tables_of(6, rules=rules, players=players, policy="search:budget=16", seed=3)
    learned = tables_of(30, rules=rules, players=players, policy="learned", seed=3)
    assert handed_back(tables["events"]).mean() < handed_back(learned["events"]).mean() + 0.05
    assert longest_round(tables) < 200
