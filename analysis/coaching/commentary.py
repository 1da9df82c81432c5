"""What one seat sees happen, in words."""

from typing import Any, NamedTuple

import numpy as np

from analysis.coaching.narration import in_words, words_of
from simcore.cards import NAMES
from simcore.engine.log import ACTIONS
from simcore.notation.moves import Move
from simcore.rules.model import Rules
from simcore.simulation.game import Game, stepper_of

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
        rules, number, before = game.rules, game.round, game.scores
        rows, mover = stepper_of(game).events_of(move.code), game.seat
        game.play(move)
        words = _in_words(rules, rows[rows["round"] == number])
        is_unowned = words.startswith(",") and not self._text
        self._text += f"\n  seat {mover}{words[1:]}" if is_unowned else words
        if game.round != number:
            gains = enumerate(zip(game.scores, before, strict=True))
            scores = (f"seat {seat} {now} (+{now - then})" for seat, (now, then) in gains)
            self._text += f"\nRound {number} is over. Scores: {', '.join(scores)}"
            self._text += _in_words(rules, rows[rows["round"] > number])

    def news(self) -> str:
        """Since it was last asked."""
        text, self._text = self._text.removeprefix("\n"), ""
        return text


def _in_words(rules: Rules, rows: np.ndarray) -> str:
    seen = [_seen(row, f"a {words_of(rules).card_word(rules)}") for row in rows]
    return in_words(rules, [event for event in seen if event])


def _seen(row: Any, unseen: str) -> Event | None:
    action, seat, target = ACTIONS[row["action"]], int(row["seat"]), int(row["target"])
    if action in _UNSAID or (action in ("pass", "lucky") and 0 not in (seat, target)):
        return None
    is_secret = action == "swap" or (action == "draw" and seat != 0)
    card = unseen if is_secret else NAMES[row["card"]]
    return Event(int(row["step"]), action, seat, card, target, int(row["group"]), int(row["value"]))
