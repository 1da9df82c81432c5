"""Moves as text: listing them, and finding the one that was typed."""

import functools
import re
from collections.abc import Hashable

from simcore.errors import InputError, quoted
from simcore.play.family import Family
from simcore.play.stepper import Stepper

_LONG_NAMES = re.compile(
    r"\b(?:(r)ed|(b)lue|(g)reen|(y)ellow) ?(?:([0-9]+)|(d)ragon)\b|\b(?:(w)ild|(j)oker)\b"
)
_MOST_SHOWN = 12


class Move(str):
    """A move is its text, so it compares equal to that."""

    code: int
    streams: tuple[int, int] | None = None  # its seat's, before and after a policy chose it
    memory: tuple[Hashable, bytes] | None = None  # whose it is, and what it then held

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (str(self),), vars(self)


@functools.lru_cache(maxsize=64)
def _known_moves(family: Family) -> list[dict[int, Move] | None]:
    """By choice, those whose text is the same in any position."""
    return [None if choice in family.situational else {} for choice in family.protocol.choices]


def move_of(stepper: Stepper, code: int) -> Move:
    family, game = stepper.family, stepper.game
    choice = family.protocol.choices[stepper.pending[1]]
    move = Move(family.move_text(choice, code, game, lambda: stepper.after(code)))
    move.code = code
    return move


def legal_moves(stepper: Stepper) -> list[Move]:
    codes = stepper.moves()
    known = _known_moves(stepper.family)[stepper.pending[1]] if codes else None
    if known is None:  # two layouts may come to the same cards
        return list(dict.fromkeys([move_of(stepper, code) for code in codes]))
    return [known.get(code) or known.setdefault(code, move_of(stepper, code)) for code in codes]


def words_in(text: str) -> list[str]:
    short = _LONG_NAMES.sub(lambda name: "".join(filter(None, name.groups())), text.lower())
    return re.findall(r"[\w=-]+", short)


def listed(moves: list[Move]) -> str:
    more = [f"and {len(moves) - _MOST_SHOWN} more"] * (len(moves) > _MOST_SHOWN)
    return "; ".join([*moves[:_MOST_SHOWN], *more])


def find_move(typed: object, legal: list[Move], seat: int) -> Move:
    """In any letter case, and cut short wherever that leaves only one."""
    if not legal:
        raise InputError("The game is over, so no move can be played.")
    words = words_in(typed) if isinstance(typed, str) else []

    def fits(word: str, whole: str) -> bool:
        return word in (whole, whole.partition("=")[0])

    found = [
        move
        for move in legal
        if 0 < len(words) <= len(words_in(move)) and all(map(fits, words, words_in(move)))
    ]
    if len(found) > 1:
        raise InputError(f"{quoted(typed)} could be several moves. Say which: {listed(found)}.")
    if not found:
        raise InputError(
            f"{quoted(typed)} is no legal move for seat {seat}. Play: {listed(legal)}."
        )
    return found[0]
