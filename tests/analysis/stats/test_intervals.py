"""Intervals that cover, verdicts that follow, and stopping that keeps its error rate."""

import math

import numpy as np
import pytest

import analysis
from analysis.experiments.goal_counts import made_by_turn
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate, share, t_quantile
from analysis.stats.histogram import Bins
from analysis.stats.statistic import BUCKETS, Statistic, count
from simcore import Policy, load_rules
from tests.support import GAMES, read_folders

QUICK = load_rules("phase10", {"phases": ["set 3 + run 4"]})  # a game of one round
PAIR = ["greedy:discard=any-spare", "greedy:mistakes=0.1"]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_greedy_against_itself_is_exactly_at_par(players):
    (result,) = analysis.compare("greedy", games=600, players=players).results.itertuples()
    assert result.win_share == result.ci_low == result.ci_high == 1 / players


@pytest.mark.parametrize("rules", GAMES)
def test_par_is_measured_and_not_assumed(rules):
    analysis.compare(["greedy", "random"], rules=rules, games=400, out="run")
    tables = read_folders("run")
    seats = tables["players"].merge(tables["games"], on="game")
    own = seats[(seats.seat == seats.rotation) & (seats.policy == "greedy")]
    assert own.groupby("deal").win.sum().to_numpy() == pytest.approx(np.ones(100))


@pytest.mark.thorough
def test_intervals_cover_the_long_run_value():
    def measure(games, seed):
        comparison = analysis.compare(
            PAIR, rules=QUICK, games=games, seed=seed, threads=1
        ).as_dict()
        return comparison["results"][1], comparison["differences"][0]

    long_share, long_difference = measure(3e6, 10**6)
    assert long_difference["ci_low"] > 0
    covered = np.zeros(2)
    for seed in range(1000):
        result, difference = measure(800, seed)
        covered[0] += result["ci_low"] <= long_share["win_share"] <= result["ci_high"]
        covered[1] += difference["ci_low"] <= long_difference["difference"] <= difference["ci_high"]
    assert (covered >= 930).all() and (covered <= 970).all(), covered


@pytest.mark.thorough
def test_stopping_by_itself_seldom_separates_equal_policies():
    # The second throws one die more, which changes its games and not its strength.
    twins = ["greedy:discard=any-spare", "greedy:discard=any-spare,mistakes=1e-12"]
    runs = [  # 5,000 deals each
        analysis.compare(
            twins, rules=QUICK, players=2, games=10_000, until_decided=True, seed=s, threads=1
        )
        for s in range(200)
    ]
    assert all(run.differences.ci_high[0] > run.differences.ci_low[0] for run in runs)
    assert sum(run.stopped == "decided" for run in runs) <= 0.05 * len(runs)


def test_it_stops_early_where_the_threads_do_not_matter():
    one, two = (
        analysis.compare(PAIR, rules=QUICK, until_decided=True, seed=1, threads=n) for n in (1, 2)
    )
    assert one.as_dict() == two.as_dict()
    assert (one.stopped, one.differences.verdict[0]) == ("decided", "better")
    assert one.games < 1e6


def test_it_stops_at_a_precision():
    comparison = analysis.compare(PAIR, rules=QUICK, precision="1%", seed=1)
    widths = [
        *(frame.ci_high - frame.ci_low for frame in (comparison.results, comparison.differences))
    ]
    assert comparison.stopped == "precision"
    assert 0.015 < max(map(max, widths)) <= 0.02


def test_a_side_that_loses_every_game_has_a_finite_interval():
    never_lays = Policy("greedy", lay=lambda view: -1)
    (result,) = analysis.compare(never_lays, games=400, seed=1).results.itertuples()
    assert (result.win_share, result.ci_low, result.verdict) == (0, 0, "worse")
    assert 0 < result.ci_high < 0.05


def test_an_open_verdict_says_how_many_more_games():
    verdict = analysis.compare(PAIR, rules=QUICK, games=40, seed=2).differences.verdict[0]
    assert verdict == "not separable yet"


def test_the_summary_agrees_with_its_tables():
    summary = analysis.simulate(3000, seed=1, record="rounds")
    rounds, players = summary.tables["rounds"], summary.tables["players"]
    assert summary.turns == rounds.turns.sum()
    assert summary.phases.made.tolist() == pytest.approx(
        rounds.groupby("phase").laid.mean().tolist()
    )
    scores = players.groupby("seat").score
    assert ((summary.players.score_high - summary.players.score_low) / 2).tolist() == pytest.approx(
        (1.9608 * scores.sem()).tolist(), rel=1e-3
    )


@pytest.mark.parametrize(
    ("freedom", "known"), [(1, 12.706), (2, 4.303), (3, 3.182), (10, 2.228), (99, 1.984)]
)
def test_student_quantiles(freedom, known):
    assert t_quantile(freedom) == pytest.approx(known, rel=2e-3)


def test_wilson_interval():
    estimate = share(0.0, math.nan, 20)
    assert (estimate.low, round(estimate.high, 4)) == (0, 0.1611)


def test_the_jackknife_of_a_mean_is_the_usual_interval():
    values = np.random.default_rng(1).normal(size=BUCKETS)
    by_deal = count(np.arange(BUCKETS))
    mean = (
        Statistic.of_buckets(by_deal(values), BUCKETS) / Statistic.of_buckets(by_deal(), BUCKETS)
    ).estimate(CHANGE)
    assert mean.margin == pytest.approx(1.984 * values.std(ddof=1) / 10, rel=1e-3)


@pytest.mark.parametrize("expected", [0.5, 2, 10])
def test_a_rare_count_has_an_interval_that_covers_and_stays_above_zero(expected):
    rng = np.random.default_rng(1)
    found = [Statistic.of_mean(rng.poisson(expected / 200, 200)).estimate() for _ in range(500)]
    assert min(each.low for each in found) == 0 or expected == 10
    assert all(0 <= each.low <= each.value < each.high for each in found)
    assert np.mean([each.low <= expected / 200 <= each.high for each in found]) > 0.9


def test_too_few_games_bound_neither_a_quantile_nor_a_difference():
    bins = Bins(2000)
    one, other = (
        Statistic.of_buckets(count(np.arange(20), bins.key(np.arange(20) + n))(), 20)
        for n in (0, 90)
    )
    gap = (bins.quantile_sample(other, 0.9) - bins.quantile_sample(one, 0.9)).estimate(CHANGE)
    assert (bins.quantile(one, 0.9).high, str(gap)) == (math.inf, "+90 [no interval]")


@pytest.mark.parametrize("games", [40, 100, 600])
def test_a_quantile_and_a_difference_of_two_are_covered(games):
    rng, bins, held = np.random.default_rng(1), Bins(2000), np.zeros(2)
    truth = np.quantile(rng.negative_binomial(30, 0.1, 10**6), 0.9)
    for _ in range(400):
        one, other = (
            Statistic.of_buckets(count(np.arange(games), bins.key(turns))(), games)
            for turns in rng.negative_binomial(30, 0.1, (2, games))
        )
        found = bins.quantile(one, 0.9)
        gap = (bins.quantile_sample(one, 0.9) - bins.quantile_sample(other, 0.9)).estimate(CHANGE)
        held += [found.low <= truth <= found.high, not gap.sign]
    assert (held >= 0.93 * 400).all() and (games < 600 or (held < 0.985 * 400).all()), held


def test_censored_times_give_the_true_curve():
    rng = np.random.default_rng(1)
    needed, allowed = rng.geometric(0.2, 100_000), rng.integers(0, 9, 100_000)
    by_time = count(np.arange(100_000), (np.minimum(needed, allowed), 9))
    curve = made_by_turn(
        Statistic.of_buckets(by_time(), 100_000),
        Statistic.of_buckets(by_time(needed <= allowed), 100_000),
    )
    assert curve.values[0] == pytest.approx(1 - 0.8 ** np.arange(9), abs=0.01)


@pytest.mark.parametrize(
    ("estimate", "shown"),
    [
        (Estimate(0.250312, 0.24946, 0.25116, SHARE), "25.03% [24.95, 25.12]"),
        (Estimate(0.0312, -0.0288, 0.0912, GAIN), "+3 pp [-3, +9]"),
        (Estimate(-0.011, -0.0217, -0.0003, GAIN), "-1.10 pp [-2.17, -0.03]"),
        (Estimate(452.381, 450.1, 454.7), "452.4 [450.1, 454.7]"),
        (Estimate(5, math.nan, math.nan), "5 [no interval]"),
    ],
)
def test_no_more_digits_than_the_interval_supports(estimate, shown):
    assert str(estimate) == shown
