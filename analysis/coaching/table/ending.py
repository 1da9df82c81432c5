"""The end of a real round: what follows from the points that are told, and whether they can be."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.coaching.table.entries import Entries, Entry
from simcore.engine.scoreboard import RoundResult, Scoreboard
from simcore.notation.documents import require
from simcore.rules.model import Rules


class Blank(NamedTuple):
    """One player's part of the form that ends a round. What is None is not asked."""

    amount: str | None  # the points, or the cards left
    keys: tuple[int, ...] = ()  # the points that it is a sum of
    phases: tuple[int, ...] = ()  # that it may have made
    made: int = 0
    is_out: bool | None = None
    needs_failed: bool = False  # a phase that is left unticked would otherwise count as made
    made_below: int = 0  # fewer points than these prove that the phase was made
    is_penalty: bool = False  # so whoever went out has 0


@dataclass(frozen=True)
class Ending(ABC):
    """Each game has its own. `told` entries are a player's words, and `whole` ones are complete."""

    rules: Rules
    board: Scoreboard  # before the round
    position: Any  # as far as the round was followed
    seen_out: int | None  # who was seen to go out

    @abstractmethod
    def completed(self, told: Entries) -> Entries:
        """With all that was seen, or that follows."""

    @abstractmethod
    def objections(self, whole: Entries) -> Iterator[str]:
        """A sentence for each thing in these entries that the rules cannot give."""

    @abstractmethod
    def blank(self, seat: int, told: Entry | None = None) -> Blank | None:
        """Filled with what was told or, for a round that has not ended, with what was seen."""

    def guessed(self, told: Entries) -> Entries:
        """With marks that a person has left out. The lines of a record are never guessed at."""
        return told

    def remarks(self, told: Entries, whole: Entries) -> Iterator[str]:
        """A sentence for each thing that was inferred, or that is possible but odd."""
        yield from ()

    @property
    def help(self) -> str:
        """What the form need not be told."""
        return ""

    def corrected(self, old: Entries, corrections: Entries) -> Entries:
        """What was told stays, unless the correction replaces it."""
        has_other_out = any(entry.is_out for entry in corrections.values())
        found = {n: e._replace(is_out=e.is_out and not has_other_out) for n, e in old.items()}
        for seat, new in corrections.items():
            found[seat] = self._corrected_entry(found.get(seat, Entry()), new)
        return found

    def _corrected_entry(self, old: Entry, new: Entry) -> Entry:
        amount = new if new.amount else old
        made = old.made if new.made is None else new.made
        phase, is_out = new.phase or old.phase, new.is_out or old.is_out
        return Entry(amount.points, made, phase, is_out, amount.cards)

    def result(self, whole: Entries) -> RoundResult:
        board, seats = self.board, [whole.get(n, Entry()) for n in range(len(self.board.scores))]
        return RoundResult(
            tuple(0 if board.tied else entry.points or 0 for entry in seats),
            tuple(e.phase or board.phases[n] if e.made else 0 for n, e in enumerate(seats)),
            next((seat for seat, entry in enumerate(seats) if entry.is_out), None),
        )

    def _who_went_out(self, told: Entries) -> int | None:
        outs = [seat for seat, entry in told.items() if entry.is_out]
        require(len(outs) < 2, "only one player goes out")
        return outs[0] if outs else self.seen_out

    def _require_points(self, told: Entries) -> None:
        """For the games in which the cards left count nothing."""
        for seat, entry in told.items():
            require(not entry.cards, f"give seat {seat}'s points as a number or a sum")
