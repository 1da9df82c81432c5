"""Reference figures from programs that were written apart from this one."""

import numpy as np
import pytest

import analysis
import simcore
from analysis.experiments.odds import mean_turns
from simcore.catalog.spec import read_policy
from simcore.simulation.solitaire import play_solitaire
from tests.support import data

FIGURES = data("figures.json")
ODDS, ALL_HANDS = FIGURES["odds"]["phases"], FIGURES["odds"]["all_hands"]


@pytest.mark.parametrize("phase", ODDS)
def test_odds_are_exact(phase):
    odds, known = analysis.odds(phase), ODDS[phase]
    assert (odds.exact, odds.hands, odds.all_hands) == (True, known["hands"], ALL_HANDS)
    assert odds.optimal_turns == pytest.approx(known["optimal_turns"], abs=1e-4)
    assert odds.optimal_turns_with_offer == pytest.approx(
        known["optimal_turns_with_offer"], abs=1e-4
    )


def test_dealt_hands_hold_each_phase_as_often_as_they_should():
    rounds = analysis.simulate(40_000, seed=2, record="rounds").tables["rounds"]
    for number, known in enumerate(ODDS.values(), 1):
        complete, chance = (
            rounds.missing_dealt[rounds.phase == number] == 0,
            known["hands"] / ALL_HANDS,
        )
        assert abs(complete.mean() - chance) < 3.5 * (chance * (1 - chance) / len(complete)) ** 0.5


@pytest.mark.parametrize(("players", "known"), FIGURES["greedy"]["players"].items())
def test_greedy_games_are_as_long_as_they_should_be(players, known):
    summary = analysis.simulate(20_000, players=players, seed=3)
    assert summary.rounds / summary.games == pytest.approx(known["rounds"], rel=0.03)
    assert summary.turns / summary.games == pytest.approx(known["turns"], rel=0.03)


@pytest.mark.parametrize("phase", ["set 4 + set 4", "set 4 + run 4", "color 7"])
def test_solitaire_with_the_solved_table_takes_the_optimal_turns(phase):
    rules = simcore.load_rules("phase10", {"phases": [phase]})
    draws = play_solitaire(
        rules, 0, read_policy("greedy:discard=solved", rules), 200_000, 4, np.zeros(1, bool)
    )
    turns = mean_turns(draws)
    assert abs(turns.value - ODDS[phase]["optimal_turns"]) < 1.7 * turns.margin


def test_odds_on_another_deck_match_a_closed_form():
    from math import comb

    odds = analysis.odds(
        "color 7", rules=simcore.load_rules("phase10", {"deck.wilds": 0, "deck.skips": 9})
    )
    assert odds.hands == 4 * sum(comb(24, n) * comb(81, 10 - n) for n in range(7, 11))


def test_odds_out_of_reach_are_simulated_and_say_so():
    odds = analysis.odds("color 4 + set 5", games=2000, seed=1).as_dict()
    assert not odds["exact"] and "simulated" in odds["note"]
    assert odds["optimal_turns_low"] < odds["optimal_turns"] < odds["optimal_turns_high"]
