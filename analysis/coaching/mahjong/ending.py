"""How a real round of mahjong ends: one player scores a row, or nobody does."""

import math
from collections.abc import Iterator

from analysis.coaching.refusals import Refusal
from analysis.coaching.table.ending import Blank, Ending
from analysis.coaching.table.entries import Entries, Entry
from simcore.melds.fit import least_missing
from simcore.notation.documents import require
from simcore.prose import listed
from simcore.rules.caveats import as_printed
from simcore.rules.goals import Goal


class TileEnding(Ending):
    def _rows(self, seat: int) -> tuple[Goal, ...]:
        """Those of its board, or of all boards if that is not known."""
        board = self.position.seats[seat].board
        return self.rules.boards[board - 1].rows if board else self.rules.goals

    def _seen_points(self, seat: int) -> int:
        """Of the player who was seen to make mahjong."""
        hand, rules = self.position.seats[seat].hand, self.rules
        made = (row for row in self._rows(seat) if not least_missing(hand, [row], rules)[0])
        return max(row.points for row in made)

    def _possible_points(self, seat: int) -> list[int]:
        """Our boards are stand-ins, so a real one may have a row that lies between their points."""
        values = self._row_values(seat)
        if self.position.seats[seat].board or self.rules.boards != as_printed(self.rules).boards:
            return values
        return list(range(values[0], values[-1] + 1, math.gcd(*values)))

    def _row_values(self, seat: int) -> list[int]:
        return sorted({row.points for row in self._rows(seat)})

    def completed(self, told: Entries) -> Entries:
        self._require_points(told)
        out = self.seen_out
        if out is not None and (not told or told.get(out, Entry(0)).points is None):
            told = told | {out: Entry(self._seen_points(out))}
        for seat in (seat for seat, entry in told.items() if entry.points is None):
            raise Refusal(f"Give seat {seat}'s points too.", f"Type: end seat {seat} 20.")
        scoring = {n: Entry(entry.points, is_out=True) for n, entry in told.items() if entry.points}
        require(len(scoring) < 2, "only one player scores in a round")
        return scoring

    def objections(self, whole: Entries) -> Iterator[str]:
        if (out := self.seen_out) is not None:
            if whole.get(out, Entry()).points != self._seen_points(out):
                yield f"Seat {out} made mahjong, for {self._seen_points(out)} points."
            return
        for seat, entry in whole.items():
            if (points := entry.points) not in (values := self._possible_points(seat)):
                worth = listed(list(map(str, values)), 12, "or")
                yield f"Seat {seat} cannot score {points}: a row is worth {worth}."

    def remarks(self, told: Entries, whole: Entries) -> Iterator[str]:
        for seat, entry in whole.items():
            if entry.points not in self._row_values(seat):
                yield f"No row of these boards is worth {entry.points}. It is kept as you gave it."
        if not whole:
            yield "Nobody scored, so the round counts as one in which the tiles ran out."

    def corrected(self, old: Entries, corrections: Entries) -> Entries:
        """A new winner replaces the old one."""
        has_winner = any(entry.points for entry in corrections.values())
        return corrections if has_winner else super().corrected(old, corrections)

    @property
    def help(self) -> str:
        return "Give the winner's points alone. If the tiles ran out, leave all empty."

    def blank(self, seat: int, told: Entry | None = None) -> Blank:
        seen = str(self._seen_points(seat)) if seat == self.seen_out else ""
        return Blank((told and told.amount) or seen, tuple(self._row_values(seat)))


ending_of = TileEnding
