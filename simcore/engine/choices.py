"""How a game declares a kind of decision.

Move text, typed input, buttons and reviews all follow from these declarations.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple


class Argument(Enum):
    """What a move names after its verb."""

    NOTHING = auto()  # the move is 1, and declining it is 0
    CARD = auto()
    SEAT = auto()
    PHASE = auto()  # by its number, from 1
    GROUPS = auto()  # a lay
    CARD_ON_GROUP = auto()  # a hit
    SEATS_TILE = auto()  # one of the tiles that lie before a seat


class Verb(NamedTuple):
    text: str  # as a move is written
    synonyms: str = ""  # a pattern for the other ways in which people say it
    is_silent: bool = False  # nobody sees it, so the player's next move implies it
    is_secret: bool = False  # only the player sees its card
    is_routine: bool = False  # it is asked all the time, and is nearly always the answer


@dataclass(frozen=True)
class Choice:
    name: str  # as policies know it
    topic: str  # what a review calls it
    verb: Verb
    argument: Argument
    decline: Verb | None = None
    stage: str = ""  # a player makes the choices of one stage in a row, and learns nothing between
    gains_card: bool = False  # its card comes into the hand. Otherwise it leaves it
    needs_verb: bool = False  # a card that is typed alone never means this choice
    switch: str = ""  # the field of `Rules` that turns it on, if only some rules have it
    question: str = ""  # for a player, where a list of its moves would leave them puzzled

    @property
    def verbs(self) -> tuple[Verb, ...]:
        return (self.verb, self.decline) if self.decline else (self.verb,)

    @cached_property
    def is_situational(self) -> bool:
        """Whether the text of its moves depends on the position."""
        return self.argument in (Argument.GROUPS, Argument.CARD_ON_GROUP)

    def leads_on_to(self, other: "Choice") -> bool:
        return bool(self.stage) and self.stage == other.stage
