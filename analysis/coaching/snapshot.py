"""A game at one moment, as plain data for a page to draw."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.screen import Screen
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.history import History
from analysis.coaching.taps import Tap
from simcore.engine.scoreboard import Scoreboard
from simcore.notation.position import Position
from simcore.rules.model import Rules


class Frame(NamedTuple):
    """The table after a bot's turn."""

    screen: Screen | None
    news: list[str]
    ends_round: bool = False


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
    news: list[str]
    prompt: str = ""
    summary: list[str] = field(default_factory=list)  # of a round against bots that has just ended
    history: History | None = None  # of a real table

    @property
    def rules(self) -> Rules:
        return self.sheet.formatter.rules

    @property
    def is_match(self) -> bool:
        return self.history is None

    @property
    def has_seat(self) -> bool:
        return self.sheet.formatter.me is not None

    @property
    def is_round_over(self) -> bool:
        """At a real table, where its points are still to be told."""
        return self.history is not None and self.history.round.is_over
