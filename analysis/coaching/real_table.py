"""A real table: what is told, and what is answered."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from analysis import display
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.playing_on import Named, PlayingOn, playing_at_table
from analysis.coaching.chances import quick_chances, small_print
from analysis.coaching.dialogue import QUESTIONS_HELP, Dialogue
from analysis.coaching.records import record_text, saved_record
from analysis.coaching.refusals import Refusal, refusing
from analysis.coaching.screen import question_in, text_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import Snapshot, Turn
from analysis.coaching.table import undo
from analysis.coaching.table.card_fix import with_card_fixed
from analysis.coaching.table.history import History
from analysis.coaching.table.seating import is_seating
from analysis.coaching.table.sentences import sentence_for
from analysis.coaching.taps import Tap, own_taps
from analysis.display.result import Blocks
from analysis.runs.series import uninterrupted
from analysis.storage.disk import ChangedElsewhere, Folder, OwnFile, check_new_file, write_new
from simcore.engine.scoreboard import Scoreboard
from simcore.limits import MAX_PLAYERS
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.notation.records import Edit, TableRecord
from simcore.prose import capitalized, command_line, listed
from simcore.rules.caveats import caveat, title_of

_FIX_ROUND = re.compile(r"(?:(?:fix|correct) (.*?) ?(?:in )?)?round ?([0-9]{1,9})\b[:, ]*(.*)")
_FIX = re.compile(r"(?:fix|correct)(?![\w=])[: ]*(.*)")
_MENDING = (
    "To correct a mistake: fix R7 R8 changes a card that you entered, fix round 2 Bo 55 made "
    "corrects a round, and hand enters your hand again. misdeal forgets this round's cards.\n"
    "Between rounds: Di joins, Cy leaves, Bo deals, order Ann, Cy, Bo. At any time: rename Cy Cyd."
)
_UNDO_LINE = re.compile(r"undo line ([0-9]{1,9})")
_RECENT = 8  # lines that a page shows


class RealTable(Dialogue):
    """`tell` takes a line as it would be typed, and returns the reply."""

    _json_keys = "**standing rules over changes caveat"

    def __init__(
        self, record: TableRecord, file: OwnFile | None, threads: int, policy: Named = None
    ) -> None:
        self._named, self._playings = policy, dict[tuple[int, ...], PlayingOn]()
        self._open(record, file)
        super().__init__(self._formatter, self._playing, threads)
        questions = f"advise (or a) ranks your moves, {QUESTIONS_HELP}"
        self._help = "\n".join([self.history.round.help, _MENDING, questions])
        if not record.source:
            self._save(self._record, self.history)

    def _open(self, record: TableRecord, file: OwnFile | None) -> None:
        self._go_on_from(History.of(record))
        formatter, self._file = self.history.formatter_before(0), file
        me = "" if formatter.me is None else formatter.name(formatter.me)
        self._record = replace(record, names=list(formatter.names), me=me, lines=self.history.lines)
        self._writer = self._record.writer()

    def _go_on_from(self, history: History) -> None:
        self.history, self._formatter = history, history.formatter
        sheet = history.sheet
        for seating in set(sheet.seatings) - self._playings.keys():
            first = history.formatter_before(0).players
            self._playings[seating] = playing_at_table(sheet.rules, first, seating, self._named)
        self._playing = self._playings[sheet.seating]

    def tell(self, line: str) -> str:
        """An impossible line raises `InputError` with the reason, and changes nothing."""
        return self._obey(line) if str(line).strip() else self.screen

    def enter(self, line: str) -> str:
        """As `tell`, but the reason for a refusal is the reply."""
        try:
            return self.tell(line)
        except Refusal as refusal:
            return str(refusal)

    @property
    def sheet(self) -> "display.DataFrame":
        """A row for each round and player."""
        return self._sheet.frame()

    def to_csv(self, path: Folder) -> None:
        write_new({check_new_file(path): self._sheet.csv()})

    @property
    def _sheet(self) -> Sheet:
        return self.history.sheet

    @property
    def _scoreboards(self) -> list[Scoreboard]:
        return self.history.scoreboards

    @property
    def _position(self) -> Position | None:
        return None if self.over else self.history.round.position

    def _pending(self) -> Position:
        if reason := "The game is over." if self.over else self.history.round.why_no_advice():
            raise Refusal(capitalized(self._formatter.with_names(reason)))
        return self.history.round.position

    def _latest(self) -> Position | None:
        return self.history.latest_decision

    def _round_so_far(self) -> list[tuple[int, Move]]:
        told = self.history.round.told
        return [(seat, move) for seat, move in told if seat is not None and isinstance(move, Move)]

    def snapshot(self) -> Snapshot:
        history, now = self.history, self.history.round
        decision = None if self.over or now.why_no_advice() else now.position
        return self._snapshot(
            can_redo=bool(self._record.undone),
            decision=decision,
            turns=list(self._recent_turns()),
            prompt=question_in(decision, self._formatter) if decision else "",
            catch_up=None if self.over else now.catch_up(),
            playing_by_round=tuple(self._playings[each] for each in self._sheet.seatings),
            history=history,
        )

    def _recent_turns(self) -> Iterator[Turn]:
        history, palette = self.history, self.rules.palette
        lines = list(enumerate(history.lines))[history.first_line_of_round :]
        for place, line in reversed(lines[-_RECENT:]):
            named = [] if is_seating(line) else palette.card_pattern.findall(palette.lettered(line))
            cards = (card.partition("=")[0] for card in named)
            fixes = {card: f"fix line {place + 1} {card}" for card in cards}
            yield Turn(self._in_words(line, history, place), fixes, f"undo line {place + 1}")

    def _taps(self) -> list[Tap]:
        now = self.history.round
        if self.over or now.is_over:
            return []
        own = [] if now.why_no_advice() else own_taps(now.position, self._formatter)
        others = (tap.in_words_of(self._formatter) for tap in now.taps())
        return [*(tap for tap in own if tap.line not in ("draw", "let go")), *others]

    def _save(self, record: TableRecord, history: History) -> None:
        with uninterrupted():
            try:
                if self._file:
                    self._file.save(record_text(record, self._writer))
            except ChangedElsewhere:
                raise self._after_reopening() from None
            self._record = record
            self._go_on_from(history)

    def _after_reopening(self) -> Refusal:
        """Go on from what another program has saved. It may have told the very same line."""
        assert self._file
        file = OwnFile(self._file.path)
        self._open(saved_record(file.path, TableRecord) or self._record, file)
        lines = list(enumerate(self.history.lines))
        last = [
            f"Its last line is: {self._in_words(line, self.history, n)}." for n, line in lines[-1:]
        ]
        reason = "That was not saved, because the game has just been changed somewhere else."
        return Refusal(" ".join([reason, *last]), "If yours is still needed, type it again.")

    def _note(self, line: str, is_typed: bool = True) -> None:
        with refusing(self._formatter):
            later = self._history_after(line) if is_typed else self.history.after(line, False)
        before, self._notices = self.history, []
        if later.lines != before.lines:
            self._save(undo.with_lines(self._record, later.lines), later)
            remarks = (capitalized(self._formatter.with_names(each)) for each in later.remarks)
            self._notices = [*self._changes_since(before), *remarks]

    def _history_after(self, line: str) -> History:
        reader = self.history.reader()
        if fix := _FIX_ROUND.fullmatch(text := reader.plain(line)):
            said = f"{fix[1] or ''} {fix[3]}".strip()
            return self.history.with_round_fixed(int(fix[2]), said)
        if fix := _FIX.fullmatch(text):
            return with_card_fixed(self.history, fix[1], reader)
        return self.history.after(line)

    def _make(self, moves: list[Move]) -> str:
        return self._other("; ".join(moves), is_typed=False)

    def _other(self, typed: str, is_typed: bool = True) -> str:
        before = self.history
        if asked := _UNDO_LINE.fullmatch(typed.lower()):
            return self._undo_line(int(asked[1]))
        self._note(typed, is_typed)
        if self._is_on_page:  # which works the chances out in the background
            return ""
        added = self.history.lines[len(before.lines) :]
        replies = [f"  {before.formatter.said(line)}" for line in added if line[:3] != "end"]
        if added and is_seating(added[0]):
            return "\n".join([*replies, *self._notices, self._sheet.outlook()])
        if not added or (len(self._sheet.results) == len(before.sheet.results) and not self.over):
            return "\n".join([*self._notices, *replies, *self._new_scores(before), self._prompt()])
        shares = quick_chances(self._scoreboards[-1], self.rules, self._playing, self._threads)
        chances = [] if self.over else [f"{percent(share.value)} to win" for share in shares]
        replies += [*self._sheet.last_round_in_words(chances=chances), *self._notices]
        return "\n".join(
            [
                *replies,
                *([small_print(shares, self._playing.table_in_words)] if chances else []),
                self._sheet.outlook(),
            ]
        )

    def _changes_since(self, before: History) -> list[str]:
        """In the lines that both have."""
        pairs, ends = zip(before.lines, self.history.lines, strict=False), before.end_lines
        said = self._in_words
        return [
            self._round_changed(ends.index(place), before.sheet)
            if place in ends
            else f"Changed '{said(old, before, place)}' to '{said(new, before, place)}'."
            for place, (old, new) in enumerate(pairs)
            if old != new
        ]

    def _round_changed(self, number: int, before: Sheet) -> str:
        changes = [
            f"{name} from {old} to {new}"
            for seat, name in enumerate(self._sheet.formatter_in(number).names)
            if (old := before.entry(number, seat)) != (new := self._sheet.entry(number, seat))
        ]
        return f"Round {number + 1}: changed {listed(changes or ['no score'], MAX_PLAYERS)}."

    def _in_words(self, line: str, history: History, place: int) -> str:
        formatter = history.formatter_before(place)
        if self._is_on_page:
            return sentence_for(line, formatter)
        return formatter.said(re.sub("[()]", "", line))

    def _new_scores(self, before: History) -> list[str]:
        """If a correction has changed them."""
        is_same = len(before.lines) != len(self.history.lines) or before.sheet == self._sheet
        if is_same or self._is_on_page:
            return []
        return [*self._sheet.in_words(), *([] if self.over else [self._chances()])]

    def _prompt(self) -> str:
        now, screen = self.history.round, self._screen
        if not screen:
            return self._sheet.outlook()
        hand = [] if now.why_no_advice() else [f"Your hand: {text_of(screen.hand)}"]
        return "\n".join([*hand, capitalized(self._formatter.said(now.prompt()))])

    def _undo(self) -> str:
        return self._go_to(*undo.undone(self._record), "Taken back")

    def _undo_line(self, number: int) -> str:
        """That line, counted from 1, and all after it. `undo` brings them back."""
        history, place = self.history, number - 1
        if not 0 <= place < len(history.lines):
            raise Refusal(f"There is no line {number}.")
        self._save(undo.cut_before(self._record, place), history.before_line(place))
        taken = self._in_words(history.lines[place], history, place)
        self._notices = [f"Taken back, with all after it: {taken}."]
        return "\n".join([*self._notices, self._prompt()])

    def _redo(self) -> str:
        return self._go_to(*undo.redone(self._record), "Put back")

    def _go_to(self, record: TableRecord, edit: Edit, done: str) -> str:
        before = self.history
        self._save(record, before.with_lines(record.lines))
        if edit.was:
            self._notices = [f"{done}: a correction.", *self._changes_since(before)]
        else:
            self._notices = [f"{done}: {self._in_words(edit.now[0], self.history, edit.line)}."]
        return "\n".join([*self._notices, *self._new_scores(before), self._prompt()])

    @property
    def screen(self) -> str:
        if not (screen := self._screen):
            return f"{self._sheet.in_words()[-1]}\n{self._sheet.outlook()}"
        heading = screen.heading if self.history.round.told else self._sheet.outlook()
        prompt = capitalized(self._formatter.said(self.history.round.prompt()))
        return "\n".join([heading, *screen.lines(), prompt])

    def opening(self) -> str:
        rules, kept = self._formatter.rules, [] if self._file else ["Name a file to have it saved."]
        title = " ".join([f"{title_of(rules)}, with {listed(self._formatter.names, 8)}.", *kept])
        return "\n".join([title, caveat(rules), "Type help for the lines.", "", self.screen])

    @property
    def is_done(self) -> bool:
        """A game that is over can still be corrected."""
        return self.has_quit

    def closing(self) -> str:
        if not self._file:
            return ""
        has_decisions = self.over and any(each.decisions for each in self.history.rounds)
        lead, command = (
            ("To review it", "review") if has_decisions else ("To open it again", "table")
        )
        return f"{lead}: {command_line(['meldlab', command, self._file.path])}"

    @property
    def _standing(self) -> dict[str, Any]:
        sheet, names, now = self._sheet, self._formatter.names, self._position
        scores = [seat.score for seat in now.seats] if now else sheet.board.scores
        players = [
            {"name": names[n], "score": s, "phase": sheet.phase(n)} for n, s in enumerate(scores)
        ]
        data = {"players": players, "round": len(sheet.results), "dealer": names[sheet.dealer]}
        data |= {"winners": [names[seat] for seat in sheet.board.winners or ()]}
        return data | {"sheet": sheet.rows()}

    def _blocks(self) -> Blocks:
        return [self.screen]
