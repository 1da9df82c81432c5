"""The lines that are open now, for a player who taps and does not type."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from analysis.coaching import family_part
from analysis.coaching.voice import Voice
from simcore.cards import NAMES, SKIP
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.stepper import Stepper

DECK = "deck"
_FROM_HAND = re.compile(r"(?:discard|throw|pass|set out|hit|save) ([^\s=]+)")


@dataclass(frozen=True)
class Tap:
    label: str
    line: str
    spot: str = ""  # the card on the screen that it goes with
    is_shown: bool = True  # before that card is picked
    picks: int | None = None  # the cards to be added to the line: so many, or with 0 any number
    picked: tuple[int, ...] = ()  # the cards that are there so far
    among: Mapping[str, str] | None = None  # what is picked, by its words, if not cards
    is_due: bool = False  # its cards are what is usually told next
    is_rare: bool = False
    steps: tuple[tuple[int, int], ...] = ()  # as in a line of advice


def in_hand(card: int) -> str:
    return f"hand-{card}"


def lying(card: int) -> str:
    return f"pile-{card}"


def own_taps(position: Position, voice: Voice) -> list[Tap]:
    """Each legal move. One that shows nothing, such as waiting, gives way to those after it."""
    silent = family_part(voice.rules, "words").SILENT_MOVES

    def taps_at(at: Stepper, before: tuple[tuple[int, int], ...]) -> Iterator[Tap]:
        moves = at.legal_moves()
        for move in moves:
            steps, line = (*before, (at.game.choice, move.code)), voice.said(move)
            if move in silent:
                yield from taps_at(at.then(move.code), steps)
                continue
            spot = _spot_of(move)
            is_shown = not spot.startswith("hand") and (spot in ("", DECK) or len(moves) < 4)
            label = capitalized(line.replace("declare phase", "phase"))  # so that ten fit a phone
            yield Tap(label, line, spot, is_shown, steps=steps)

    return list(taps_at(Stepper.at(position, voice.rules), ()))


def _spot_of(move: str) -> str:
    if held := _FROM_HAND.match(move):
        return in_hand(NAMES.index(held[1]))
    if move.startswith(("take", "retrieve")):
        return lying(NAMES.index(move.split()[1]))
    return in_hand(SKIP) if move.startswith("skip") else DECK if move == "draw" else ""
