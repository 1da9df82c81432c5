"""The moves that are open in a position."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from simcore.cards import HAND_SIZE, JOKER, RACK_SIZE, SKIP, WILD, name_of
from simcore.engine import records
from simcore.engine.seat import NO_MOVE
from simcore.positions import Position, Sight
from simcore.rules.goals import TileGroup


@dataclass(frozen=True)
class Move:
    text: str
    choice: str
    answer: int
    hand: list[int]  # afterwards


def open_moves(position: Position, names: dict[int, str]) -> list[Move]:
    """After the draw, this first lays and hits in the position, and each move's text says how."""
    sight = position.sight
    if sight.rules.is_mahjong:
        return _tile_moves(sight, names)
    first = "" if _is_before_draw(sight) else _melding(position, names)
    moves = _card_moves(sight, position.hand, names) or [Move("and go out", "", NO_MOVE, [])]
    return [replace(move, text=f"{first}, {move.text}") for move in moves] if first else moves


def _without(hand: list[int], card: int) -> list[int]:
    return [held for at, held in enumerate(hand) if at != hand.index(card)]


def _parting(verb: str, hand: list[int], names: dict[int, str]) -> list[Move]:
    """One move for each card that the user can tell from the others."""
    distinct = {names[card]: card for card in sorted(hand) if card != SKIP}
    return [
        Move(f"{verb} {name}", verb, card, _without(hand, card)) for name, card in distinct.items()
    ]


def _is_before_draw(sight: Sight) -> bool:
    if sight.rules.is_mahjong:
        return len(sight.hand) == RACK_SIZE
    return bool(sight.face_up) if sight.laid else len(sight.hand) == HAND_SIZE


def _tile_moves(sight: Sight, names: dict[int, str]) -> list[Move]:
    if not _is_before_draw(sight):
        return _parting("throw", sight.hand, names)
    tile, rows = sight.face_up[0], sight.rules.boards[sight.goals[0]].rows
    groups = [group for row in rows for group in row.groups if isinstance(group, TileGroup)]
    moves = [Move(f"let {name_of(tile)} go", "call", 0, sight.hand)]
    if tile != JOKER and any(tile in group.tiles for group in groups):
        moves.append(Move(f"call {name_of(tile)}", "call", 1, [*sight.hand, tile]))
    return moves


def _card_moves(sight: Sight, hand: list[int], names: dict[int, str]) -> list[Move]:
    if _is_before_draw(sight):
        barred = [SKIP] + [WILD] * (not sight.rules.take_wilds)
        offers = {names[card]: card for card in sight.face_up if card not in barred}
        takes = [Move(f"take {name}", "take", card, [*hand, card]) for name, card in offers.items()]
        return [Move("draw", "take", NO_MOVE, hand), *takes]
    victims = range(1, 2 if sight.rules.skip_next_only else len(sight.rivals) + 1)
    skips = [
        Move(f"skip opponent {n}", "skip", n, _without(hand, SKIP)) for n in victims if SKIP in hand
    ]
    return _parting("discard", hand, names) + skips


def _melding(position: Position, names: dict[int, str]) -> str:
    """Lay and hit as far as the hand can, and say how."""
    events: np.ndarray = position.meld()
    laid, hit = (events[events["action"] == action] for action in (records.LAY, records.HIT))
    groups = itertools.groupby(laid, lambda event: event["group"])
    lay = " + ".join(" ".join(names[event["card"]] for event in group) for _, group in groups)
    steps = {"lay": lay, "hit": " ".join(names[card] for card in hit["card"])}
    return ", ".join(f"{verb} {cards}" for verb, cards in steps.items() if cards)
