"""Moves as text, and finding the one that was typed."""

import operator
import re
from collections.abc import Hashable, Sequence

from simcore.cards import NAMES
from simcore.errors import InputError, quoted

_LONG_NAMES = re.compile(
    r"\b(?:(r)ed|(b)lue|(g)reen|(y)ellow) ?(?:([0-9]+)|(d)ragon)\b|\b(?:(w)ild|(j)oker)\b"
)
_COLOR_LAST = re.compile(r"\b([0-9]+) ?(r|b|g|y)(?:ed|lue|reen|ellow)?\b", re.IGNORECASE)
_MOST_SHOWN = 12
CARD_WORDS = {name.lower() for name in NAMES}


class Move(str):
    """A move is its text, so it compares equal to that."""

    code: int
    streams: tuple[int, int] | None = None  # its seat's, before and after a policy chose it
    memory: tuple[Hashable, bytes] | None = None  # whose it is, and what it then held

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (str(self),), vars(self)


def with_color_first(typed: str) -> str:
    """So "7 red" is R7."""
    return _COLOR_LAST.sub(r"\2\1", typed)


def words_in(text: str) -> list[str]:
    short = _LONG_NAMES.sub(lambda name: "".join(filter(None, name.groups())), text.lower())
    return re.findall(r"[\w=-]+", short)


def list_of_moves(moves: Sequence[str]) -> str:
    more = f"; and {len(moves) - _MOST_SHOWN} more" if len(moves) > _MOST_SHOWN else ""
    return "; ".join(moves[:_MOST_SHOWN]) + more


def _fits(word: str, whole: str) -> bool:
    card = whole.partition("=")[0]
    return word in (whole, card) or (card in CARD_WORDS and word == card[1:])


def _begins(words: list[str], move: list[str]) -> bool:
    return len(words) <= len(move) and all(map(_fits, words, move))


def _names(words: list[str], move: list[str]) -> bool:
    """The verb may be cut short or left out, and the rest may come in any order."""
    verb, *rest = move
    has_verb = verb.startswith(words[0]) and words[0] not in CARD_WORDS
    for word in words[has_verb:]:
        if not (fitting := [whole for whole in rest if _fits(word, whole)]):
            return False
        rest.remove(word if word in fitting else fitting[0])
    return has_verb or not rest


def move_named(words: list[str], legal: list[Move], typed: object) -> Move | None:
    """By all its words, else by its first, else by any that tell it from the others."""
    for is_named in (operator.eq, _begins, _names) if words else ():
        found = [move for move in legal if is_named(words, words_in(move))]
        if len(found) > 1:
            raise InputError(
                f"{quoted(typed)} could be several moves. Say which: {list_of_moves(found)}."
            )
        if found:
            return found[0]
    return None
