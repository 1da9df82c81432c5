"""Paired experiments: an arm is one subject against the table, on shared deals, in every seat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.experiments.experiment import Experiment, Samples
from analysis.runs.settings import rotations
from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.sample import Sample, count
from analysis.stats.sums import Sums
from simcore.engine.records import whole_win
from simcore.limits import MAX_ROUNDS
from simcore.play.families import family_of
from simcore.play.policies import read_policy
from simcore.play.simulator import Job, Played, Seating
from simcore.policies.spec import PolicySpec

_ROUND_SUMS = ("laid", "points", "discards", "discards_taken")


@dataclass(frozen=True)
class Arm:
    policy: PolicySpec
    gift: int = 0  # the set of cards that one of the subject's is made to be, in every deal


def count_arms(job: Job, played: Played) -> Sums:
    seats, family = job.players, family_of(job.rules)
    arms = len(job.seatings) // seats

    def placed(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each row's deal, its arm, and how many seats after the subject it sits."""
        deal, seating = np.divmod(rows["game"], len(job.seatings))
        arm, subject = np.divmod(seating.astype(np.int16), seats)
        return deal, arm, (rows["seat"] - subject) % seats

    deal, arm, offset = placed(played.players)
    by_seat = count(deal, (arm, arms), (offset, seats))
    sums = {"games": by_seat(), "wins": by_seat(played.players["win"])}
    rounds = played.rounds
    deal, arm, offset = placed(rounds)
    own = np.flatnonzero(offset == 0)
    # Results are split by phase or board where a player is given one, and else not at all.
    rounds, goals = rounds[own], max(len(family.holdings), 1)
    goal = rounds[family.holding_word] - 1 if goals > 1 else np.zeros_like(own)
    by_goal = count(deal[own], (arm[own], arms), (goal, goals))
    sums |= {name: by_goal(rounds[name]) for name in _ROUND_SUMS} | {"rounds": by_goal()}
    sums["waiting"] = by_goal(np.where(rounds["laid"], rounds["turns_to_lay"], rounds["turns"]))
    return sums


@dataclass(frozen=True)
class Outcome:
    """What one arm came to. Seat 0 is the subject, and seat 1 the player after."""

    _samples: Samples
    _players: int
    arm: Arm
    field: PolicySpec

    def gain_over(self, other: "Outcome", seat: int = 0) -> Estimate:
        return (self.wins(seat) - other.wins(seat)).estimate(GAIN)

    def wins(self, seat: int = 0) -> Sample:
        return self._samples["wins"][seat] / self._samples["games"][seat] / whole_win(self._players)

    def points(self) -> Sample:
        """For each round."""
        return self.rate("points")

    def rate(self, counted: str, per: str = "rounds", goal: int | None = None) -> Sample:
        top, bottom = self._samples[counted], self._samples[per]
        return top.sum() / bottom.sum() if goal is None else top[goal] / bottom[goal]


def wins_of(outcomes: dict[str, Outcome]) -> dict[str, Sample]:
    return {name: outcome.wins() for name, outcome in outcomes.items()}


def play_arms(
    experiment: Experiment, arms: dict[str, Arm], field: PolicySpec | None = None
) -> dict[str, Outcome]:
    players = experiment.players
    seatings: list[Seating] = []
    for index, arm in enumerate(arms.values()):
        rounds = MAX_ROUNDS * bool(arm.gift)
        seatings += rotations(index, len(arms), players, gift_cards=arm.gift, gift_rounds=rounds)
    field = field or experiment.policy
    policies: Sequence[PolicySpec] = [*(arm.policy for arm in arms.values()), field]
    samples = experiment.play(
        count_arms, experiment.games / players, policies=policies, seatings=seatings
    )
    return {
        name: Outcome({key: sample[index] for key, sample in samples.items()}, players, arm, field)
        for index, (name, arm) in enumerate(arms.items())
    }


def play_ways(experiment: Experiment, choice: str, ways: Sequence[str]) -> dict[str, Outcome]:
    """The experiment's policy with one choice made in each of several ways."""
    return play_arms(experiment, {way: Arm(experiment.variant(f"{choice}={way}")) for way in ways})


def _count_wins(job: Job, played: Played) -> Sums:
    games = played.games
    wins = played.players["win"].reshape(-1, job.players)[np.arange(len(games)), games["rotation"]]
    by_deal = count(games["deal"])
    return {"games": by_deal(), "wins": by_deal(wins)}


def win_share(
    experiment: Experiment, policy: str, field: str, deals: float
) -> tuple[Sample, float]:
    """That of one policy against a table of another, and par."""
    policies = [read_policy(name, experiment.rules) for name in (policy, field)]
    seatings = rotations(0, 1, experiment.players)
    sums = experiment.play(_count_wins, deals, None, policies, seatings, "games")
    share = sums["wins"] / sums["games"] / whole_win(experiment.players)
    return share, experiment.par(policies[1]).value
