"""A move as a value, and the one place that writes its text. move_parser.py reads it."""

from collections.abc import Hashable, Sequence
from typing import Self

from simcore.engine.choices import Argument, Choice, Verb
from simcore.engine.view import NO_MOVE
from simcore.notation.cards import Laid

_MOST_SHOWN = 12
_TARGETS = {Argument.CARD_ON_GROUP: ("on ", "group"), Argument.SEATS_TILE: ("with ", "tile")}


class Move(str):
    """A move is also its text, so it compares equal to that.

    One that was typed may lack some of its parts, and has no `code`.
    """

    choice: Choice
    verb: Verb
    groups: tuple[Laid, ...] = ()  # its cards. Only a lay has several groups
    phase: int | None = None  # that is declared or laid, where there is a choice
    seat: int | None = None  # that is skipped, hit on or swapped with
    place: int | None = None  # which of that seat's groups or tiles, from 0
    own_place: int | None = None  # which of the mover's tiles, where a real table must be told
    code: int  # for the engine
    streams: tuple[int, int] | None = None  # its seat's, before and after a policy chose it
    memory: tuple[Hashable, bytes] | None = None  # whose it is, and what it then held

    @classmethod
    def of(
        cls,
        choice: Choice,
        verb: Verb,
        groups: Sequence[Laid] = (),
        phase: int | None = None,
        seat: int | None = None,
        place: int | None = None,
        own_place: int | None = None,
    ) -> Self:
        text = verb.text
        if phase is not None:
            text += f" phase {phase}:" if groups else f" phase {phase}"
        if groups:
            text += " " + " + ".join([group.text for group in groups])
        if own_place is not None:
            text += f" {own_place + 1}"
        if seat is not None:
            preposition, noun = _TARGETS.get(choice.argument, ("", ""))
            text += f" {preposition}seat {seat}" + ("" if place is None else f" {noun} {place}")
        move = cls(text)
        move.choice, move.verb, move.groups, move.phase = choice, verb, tuple(groups), phase
        move.seat, move.place, move.own_place = seat, place, own_place
        return move

    def naming(self, *cards: int) -> "Move":
        """The same move with these cards, or with none."""
        return self.with_groups([Laid.plain(cards)] if cards else [])

    def with_card(self, place: int) -> "Move":
        """The same move with just one of its cards."""
        cards = self.cards
        return self.with_groups([Laid.of([cards[place]], [cards.meanings[place]])])

    def with_groups(self, groups: Sequence[Laid]) -> "Move":
        return Move.of(self.choice, self.verb, groups, self.phase, self.seat, self.place)

    @property
    def cards(self) -> Laid:
        meanings = [meaning for group in self.groups for meaning in group.meanings]
        return Laid.of([card for group in self.groups for card in group], meanings)

    @property
    def declines(self) -> bool:
        return self.verb == self.choice.decline

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (str(self),), vars(self)


def plain_move(choice: Choice, code: int) -> Move:
    """A move whose code is its one argument. The others are read off the game by its notation."""
    if choice.decline and code == (0 if choice.argument is Argument.NOTHING else NO_MOVE):
        return Move.of(choice, choice.decline)
    return Move.of(
        choice,
        choice.verb,
        groups=[Laid.plain([code])] if choice.argument is Argument.CARD else [],
        phase=code if choice.argument is Argument.PHASE else None,
        seat=code if choice.argument is Argument.SEAT else None,
    )


def list_of_moves(moves: Sequence[str]) -> str:
    more = f"; and {len(moves) - _MOST_SHOWN} more" if len(moves) > _MOST_SHOWN else ""
    return "; ".join(moves[:_MOST_SHOWN]) + more
