"""The lines that are open now, for a player who taps and does not type."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from analysis.coaching.formatter import Formatter
from simcore.cards import SKIP
from simcore.engine.choices import Argument
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.stepper import Stepper

DECK = "deck"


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
    steps: tuple[tuple[int, int], ...] = ()  # as in a candidate of advice


def in_hand(card: int) -> str:
    return f"hand-{card}"


def lying(card: int) -> str:
    return f"pile-{card}"


def own_taps(position: Position, formatter: Formatter) -> list[Tap]:
    """Each legal move. One that shows nothing, such as waiting, gives way to those after it."""

    def taps_at(at: Stepper, before: tuple[tuple[int, int], ...]) -> Iterator[Tap]:
        moves = at.legal_moves()
        for move in moves:
            steps, line = (*before, (at.game.choice, move.code)), formatter.said(move)
            if move.verb.is_silent:
                yield from taps_at(at.then(move.code), steps)
                continue
            spot = _spot_of(move)
            is_shown = not spot.startswith("hand") and (spot in ("", DECK) or len(moves) < 4)
            is_phase = move.choice.argument is Argument.PHASE  # ten of them must fit a phone
            label = f"Phase {move.phase}" if is_phase else capitalized(line)
            yield Tap(label, line, spot, is_shown, steps=steps)

    return list(taps_at(Stepper.at(position, formatter.rules), ()))


def _spot_of(move: Move) -> str:
    if move.choice.gains_card:
        return DECK if move.declines else lying(move.cards[0])
    if move.choice.argument is Argument.SEAT:
        return in_hand(SKIP)
    is_one_card = move.groups and move.choice.argument is not Argument.GROUPS
    return in_hand(move.cards[0]) if is_one_card else ""


def correction_taps(position: Position, me: int | None) -> Iterator[Tap]:
    """Those that every real table has."""
    if me is not None and (hand := position.seats[me].hand).size:
        is_due = bool(hand.unseen)
        yield Tap("your hand", "hand", picks=hand.size, picked=hand, is_due=is_due, is_rare=True)
    yield Tap("change a card: the wrong one, then the right one", "fix", picks=2, is_rare=True)
