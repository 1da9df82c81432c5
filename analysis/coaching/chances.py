"""Each player's chance to win, from a scoreboard or from the middle of a round."""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.coaching.advice.advice import evaluating
from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.advice.real_chances import whole_games
from analysis.coaching.formatter import Formatter
from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import ResultTable
from analysis.experiments.summary import WINS_BY_SEAT, count_moments, summarize
from analysis.runs.runner import Progress, Runner, no_progress
from analysis.runs.series import Series
from analysis.stats.estimate import SHARE, Estimate
from simcore.catalog.lookahead import turn_cost
from simcore.catalog.people import assumptions_about
from simcore.catalog.spec import PolicySpec
from simcore.engine.scoreboard import Scoreboard
from simcore.prose import counted
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.simulation.infoset import policys_move
from simcore.simulation.simulator import Job, Seating

_QUICK_GAMES = 10_000  # of the usual cost, for a chance in whole percentages


@dataclass(frozen=True, repr=False)
class Chances(Result):
    rules: Rules
    seed: int
    games: int
    round: int
    starter: int
    assumed: list[str]
    warnings: list[str]
    _origin: str
    _rounds_left: Estimate
    _players: ResultTable

    players = AsFrame()

    @property
    def rounds_left(self) -> float:
        return self._rounds_left.value

    @property
    def _shares(self) -> list[Estimate]:
        return [row["win_share"] for row in self._players.rows]

    _json_keys = (
        "rules players rounds_left seed games round starter assumed warnings changes caveat"
    )

    def _blocks(self) -> Blocks:
        assumed = f"Assumed: {'; '.join(self.assumed)}.\n" if self.assumed else ""
        return [
            f"{title_of(self.rules)}: {counted(self.games, 'game')} from {self._origin}. "
            f"Seed {self.seed}.",
            *self.warnings,
            self._players,
            f"Rounds left: {self._rounds_left}. The chances hold for the policies shown, and "
            f"brackets hold 95% intervals.\n{assumed}{caveat(self.rules)}",
        ]


def _seats(
    board: Scoreboard, policies: Sequence[PolicySpec], shares: list[Estimate], names: Sequence[str]
) -> ResultTable:
    rows = [
        {"seat": seat}
        | ({"name": names[seat]} if names else {})
        | {"policy": policy.label}
        | ({"phase": board.phases[seat]} if board.phases else {})
        | {"score": board.scores[seat], "win_share": shares[seat]}
        for seat, policy in enumerate(policies)
    ]
    return ResultTable(rows, "win_share", WINS_BY_SEAT)


def chances_from(
    board: Scoreboard,
    formatter: Formatter,
    policies: Sequence[PolicySpec],
    games: int,
    seed: int,
    runner: Runner,
) -> Chances:
    rules, seats = formatter.rules, tuple(range(formatter.players))
    job = Job(rules, tuple(policies), (Seating(seats),), seed, "games", start=board)
    with Series(runner, job, count_moments, None).begun("", games, None) as series:
        series.play_until(games)
    summary, start = summarize(series), board.as_start(formatter.players)
    shares = [row["win_share"] for row in summary._players.rows]
    starter = formatter.names[start.starter] if formatter.names else f"seat {start.starter}"
    return Chances(
        *(rules, seed, games, start.round, start.starter),
        assumed=[*board.assumed, *assumptions_about(policies)],
        warnings=summary.warnings,
        _origin=f"this scoreboard, with {starter} to start",
        _rounds_left=summary._rates["rounds_per_game"],
        _players=_seats(board, policies, shares, formatter.names),
    )


def chances_in(
    decision: Decision,
    policies: Sequence[PolicySpec],
    games: int,
    seed: int,
    threads: int,
    progress: Progress = no_progress,
) -> Chances:
    """By what the seat that is to decide can see. Its policy decides for it."""
    candidate, position, playing = (
        policys_move(decision.at),
        decision.position,
        PlayingOn(tuple(policies)),
    )
    with evaluating(decision, playing, threads) as (evaluator, mapper):
        played = whole_games(evaluator, candidate, seed, math.inf, games, mapper, progress)
    shares = [played.wins.sample(seat).estimate(SHARE) for seat in range(len(policies))]
    board = Scoreboard(tuple(seat.score for seat in position.seats))
    warnings = playing.warnings(decision.rules, played.endings)
    seer = (
        decision.formatter.names[decision.seat]
        if decision.formatter.names
        else f"seat {decision.seat}"
    )
    return Chances(
        *(decision.rules, seed, len(played), position.round or 0, position.starter or 0),
        assumed=assumptions_about(policies),
        warnings=warnings,
        _origin=f"what {seer} could see at their latest decision",
        _rounds_left=played.rounds.sample(0).estimate(),
        _players=_seats(board, policies, shares, decision.formatter.names),
    )


def quick_games(playing: PlayingOn, rules: Rules) -> int:
    return max(int(_QUICK_GAMES / turn_cost(playing.seats, rules)), 2)


@functools.lru_cache(maxsize=1024)
def quick_chances(
    board: Scoreboard, rules: Rules, playing: PlayingOn, threads: int
) -> list[Estimate]:
    """A scoreboard always gets the same."""
    formatter = Formatter(rules, len(board.scores))
    if (winners := board.winners) is not None:
        return [
            Estimate.exact((n in winners) / max(len(winners), 1)) for n in range(formatter.players)
        ]
    with Runner(threads, None, None) as runner:
        return chances_from(
            board, formatter, playing.seats, quick_games(playing, rules), 0, runner
        )._shares


def small_print(shares: Iterable[Estimate], table: str) -> str:
    margin = max(round(100 * max(share.margin for share in shares)), 1)
    return f"Chances hold {table}, give or take {counted(margin, 'point')}."
