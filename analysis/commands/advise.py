"""`advise`: rank the moves in a position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.display.chart import DOTS, Chart
from analysis.display.result import Blocks, Result
from analysis.display.table import Table, json_ready
from analysis.experiments.move_values import ranked_rows, row_of, try_moves
from analysis.runs.settings import read_threads
from analysis.stats.endings import Endings, warnings_of
from analysis.stats.estimate import SHARE, Estimate
from simcore.errors import InputError
from simcore.play.advice import POINTS
from simcore.play.families import family_of
from simcore.play.question import Question
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count, read_seed
from simcore.rules.text.words import as_list

if TYPE_CHECKING:
    import pandas as pd

MAX_SAMPLES = 1_000_000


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

    @property
    def moves(self) -> "pd.DataFrame":
        return self._moves.frame()

    def as_dict(self) -> dict[str, Any]:
        data = {
            key: getattr(self, key) for key in ("unit", "assumed", "seed", "samples", "warnings")
        }
        data |= {"changes": changes_in(self._rules), "caveat": caveat(self._rules)}
        return json_ready({"moves": self._moves.records()} | data)

    def _blocks(self) -> Blocks:
        best = [row["move"] for row in self._moves.rows if row["rank"] == 1]
        rows = [dict(row) for row in self._moves.rows]
        for row in rows:
            row["rank"] = f"{row['rank']}{'=' * row.pop('tied')}"
        return [
            f"Best: {best[0]}." if len(best) == 1 else f"Best, and tied: {'; '.join(best)}.",
            *self.warnings,
            Table(rows, chart=Chart(DOTS, "move", "value", "Move", self.unit.capitalize())),
            f"Value: {self.unit}. Brackets hold 95% intervals, and = marks a tie.\n"
            f"From {self.samples:,} guesses at the hidden cards, seed {self.seed}, under "
            f"{title_of(self._rules)}.\n"
            f"Assumed: {'; '.join(self.assumed)}.\n{caveat(self._rules)}",
        ]


def advise(
    hand: str,
    phase: str | int | Sequence[str | int],
    *,
    top: str = "",
    table: str | Sequence[str] = (),
    seen: str = "",
    their_phases: str | Sequence[str | int] = (),
    their_cards: str | Sequence[Count] = (),
    laid: bool = False,
    turns: Count | None = None,
    thrown_by: str | None = None,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    samples: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
) -> Advice:
    """Rank the moves in a position. docs/advice.md describes each argument.

    Without `samples` it plays up to 20,000 guesses, or fewer if they take over three seconds.
    """
    question = Question(
        rules=load_rules(rules),
        hand=hand,
        phases=_listed(phase),
        top=top,
        table=_listed(table),
        seen=seen,
        players=players,
        their_phases=_numbers(their_phases),
        their_cards=_numbers(their_cards),
        laid=laid,
        turns=turns,
        thrown_by=thrown_by,
    )
    if not question.phases:
        raise InputError("Say which phase, phase cards, board or rows the hand is for.")
    wanted = None if samples is None else read_count(samples, "samples", MAX_SAMPLES, 2)
    return _answer(question, wanted, read_seed(seed), read_threads(threads))


def _answer(question: Question, samples: int | None, seed: int, threads: int) -> Advice:
    rules = question.rules
    position, played, endings = family_of(rules).position_of(question), 0, Endings()
    moves, unit = position.options(question.names), position.unit
    if position.settled:
        text, value = position.settled
        rows = [row_of(text, Estimate.exact(value, "" if unit == POINTS else SHARE))]
    else:
        playouts = try_moves(position, moves, samples, seed, threads)
        played, rows = len(playouts), ranked_rows(position, moves, playouts, unit)
        endings = Endings(rounds=playouts.size, stalled=int(playouts["stalled"].sum()))
    assumed = [*question.assumed, "everybody plays on as expert"]
    return Advice(unit, assumed, seed, played, Table(rows, "value"), warnings_of(endings), rules)


def _listed(given: object) -> list[str]:
    return [str(item) for item in as_list(given) if item is not None and str(item).strip()]


def _numbers(given: object) -> list[str]:
    """As `_listed`, but "3, 4 2" is three entries."""
    entries: list[str] = []
    for text in _listed(given):
        entries += re.findall("[0-9]+", text) if re.fullmatch("[0-9, ]+", text) else [text]
    return entries
