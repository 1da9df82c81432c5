"""What one seat sees happen, in words."""

from typing import Any, NamedTuple

import numpy as np

from simcore.cards import NAMES
from simcore.engine.records import ACTIONS
from simcore.play.families import family_of
from simcore.play.family import Family
from simcore.play.game import Game, events_of
from simcore.play.moves import Move
from simcore.play.narration import in_words

_UNSAID = ("show", "board", "deal")  # the table shows what may be known of these


class Event(NamedTuple):
    step: int
    action: str
    seat: int
    card: str
    target: int
    group: int
    value: int


class Commentary:
    """For seat 0, which is the first to choose wherever all choose at once."""

    def __init__(self) -> None:
        self._text = ""

    def play(self, game: Game, move: Move) -> None:
        family, number, before = family_of(game.rules), game.round, game.scores
        rows, mover = events_of(game, move), game.seat
        game.play(move)
        words = _in_words(family, rows[rows["round"] == number])
        is_unowned = words.startswith(",") and not self._text
        self._text += f"\n  seat {mover}{words[1:]}" if is_unowned else words
        if game.round != number:
            gains = enumerate(zip(game.scores, before, strict=True))
            scores = (f"seat {seat} {now} (+{now - then})" for seat, (now, then) in gains)
            self._text += f"\nRound {number} is over. Scores: {', '.join(scores)}"
            self._text += _in_words(family, rows[rows["round"] > number])

    def news(self) -> str:
        """Since it was last asked."""
        text, self._text = self._text.removeprefix("\n"), ""
        return text


def _in_words(family: Family, rows: np.ndarray) -> str:
    seen = [_seen(row, f"a {family.card_word}") for row in rows]
    return in_words(family, [event for event in seen if event])


def _seen(row: Any, unseen: str) -> Event | None:
    action, seat, target = ACTIONS[row["action"]], int(row["seat"]), int(row["target"])
    if action in _UNSAID or (action in ("pass", "lucky") and 0 not in (seat, target)):
        return None
    is_secret = action == "swap" or (action == "draw" and seat != 0)
    card = unseen if is_secret else NAMES[row["card"]]
    return Event(int(row["step"]), action, seat, card, target, int(row["group"]), int(row["value"]))
