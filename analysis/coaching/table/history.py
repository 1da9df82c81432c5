"""All that has been told of a real game, and what follows from it. It is never changed."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from analysis.coaching.player_names import PlayerNames, check_names
from analysis.coaching.refusals import Refusal, refusing
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.ending import Ending
from analysis.coaching.table.entries import Entries, entries_text, read_entries, without_inferred
from analysis.coaching.table.reader import Reader
from analysis.coaching.table.round import Round, line_of
from analysis.coaching.table.seating import Change, change_in, is_seating
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError, quoted
from simcore.limits import MAX_LINES
from simcore.notation.documents import at_place, require
from simcore.notation.position import Position
from simcore.notation.records import TableRecord
from simcore.rules.model import Rules
from simcore.rules.text.words import normalized

_END = re.compile(r"(?:end|ends|ended)(?: of)?(?: the)?(?: round)?(?![\w=])[: ]*(.*)")
_MISDEAL = re.compile("misdeal|redeal|deal again")
_ANYWAY = re.compile(r"(.*?)([ ,;]*\banyway)?")


class _Moment(NamedTuple):
    line: str  # that led to it
    sheet: Sheet
    round: Round  # in play, or still to begin


@dataclass(frozen=True)
class History:
    moments: tuple[_Moment, ...]
    remarks: tuple[str, ...] = ()  # on the line that was just typed

    @classmethod
    def of(cls, record: TableRecord) -> "History":
        sheet = Sheet.blank(formatter_in(record))
        return cls((_Moment("", sheet, _round_at(sheet, None)),)).with_lines(record.lines)

    @property
    def formatter(self) -> Formatter:
        """Of those who are seated now."""
        return self.moments[-1].sheet.formatter

    def formatter_before(self, place: int) -> Formatter:
        """Whose seats that line names."""
        return self.moments[place].sheet.formatter

    @property
    def rules(self) -> Rules:
        return self.formatter.rules

    @property
    def latest_decision(self) -> Position | None:
        """Mine in this round, whether it is pending or made."""
        if not (self.sheet.is_over or self.round.why_no_advice()):
            return self.round.position
        return self.round.decisions[-1][0] if self.round.decisions else None

    @functools.cached_property
    def lines(self) -> list[str]:
        return [moment.line for moment in self.moments[1:]]

    @property
    def round(self) -> Round:
        return self.moments[-1].round

    @property
    def sheet(self) -> Sheet:
        """With the round in play, if that has won the game before its `end` line."""
        _, sheet, now = self.moments[-1]
        if sheet.is_over or not now.ends_the_game:
            return sheet
        return sheet.after(now.ending.result(now.ending.completed({})))

    @functools.cached_property
    def rounds(self) -> list[Round]:
        """Each as far as it was followed."""
        return list({len(m.sheet.results): m.round for m in self.moments}.values())

    @property
    def scoreboards(self) -> list[Scoreboard]:
        """Those of the sheet, with what is known of the cards that last from round to round."""
        boards, latest = list(self.sheet.scoreboards), self.moments[-1]
        for _, sheet, now in [*(m for m in self.moments if not m.round.position.turn), latest]:
            boards[len(sheet.results)] = now.position.carried_over(sheet.board)
        return boards

    @functools.cached_property
    def end_lines(self) -> list[int]:
        """The place of each round's `end` line."""
        return [place for place, line in enumerate(self.lines) if _END.fullmatch(line)]

    @property
    def first_line_of_round(self) -> int:
        """Since its deal."""
        return next(n for n in reversed(range(len(self.moments))) if self.moments[n].round.is_new)

    def told_of(self, number: int) -> Entries:
        """What was said at the end of a round, from 0, without what was inferred."""
        place = self.end_lines[number]
        return self.before_line(place)._recorded_entries(without_inferred(self.lines[place]))

    def reader(self, is_typed: bool = True) -> Reader:
        return Reader(self.formatter, is_typed, self.round.game)

    def before_line(self, place: int) -> "History":
        return History(self.moments[: place + 1])

    def with_lines(self, lines: Sequence[str]) -> "History":
        """With the lines of a record in place of its own."""
        pairs = enumerate(zip(self.lines, lines, strict=False))
        same = next((n for n, (old, new) in pairs if old != new), min(len(self.lines), len(lines)))
        with refusing(self.formatter):
            history = self.before_line(same)
            for line in lines[same:]:
                history = history._after_stored(line)
            return history.checked()

    def _after_stored(self, line: str) -> "History":
        """An earlier release took some moves that the engine refuses. Their round still counts."""
        place = f"Line {len(self.moments)} of that record, {quoted(line)}, is impossible"
        try:
            with at_place(place):
                return self.after(line, is_typed=False)
        except InputError as error:
            _, sheet, now = self.moments[-1]
            if sheet.is_over or is_seating(line) or _END.fullmatch(self.reader(False).plain(line)):
                raise
            return self._with(_Moment(line, sheet, now.with_fault(str(error))))

    def with_later_line(self, line: str, original: "History") -> "History":
        """One that must still be possible after a correction, if it was in the original."""
        if original.moments[len(self.moments)].round.fault:
            return self._after_stored(line)
        with at_place(f"That would make the line {quoted(line)} impossible"):
            return self.after(line, is_typed=False)

    def checked(self) -> "History":
        if not self.sheet.is_over:
            self.round.check()
        return self

    def after(self, line: str, is_typed: bool = True) -> "History":
        """A line of a record is believed, and a typed one is checked."""
        reader = self.reader(is_typed)
        text, (_, sheet, now) = reader.plain(line), self.moments[-1]
        require(not sheet.is_over, "the game is over. To change that, undo, or correct a round")
        require(len(self.moments) <= MAX_LINES, f"a record has at most {MAX_LINES:,} lines")
        if change := change_in(line, sheet, reader):
            return self._after_change(change)
        if _MISDEAL.fullmatch(text):
            dealt = self.moments[self.first_line_of_round].round
            require(dealt is not now or not is_typed, "no card has been entered in this round")
            return self._with(_Moment("misdeal", sheet, dealt))
        if end := _END.fullmatch(text):
            if not is_typed:
                return self._ended(line, now.ending.completed(self._recorded_entries(text)))
            said, insists = _split_anyway(end[1])
            return self._after_typed_end(read_entries(said, reader), insists)
        later = now.after(text, reader)
        if is_typed:
            later.check()
        told = line_of(later.told[len(now.told) :])
        return self._with(_Moment(told, sheet, later), later.remarks) if told else self

    def _after_change(self, change: Change) -> "History":
        _, before, now = self.moments[-1]
        sheet = change.sheet
        if change.moves_seats:
            if not now.is_new:
                raise Refusal(
                    "That can only change between two rounds, and this one has begun.",
                    "End it first, or type misdeal to forget its cards.",
                )
            old = [before.seating.index(n) if n in before.seating else None for n in sheet.seating]
            now = now.reseated(sheet.board, sheet.formatter, old)
        return self._with(_Moment(change.line, sheet, now), filter(None, [change.remark]))

    def with_round_fixed(self, number: int, text: str) -> "History":
        """The round counts from 1. Text that begins with `end` replaces all that was told of it."""
        ends = self.end_lines
        require(
            1 <= number <= len(ends), f"round {number} has not ended: this is round {len(ends) + 1}"
        )
        place, formatter = ends[number - 1], self.sheet.formatter_in(number - 1)
        earlier = self.before_line(place)
        ending, reader = earlier.round.ending, Reader(formatter, True, earlier.round.game)
        said, insists = _split_anyway(reader.plain(text))
        with refusing(formatter):
            if whole := _END.fullmatch(said):
                told = read_entries(whole[1], reader)
            else:
                corrections = read_entries(said, reader)
                require(corrections, f"say what is right, as in fix round {number} seat 0 55")
                told = ending.corrected(self.told_of(number - 1), corrections)
            recorded = ending.completed(earlier._recorded_entries(self.lines[place]))
            fixed = ended = earlier._after_typed_end(told, insists, ending.objections(recorded))
        for line in self.lines[place + 1 :]:
            if fixed.moments[-1].sheet.is_over:
                last = len(fixed.sheet.results)
                raise Refusal(f"Then the game ends with round {last}. First undo all after that.")
            fixed = fixed.with_later_line(line, self)
        return replace(fixed.checked(), remarks=tuple(map(formatter.with_names, ended.remarks)))

    def _after_typed_end(
        self, told: Entries, insists: bool, accepted: Iterable[str] = ()
    ) -> "History":
        """`accepted` has the objections that the round has been recorded in spite of."""
        ending: Ending = self.round.ending
        whole, accepted = ending.completed(ending.guessed(told)), set(accepted)
        objections = [each for each in ending.objections(whole) if each not in accepted]
        if objections and not insists:
            remedy = "To keep it all the same, put anyway at the end of the line."
            raise Refusal(objections[0], remedy, can_insist=True)
        ended = self._ended(f"end {entries_text(told, whole)}".strip(), whole)
        return replace(ended, remarks=tuple(ending.remarks(told, whole)))

    def _recorded_entries(self, line: str) -> Entries:
        reader = self.reader(is_typed=False)
        return read_entries(_split_anyway(_END.sub(r"\1", reader.plain(line)))[0], reader)

    def _ended(self, line: str, whole: Entries) -> "History":
        _, sheet, now = self.moments[-1]
        sheet = sheet.after(now.ending.result(whole))
        return self._with(_Moment(line, sheet, _round_at(sheet, now)))

    def _with(self, moment: _Moment, remarks: Iterable[str] = ()) -> "History":
        return History((*self.moments, moment), tuple(remarks))


def formatter_in(record: TableRecord) -> Formatter:
    """Its rules, its players, and which of them is spoken to."""
    names = check_names(record.names, record.rules)
    formatter = Formatter(record.rules, len(names), None, names)
    if not record.me:
        return formatter
    with refusing(formatter):
        people = PlayerNames(formatter)
        me, _ = people.place(people.respelt(normalized(record.me, "name")))
    return replace(formatter, me=me)


def _split_anyway(text: str) -> tuple[str, bool]:
    found = _ANYWAY.fullmatch(text)
    assert found
    return found[1], bool(found[2])


def _round_at(sheet: Sheet, before: Round | None) -> Round:
    return family_part(sheet.formatter.rules, "round").ROUND(sheet.board, sheet.formatter, before)
