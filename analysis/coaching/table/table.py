"""A real table: what is told, and what is answered."""

from dataclasses import replace
from typing import Any

from analysis import display
from analysis.coaching.advice.grades import percent
from analysis.coaching.chances import quick_chances, small_print
from analysis.coaching.dialogue import QUESTIONS_HELP, Dialogue
from analysis.coaching.refusals import Refusal, refusing
from analysis.coaching.screen import text_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.account import Account
from analysis.coaching.taps import Tap, own_taps
from analysis.display.result import Blocks
from analysis.display.table import csv_of
from analysis.runs.series import uninterrupted
from analysis.storage.disk import Folder, OwnFile, check_new_file, write_whole
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.notation.records import TableRecord
from simcore.prose import capitalized, command_line, listed
from simcore.rules.caveats import caveat, changes_in, title_of

_MENDING = (
    "To mend a mistake: fix R7 R8 changes a card that you told, fix round 2 Bo 45 made corrects "
    "a round, and hand tells your hand again."
)


class RealTable(Dialogue):
    """`tell` takes a line as it would be typed, and returns the reply."""

    def __init__(self, record: TableRecord, file: OwnFile | None, threads: int) -> None:
        self._account, self._earlier = Account.of(record), list[Account]()
        super().__init__(self._account.voice, threads)
        me = "" if self._voice.me is None else self._voice.name(self._voice.me)
        record = replace(record, names=list(self._voice.names), me=me)
        self._file, self._writer = file, record.writer()
        questions = f"advise (or a) ranks your moves, {QUESTIONS_HELP}"
        self._help = "\n".join([self._account.round.help, _MENDING, questions])
        if not record.source:
            self._save(self._account)

    def tell(self, line: str) -> str:
        """A line that cannot be raises `InputError` with the reason, and changes nothing."""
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
        write_whole(check_new_file(path), csv_of(self.sheet))

    @property
    def _sheet(self) -> Sheet:
        return self._account.sheet

    @property
    def _position(self) -> Position | None:
        return None if self.over else self._account.round.position

    def _pending(self) -> Position:
        if reason := "The game is over." if self.over else self._account.round.why_no_advice():
            raise Refusal(capitalized(self._voice.with_names(reason)))
        return self._account.round.position

    def _latest(self) -> Position | None:
        return self._account.latest_decision

    def _round_so_far(self) -> list[tuple[int, str]]:
        return [(seat, text) for seat, text in self._account.round.moves if seat is not None]

    def _taps(self) -> list[Tap]:
        now = self._account.round
        if self.over or now.is_over:
            return []
        own = [] if now.why_no_advice() else own_taps(now.position, self._voice)
        said = self._voice.said
        others = [
            replace(tap, label=capitalized(said(tap.label)), line=said(tap.line))
            for tap in now.taps()
        ]
        return [*(tap for tap in own if tap.line not in ("draw", "let go")), *others]

    def _save(self, account: Account) -> None:
        with uninterrupted():
            if self._file:
                self._file.save(self._writer.text_with(account.lines))
            self._account = account

    def _note(self, line: str, is_typed: bool = True) -> None:
        with refusing(self._voice):
            earlier, later = self._account, self._account.after(line, is_typed)
        if later is not earlier:
            self._save(later)
            self._earlier.append(earlier)

    def _make(self, moves: list[Move]) -> str:
        return self._other("; ".join(moves), is_typed=False)

    def _other(self, typed: str, is_typed: bool = True) -> str:
        before = self._account
        self._note(typed, is_typed)
        added = self._account.lines[len(before.lines) :]
        replies = [f"  {self._voice.said(line)}" for line in added if not line.startswith("end")]
        if len(self._sheet.results) <= len(before.sheet.results) and not (added and self.over):
            return "\n".join([*self._changes_since(before), *replies, self._prompt()])
        shares = quick_chances(self._sheet.board, self._voice.rules, self._threads)
        chances = [] if self.over else [f"{percent(share.value)} to win" for share in shares]
        replies += self._sheet.last_round(chances=chances)
        replies += [
            f"Check this, and undo if it is wrong: {doubt}" for doubt in self._account.doubts()
        ]
        return "\n".join(
            [*replies, *([small_print(shares)] if chances else []), self._sheet.outlook()]
        )

    def _changes_since(self, before: Account) -> list[str]:
        """In the lines that both have."""
        pairs = zip(before.lines, self._account.lines, strict=False)
        changed = [new for old, new in pairs if old != new]
        if not any(line.startswith("end") for line in changed):
            return [f"Now: {self._voice.said(line)}" for line in changed]
        return [*self._sheet.in_words(), self._chances()]

    def _prompt(self) -> str:
        now, screen = self._account.round, self._screen
        if not screen:
            return self._sheet.outlook()
        hand = [] if now.why_no_advice() else [f"Your hand: {text_of(screen.hand)}"]
        return "\n".join([*hand, capitalized(self._voice.said(now.prompt()))])

    def _undo(self) -> str:
        if not self._account.lines:
            raise Refusal("Nothing has been told yet.")
        before = self._account
        self._save(self._earlier[-1] if self._earlier else self._account.without_last())
        del self._earlier[-1:]
        gone = self._voice.said("".join(before.lines[len(self._account.lines) :])) or "the fix"
        return "\n".join([f"Taken back: {gone}", *self._changes_since(before), self._prompt()])

    @property
    def screen(self) -> str:
        if not (screen := self._screen):
            return f"{self._sheet.in_words()[-1]}\n{self._sheet.outlook()}"
        heading = screen.heading if self._account.round.moves else self._sheet.outlook()
        prompt = capitalized(self._voice.said(self._account.round.prompt()))
        return "\n".join([heading, *screen.lines(), prompt])

    def opening(self) -> str:
        rules, kept = self._voice.rules, [] if self._file else ["Name a file to have it saved."]
        title = " ".join([f"{title_of(rules)}, with {listed(self._voice.names, 8)}.", *kept])
        return "\n".join([title, caveat(rules), "Type help for the lines.", "", self.screen])

    @property
    def is_done(self) -> bool:
        """A game that is over can still be corrected."""
        return self.has_quit

    def closing(self) -> str:
        if not self._file:
            return ""
        has_decisions = self.over and any(each.decisions for each in self._account.rounds)
        lead, command = (
            ("To review it", "review") if has_decisions else ("To open it again", "table")
        )
        return f"{lead}: {command_line(['meldlab', command, self._file.path])}"

    def as_dict(self) -> dict[str, Any]:
        sheet, rules, names, now = self._sheet, self._voice.rules, self._voice.names, self._position
        scores = [seat.score for seat in now.seats] if now else sheet.board.scores
        players = [
            {"name": names[n], "score": s, "phase": sheet.phase(n)} for n, s in enumerate(scores)
        ]
        data = {"rules": rules.name, "players": players, "round": len(sheet.results)}
        data |= {"dealer": names[sheet.dealer], "over": self.over}
        data |= {
            "winners": [names[seat] for seat in sheet.board.winners or ()],
            "sheet": sheet.rows(),
        }
        return data | {"changes": changes_in(rules), "caveat": caveat(rules)}

    def _blocks(self) -> Blocks:
        return [self.screen]
