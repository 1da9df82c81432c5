"""What a comparison comes to: shares, paired differences and verdicts, over sets of rotations."""

import itertools
import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.runs.chunks import Sums
from analysis.stats.estimate import GAIN, SHARE, Estimate
from analysis.stats.intervals import (
    ALPHA,
    anytime_critical,
    around,
    gain,
    mean_error,
    share,
    t_quantile,
)
from analysis.tabular import Record, Table, json_ready
from simcore.engine.records import WHOLE_WIN
from simcore.rules.model import Rules
from simcore.rules.printing import caveat
from simcore.simulator import Job, Played

if TYPE_CHECKING:
    import pandas as pd

FEWEST_DEALS = 30  # for a verdict, which rests on the normal approximation
_POWER_Z = 0.84  # "more games" aims at a four in five chance of separating


def count_sets(job: Job, played: Played) -> Sums:
    """Products of each deal's wins and scores: by policy, summed over its rotations."""
    seats = job.players
    own = np.diagonal(played.players.reshape(-1, len(job.seatings) // seats, seats, seats), 0, 2, 3)
    wins, scores = (own[name].sum(axis=2, dtype=np.int64) for name in ("win", "score"))
    return {
        "wins": wins.sum(axis=0).astype(object),
        "win_products": (wins.T @ wins).astype(object),
        "scores": scores.sum(axis=0).astype(object),
        "score_squares": (scores * scores).sum(axis=0).astype(object),
        "ends": played.moments[2:4, 0].astype(object),
    }


@dataclass(frozen=True)
class Comparison:
    """The result of `compare`. `games` is for each policy."""

    rules: Rules = field(repr=False)
    field: str
    seed: int
    games: int
    par: float
    stopped: str  # "games", "precision", "decided" or "interrupted"
    stalled: int
    unfinished: int
    _sequential: bool
    _results: Table
    _differences: Table

    def __repr__(self) -> str:
        return f"Comparison(field={self.field!r}, seed={self.seed}, games={self.games})"

    @property
    def results(self) -> "pd.DataFrame":
        return self._results.frame()

    @property
    def differences(self) -> "pd.DataFrame":
        return self._differences.frame()

    def as_dict(self) -> dict[str, Any]:
        keys = ("field", "seed", "games", "par", "stopped", "stalled", "unfinished")
        data = {"rules": self.rules.name} | {key: getattr(self, key) for key in keys}
        data |= {"results": self._results.records(), "differences": self._differences.records()}
        return json_ready(data | {"sequential": self._sequential, "caveat": caveat(self.rules)})

    def _blocks(self) -> list[str | Table]:
        method = "Brackets hold 95% intervals over sets of rotations"
        if self._sequential:
            reason = {"games": "the limit on games", "decided": "a decision"}.get(self.stopped)
            method += f", valid under repeated looks. Stopped by: {reason or self.stopped}"
        elif len(self._differences.rows) > 2:
            method += "; each verdict is for its own pair"
        return [
            f"{self.rules.name}: each policy alone against {round(1 / self.par) - 1} of "
            f"{self.field}, on the same deals in every seat. Par is {self.par:.1%}. Seed "
            f"{self.seed}.",
            self._results,
            *([self._differences] if self._differences.rows else []),
            f"Stalled rounds: {self.stalled:,}. Unfinished games: {self.unfinished:,}.\n"
            f"{method}.\n{caveat(self.rules)}",
        ]


class Evidence:
    """The sums of a comparison. The job's last policy is the field."""

    def __init__(self, job: Job, deals: int, sums: Sums, sequential: bool) -> None:
        self._job, self._deals, self._sums, self._sequential = job, deals, sums, sequential
        *self._policies, self._field = job.policies
        self._pairs = list(itertools.combinations(range(len(self._policies)), 2))
        self._whole = WHOLE_WIN * job.players
        # Stopping on any of several differences needs all their intervals to hold together.
        alpha = ALPHA / max(len(self._pairs), 1)
        self._critical = t_quantile(deals - 1)
        if sequential:
            self._critical = max(anytime_critical(deals, alpha), self._critical)

    def _mean(self, weights: dict[int, int]) -> tuple[float, float]:
        """A signed sum of win shares, and its standard error."""
        wins, products = self._sums["wins"], self._sums["win_products"]
        total = sum(weight * wins[policy] for policy, weight in weights.items())
        squares = sum(weights[a] * weights[b] * products[a, b] for a in weights for b in weights)
        return total / (self._deals * self._whole), mean_error(
            self._deals, total, squares
        ) / self._whole

    def win_share(self, policy: int) -> Estimate:
        value, error = self._mean({policy: 1})
        if self._policies[policy] == self._field and value == 1 / self._job.players:
            return Estimate.exact(value, SHARE)  # each deal is one game, seen from every seat
        return share(value, error, self._deals, self._critical)

    def lead(self, policy: int, other: int | None = None) -> Estimate:
        """Over another policy, or over par."""
        if self._policies[policy] == (self._field if other is None else self._policies[other]):
            return Estimate.exact(0.0, GAIN)
        if other is not None:
            return gain(*self._mean({policy: 1, other: -1}), self._deals, self._critical)
        wins, par = self.win_share(policy), 1 / self._job.players
        return Estimate(wins.value - par, wins.low - par, wins.high - par, GAIN)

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
            return "not separable yet; no difference seen"
        critical = self._critical if self._deals >= FEWEST_DEALS else t_quantile(FEWEST_DEALS)
        needed = self._deals * (lead.margin / lead.value * (1 + _POWER_Z / critical)) ** 2
        more = max(needed - self._deals, FEWEST_DEALS) * self._job.players
        return f"not separable yet; about {round(more, 1 - int(math.log10(more))):,.0f} more games"

    def _result(self, policy: int) -> Record:
        total, squares = self._sums["scores"][policy], self._sums["score_squares"][policy]
        games, error = self._deals * self._job.players, mean_error(self._deals, total, squares)
        return {
            "policy": self._policies[policy].label,
            "games": games,
            "win_share": self.win_share(policy),
            "score": around(total / games, error / self._job.players, self._critical),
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
        return Comparison(
            rules=job.rules,
            field=self._field.label,
            seed=job.seed,
            games=self._deals * job.players,
            par=1 / job.players,
            stopped=stopped,
            stalled=self._sums["ends"][0],
            unfinished=self._sums["ends"][1],
            _sequential=self._sequential,
            _results=Table(list(map(self._result, range(len(labels)))), "win_share"),
            _differences=Table(differences, "difference"),
        )
