"""Paired experiments: an arm is one subject against the table, on shared deals, in every seat."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from analysis.experiments.experiment import DealSums, Experiment
from analysis.runs.settings import rotations_of
from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums, added
from simcore.catalog.spec import PolicySpec, canonical, read_policy
from simcore.columns.columns import columns_in
from simcore.engine.log import whole_win
from simcore.limits import MAX_ROUNDS
from simcore.rules.model import Rules
from simcore.simulation.simulator import Job, Played

_ROUND_SUMS = ("laid", "points", "discards", "discards_taken")


@dataclass(frozen=True)
class Arm:
    policy: PolicySpec
    forced_card: int = 0  # the set of cards that one of the subject's is made to be, in every deal


def paired_job(
    rules: Rules,
    arms: Sequence[Arm],
    field: PolicySpec,
    players: int,
    seed: int,
    record: str = "games",
) -> Job:
    """Each arm alone against the field, once in each seat. The field is the job's last policy."""
    seatings = [
        replace(
            seating,
            forced_cards=arm.forced_card,
            forced_rounds=MAX_ROUNDS if arm.forced_card else 0,
        )
        for index, arm in enumerate(arms)
        for seating in rotations_of([index] + [len(arms)] * (players - 1))
    ]
    return Job(rules, (*(arm.policy for arm in arms), field), tuple(seatings), seed, record)


def count_arms(job: Job, played: Played) -> Sums:
    if len(job.seatings) > 1:
        return _count_subjects(job, played, played.games["rotation"])
    # Where the subject plays as the table does, one game stands for all the rotations.
    each = (np.full(len(played.games), seat) for seat in range(job.players))
    return reduce(added, (_count_subjects(job, played, seats) for seats in each))


def _count_subjects(job: Job, played: Played, subject: np.ndarray) -> Sums:
    seats = job.players
    columns = columns_in(job.rules)
    games = played.games
    players = played.players
    arm, arms = games["game"] % len(job.seatings) // seats, max(len(job.seatings) // seats, 1)
    after_subject = (np.arange(seats) - subject[:, None]) % seats
    by_seat = count(
        games["deal"].repeat(seats), (arm.repeat(seats), arms), (after_subject.ravel(), seats)
    )
    sums = {"games": by_seat(), "wins": by_seat(players["win"])}
    if job.record == "games":
        return sums
    game = played.rounds["game"] - games["game"][0]
    is_own = played.rounds["seat"] == subject[game]
    rounds, game = played.rounds.compress(is_own), game[is_own]
    # Results are split by phase or board where a player is given one, and else not at all.
    goals = max(len(columns.holdings), 1)
    goal = rounds[columns.holding_word] - 1 if goals > 1 else np.zeros_like(game)
    by_goal = count(games["deal"][game], (arm[game], arms), (goal, goals))
    sums |= {name: by_goal(rounds[name]) for name in _ROUND_SUMS} | {"rounds": by_goal()}
    sums["waiting"] = by_goal(np.where(rounds["laid"], rounds["turns_to_lay"], rounds["turns"]))
    return sums


@dataclass(frozen=True)
class Outcome:
    """What one arm came to. Seat 0 is the subject, and seat 1 the player after."""

    _samples: DealSums
    _players: int
    arm: Arm
    field: PolicySpec

    def gain_over(self, other: "Outcome", seat: int = 0) -> Estimate:
        return (self.wins(seat) - other.wins(seat)).estimate(GAIN)

    def wins(self, seat: int = 0) -> Statistic:
        return self._samples["wins"][seat] / self._samples["games"][seat] / whole_win(self._players)

    def points(self) -> Statistic:
        """For each round."""
        return self.rate("points")

    def rate(self, counted: str, per: str = "rounds", goal: int | None = None) -> Statistic:
        top, bottom = self._samples[counted], self._samples[per]
        return top.sum() / bottom.sum() if goal is None else top[goal] / bottom[goal]


def wins_of(outcomes: dict[str, Outcome]) -> dict[str, Statistic]:
    return {name: outcome.wins() for name, outcome in outcomes.items()}


def play_arms(
    experiment: Experiment,
    arms: dict[str, Arm],
    field: PolicySpec | None = None,
    record: str = "rounds",
) -> dict[str, Outcome]:
    players, field, rules = experiment.players, field or experiment.policy, experiment.rules
    deals, table = experiment.games / players, canonical(field, rules)
    unlike = {
        name: arm
        for name, arm in arms.items()
        if arm.forced_card or canonical(arm.policy, rules) != table
    }
    job = paired_job(rules, list(unlike.values()), field, players, experiment.seed)
    play = functools.partial(experiment.play, count_arms, deals, record=record)
    level = play(policies=[field]) if unlike != arms else {}
    tried = play(policies=job.policies, seatings=job.seatings) if unlike else {}

    def outcome(name: str) -> Outcome:
        samples, index = (tried, list(unlike).index(name)) if name in unlike else (level, 0)
        own = {key: sample[index] for key, sample in samples.items()}
        return Outcome(own, players, arms[name], field)

    return {name: outcome(name) for name in arms}


def play_strategies(
    experiment: Experiment, choice: str, strategies: Sequence[str]
) -> dict[str, Outcome]:
    """The experiment's policy with each of several strategies for one choice."""
    return play_arms(
        experiment,
        {strategy: Arm(experiment.variant(f"{choice}={strategy}")) for strategy in strategies},
    )


def win_share(experiment: Experiment, policy: str, field: str) -> tuple[Statistic, float]:
    """That of one policy against a table of another, with no handicap; and par."""
    experiment = replace(experiment, rules=experiment.rules.level)
    subject, rival = (read_policy(name, experiment.rules) for name in (policy, field))
    (outcome,) = play_arms(experiment, {policy: Arm(subject)}, rival, "games").values()
    return outcome.wins(), experiment.par(rival).value
