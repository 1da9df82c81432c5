"""The advice on a position: its lines raced, ranked and explained."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.coaching.move_race import MoveRace
from analysis.coaching.move_reasons import game_ends, remarks, why
from analysis.coaching.move_values import ranked_rows, ranks_of
from analysis.display.chart import DOTS, Chart
from analysis.display.result import Blocks, Result
from analysis.display.table import Table, flat, json_ready
from analysis.stats.endings import Endings, warnings_of
from analysis.stats.estimate import Estimate
from simcore.play.advice import Line, Position
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.model import Rules

if TYPE_CHECKING:
    import pandas as pd

GAME, ROUND = "game", "round"
_USUAL_TURNS, _MOST_SECONDS = 6_000_000, 1.5
_MOST_SHOWN, _MOST_NAMED = 12, 3


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """`moves` is best first. Moves that share a `rank` cannot be told apart."""

    unit: str
    assumed: list[str]
    seed: int
    samples: int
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
    def moves(self) -> "pd.DataFrame":
        return self._moves.frame()

    def as_dict(self) -> dict[str, Any]:
        keys = ("unit", "assumed", "seed", "samples", "warnings", "goal", "why", "remarks")
        data = {key: getattr(self, key) for key in keys} | flat({"game_ends": self._game_ends})
        data |= {"changes": changes_in(self._rules), "caveat": caveat(self._rules)}
        return json_ready({"moves": self._moves.records()} | data)

    @property
    def _answer(self) -> str:
        best, *tied = (row["move"] for row in self._moves.rows if row["rank"] == 1)
        tied[_MOST_NAMED:] = [f"{len(tied) - _MOST_NAMED} more"] * (len(tied) > _MOST_NAMED)
        ties = [f"Tied with it: {'; '.join(tied)}."] * bool(tied)
        return "\n".join([f"Best: {best}.", self.why, *ties, *self.remarks])

    def _blocks(self) -> Blocks:
        is_game = self.goal == GAME
        first = ["move", "win", "against_best", "value"] if is_game else ["move", "value", "win"]
        left_out = ("rank", "tied", "samples", "against_best")
        rows = [
            {"rank": f"{row['rank']}{'=' * row['tied']}"}
            | {key: row[key] for key in [*first, *(key for key in row if key not in left_out)]}
            for row in self._moves.rows[:_MOST_SHOWN]
        ]
        label = "Chance to win the game" if is_game else self.unit.capitalize()
        chart, more = Chart(DOTS, "move", first[1], "Move", label), self._moves.rows[len(rows) :]
        return [
            self._answer,
            *self.warnings,
            Table(rows, chart=chart, labels={"rank": "#"}, needed=3),
            f"And {len(more)} more, which --json lists.\n"
            * bool(more)
            + f"Win: the chance to win the game. Value: {self.unit}. Brackets hold 95% intervals, "
            f"and = marks a tie.\nFrom up to {self.samples:,} guesses at the hidden cards, seed "
            f"{self.seed}, under {title_of(self._rules)}.\n"
            f"Assumed: {'; '.join(self.assumed)}.\n{caveat(self._rules)}",
        ]


def advice_on(
    position: Position,
    rules: Rules,
    seed: int,
    threads: int,
    goal: str = GAME,
    samples: int | None = None,
    assumed: tuple[str, ...] = (),
) -> Advice:
    with ThreadPoolExecutor(threads) as pool:
        race = MoveRace(position, position.lines(), seed, pool.map)
        race.for_the_win = goal == GAME
        if samples:
            race.run_to(samples)
            race.settle_goal()
        else:
            race.race(_USUAL_TURNS, _MOST_SECONDS)
    ranks = ranks_of(race)
    best = next(iter(ranks))
    stalled = race.playouts(best)["stalled"]
    return Advice(
        unit=position.unit,
        assumed=[*assumed, "everybody plays on as expert"],
        seed=seed,
        samples=race.samples,
        _moves=Table(ranked_rows(race, ranks), "value"),
        warnings=warnings_of(Endings(rounds=len(stalled), stalled=int(stalled.sum()))),
        _rules=rules,
        goal=GAME if race.for_the_win else ROUND,
        why=why(race, ranks),
        remarks=remarks(race, best),
        _game_ends=game_ends(race, best),
        _best=race.lines[best],
    )
