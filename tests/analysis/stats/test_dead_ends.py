"""Unfinished games, stalled rounds, and shares of none or all."""

import re

import numpy as np
import pytest

import analysis
from analysis.stats.estimate import SHARE, Estimate
from simcore import Policy, load_rules
from tests.support import run, run_json

ENDLESS = load_rules("tiles-quickplay", {"game.target": 400})
COLOURS = {"phases": ["color 4", "even 4"]}  # quick to solve
NEVER_HITS = Policy(hit=lambda view: -1)


def test_par_is_what_the_field_itself_wins():
    comparison = analysis.compare(["expert", "greedy"], rules=ENDLESS, games=400, seed=1)
    alone = analysis.simulate(100, rules=ENDLESS, seed=1)
    assert comparison.par == pytest.approx((1 - alone.unfinished / 100) / 4)
    assert comparison.par == pytest.approx(comparison.results.win_share[1]) and comparison.par < 0.2
    assert comparison.results.verdict.tolist() == ["better", "the same policy"]
    assert comparison.as_dict()["par_low"] < comparison.par < comparison.as_dict()["par_high"]


def test_par_is_measured_even_if_every_compared_game_ends():
    field = Policy(lay=lambda view: -1)
    comparison = analysis.compare("greedy", field=field, rules=COLOURS, games=8, seed=1)
    assert (comparison.unfinished, comparison.par) == (0, 0)


@pytest.mark.parametrize(
    "command", ["simulate", "compare expert", "tune expert --generations 1", "report skips"]
)
def test_every_result_says_when_games_are_unfinished(command):
    words = [*command.split(), "--rules", "tiles-quickplay", "--games", 4, "--seed", 1]
    assert "were unfinished" in run(*words, "--set", "game.target=1000").stdout
    assert "were unfinished" in str(run_json(*words, "--set", "game.target=1000"))
    assert "were unfinished" not in run(*words).stdout


def test_a_reports_par_is_measured_too():
    rules = {"base": "tiles-quickplay", "game": {"target": 1000}}
    rules["phase_cards"] = [{"phase": "color 5", "points": 1}] * 4
    assert "Par is 0" in "".join(map(str, analysis.discard_report(rules=rules, games=8)._blocks()))


def test_every_result_says_when_rounds_stall():
    options = {"rules": COLOURS, "games": 8, "seed": 1}
    stuck = load_rules("phase10", {"phases": ["run 7"], "deck.wilds": 0})
    results = [
        analysis.simulate(policy=NEVER_HITS, out="run", **options),
        analysis.compare(NEVER_HITS, field=NEVER_HITS, **options),
        analysis.phase_report(policy=NEVER_HITS, **options),
        analysis.phase_report(run="run"),
        analysis.advise("1 1 2 2", 1, table="1 2 3 4 5 6 7 8 9 10 11 12", rules=stuck, samples=50,
            their_phases=["set 8 + set 2"], seed=1, players=2, seen="5"),
    ]  # fmt: skip
    for result in results:
        assert "of the rounds stalled" in result.warnings[-1]
    assert not analysis.simulate(**options).warnings


def test_a_share_of_none_or_all_counts_its_trials():
    from analysis.stats.statistic import Statistic, count

    by_deal = count(np.arange(1000))
    tried, made = (Statistic.of_buckets(by_deal(np.arange(1000) < n), 1000) for n in (3, 0))
    assert (made / tried).estimate(SHARE).high == pytest.approx(0.568, abs=1e-3)  # Wilson, 0 of 3
    assert (tried / tried).estimate(SHARE).low == pytest.approx(0.432, abs=1e-3)


def test_a_row_that_was_seldom_open_has_a_wide_interval():
    cards = [{"phase": "color 10", "points": 1}] * 2 + [{"phase": "even 2", "points": 10}] * 38
    rules = {"base": "tiles-quickplay", "phase_cards": cards}
    rare = analysis.phase_report(rules=rules, games=200, seed=1).tables["in_play"].iloc[0]
    assert rare.laid == 0 and rare.tried < 100
    assert rare.laid_high > 3.5 / (rare.tried + 4)


def test_no_figure_is_printed_with_an_exponent():
    rows = [{"row": "4 x red* + 4 x green*", "points": 10}, {"row": "8 x 5*", "points": 70}]
    rules = load_rules("mahjong", {"boards": [{"rows": rows}] * 4, "deck.jokers": 16})
    report = analysis.phase_report(rules=rules, games=50, seed=1)
    cells = [cell for s in report._sections for row in s.table.cells for cell in row]
    assert not [cell for cell in cells if re.search(r"\de-|0\.0{9}", cell)]
    assert str(Estimate.exact(2.5e-9, SHARE)) == "0.00000025%"
    assert str(Estimate.exact(123456.0)) == "123,460"
