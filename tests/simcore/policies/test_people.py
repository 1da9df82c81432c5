"""`people`, the ordinary table."""

import pytest

import analysis
from simcore import Game
from simcore.simulation.game import stepper_of
from tests.support import GAMES


def styles_in(game):
    return [view.style for view in stepper_of(game).game.views]


def test_each_seat_has_a_style_for_the_whole_game():
    game = Game(seed=1)
    styles = styles_in(game)
    while game.round < 2:
        game.play(game.suggest("people"))
    assert styles_in(game) == styles != styles_in(Game(seed=1, number=1)) and len(set(styles)) > 1


def test_a_redeal_keeps_only_the_seats_own_style_and_its_text_keeps_all():
    game = Game(seed=1)
    other = game.redeal(0, 5)
    assert styles_in(other)[0] == styles_in(game)[0] and styles_in(other) != styles_in(game)
    assert styles_in(Game.from_text(other.to_text())) == styles_in(other)


@pytest.mark.thorough
@pytest.mark.parametrize("rules", GAMES)
def test_it_lies_between_casual_and_expert_and_seldom_stalls(rules):
    found = analysis.compare(["casual", "expert"], field="people", rules=rules, games=4000, seed=1)
    casual, expert = found.results.set_index("policy").loc[["casual", "expert"]].itertuples()
    assert casual.ci_high < 0.25 < expert.ci_low
    run = analysis.simulate(1000, policy="people", rules=rules, seed=1)
    assert run.stalled < 0.01 * run.rounds
