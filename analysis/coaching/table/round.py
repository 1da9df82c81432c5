"""What one seat has seen of a real round, as a partial position.

A line tells moves and facts. A move is made by the engine. A fact, such as a hand or whose turn it
is, changes the position directly: each game lists its own in facts.py. Its prompts.py says what is
to be told next.
"""

import copy
import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from analysis.coaching.refusals import Refusal
from analysis.coaching.table.ending import Ending
from analysis.coaching.table.reader import Clause, Reader
from analysis.coaching.taps import CatchUp, Tap
from simcore.cards import NAMES
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.notation.cards import Cards, less
from simcore.notation.documents import require
from simcore.notation.moves import Move
from simcore.notation.position import Holding, Position
from simcore.simulation.partial import PartialGame
from simcore.simulation.stepper import Stepper

CHECK_YOUR_HAND = "One of those turns was yours. If your hand has changed, correct it."


class Fact(NamedTuple):
    pattern: str  # of the words that it begins with
    tell: Callable[[Any, int | None, str], None]  # takes the round, any seat named, and the rest


class Round(ABC):
    """`after` gives a changed copy. The other methods that change it are for that copy."""

    position: Any
    read: Reader

    def __init__(self, board: Scoreboard, formatter: Formatter) -> None:
        self.board = board
        self.rules = formatter.rules
        self.me = formatter.me
        self.players = formatter.players
        self.told: tuple[tuple[int | None, str], ...] = ()  # moves and facts, as a record has them
        self.decisions: tuple[tuple[Position, Move], ...] = ()  # mine
        self.is_over, self.out = False, None  # type: bool, int | None
        self.remarks: tuple[str, ...] = ()  # on the latest line
        self.fault = ""  # why a stored line could not be followed. The rest of the round is not

    @abstractmethod
    def tell_move(self, seat: int | None, text: str) -> None: ...

    @property
    @abstractmethod
    def is_a_position(self) -> bool:
        """Whether enough is known for the engine to check it."""

    @abstractmethod
    def keep_from(self, other: Any, old_seats: Sequence[int | None]) -> None:
        """Take over what lasts from round to round, for each seat from its old one."""

    def reseated(
        self, board: Scoreboard, formatter: Formatter, old_seats: Sequence[int | None]
    ) -> "Round":
        later = family_part(self.rules, "round").ROUND(board, formatter, None)
        later.keep_from(self, old_seats)
        return later

    @property
    def is_new(self) -> bool:
        return not (self.told or self.fault)

    @property
    def ends_the_game(self) -> bool:
        """Without a word about its points."""
        return False

    @property
    def ending(self) -> Ending:
        ending_of = family_part(self.rules, "ending").ending_of
        return ending_of(self.rules, self.board, self.position, self.out)

    @property
    def _prompts(self) -> Any:
        return family_part(self.rules, "prompts")

    @property
    def help(self) -> str:
        return self._prompts.help_for(self.rules)

    def prompt(self) -> str:
        """What is to be told next."""
        if self.fault:
            return f"{self.fault} Undo it, or type end when the round is over."
        return self._prompts.prompt(self)

    def why_no_advice(self) -> str:
        """Nothing, if I am to decide and all that it takes has been told."""
        if self.me is None:
            return "Advice is for one player. Begin a table with --me."
        return self.prompt() if self.fault else self._prompts.why_no_advice(self)

    def taps(self) -> Iterable[Tap]:
        """All but my own legal moves."""
        return () if self.fault else self._prompts.taps(self)

    def catch_up(self) -> CatchUp | None:
        return None if self.fault or self.is_over else self._prompts.catch_up(self)

    def game(self) -> Stepper:
        return Stepper.at(self.position, self.rules)

    def check(self) -> None:
        if self.is_a_position and not (self.is_over or self.fault):
            self.game()

    def after(self, line: str, reader: Reader) -> Self:
        if self.fault:
            raise InputError(self.prompt())
        later = copy.copy(self)
        later.position, later.read, later.remarks = self.position.copy(), reader, ()
        for seat, fact, text in later._clauses(line, self._facts):
            if later.is_over:
                raise InputError(f"The round is over. {later.prompt()}")
            later.tell_fact(fact, seat, text) if fact else later.tell_move(seat, text)
        del later.read
        return later

    @property
    def _facts(self) -> dict[str, Fact]:
        return family_part(self.rules, "facts").FACTS

    def tell_fact(self, name: str, seat: int | None, text: str) -> None:
        self._facts[name].tell(self, seat, text)

    def _clauses(self, line: str, facts: dict[str, Fact]) -> list[Clause]:
        return self.read.clauses(line, {name: fact.pattern for name, fact in facts.items()})

    def with_fault(self, fault: str) -> Self:
        later = copy.copy(self)
        later.fault = self.fault or fault
        return later

    def note(self, seat: int | None, text: str) -> None:
        self.told += ((seat, text),)

    def note_decisions(self, seat: int, moves: Sequence[Move]) -> None:
        """Just before they are made."""
        for move in moves if seat == self.me and not self.why_no_advice() else ():
            position = self.position.copy()
            position.choice = move.choice.name
            self.decisions += ((position, move),)

    def take_over(self, game: PartialGame) -> None:
        """Go on from where the engine has come to."""
        self.position, self.is_over, self.out = game.position, game.is_over, game.out

    def mine(self, seat: int | None) -> int:
        require(self.me is not None, "that is for your own cards. Say who you are with --me")
        require(seat in (None, self.me), "you can enter that only for yourself")
        return self.me or 0

    def known_hand(self, seat: int) -> Cards:
        """The cards that a bare number may mean."""
        hand = self.position.seats[seat].hand
        return Cards() if hand.unseen else hand

    def require_unseen(self, cards: Iterable[int], remedy: str = "") -> None:
        placed, copies = Counter(self.position.placed_cards()), self.rules.copies
        for card, count in Counter(cards).items():
            require(copies[card], f"there is no {NAMES[card]} in this game")
            if (total := placed[card] + count) > copies[card]:
                raise Refusal(
                    f"That makes {total} of {NAMES[card]}, and there are {copies[card]}.",
                    f"If an earlier one was mistyped, type fix {NAMES[card]} and the right "
                    f"card{remedy}.",
                )

    def require_own_hand(self) -> None:
        """A single card on my turn is the one that I drew, which is of no use without the rest."""
        if self.position.seats[self.me].hand.unseen:
            raise InputError(self.why_no_advice())

    def reveal(self, seat: int, cards: Iterable[int], is_new: bool = False) -> None:
        """The seat turns out to hold these cards; if they are new, beside those already known."""
        hand = self.position.seats[seat].hand
        if not (new := Cards(cards) if is_new else less(cards, hand)):
            return
        if len(new) > hand.unseen:
            mend = ". If your hand is wrong, type hand and your cards" * (seat == self.me)
            require(not hand.unseen, f"seat {seat} has not so many cards")
            raise InputError(f"Seat {seat} holds {hand.text}, and no {NAMES[new[0]]}{mend}.")
        self.require_unseen(new)
        self.position.seats[seat].hand = Holding.of(sorted([*hand, *new]), hand.size)

    def replace_hand(self, seat: int, cards: Sequence[int], noun: str) -> None:
        player = self.position.seats[seat]
        size, holds = player.hand.size, "you hold" if seat == self.me else f"seat {seat} holds"
        require(len(cards) == size, f"{holds} {size} {noun}s now, and that is {len(cards)}")
        player.hand = Holding.of((), size)
        self.reveal(seat, cards)


def tell_out(now: Round, seat: int | None, text: str) -> None:
    raise InputError("Then the round is over. Type end and the points.")


def line_of(told: Iterable[tuple[int | None, str]]) -> str:
    runs = itertools.groupby(told, lambda each: each[0])
    return "; ".join(
        ("" if seat is None else f"seat {seat}: ") + "; ".join(text for _, text in run)
        for seat, run in runs
    )
