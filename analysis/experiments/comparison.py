"""What a comparison comes to: shares, paired differences and verdicts, over sets of rotations."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.par import Par, par_in_words
from analysis.runs.warnings import warnings_about
from analysis.stats.endings import Endings
from analysis.stats.estimate import (
    ALPHA,
    GAIN,
    SHARE,
    Estimate,
    anytime_critical,
    lead_over,
    t_quantile,
)
from analysis.stats.statistic import Statistic
from analysis.stats.sums import Sums, products_of
from simcore.engine.log import whole_win
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.simulation.simulator import Job, Played

FEWEST_DEALS = 30  # for a verdict, which rests on the normal approximation
_UNDECIDED = "not separable yet"


def count_sets(job: Job, played: Played) -> Sums:
    """Products of each deal's wins and scores: by policy, summed over its rotations."""
    seats = job.players
    own = np.diagonal(played.players.reshape(-1, len(job.seatings) // seats, seats, seats), 0, 2, 3)
    wins, scores = (products_of(own[name].sum(axis=2, dtype=np.int64)) for name in ("win", "score"))
    return {
        "wins": wins[0],
        "win_products": wins[1],
        "scores": scores[0],
        "score_squares": scores[1].diagonal(),
        "ends": played.moments[2:4, 0].astype(object),
        "rounds": played.moments[:1, 0].astype(object),
    }


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The result of `compare`. `games` is for each policy."""

    rules: Rules
    field: str
    seed: int
    games: int
    stopped: str  # "games", "precision", "decided" or "interrupted"
    stalled: int
    unfinished: int
    warnings: list[str]
    _players: int
    _par: Estimate
    _sequential: bool
    _results: ResultTable
    _differences: ResultTable

    @property
    def par(self) -> float:
        """The win share that the field itself gets."""
        return self._par.value

    results = AsFrame()
    differences = AsFrame()
    _json_keys = (
        "rules field seed games stopped stalled unfinished warnings par changes results "
        "differences sequential caveat"
    )

    def _blocks(self) -> Blocks:
        method = "Brackets hold 95% intervals over sets of rotations"
        if self._sequential:
            reason = {"games": "the limit on games", "decided": "a decision"}.get(self.stopped)
            method += f", valid under repeated looks. Stopped by: {reason or self.stopped}"
        elif len(self._differences.rows) > 2:
            method += "; each verdict is for its own pair"
        verdicts = [row["verdict"] for row in self._results.rows + self._differences.rows]
        if _UNDECIDED in verdicts:
            method += ". Four times the games make an interval half as wide"
        return [
            f"{title_of(self.rules)}: each policy alone against {self._players - 1} of "
            f"{self.field}, on the same deals in every seat. Par is {par_in_words(self._par)}. "
            f"Seed {self.seed}.",
            *self.warnings,
            self._results,
            *([self._differences] if self._differences.rows else []),
            f"Stalled rounds: {self.stalled:,}. Unfinished games: {self.unfinished:,}.\n"
            f"{method}.\n{caveat(self.rules)}",
        ]


class Evidence:
    """The sums of a comparison. The job's last policy is the field."""

    def __init__(self, job: Job, deals: int, sums: Sums, par: Par, sequential: bool) -> None:
        self._job, self._deals, self._sums, self._sequential = job, deals, sums, sequential
        *self._policies, self._field = job.policies
        self._pairs = list(itertools.combinations(range(len(self._policies)), 2))
        wins = Statistic.of_products(sums["wins"], sums["win_products"], deals)
        self._wins = wins / (deals * whole_win(job.players) * job.players)
        # Stopping on any of several differences needs all their intervals to hold together.
        alpha = ALPHA / max(len(self._pairs), 1)
        self._critical = t_quantile(deals - 1)
        if sequential:
            self._critical = max(anytime_critical(deals, alpha), self._critical)
        stalled, unfinished = sums["ends"]
        self._endings = Endings(deals * len(job.seatings), unfinished, sums["rounds"][0], stalled)
        par.measure(deals, suspect=unfinished > 0)
        self._par, self._runner = par.estimate(self._critical), par.runner

    def win_share(self, policy: int) -> Estimate:
        wins = self._wins[policy]
        if self._policies[policy] == self._field and math.isclose(wins.value, self._par.value):
            return self._par  # each deal is one game, seen from every seat
        return wins.estimate(SHARE, critical=self._critical)

    def lead(self, policy: int, other: int | None = None) -> Estimate:
        """Over another policy, or over par."""
        if self._policies[policy] == (self._field if other is None else self._policies[other]):
            return Estimate.exact(0.0, GAIN)
        if other is None:
            return lead_over(self.win_share(policy), self._par)
        return (self._wins[policy] - self._wins[other]).estimate(GAIN, critical=self._critical)

    @property
    def leads(self) -> list[Estimate]:
        """The differences that the comparison is about."""
        return [self.lead(*pair) for pair in self._pairs] or [self.lead(0)]

    def _verdict(self, lead: Estimate) -> str:
        if lead.margin == 0:
            return "the same policy"
        if lead.sign and self._deals >= FEWEST_DEALS:
            return "better" if lead.sign > 0 else "worse"
        if not lead.value:
            return f"{_UNDECIDED}; no difference seen"
        return _UNDECIDED

    def _result(self, policy: int) -> Record:
        total, squares = self._sums["scores"][policy], self._sums["score_squares"][policy]
        games = self._deals * self._job.players
        score = Statistic.of_squares(total, squares, self._deals) / self._job.players
        return {
            "policy": self._policies[policy].label,
            "games": games,
            "win_share": self.win_share(policy),
            "score": score.estimate(critical=self._critical),
            "verdict": self._verdict(self.lead(policy)),
        }

    def comparison(self, stopped: str) -> Comparison:
        job, labels = self._job, [policy.label for policy in self._policies]
        differences = [
            {
                "policy": labels[a],
                "other": labels[b],
                "difference": lead,
                "verdict": self._verdict(lead),
            }
            for (a, b), lead in zip(self._pairs, self.leads, strict=False)
        ]
        chart = Chart(DOTS, "policy", "win_share", "Policy", "Win share", reference=self._par.value)
        warnings = warnings_about(job.rules, job.players, job.policies, self._endings)
        return Comparison(
            rules=job.rules,
            field=self._field.label,
            seed=job.seed,
            games=self._deals * job.players,
            stopped=stopped,
            stalled=self._endings.stalled,
            unfinished=self._endings.unfinished,
            warnings=warnings + self._runner.warnings,
            _players=job.players,
            _par=self._par,
            _sequential=self._sequential,
            _results=ResultTable(list(map(self._result, range(len(labels)))), "win_share", chart),
            _differences=ResultTable(differences, "difference"),
        )
