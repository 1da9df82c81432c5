"""What one seat has seen of a round, as a partial position."""

import copy
import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from analysis.coaching import family_part
from analysis.coaching.table.ending import Ending
from analysis.coaching.table.reader import Clause, Reader
from analysis.coaching.taps import Tap
from analysis.coaching.voice import Voice
from simcore.cards import NAMES
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError, quoted
from simcore.notation.cards import less, names_of
from simcore.notation.documents import require
from simcore.notation.position import Holding, Position
from simcore.simulation.stepper import Stepper


class Round(ABC):
    """Each verb is a method, which takes the seat if one was named, and the rest of the clause.

    The moves are kept in the words of a record, which are a line too.
    """

    VERBS: ClassVar[dict[str, str]]  # a pattern for each
    HELP: ClassVar[str]
    position: Any
    read: Reader

    def __init__(self, board: Scoreboard, voice: Voice, before: Self | None) -> None:
        self.board, self.rules, self.me, self.players = board, voice.rules, voice.me, voice.players
        self.moves: tuple[tuple[int | None, str], ...] = ()
        self.decisions: tuple[tuple[Position, str], ...] = ()  # mine, each with its move
        self.is_over, self.out = False, None  # type: bool, int | None
        self._begin(before)

    @property
    def help(self) -> str:
        return self.HELP

    @abstractmethod
    def _begin(self, before: Self | None) -> None: ...

    @abstractmethod
    def _draw(self, seat: int | None, text: str) -> None: ...

    @abstractmethod
    def _cards_alone(self, seat: int | None, text: str) -> None: ...

    def _either(self, seat: int | None, text: str) -> None:
        (self._cards_alone if text else self._draw)(seat, text)

    @abstractmethod
    def prompt(self) -> str:
        """What is to be told next."""

    @abstractmethod
    def why_no_advice(self) -> str:
        """Nothing, if I am to decide and all that it takes has been told."""

    @property
    def ending(self) -> Ending:
        ending_of = family_part(self.rules, "ending").ending_of
        return ending_of(self.rules, self.board, self.position, self.out)

    @abstractmethod
    def taps(self) -> Iterator[Tap]:
        """All but my own legal moves."""

    def _mending_taps(self) -> Iterator[Tap]:
        if self.me is not None and (hand := self.position.seats[self.me].hand).size:
            is_due = bool(hand.unseen)
            yield Tap(
                "your hand", "hand", picks=hand.size, picked=hand, is_due=is_due, is_rare=True
            )
        yield Tap("change a card: the wrong one, then the right one", "fix", picks=2, is_rare=True)

    @property
    def ends_the_game(self) -> bool:
        """Without a word about its points."""
        return False

    def after(self, line: str, reader: Reader) -> Self:
        later = copy.copy(self)
        later.position, later.read = self.position.copy(), reader
        for seat, verb, rest in later._clauses(line):
            require(not later.is_over, f"the round is over. {later.prompt().rstrip('.')}")
            getattr(later, f"_{verb or 'cards_alone'}")(seat, rest)
        return later

    def check(self) -> None:
        """By the one check of a position, which has the last word."""
        if self._is_a_position:
            Stepper.at(self.position, self.rules)

    def _clauses(self, line: str) -> list[Clause]:
        return self.read.clauses(line, self.VERBS)

    @property
    def _is_a_position(self) -> bool:
        return not self.is_over

    def _silent(self, seat: int | None, text: str) -> None:
        """A move that shows nothing."""
        require(not text, f"cannot read {quoted(text)} there")

    def _out(self, seat: int | None, text: str) -> None:
        raise InputError("Then the round is over. Type end and the points, as in: end seat 0 55, …")

    def _note(self, seat: int | None, move: str) -> None:
        self.moves += ((seat, move),)

    def _decide(self, seat: int, move: str) -> None:
        """Before the move is made."""
        if seat == self.me and not self.why_no_advice():
            self.decisions += ((self.position.copy(), move),)

    def _mine(self, seat: int | None) -> int:
        require(self.me is not None, "that is for your own cards. Say who you are with --me")
        require(seat in (None, self.me), "you can tell that only of yourself")
        return self.me or 0

    @abstractmethod
    def _placed(self) -> Iterable[int]:
        """All cards whose place is known."""

    def _require_unseen(self, cards: Iterable[int], remedy: str = "") -> None:
        placed, copies = Counter(self._placed()), self.rules.copies
        for card, count in Counter(cards).items():
            require(copies[card], f"there is no {NAMES[card]} in this game")
            require(
                placed[card] + count <= copies[card],
                f"that makes {placed[card] + count} of {NAMES[card]}, and there are "
                f"{copies[card]}. "
                f"If an earlier one was mistyped, type fix {NAMES[card]} and the right "
                f"card{remedy}",
            )

    def _gain(self, seat: int, card: int | None) -> None:
        hand = self.position.seats[seat].hand
        named = hand if card is None else (*hand, card)
        self.position.seats[seat].hand = Holding.of(sorted(named), hand.size + 1)

    def _lose(self, seat: int, card: int) -> None:
        hand = self.position.seats[seat].hand
        if card not in hand:
            mend = ". If your hand is wrong, tell it again with hand" if seat == self.me else ""
            require(hand.unseen, f"seat {seat} holds {names_of(hand)}, and no {NAMES[card]}{mend}")
            self._require_unseen([card])
        self.position.seats[seat].hand = Holding.of(less(hand, [card]), hand.size - 1)


def line_of(moves: Iterable[tuple[int | None, str]]) -> str:
    runs = itertools.groupby(moves, lambda move: move[0])
    return "; ".join(
        ("" if seat is None else f"seat {seat}: ") + "; ".join(text for _, text in run)
        for seat, run in runs
    )
