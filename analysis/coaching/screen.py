"""The table as one player sees it, ready for a terminal or a page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.formatter import YOU, Formatter
from simcore.cards import NAMES
from simcore.games import protocol_of
from simcore.notation.position import Position
from simcore.prose import capitalized, counted


class Card(NamedTuple):
    code: int
    text: str


@dataclass(frozen=True)
class Place:
    """One player's."""

    name: str
    score: int
    goal: str  # their phase or board
    notes: list[str]
    groups: list[list[Card]]  # laid, or shown
    is_me: bool
    is_to_play: bool


class Space(NamedTuple):
    """For one tile of a mahjong row. What it does not name, any tile may have."""

    color: str
    face: str
    tile: str  # of the hand that fills it, if any


class Row(NamedTuple):
    points: int
    missing: int
    groups: list[tuple[list[Space], bool]]  # each with whether it takes jokers
    words: str


@dataclass(frozen=True)
class Screen:
    heading: str
    places: list[Place]
    goals: list[str]  # those that the player may choose among
    piles: dict[str, list[Card]]  # by what they are called
    hand: list[Card]
    main_pile: str  # it keeps its place on a page, even while it is empty
    heaps: tuple[str, ...] = ()  # the piles that nothing is ever taken from
    rows: Callable[[], list[Row]] = field(default=list, compare=False)  # `goals`, to be drawn

    def lines(self) -> list[str]:
        lines = []
        for place in self.places:
            name = f"{place.name} ({YOU})" if place.is_me and place.name != YOU else place.name
            parts = filter(None, [counted(place.score, "point"), place.goal, *place.notes])
            lines.append(f"{capitalized(name)}: {', '.join(parts)}")
            lines += [f"  {n}: {text_of(group)}" for n, group in enumerate(place.groups, 1)]
        piles = self.piles | ({"Your hand": self.hand} if self.hand else {})
        return [*lines, *self.goals, *(f"{name}: {text_of(pile)}" for name, pile in piles.items())]


def text_of(cards: list[Card]) -> str:
    return " ".join(card.text for card in cards) or "nothing"


def shown(cards: Iterable[int], formatter: Formatter, by_color: bool = False) -> list[Card]:
    def order(card: int) -> tuple[int, int]:
        letter = NAMES[card][0]
        return "RBGYWSJ".index(letter) if by_color else 0, card

    return [Card(card, formatter.card(card)) for card in sorted(cards, key=order)]


def screen_of(position: Position, formatter: Formatter, is_resorted: bool = False) -> Screen:
    """The position is all that the player knows."""
    return family_part(formatter.rules, "words").screen_in(position, formatter, is_resorted)


def question_in(position: Position, formatter: Formatter) -> str:
    """What a list of the moves leaves unsaid."""
    particular = family_part(formatter.rules, "words").particular_question(position, formatter)
    return particular or protocol_of(formatter.rules).choice_named(position.choice).question
