"""What a lead is worth, against `chances` from the same scoreboards."""

import numpy as np
import pytest

import analysis
from tests.support import run


def chance(rules, phases, scores):
    options = {"rules": rules, "policy": "greedy", "games": 100, "seed": 1, "round": 0}
    return np.mean(
        [
            analysis.chances(phases, scores, starter=n, **options).players.win_share[0]
            for n in (0, 1)
        ]
    )


def test_the_figures_are_those_of_the_scoreboards():
    rules = {"phases": [1, 7, 2]}
    report = analysis.standings_report(rules=rules, players=2, policy="greedy", games=200, seed=1)
    ahead, points = (report.tables[name].iloc[1] for name in ("phases", "points"))
    lead, level = round(points.worth / points.a_point), chance(rules, [2, 2], [0, 0])
    assert ahead.worth == pytest.approx(chance(rules, [3, 2], [0, 0]) - level)
    assert points.worth == pytest.approx(chance(rules, [2, 2], [0, lead]) - level)
    assert ahead.worth_low > 0 and points.worth_low > 0


@pytest.mark.thorough
def test_a_lead_that_draws_the_skips_is_found_and_explained():
    rules = {"phases": [1, 2, 4, 6, 7], "deck.skips": 24}
    report = analysis.standings_report(rules=rules, games=2000, seed=1)
    causes = report.tables["causes"].set_index("with")
    assert (
        causes.worth_high["the rules as they are"] < causes.worth_low["skips that cannot be aimed"]
    )


def test_a_mixed_table_is_refused_where_players_must_be_alike():
    result = run("report", "standings", "--policy=greedy", "--policy=expert", "--games=1e12")
    assert result.exit_code == 2 and "name one policy" in result.stderr
