"""The advice on a position: its lines raced, ranked and explained."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis import display
from analysis.coaching.decision import Decision
from analysis.coaching.move_race import Mapper, MoveRace
from analysis.coaching.move_reasons import game_ends, remarks, why
from analysis.coaching.move_values import ranked_rows, ranks_of
from analysis.coaching.real_chances import chance_from, endings_of, whole_games
from analysis.display.chart import DOTS, Chart
from analysis.display.result import Blocks, Result
from analysis.display.table import Table, flat, json_ready
from analysis.runs.cautions import cautions_about
from analysis.runs.pool import Pool, result_of
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import Estimate
from simcore.catalog.spec import PolicySpec
from simcore.prose import counted
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Line

GAME, ROUND = "game", "round"
_USUAL_TURNS, _MOST_SECONDS = 5_000_000, 1.2  # of the race
_GAME_TURNS, _GAME_SECONDS = 2_000_000, 0.5  # of the whole games
_MOST_GAME_TURNS = 10_000_000  # where the samples are named
_MOST_SHOWN, _MOST_NAMED = 12, 3


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """`moves` is best first. Moves that share a `rank` cannot be told apart."""

    unit: str
    players: int
    position: list[str]  # as it was understood
    assumed: list[str]
    seed: int
    samples: int
    games: int  # that were played to their end
    _moves: Table
    warnings: list[str]
    _rules: Rules
    goal: str  # what the moves are ranked for
    why: str
    remarks: list[str]
    _game_ends: Estimate
    _best: Line

    _wraps = True

    @property
    def moves(self) -> "display.DataFrame":
        return self._moves.frame()

    def as_dict(self) -> dict[str, Any]:
        keys = ["unit", "players", "position", "assumed", "seed", "samples", "games", "warnings"]
        keys += ["goal", "why", "remarks"]
        data = {key: getattr(self, key) for key in keys} | flat({"game_ends": self._game_ends})
        data |= {"changes": changes_in(self._rules), "caveat": caveat(self._rules)}
        return json_ready({"moves": self._moves.records()} | data)

    @property
    def _answer(self) -> str:
        best, *tied = (row["move"] for row in self._moves.rows if row["rank"] == 1)
        if len(tied) > _MOST_NAMED:
            tied[_MOST_NAMED:] = [f"{len(tied) - _MOST_NAMED} more"]
        ties = [f"Tied with it: {'; '.join(tied)}."] if tied else []
        return "\n".join([f"Best: {best}.", self.why, *ties, *self.remarks])

    def _blocks(self) -> Blocks:
        is_game = self.goal == GAME
        first = ["move", "win", "against_best", "value"] if is_game else ["move", "value", "win"]
        left_out = ("rank", "tied", "samples", "against_best")
        rows = [
            {"rank": f"{row['rank']}{'=' if row['tied'] else ''}"}
            | {key: row[key] for key in [*first, *(key for key in row if key not in left_out)]}
            for row in self._moves.rows[:_MOST_SHOWN]
        ]
        label = "Chance to win the game" if is_game else self.unit.capitalize()
        chart, more = Chart(DOTS, "move", first[1], "Move", label), self._moves.rows[len(rows) :]
        return [
            self._answer,
            *self.warnings,
            "\n  ".join([f"The position, with {self.players} players:", *self.position]),
            Table(rows, chart=chart, labels={"rank": "#"}, needed=3),
            (f"And {len(more)} more, which --json lists.\n" if more else "")
            + f"Win: the chance to win the game. Value: {self.unit}. Brackets hold 95% "
            f"intervals, and = marks a tie.\nFrom up to {self.samples:,} samples of the "
            f"hidden cards, and {counted(self.games, 'whole game')}; seed {self.seed}, under "
            f"{title_of(self._rules)}.\nAssumed: {'; '.join(self.assumed)}.\n"
            f"{caveat(self._rules)}",
        ]


def playing_on(policies: Sequence[PolicySpec]) -> str:
    labels = [policy.label for policy in policies]
    if len(set(labels)) == 1:
        return f"everybody plays on as {labels[0]}"
    return f"the seats play on as {', '.join(labels)}"


@contextlib.contextmanager
def _on_threads(threads: int, stop: np.ndarray) -> Iterator[Mapper]:
    pool = Pool(threads)
    try:
        yield lambda play, pieces: map(result_of, [pool.submit(play, each) for each in pieces])
    finally:
        stop[0] = True
        pool.close()


def advice_on(
    position: Decision,
    policies: Sequence[PolicySpec],
    seed: int,
    threads: int,
    goal: str = GAME,
    samples: int | None = None,
    assumed: Sequence[str] = (),
) -> Advice:
    """`policies` has one for each seat. The best move's `win` comes from games of its own."""
    evaluator = Evaluator(position, policies, stop := np.zeros(1, bool))
    with _on_threads(1 if evaluator.is_plain_python else threads, stop) as mapper:
        race, games = _raced(evaluator, seed, goal, samples, mapper)
        is_endless = not games["finished"].any()
        if is_endless and race.for_the_win:
            race, games = _raced(evaluator, seed, ROUND, samples, mapper)
        ranks = ranks_of(race)
        best, reason = next(iter(ranks)), why(race, ranks)
    rules, endless = (
        position.judge,
        f"No game came to an end, so the moves are ranked by the {position.unit}.",
    )
    return Advice(
        unit=position.unit,
        players=position.players,
        position=position.in_words(),
        assumed=[*assumed, playing_on(policies)],
        seed=seed,
        samples=race.samples,
        games=len(games),
        _moves=Table(ranked_rows(race, ranks, chance_from(games, race.wins.mean(best))), "value"),
        warnings=cautions_about(
            rules, position.players, policies, endings_of(games, race.endings(best))
        ),
        _rules=rules,
        goal=GAME if race.for_the_win else ROUND,
        why=reason,
        remarks=[endless] if is_endless else remarks(race, best),
        _game_ends=game_ends(race, best),
        _best=race.lines[best],
    )


def _raced(
    evaluator: Evaluator[Decision], seed: int, goal: str, samples: int | None, mapper: Mapper
) -> tuple[MoveRace, np.ndarray]:
    """The race, and whole games after its best line. No clock cuts named samples short."""
    race = MoveRace(evaluator, evaluator.position.lines(), seed, mapper)
    race.for_the_win = goal == GAME
    if samples:
        race.run_to(samples)
        race.settle_goal()
    else:
        race.race(_USUAL_TURNS, _MOST_SECONDS)
    best, (fresh,) = race.lines[next(iter(ranks_of(race)))], fresh_seeds(seed, 1)
    if samples:
        return race, whole_games(evaluator, best, fresh, _MOST_GAME_TURNS, samples, mapper)
    return race, whole_games(
        evaluator, best, fresh, _GAME_TURNS, mapper=mapper, seconds=_GAME_SECONDS
    )
