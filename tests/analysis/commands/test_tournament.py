"""Mixed tables, and ratings."""

import itertools
from collections import Counter

import numpy as np
import pytest

import analysis
from analysis.experiments.tournament import seatings_for
from analysis.stats.ratings import ratings_of
from simcore import InputError

QUICK = {"phases": ["set 3 + run 4", "run 7"]}


@pytest.mark.parametrize("players", [2, 3, 4, 6, 8])
@pytest.mark.parametrize("policies", [2, 3, 4, 5, 7, 16])
def test_every_policy_sits_in_every_seat_alike_and_meets_every_other(policies, players):
    tables = [seating.policies for seating in seatings_for(policies, players, 1)]
    seated = Counter(place for table in tables for place in enumerate(table))
    assert len(seated) == policies * players and len(set(seated.values())) == 1
    met = {pair for table in tables for pair in itertools.combinations(sorted(set(table)), 2)}
    assert len(met) == policies * (policies - 1) // 2
    assert all(len(set(table)) == min(policies, players) for table in tables)


def test_ratings_recover_the_strengths_behind_the_wins():
    strengths, seats = (
        np.array([2.4, 1.2, 0.3, 0.1]),
        np.array([[2, 1, 1, 0], [0, 1, 1, 2], [1, 0, 3, 0]]),
    )
    wins = 1e6 * seats * strengths / (seats @ strengths)[:, None]
    assert ratings_of(wins[None], seats)[0] == pytest.approx(400 * np.log10(strengths), abs=0.01)


def test_the_figures_are_those_of_the_same_games_played_one_table_at_a_time():
    names, options = ["random", "expert", "greedy"], {"rules": QUICK, "seed": 1}
    result = analysis.tournament(names, players=3, games=1200, **options)
    played = [
        analysis.simulate(200, policy=t, record="games", **options)
        for t in itertools.permutations(names)
    ]
    wins, ranks = (
        np.vstack(
            [
                s.tables["players"].pivot(index="game", columns="policy", values=v)[names]
                for s in played
            ]
        )
        for v in ("win", "rank")
    )
    assert result.results.policy.tolist() == ["expert", "greedy", "random"]
    assert result.results.games.tolist() == [1200] * 3
    assert result.results.win_share.tolist() == pytest.approx(wins.mean(axis=0)[[1, 2, 0]])
    ahead = (ranks[:, 1] < ranks[:, 2]).mean() + (ranks[:, 1] == ranks[:, 2]).mean() / 2
    assert (result.pairs.ahead[0], result.pairs.verdict[0]) == (pytest.approx(ahead), "better")
    assert np.isfinite(result.results[["rating", "rating_low", "rating_high"]]).all(axis=None)


def test_the_ratings_of_equal_policies_seldom_differ():
    """The second throws one die more. Over 7 in 60 has a chance of 1%."""
    twins = ["greedy:discard=any-spare", "greedy:discard=any-spare,mistakes=1e-12"]
    best = [
        analysis.tournament(twins, rules=QUICK, games=2000, seed=n).results.iloc[0]
        for n in range(60)
    ]
    assert all(row.rating_high > row.rating_low for row in best)
    assert sum(row.rating_low > 0 for row in best) <= 7


def test_a_policy_that_never_wins_has_a_rating_without_an_interval():
    best, worst = analysis.tournament(["expert", "random"], games=200, seed=1).as_dict()["results"]
    assert worst["win_share"] == 0 and worst["rating"] < best["rating_low"]
    assert (worst["rating_low"], worst["rating_high"]) == (None, None)


def test_it_takes_two():
    with pytest.raises(InputError, match="two policies or more"):
        analysis.tournament(["greedy"])
