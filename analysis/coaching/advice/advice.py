"""The advice on a position: its lines raced, ranked and explained."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.move_race import Mapper, MoveRace
from analysis.coaching.advice.move_values import (
    Verdict,
    figure_of,
    ranked_rows,
    ranks_of,
    verdicts_on,
)
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.advice.real_chances import chance_from, endings_of, whole_games
from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import Screen
from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.runs.settings import fresh_seeds
from analysis.runs.threads import Pool, result_of
from analysis.runs.warnings import warnings_about
from analysis.stats.estimate import Estimate
from simcore.prose import capitalized, counted
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator

GAME, ROUND = "game", "round"
_USUAL_TURNS, _MOST_SECONDS = 5_000_000, 1.2  # of the race
_GAME_TURNS, _GAME_SECONDS = 2_000_000, 0.5  # of the whole games
_MOST_GAME_TURNS = 10_000_000  # where the samples are named
_MOST_SHOWN, _MOST_NAMED = 12, 3
_LIKELY = 0.2  # the chance of the game's end from which it is worth a word


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """`moves` is best first. Moves that share a `rank` cannot be told apart."""

    unit: str
    players: int
    _screen: Screen
    assumed: list[str]
    seed: int
    samples: int
    games: int  # that were played to their end
    _moves: ResultTable
    warnings: list[str]
    _formatter: Formatter
    goal: str  # what the moves are ranked for
    remarks: list[str]
    _game_ends: Estimate
    _verdicts: list[Verdict]  # on every line, best first

    _wraps = True

    moves = AsFrame()

    @property
    def position(self) -> list[str]:
        """As it was understood."""
        return self._screen.lines()

    @property
    def why(self) -> str:
        return f"{capitalized(self._verdicts[0].reason)}."

    @property
    def _rules(self) -> Rules:
        return self._formatter.rules

    _json_keys = (
        "moves unit players position assumed seed samples games warnings goal why remarks "
        "game_ends changes caveat"
    )

    @property
    def _answer(self) -> str:
        best, *tied = (self._named(row) for row in self._moves.rows if row["rank"] == 1)
        if len(tied) > _MOST_NAMED:
            tied[_MOST_NAMED:] = [f"{len(tied) - _MOST_NAMED} more"]
        ties = [f"Tied with it: {'; '.join(tied)}."] if tied else []
        return "\n".join([f"Best: {best}.", self.why, *ties, *self.remarks])

    def _named(self, row: Record) -> str:
        return self._formatter.with_names(row["move"])

    def _blocks(self) -> Blocks:
        is_game = self.goal == GAME
        first = ["move", "win", "against_best", "value"] if is_game else ["move", "value", "win"]
        left_out = ("rank", "tied", "samples", "against_best", "grade", "reason")
        rows = [
            {"rank": f"{row['rank']}{'=' if row['tied'] else ''}"}
            | {key: row[key] for key in [*first, *(key for key in row if key not in left_out)]}
            | {"move": self._named(row)}
            for row in self._moves.rows[:_MOST_SHOWN]
        ]
        alike = defaultdict(list)
        for row in self._moves.rows[1:_MOST_SHOWN]:
            alike[f"({row['grade']}): {row['reason']}."].append(self._named(row))
        reasons = [f"{'; '.join(moves)} {verdict}" for verdict, moves in alike.items()]
        label = "Chance to win the game" if is_game else self.unit.capitalize()
        chart, more = Chart(DOTS, "move", first[1], "Move", label), self._moves.rows[len(rows) :]
        return [
            self._answer,
            *self.warnings,
            "\n  ".join([f"The position, with {self.players} players:", *self.position]),
            ResultTable(rows, chart=chart, labels={"rank": "#"}, needed=3),
            *(["\n  ".join(["The other moves:", *reasons])] if reasons else []),
            (f"And {len(more)} more, which --json lists.\n" if more else "")
            + f"Win: the chance to win the game. Value: {self.unit}. Brackets hold 95% "
            f"intervals, and = marks a tie.\nFrom up to {self.samples:,} samples of the "
            f"hidden cards, and {counted(self.games, 'whole game')}; seed {self.seed}, under "
            f"{title_of(self._rules)}.\nAssumed: {'; '.join(self.assumed)}.\n"
            f"{caveat(self._rules)}",
        ]


@contextlib.contextmanager
def evaluating(
    position: Decision, playing: PlayingOn, threads: int
) -> Iterator[tuple[Evaluator[Decision], Mapper]]:
    evaluator = playing.evaluator(position, stop := np.zeros(1, bool))
    pool = Pool(1 if evaluator.is_plain_python else threads)
    try:
        yield evaluator, lambda play, parts: map(result_of, [pool.submit(play, p) for p in parts])
    finally:
        stop[0] = True
        pool.close()


def advice_on(
    position: Decision,
    playing: PlayingOn,
    seed: int,
    threads: int,
    goal: str = GAME,
    samples: int | None = None,
    assumed: Sequence[str] = (),
    effort: float = 1.0,
) -> Advice:
    """The best move's `win` comes from games of its own."""
    with evaluating(position, playing, threads) as (evaluator, mapper):
        race, games = _raced(evaluator, seed, goal, samples, mapper, effort)
        is_endless = not games["finished"].any()
        if is_endless and race.for_the_win:
            race, games = _raced(evaluator, seed, ROUND, samples, mapper, effort)
    rules, best = position.judge, next(iter(ranks_of(race)))
    verdicts = verdicts_on(race, chance_from(games, race.wins.mean(best)))
    game_ends = figure_of(race, race.figures["ends_game"], best)
    endless = f"No game came to an end, so the moves are ranked by the {position.unit}."
    return Advice(
        unit=position.unit,
        players=position.players,
        _screen=position.screen(),
        assumed=[*assumed, str(playing)],
        seed=seed,
        samples=race.samples,
        games=len(games),
        _moves=ResultTable(ranked_rows(race, verdicts), "value"),
        warnings=warnings_about(
            rules, position.players, playing.seats, endings_of(games, race.endings(best))
        ),
        _formatter=replace(position.formatter, rules=rules),
        goal=GAME if race.for_the_win else ROUND,
        remarks=[endless] if is_endless else list(_remarks(race, best, game_ends.value)),
        _game_ends=game_ends,
        _verdicts=list(verdicts.values()),
    )


def _remarks(race: MoveRace, best: int, ends: float) -> Iterator[str]:
    if ends == 1:
        yield "The game is about to end: this round is the last."
    elif ends >= _LIKELY:
        yield f"The game may be about to end: {percent(ends)} of the time this round is the last."
    if race.is_decided:
        fate = "You won every playout" if race.wins.mean(best) else "No move won a single playout"
        yield f"{fate}, so the moves are ranked by the {race.position.unit}."


def _raced(
    evaluator: Evaluator[Decision],
    seed: int,
    goal: str,
    samples: int | None,
    mapper: Mapper,
    effort: float,
) -> tuple[MoveRace, np.ndarray]:
    """The race, and whole games after its best line. No clock cuts named samples short."""
    race = MoveRace(evaluator, evaluator.position.lines(), seed, mapper)
    race.for_the_win = goal == GAME
    if samples:
        race.run_to(samples)
        race.settle_goal()
    else:
        race.race(effort * _USUAL_TURNS, effort * _MOST_SECONDS)
    best, (fresh,) = race.lines[next(iter(ranks_of(race)))], fresh_seeds(seed, 1)
    if samples:
        return race, whole_games(evaluator, best, fresh, _MOST_GAME_TURNS, samples, mapper)
    return race, whole_games(
        evaluator, best, fresh, effort * _GAME_TURNS, mapper=mapper, seconds=effort * _GAME_SECONDS
    )
