"""All that has been told of a real game, and what follows from it. It is never changed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.people import People, read_names
from analysis.coaching.refusals import refusing
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.ending import Entries, corrected, entries_in, entries_text, result_of
from analysis.coaching.table.reader import Reader
from analysis.coaching.table.round import Round, line_of
from analysis.coaching.voice import Voice
from simcore.cards import NAMES
from simcore.errors import InputError, quoted
from simcore.limits import MAX_LINES
from simcore.notation.documents import at_place, require
from simcore.notation.position import Position
from simcore.notation.records import TableRecord
from simcore.rules.model import Rules
from simcore.rules.text.words import normalized

_END = re.compile(r"(?:end|ends|ended)(?: of)?(?: the)?(?: round)?(?![\w=])[: ]*(.*)")
_FIX_ROUND = re.compile(r"(?:(?:fix|correct) (.*?) ?(?:in )?)?round ?([0-9]{1,9})\b[:, ]*(.*)")
_FIX = re.compile(r"(?:fix|correct)(?![\w=])[: ]*(.*)")


class _Moment(NamedTuple):
    line: str  # that led to it
    sheet: Sheet
    round: Round  # in play, or still to begin


@dataclass(frozen=True)
class Account:
    voice: Voice
    moments: tuple[_Moment, ...]

    @classmethod
    def of(cls, record: TableRecord) -> "Account":
        names = read_names(record.names, record.rules)
        voice = Voice(record.rules, len(names), None, names)
        if record.me:
            with refusing(voice):
                voice = replace(voice, me=People(voice).place(normalized(record.me, "name"))[0])
        sheet = Sheet.blank(voice)
        blank = cls(voice, (_Moment("", sheet, _round_at(sheet, None)),))
        with refusing(voice):
            return blank._with_lines(record.lines, "Line {} of that record, {}, cannot be")

    @property
    def rules(self) -> Rules:
        return self.voice.rules

    @property
    def latest_decision(self) -> Position | None:
        """Mine in this round, whether it is pending or made."""
        if not (self.sheet.is_over or self.round.why_no_advice()):
            return self.round.position
        return self.round.decisions[-1][0] if self.round.decisions else None

    @property
    def lines(self) -> list[str]:
        return [moment.line for moment in self.moments[1:]]

    @property
    def round(self) -> Round:
        return self.moments[-1].round

    @property
    def sheet(self) -> Sheet:
        sheet, now = self.moments[-1][1:]
        return sheet.after(result_of(now.completed({}), now.board)) if now.ends_the_game else sheet

    @property
    def rounds(self) -> list[Round]:
        """Each as far as it was followed."""
        return list({len(m.sheet.results): m.round for m in self.moments}.values())

    def doubts(self) -> list[str]:
        """If the last line has ended a round."""
        before, now = self.moments[-2:] if self.lines else self.moments * 2
        return [] if before.sheet is now.sheet else list(before.round.doubts(now.sheet.results[-1]))

    def without_last(self) -> "Account":
        return replace(self, moments=self.moments[:-1])

    def after(self, line: str, is_typed: bool = True) -> "Account":
        text, reader = normalized(line, "line", "; ").rstrip(".!"), Reader(self.voice, is_typed)
        if is_typed and (fix := _FIX_ROUND.fullmatch(text)):
            return self._with_round_fixed(int(fix[2]), f"{fix[1] or ''} {fix[3]}".strip(), reader)
        if is_typed and (fix := _FIX.fullmatch(text)):
            return self._with_card_fixed(fix[1], reader)
        _, sheet, now = self.moments[-1]
        require(not sheet.is_over, "the game is over. To change that, type undo, or fix a round")
        require(len(self.moments) <= MAX_LINES, f"a record has at most {MAX_LINES:,} lines")
        if not (end := _END.fullmatch(text)):
            later = now.after(text, reader)
            if is_typed:
                later.check()
            told = line_of(later.moves[len(now.moves) :])
            return self._with(_Moment(told, sheet, later)) if told else self
        entries = now.completed(self._entries(end[1], reader))
        sheet = sheet.after(result_of(entries, now.board))
        return self._with(
            _Moment(f"end {entries_text(entries)}".strip(), sheet, _round_at(sheet, now))
        )

    def _entries(self, text: str, reader: Reader) -> Entries:
        return entries_in(text, reader, lambda s: self.round.points_in(reader.palette.plain(s)))

    def _with(self, moment: _Moment) -> "Account":
        return replace(self, moments=(*self.moments, moment))

    def _with_lines(self, lines: Iterable[str], failure: str) -> "Account":
        account = self
        for line in lines:
            with at_place(failure.format(len(account.moments), quoted(line))):
                account = account.after(line, is_typed=False)
        if not account.sheet.is_over:
            account.round.check()
        return account

    def _with_lines_from(self, place: int, lines: list[str]) -> "Account":
        earlier = replace(self, moments=self.moments[:place]).after(lines[0], is_typed=False)
        return earlier._with_lines(lines[1:], "Then the later line {1} cannot be")

    def _with_round_fixed(self, number: int, text: str, reader: Reader) -> "Account":
        ends = [place for place, moment in enumerate(self.moments) if _END.fullmatch(moment.line)]
        require(
            1 <= number <= len(ends), f"round {number} has not ended: this is round {len(ends) + 1}"
        )
        place = ends[number - 1]
        old = self._entries(self.moments[place].line[len("end ") :], Reader(self.voice, False))
        require(
            new := self._entries(text, reader),
            f"say what is right, as in fix round {number} seat 0 45",
        )
        line = f"end {entries_text(corrected(old, new))}"
        return self._with_lines_from(place, [line, *self.lines[place:]])

    def _with_card_fixed(self, text: str, reader: Reader) -> "Account":
        """Where it was last told in this round, and as far back as it takes for that to fit."""
        cards = reader.cards(re.sub(r"\b(to|is|was|should be|with|for)\b|->|=", " ", text))
        require(len(cards) == 2, "name the wrong card and the right one, as in fix R7 R8")
        wrong, right = (NAMES[card] for card in cards)
        first = next(
            n for n, each in enumerate(self.moments) if each.sheet is self.moments[-1].sheet
        )
        told, errors = "\n".join(self.lines[first:]), []
        for mention in reversed(list(re.finditer(rf"(?<![\w=]){wrong}\b(?:=[\w-]+)?", told))):
            told = told[: mention.start()] + right + told[mention.end() :]
            same = told.count("\n", 0, mention.start())
            try:
                return self._with_lines_from(first + same + 1, told.split("\n")[same:])
            except InputError as error:
                errors.append(error)
        raise errors[-1] if errors else InputError(f"No {wrong} has been told in this round.")


def _round_at(sheet: Sheet, before: Round | None) -> Round:
    return family_part(sheet.voice.rules, "round").ROUND(sheet.board, sheet.voice, before)
