"""What the player in seat 0 sees happen, in words."""

import re
from typing import Any, NamedTuple

import numpy as np

from analysis.coaching.formatter import Formatter
from analysis.coaching.narration import VERBS, in_words, words_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import RoundSummary
from simcore.cards import NAMES
from simcore.engine.log import ACTIONS
from simcore.engine.scoreboard import RoundResult, Scoreboard
from simcore.games import protocol_of
from simcore.notation.cards import cards_in
from simcore.notation.moves import Move
from simcore.prose import capitalized
from simcore.simulation.game import Game, seen_in, stepper_of

PAUSE = "\f"
_UNSAID = ("show", "board", "deal")  # the table shows what may be known of these
_VERB = re.compile(rf"\b({'|'.join(sorted(VERBS))})\b")


class Event(NamedTuple):
    step: int
    action: str
    seat: int
    card: str
    target: int
    group: int
    value: int


class Commentary:
    """Seat 0 is the first to choose wherever all choose at once. It also keeps the score."""

    def __init__(self, formatter: Formatter) -> None:
        self.sheet, self._formatter, self._text = Sheet.blank(formatter), formatter, ""
        self.hands: list[list[int]] = []  # as the last round ended
        self.summaries: list[RoundSummary] = []  # of each round that has ended
        self.scoreboards = list(self.sheet.scoreboards)  # with what seat 0 knows of the save piles

    def play(self, game: Game, move: Move) -> None:
        stepper, mover, number = stepper_of(game), game.seat, game.round
        events, rounds = stepper.log_of(move.code)
        if len(rounds):
            self.hands = [cards_in(view.hand.count) for view in stepper.after(move.code).views]
        game.play(move)
        words = self._in_words(events[events["round"] == number])
        is_unowned = words.startswith(",") and not self._text
        self._text += f"\n  seat {mover}{words[1:]}" if is_unowned else words
        for ended in range(number, game.round):
            self._close(rounds[rounds["round"] == ended], ended == number)
            self.scoreboards.append(self._as_seen(game))
            self._text += self._in_words(events[events["round"] == ended + 1])

    def _as_seen(self, game: Game) -> Scoreboard:
        board = self.sheet.board
        return board if game.over else seen_in(game, 0).carried_over(board)

    def _close(self, rows: np.ndarray, has_hands: bool) -> None:
        formatter, by_seat = self._formatter, {int(row["seat"]): row for row in rows}
        seats = [by_seat.get(seat, np.zeros((), rows.dtype)) for seat in range(formatter.players)]
        points = tuple(int(row["points"]) for row in seats)
        laid = tuple(int(row["phase"] * row["laid"]) for row in seats)
        out = next((seat for seat, row in enumerate(seats) if row["out"]), None)
        self.sheet = self.sheet.after(RoundResult(points, laid, out))
        hands = list(map(formatter.cards, self.hands)) if has_hands else []
        lines = self.sheet.last_round_in_words(hands)
        summary = RoundSummary(lines[0], self.sheet.last_round(hands), self.sheet.outlook())
        self.summaries.append(summary)
        if not self.sheet.is_over:
            lines[-1] += PAUSE + self.sheet.outlook()
        self._text = "\n".join([self._text, "", *lines])

    def take_back_to(self, number: int) -> None:
        """The round that is in play."""
        self.sheet, self._text = self.sheet.before_round(number), ""
        del self.summaries[number:], self.scoreboards[number + 1 :]

    def news(self) -> str:
        """Since it was last asked."""
        text, self._text = self._text.removeprefix("\n"), ""
        return "\n".join(map(self._spoken, text.split("\n")))

    def _spoken(self, line: str) -> str:
        if line.startswith("  seat 0 "):
            line = _VERB.sub(lambda verb: self._formatter.verb(0, verb[0]), line)
        told = self._formatter.with_names(line)
        return f"  {capitalized(told[2:])}" if line.startswith("  ") else told

    def _in_words(self, rows: np.ndarray) -> str:
        rules = self._formatter.rules
        words = words_of(rules)
        verbs = (verb for choice in protocol_of(rules).choices for verb in choice.verbs)
        secret = {"draw", *(verb.text for verb in verbs if verb.is_secret)}
        seen = [_seen(row, secret, f"a {words.card_word(rules)}") for row in rows]
        return in_words(rules, [event for event in seen if event])


def _seen(row: Any, secret: set[str], unseen: str) -> Event | None:
    action, seat, target = ACTIONS[row["action"]], int(row["seat"]), int(row["target"])
    if action in _UNSAID or (action in ("pass", "lucky") and 0 not in (seat, target)):
        return None
    is_secret = action == "swap" or (action in secret and seat != 0)
    card = unseen if is_secret else NAMES[row["card"]]
    return Event(int(row["step"]), action, seat, card, target, int(row["group"]), int(row["value"]))
