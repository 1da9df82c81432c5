"""A game at one moment, as plain data for a page to draw."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.screen import Screen
from analysis.coaching.sheet import RoundEnd, Sheet
from analysis.coaching.table.history import History
from analysis.coaching.taps import CatchUp, Tap
from simcore.engine.scoreboard import Scoreboard
from simcore.notation.position import Position
from simcore.rules.model import Rules


class RoundSummary(NamedTuple):
    title: str
    players: list[RoundEnd]
    outlook: str


class Frame(NamedTuple):
    """The table after a bot's turn."""

    screen: Screen | None
    news: list[str]
    summary: RoundSummary | None = None  # if it ended the round


class Turn(NamedTuple):
    """A recent line of a real table, with the lines that correct it."""

    sentence: str
    fixes: dict[str, str]  # by the card that is wrong. The right one is to be added
    undo: str


@dataclass(frozen=True)
class Snapshot:
    sheet: Sheet
    scoreboards: tuple[Scoreboard, ...]  # the sheet's, with what the player knows of kept cards
    screen: Screen | None
    taps: list[Tap]
    notices: list[str]  # on the last action
    playing: PlayingOn
    can_redo: bool
    decision: Position | None  # if the player is to decide
    prompt: str
    # Against bots:
    news: list[str] = field(default_factory=list)
    summary: RoundSummary | None = None  # of a round that has just ended
    # At a real table:
    history: History | None = None
    turns: list[Turn] = field(default_factory=list)  # the latest first
    catch_up: CatchUp | None = None
    playing_by_round: tuple[PlayingOn, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.sheet.rules

    @property
    def is_match(self) -> bool:
        return self.history is None

    @property
    def has_seat(self) -> bool:
        return self.sheet.me is not None

    @property
    def is_round_over(self) -> bool:
        """At a real table, where its points are still to be told."""
        return self.history is not None and self.history.round.is_over
