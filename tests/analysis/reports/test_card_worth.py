"""One card in one round: against a plain regression, a rigged deal, and known figures."""

import numpy as np
import pytest

import analysis
from analysis.experiments.arms import count_arms
from analysis.experiments.dealt_cards import count_worth, count_worth_in_detail, effects_of
from analysis.experiments.experiment import open_experiment
from analysis.stats.estimate import GAIN
from simcore import load_rules
from simcore.cards import NATURALS, WILDS
from simcore.simulation.simulator import Seating

SHORT = load_rules("phase10", {"phases": ["set 3 + run 4", "run 7", "set 5 + set 2"]})


def sums_of(counter=count_worth_in_detail, **settings):
    with open_experiment(**{"seed": 1} | settings) as experiment:
        return experiment.play(counter, experiment.games)


def test_it_is_the_slope_of_a_plain_regression():
    tables = analysis.simulate(3000, rules=SHORT, seed=1, record="rounds").tables
    hands = tables["rounds"].query("not tiebreak").merge(tables["players"], on=["game", "seat"])
    sums = sums_of(rules=SHORT, games=3000)
    for rows, found in [(hands, sums["own"]), (hands[hands.phase == 3], sums["by_phase"][2])]:
        terms = np.column_stack([np.ones(len(rows)), rows.wilds_dealt, rows.skips_dealt])
        slopes = np.linalg.lstsq(terms, np.column_stack([60 * rows.win, rows.points]))[0]
        assert effects_of("wild", found).values[0, :2] == pytest.approx(slopes[1], rel=2e-3)
        assert effects_of("skip", found).values[0, :2] == pytest.approx(slopes[2], abs=0.02)


def test_it_agrees_with_one_wild_put_into_the_first_deal():
    seatings = [
        Seating((0,) * 4, seat, forced_card, 1)
        for forced_card in (WILDS, NATURALS)
        for seat in range(4)
    ]
    with open_experiment(rules=SHORT, seed=2) as experiment:
        sums = experiment.play(count_arms, 15_000, seatings=seatings)
    wins = sums["wins"] / sums["games"] / 60
    rigged = (wins[0, 0] - wins[1, 0]).estimate(GAIN)
    direct = (
        effects_of("wild", sums_of(rules=SHORT, games=60_000)["by_round"])[0, 0] / 60
    ).estimate()
    assert rigged.low > 0.02
    assert abs(direct.value - rigged.value) < 1.5 * np.hypot(direct.margin, rigged.margin) < 0.01


def test_a_wild_in_phase_10():
    """Figures that were measured apart, from saved rounds."""
    sums = sums_of(games=40_000)
    overall, first, last = (
        effects_of("wild", s) for s in (sums["own"], sums["by_round"][0], sums["by_phase"][9])
    )
    assert overall[0].value / 60 == pytest.approx(0.0339, abs=0.001)
    assert overall[1].value == pytest.approx(-9.55, abs=0.1)
    assert first[0].value / 60 == pytest.approx(0.014, abs=0.004)
    assert last[0].value / 60 == pytest.approx(0.12, abs=0.007)


def test_wilds_that_are_given_to_stragglers_do_not_pass_for_harmful(monkeypatch):
    """Whether a seat was behind before the deal cannot be an effect of that deal."""

    def was_behind(hands, name):
        before = hands.standings.progress_before
        return (before < before.max(axis=0)).astype(int)

    monkeypatch.setattr("analysis.experiments.dealt_cards._Hands.outcome", was_behind)
    rules = load_rules(SHORT, {"catch_up.wild_when_behind": 2})
    effect = effects_of("wild", sums_of(count_worth, rules=rules, games=20_000)["own"])[0].estimate(
        GAIN
    )
    assert abs(effect.value) < 1.5 * effect.margin < 0.004


def test_the_opening_says_where_the_skip_finding_fails():
    rules = load_rules("phase10", {"phases": ["run 8"], "deck.skips": 12})
    report = analysis.skip_report(rules=rules, players=6, games=30_000, seed=1)
    tables, others = report.tables, report.tables["robustness"]
    assert len(others) == 9 and tables["worth"].win_chance_a_card_high[0] < 0
    assert (others.verdict == "holds").tolist() == (others.win_chance_a_card_high < 0).tolist()
    assert (others.verdict == "fails").tolist() == (others.win_chance_a_card_low > 0).tolist()
    assert "less than an ordinary card" in report.answer[2]
    assert ("This fails with 2" in report.answer[2]) == (others.verdict == "fails").any()
    assert tables["victims"].win_chance_a_card.sum() == pytest.approx(0, abs=1e-9)
