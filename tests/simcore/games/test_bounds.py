"""Every rule set meets every kernel quickly, for the pass in which each index is checked."""

import pytest

import analysis
from simcore import Game, load_rules
from tests.house_rules import HOUSE_RULES, players_for
from tests.support import GAMES, tables_of

pytestmark = pytest.mark.kernels


@pytest.fixture(params=[*GAMES, *HOUSE_RULES])
def rules(request):
    return load_rules(*HOUSE_RULES.get(request.param, (request.param,)))


def test_the_tables_of_mixed_players_agree(rules):
    seated = ["greedy", "random", "expert", "expert:mistakes=0.3"] * (players_for(rules) // 4)
    tables = tables_of(30, rules=rules, policy=seated)
    turns = tables["events"].action.isin(["draw", "take", "retrieve", "call"]).sum()
    assert turns == tables["rounds"].turns.sum() == tables["games"].turns.sum() > 0


def test_a_redealt_position_is_searched_and_played_on(rules):
    game = Game(rules, players_for(rules), seed=1)
    for step in range(60):
        if not game.over:
            game = Game.from_text(game.redeal(game.seat, step).to_text()) if step % 9 == 0 else game
            move = game.suggest("search:budget=9")
            assert move in game.legal_moves()
            game.play(move)


@pytest.mark.parametrize(
    ("hand", "phase", "table"),
    [
        ("R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W S", "skip 1 + color 3 + set 4", ""),
        ("R5 B9 G8", "run 2 of pairs + rainbow 3", "R4 B4 W G5; R1 G9 W"),
        ("R5 B9 G8", "wild 1 + even run 3", "W; R2 W G6"),
    ],
)
def test_advice_knows_the_other_kinds_of_group(hand, phase, table):
    moves = analysis.advise(hand, phase, table=table, samples=50, seed=1).moves
    assert len(moves) > 1 and moves.value.between(0, 1).all()
    assert moves.move.str.match("hit |stop hitting").all() == bool(table)
    assert moves.move.str.startswith("hit ").any() == bool(table)
