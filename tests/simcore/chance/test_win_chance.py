"""The fitted chance to win, against how experts' games on other seeds ended."""

import numpy as np
import pytest

from simcore import load_rules
from simcore.catalog.lookahead import experts_for, win_model_of
from simcore.chance.standings import Standings, chance_from
from simcore.jit import Span, Struct, kernel
from tests.support import tables_of

pytestmark = pytest.mark.true_chances


class Asked(Struct):
    standings: Span[Standings]
    chances: Span[float]


@kernel
def answer(model, asked, players):
    for index in range(len(asked.chances)):
        asked.chances[index] = chance_from(
            model, asked.standings[index // players], index % players
        )


def foretold(rules, players, games, seed=1):
    """Each seat's chance as each round but the first begins, beside how its game ended."""
    tables = tables_of(
        games, rules=rules, policy="expert", players=players, record="rounds", seed=seed
    )
    rows = (
        tables["rounds"]
        .query("not tiebreak and round > 0")
        .merge(tables["players"], on=["game", "seat"])
    )
    standings = Standings.array(len(rows) // players)
    standings["scores"][:, :players] = rows.score_before.to_numpy().reshape(-1, players)
    standings["progress"][:, :players] = rules.is_race * (
        rows.phase.to_numpy().reshape(-1, players) - 1
    )
    standings["round"], standings["starter"] = rows["round"][::players], rows.seat[rows.started]
    standings["players"], chances = players, np.zeros(len(rows))
    model = win_model_of(rules, experts_for(rules, players), np.zeros(1, bool))
    answer(model, Asked(standings=standings, chances=chances), players)
    return rows.assign(chance=chances)


def errors_by_tenth(rows):
    """With standard errors over games, and at least binomial ones: a few cases may all be won."""
    tenth = (rows.chance * 10).astype(int).clip(upper=9)
    misses, cases = rows.chance - rows.win, tenth.value_counts().sort_index()
    by_game = (misses - misses.groupby(tenth).transform("mean")).groupby([tenth, rows.game]).sum()
    binomial = (rows.chance * (1 - rows.chance)).groupby(tenth).sum()
    variance = np.maximum((by_game**2).groupby(level=0).sum(), binomial)
    return misses.groupby(tenth).mean(), variance**0.5 / cases, cases


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("rules", "players", "games"),
    [
        (("phase10",), 4, 12_000),
        (("phase10", {"phases": [7, 1, 10, 2, 8]}), 4, 12_000),
        (("phase10", {"game.rounds": 5}), 3, 8000),
        (("tiles-classic",), 2, 6000),
        (("tiles-quickplay",), 4, 20_000),
        (("mahjong",), 4, 1500),
    ],
)
def test_it_is_calibrated_within_two_points_in_each_tenth(rules, players, games):
    rows = foretold(load_rules(*rules), players, games)
    assert np.allclose(rows.groupby(["game", "round"]).chance.sum(), 1)
    errors, noise, cases = errors_by_tenth(rows)
    assert (errors.abs() < 0.02 + 2.5 * noise)[cases >= 50].all(), errors
    assert (cases >= 50).sum() >= 7
    assert (rows.chance - rows.win).var() < 0.92 * rows.win.var()


@pytest.mark.thorough
def test_it_knows_which_phases_are_hard():
    """One phase behind counts for less when the leader has come to a hard one."""

    def leaders_chance(phases):
        rows = foretold(load_rules({"phases": phases}), 4, 6000)
        lead = rows.groupby(["game", "round"]).phase.transform("sum")
        return rows.chance[(rows.phase == 2) & (lead == 5)].mean()

    assert leaders_chance([1, 7]) + 0.05 < leaders_chance([7, 1])
