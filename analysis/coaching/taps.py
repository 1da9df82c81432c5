"""The lines that are open now, for a player who taps and does not type."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from simcore.cards import NAMES, SKIP, number_on
from simcore.engine.choices import Argument
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.stepper import Stepper

DECK = "deck"


@dataclass(frozen=True)
class Tap:
    """A *spot* is something on the screen: a card, the hidden pile, a group or a player."""

    label: str
    line: str
    spot: str = ""  # that it goes with
    is_shown: bool = True  # before that spot is picked
    picks: int | None = None  # the cards to be added to the line: so many, or with 0 any number
    picked: str = ""  # the cards that are there so far
    only: str = ""  # the cards that may be picked, if not all
    repeats: bool = False  # the pad stays open for the next card
    among: Mapping[str, str] | None = None  # what is picked, by its words, if not cards
    is_due: bool = False  # its cards are what is usually told next
    is_correction: bool = False
    onto: str = ""  # the spot of the group that a hit goes on
    laid: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each card of a lay, and the spots like it
    steps: tuple[tuple[int, int], ...] = ()  # as in a candidate of advice

    def in_words_of(self, formatter: Formatter) -> "Tap":
        """With the players' names and the deck's colours."""
        label, line, picked, only = map(
            formatter.said, (self.label, self.line, self.picked, self.only)
        )
        return replace(self, label=capitalized(label), line=line, picked=picked, only=only)


class CatchUp(NamedTuple):
    """What a player who has looked away is asked."""

    seats: list[int]  # whose turn it may be
    due: int
    top_label: str
    top: str  # what is thought to lie there still
    picks: int  # as in a `Tap`
    counts: dict[int, tuple[int, range]]  # for each rival who has laid: the cards held, and may be


def in_hand(card: int) -> str:
    return f"hand-{card}"


def lying(card: int) -> str:
    return f"pile-{card}"


def at_seat(seat: int) -> str:
    return f"seat-{seat}"


def on_group(seat: int, place: int) -> str:
    return f"group-{seat}-{place}"


def own_taps(position: Position, formatter: Formatter) -> list[Tap]:
    """Each legal move. One that shows nothing, such as waiting, gives way to those after it."""
    words = family_part(formatter.rules, "words")

    def taps_at(at: Stepper, before: tuple[tuple[int, int], ...]) -> Iterator[Tap]:
        moves = at.legal_moves()
        for move in moves:
            steps, spot = (*before, (at.game.choice, move.code)), spot_of(move)
            if move.verb.is_silent:
                yield from taps_at(at.then(move.code), steps)
                continue
            is_hit = move.choice.argument is Argument.CARD_ON_GROUP
            yield Tap(
                capitalized(formatter.said(words.move_label(move, position, formatter.rules))),
                formatter.said(move),
                spot,
                is_shown=not spot.startswith("hand") and (spot in ("", DECK) or len(moves) < 4),
                onto=on_group(move.seat or 0, move.place or 0) if is_hit else "",
                laid=_laid_cards(move, position, formatter),
                steps=steps,
            )

    return list(taps_at(Stepper.at(position, formatter.rules), ()))


def _laid_cards(
    move: Move, position: Position, formatter: Formatter
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """The engine lists a lay once, whichever colours it has, unless those matter."""
    if move.choice.argument is not Argument.GROUPS:
        return ()
    goals = family_part(formatter.rules, "words").open_goals(
        position, player := position.seats[position.seat], formatter.rules
    )
    has_colors = goals[move.phase or min(goals)].needs_colors

    def like(card: int) -> tuple[str, ...]:
        is_free = number_on(card) and not has_colors
        same = (c for c in set(player.hand) if is_free and number_on(c) == number_on(card))
        return tuple(map(in_hand, sorted({card, *same})))

    return tuple((formatter.card(card), like(card)) for card in move.cards)


def spot_of(move: Move) -> str:
    if move.choice.gains_card:
        return DECK if move.declines else lying(move.cards[0])
    if move.choice.argument is Argument.SEAT:
        return in_hand(SKIP)
    is_one_card = move.groups and move.choice.argument is not Argument.GROUPS
    return in_hand(move.cards[0]) if is_one_card else ""


def correction_taps(position: Position, me: int | None) -> Iterator[Tap]:
    """Of my own hand, which every real table has."""
    if me is None or not (hand := position.seats[me].hand).size:
        return
    is_due, picked = bool(hand.unseen), hand.text
    yield Tap(
        "your hand", "hand", picks=hand.size, picked=picked, is_due=is_due, is_correction=True
    )
    for card in sorted(set(hand)):
        line, spot = f"fix {NAMES[card]}", in_hand(card)
        yield Tap(f"change the {NAMES[card]}", line, spot, False, picks=1, is_correction=True)
