"""What a game against bots and a real table share: the questions that a player may ask."""

import functools
import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from analysis.coaching import family_part
from analysis.coaching.advice.advice import Advice
from analysis.coaching.advice.decision import decision_at
from analysis.coaching.advice.evaluation import Verdict
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.chances import chances_in, quick_chances, quick_games, small_print
from analysis.coaching.formatter import Formatter
from analysis.coaching.hints import hint_for, hint_in, typed_back, why_not
from analysis.coaching.refusals import Asked, Refusal, refusing
from analysis.coaching.screen import Screen, screen_of, shown, text_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import Frame, Snapshot
from analysis.coaching.taps import Tap
from analysis.display.result import Result
from analysis.stats.estimate import Estimate
from simcore.engine.scoreboard import Scoreboard
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.rules.text.words import normalized, vocabulary_of

_WHY_NOT = re.compile(r"(?:why ?not|whynot|what about)\b ?(.*)")
_PUBLIC = {"discard": "threw", "throw": "threw", "take": "took"}
_QUESTIONS = vocabulary_of(
    "quit q exit",
    "help",
    "undo u back",
    "redo",
    "advise a hint h advice",
    "ok best",
    "chances odds",
    "scores score",
    "discards",
    "sort",
    ignored="",
)
QUESTIONS_HELP = (
    "ok plays the best move, and why not R7 compares another with it. chances, scores and "
    "discards tell you those, sort sorts your hand the other way, and an empty line shows the "
    "table. undo takes the last action back, redo puts it back, and quit stops."
)
_ON_THE_PAGE = {"help": "help", "advise": "hint"}
_ANSWERED_IN_WORDS = ("quit", "chances", "scores", "discards")

Adviser = Callable[[Position, Formatter, PlayingOn], Advice]


def _plain(line: str) -> str:
    return normalized(line, "line").rstrip(".!?")


class Dialogue(Result):
    _wraps = True
    _help: str

    def __init__(self, formatter: Formatter, playing: PlayingOn, threads: int) -> None:
        self._playing = playing
        self.has_quit = False
        self._formatter = formatter
        self._threads = threads
        self._is_resorted = False
        self._notices: list[str] = []  # on the last action: what it changed, or what was inferred
        self._advised: tuple[Position, Advice] | None = None
        self._adviser: Adviser = functools.partial(hint_for, threads=threads)
        self._is_on_page, self.rules = False, formatter.rules
        self.lesson: Callable[[], str] = str  # gives the tutor's word on the player's last move

    def show_on_page(self, adviser: Adviser) -> None:
        """From now on it is played by `tap`, and asks the page for its advice."""
        self._adviser, self._is_on_page = adviser, True

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    def tap(self, line: str) -> list[Frame]:
        """Carry out a button's line, or one that is typed on the page. Returns the bots' turns."""
        with refusing():
            plain = _plain(line)
        if topic := _ON_THE_PAGE.get(_QUESTIONS.get(plain, "")):
            raise Asked(topic)
        if _QUESTIONS.get(plain) in _ANSWERED_IN_WORDS or _WHY_NOT.fullmatch(plain):
            raise Refusal("This field takes one move, or hint, ok, undo, redo or help.")
        self._obey(line)
        return []

    def _snapshot(self, **particular: Any) -> Snapshot:
        screen = self._screen
        if screen and screen.main_pile not in screen.piles:
            words = family_part(self.rules, "words")
            top = shown(words.top_after(self._round_so_far(), self._position), self._formatter)
            screen = replace(screen, piles={screen.main_pile: top} | screen.piles)
        shared = self._sheet, tuple(self._scoreboards), screen, self._taps(), self._notices
        return Snapshot(*shared, playing=self._playing, **particular)

    @property
    @abstractmethod
    def _sheet(self) -> Sheet: ...

    @property
    @abstractmethod
    def _scoreboards(self) -> Sequence[Scoreboard]:
        """Those of the sheet, with what the player knows of the save piles."""

    @property
    @abstractmethod
    def _position(self) -> Position | None:
        """What the player knows of the round in play."""

    @abstractmethod
    def _pending(self) -> Position:
        """The same, if the player is to decide. Else it says why not."""

    @abstractmethod
    def _latest(self) -> Position | None:
        """The player's latest decision in this round."""

    @abstractmethod
    def _round_so_far(self) -> Sequence[tuple[int, Move]]: ...

    @abstractmethod
    def _make(self, moves: list[Move]) -> str:
        """The player's own."""

    @abstractmethod
    def _undo(self) -> str:
        """The first line of the reply says what was taken back."""

    @abstractmethod
    def _redo(self) -> str: ...

    @abstractmethod
    def _other(self, typed: str) -> str:
        """Anything that is no question."""

    @abstractmethod
    def _taps(self) -> list[Tap]: ...

    @property
    def over(self) -> bool:
        return self._sheet.is_over

    @property
    def _screen(self) -> Screen | None:
        now = self._position
        return screen_of(now, self._formatter, self._is_resorted) if now else None

    def _advice(self) -> Advice:
        position = self._pending()
        if not (self._advised and self._advised[0] == position):
            self._advised = position, self._adviser(position, self._formatter, self._playing)
        return self._advised[1]

    def _shares(self) -> list[Estimate]:
        rules = self._formatter.rules
        if self.over or not (position := self._latest()):
            return quick_chances(self._scoreboards[-1], rules, self._playing, self._threads)
        decision = decision_at(position, self._formatter)
        games = quick_games(self._playing, rules)
        return chances_in(decision, self._playing.seats, games, 0, self._threads)._shares

    def _chances(self) -> str:
        shares, name = self._shares(), self._formatter.name
        each = ", ".join(f"{name(n)} {percent(share.value)}" for n, share in enumerate(shares))
        moment = "at your latest decision" if self._latest() else "before this round"
        return (
            self._sheet.outlook()
            if self.over
            else f"To win, {moment}: {each}.\n{small_print(shares, self._playing.table_in_words)}"
        )

    def _discards(self) -> str:
        said: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for seat, move in self._round_so_far():
            if did := _PUBLIC.get(move.verb.text):
                said[seat][did].append(self._formatter.cards(move.cards))
        lines = [
            f"{capitalized(self._formatter.name(seat))} "
            + ", and ".join(f"{verb} {' '.join(cards)}" for verb, cards in sorted(verbs.items()))
            for seat, verbs in sorted(said.items())
        ]
        return "\n".join(lines) or "Nothing has been thrown in this round."

    def _shown_as(self, typed: str) -> Verdict | None:
        """The move of the hint that is typed back."""
        is_current = self._advised and self._advised[0] == self._position
        return typed_back(self._advice(), typed) if is_current else None

    def _obey(self, typed: str) -> str:
        with refusing():
            plain = _plain(typed)
            if asked := _WHY_NOT.fullmatch(plain):
                return why_not(self._advice(), asked[1], self._pending())
        match _QUESTIONS.get(plain):
            case "quit":
                self.has_quit = True
                return ""
            case "help":
                return self._help
            case "undo":
                return self._undo()
            case "redo":
                return self._redo()
            case "advise":
                return "\n".join(hint_in(self._advice()))
            case "ok":
                return self._make(list(self._advice().verdicts[0].candidate.moves))
            case "chances":
                return self._chances()
            case "scores":
                scores = [seat.score for seat in self._position.seats] if self._position else ()
                return "\n".join(self._sheet.in_words(scores))
            case "discards":
                return self._discards()
            case "sort":
                self._is_resorted = not self._is_resorted
                return f"Your hand: {text_of(self._screen.hand if self._screen else [])}"
        verdict = self._shown_as(typed)
        return self._make(list(verdict.candidate.moves)) if verdict else self._other(typed)
