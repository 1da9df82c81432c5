"""`tournament`: policies against each other, at mixed tables and in every seat."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.comparison import FEWEST_DEALS
from analysis.experiments.experiment import DealSums, open_experiment
from analysis.experiments.tournament import count_tables, seatings_for, tables_of
from analysis.reports.findings import verdict
from analysis.runs.settings import read_policies
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from analysis.stats.ratings import ratings_of
from analysis.stats.statistic import Statistic
from simcore.catalog.spec import PolicySource
from simcore.engine.log import whole_win
from simcore.errors import InputError
from simcore.prose import counted, listed
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 50_000


@dataclass(frozen=True, repr=False)
class Tournament(Result):
    """`results` is best first. `pairs` says who beats whom."""

    rules: Rules
    answer: str
    seed: int
    players: int
    deals: int
    tables: int  # on each deal
    warnings: list[str]
    _results: ResultTable
    _pairs: ResultTable

    results = AsFrame()
    pairs = AsFrame()
    _json_keys = "rules answer seed players deals tables warnings results pairs changes caveat"

    def _blocks(self) -> Blocks:
        return [
            f"{title_of(self.rules)}, {self.players} players: {self.answer}",
            *self.warnings,
            self._results,
            self._pairs,
            f"{counted(self.tables, 'seating')} on each of {counted(self.deals, 'deal')}, from "
            f"seed {self.seed}. A policy's games are the seats that it filled, and brackets hold "
            "95% intervals over deals. A seat's chance to win goes as its strength "
            "(Plackett-Luce); a rating of 0 is the mean strength, and 120 more is twice that. "
            "Ahead is how often the one finished before the other at the same table. Leads allow "
            f"for the number of pairs.\n{caveat(self.rules)}",
        ]


def tournament(
    policies: Sequence[PolicySource], *, games: Count = DEFAULT_GAMES, **settings: Any
) -> Tournament:
    """Rate policies. `games` is for each, and is rounded up to whole deals.

    Also takes rules, players, seed, threads and scheduler.
    """
    with open_experiment(games=games, **settings) as experiment:
        specs, players = read_policies(policies, experiment.rules), experiment.players
        if len(specs) < 2:
            raise InputError("A tournament takes two policies or more, as in: greedy expert.")
        seatings = seatings_for(len(specs), players, experiment.seed)
        deals = math.ceil(experiment.games * len(specs) / (players * len(seatings)))
        sums = experiment.play(count_tables, deals, None, specs, seatings, "games")
    labels, (seats, _) = [spec.label for spec in specs], tables_of(seatings, len(specs))
    wins, games_of = sums["wins"] / whole_win(players), sums["seats"].sum(-2)
    shares, ratings = wins.sum(-2) / games_of, wins.apply(lambda won: ratings_of(won, seats))
    order = sorted(range(len(specs)), key=lambda policy: -round(ratings[policy].value, 6))
    results = [
        {"policy": labels[policy], "games": int(games_of[policy].value)}
        | {"win_share": shares[policy].estimate(SHARE)}
        | {"rating": _rating(ratings[policy], shares[policy])}
        for policy in order
    ]
    pairs = _pairs(sums, shares, labels, order)
    return Tournament(
        rules=experiment.rules,
        answer=_answer(results, pairs, deals),
        seed=experiment.seed,
        players=players,
        deals=deals,
        tables=len(seatings),
        warnings=experiment.warnings,
        _results=ResultTable(
            results, "win_share", Chart(DOTS, "policy", "win_share", "Policy", "Win share")
        ),
        _pairs=ResultTable(pairs, "ahead"),
    )


def _rating(rating: Statistic, share: Statistic) -> Estimate:
    """Without a win, the games set no lower end to a rating."""
    if share.value:
        return rating.estimate(CHANGE)
    return Estimate(rating.value, math.nan, math.nan, CHANGE)


def _answer(results: list[Record], pairs: list[Record], deals: int) -> str:
    best = results[0]
    if not best["win_share"].value:
        return "nobody won a game."
    answer = f"{best['policy']} is rated highest, and wins {best['win_share']} of its games"
    if close := [row["other"] for row in pairs[: len(results) - 1] if row["verdict"] != "better"]:
        answer += f". Its lead over {listed(close)} is not significant"
        if deals < FEWEST_DEALS:
            answer += f", for it played only {counted(deals, 'deal')}. Raise --games"
        return f"{answer}."
    return f"{answer}, significantly more than any other."


def _pairs(sums: DealSums, shares: Statistic, labels: list[str], order: list[int]) -> list[Record]:
    ahead, rows = sums["halves_ahead"] / sums["met"] / 2, []
    for one, other in itertools.combinations(order, 2):
        lead = (shares[one] - shares[other]).estimate(GAIN, math.comb(len(order), 2))
        rows.append(
            {
                "policy": labels[one],
                "other": labels[other],
                "ahead": ahead[one, other].estimate(SHARE),
            }
            | {"lead": lead, "verdict": verdict(lead)}
        )
    return rows
