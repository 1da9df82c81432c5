"""How the cards of a group are written in moves and positions, where a wild says what it is."""

import re
from collections import Counter

from .cards import COLOR_NAMES, WILD, color_of, number_of, parity_of, without
from .conventions import NONE
from .meanings import hits, meanings

ANNOTATION = re.compile(
    r"(?:any|(?P<letter>[RBGY])|(?P<color>red|blue|green|yellow)-?)?"
    r"(?:(?P<parity>even|odd)|(?P<low>\d+)(?:-(?P<high>\d+))?)?"
)


def bare(written):
    """The card without what it stands for."""
    return written.partition("=")[0]


def write_hit(meaning, hit):
    return _write_wild(meaning, hit.value) if hit.card == WILD else hit.card


def read_hit(meaning, written):
    """The hit on the group that is written so, or None."""
    said = _sense(written, meaning.faces)
    legal = (hit for hit in hits(meaning) if _sense(write_hit(meaning, hit), meaning.faces) == said)
    return next(legal, None)


def read_group(group, faces, written):
    """What these cards stand for. They must make exactly the group."""
    if group.very_card:
        assert written == [group.very_card] * group.size, f"{written} do not make {group}"
        return meanings(group, faces)[0]
    naturals = [card for card in written if bare(card) != WILD]
    wilds = Counter(_sense(card, faces) for card in without(written, *naturals))
    assert not (group.natural and wilds), f"{written} must be laid with no wild"
    for meaning in meanings(group, faces):
        if meaning.holds(naturals):
            if wilds == Counter(_sense(wild, faces) for wild in _wilds_beside(meaning, naturals)):
                return meaning
    raise AssertionError(f"{written} do not make {group}")


def _wilds_beside(meaning, naturals):
    if not meaning.numbers:
        return [_write_wild(meaning, NONE)] * (meaning.group.size - len(naturals))
    return [_write_wild(meaning, n) for n in without(meaning.numbers, *map(number_of, naturals))]


def _write_wild(meaning, number):
    if number != NONE:
        return f"{WILD}={meaning.color}{number}"
    group = meaning.group
    words = [COLOR_NAMES.get(meaning.color), meaning.parity]
    if group.pattern == "pairs":
        words.append(f"{meaning.numbers[0]}-{meaning.numbers[-1]}")
    elif group.pattern == "range":
        words.append(f"{group.low}-{group.high}")
    return f"{WILD}=" + ("-".join(filter(None, words)) or "any")


def _sense(written, faces):
    """A wild as the naturals it may be, since a small deck allows several ways to say one thing."""
    card, _, annotation = written.partition("=")
    if card != WILD:
        return written
    words = ANNOTATION.fullmatch(annotation)
    assert words, f"{written} stands for nothing"
    low, high = words["low"], words["high"] or words["low"]
    return frozenset(
        natural
        for natural in faces.naturals()
        if words["letter"] in (None, color_of(natural))
        and words["color"] in (None, COLOR_NAMES[color_of(natural)])
        and words["parity"] in (None, parity_of(natural))
        and (not low or int(low) <= number_of(natural) <= int(high))
    )
