"""How far a hand is from a phase, by trying every way to share its naturals among the groups."""

from functools import lru_cache

from .cards import SKIP, WILD, faces_of, is_natural
from .meanings import meanings
from .phases import parse_phase, places_for


def brute_missing(cards, phase, natural_in_every_group=False, numbers=12, colors=4):
    """The fewest further cards, of any kind, that complete the phase."""
    cards = list(cards)
    skips = max(0, places_for(SKIP, parse_phase(phase)) - cards.count(SKIP))
    gaps = _gaps(_naturals(cards), phase, natural_in_every_group, faces_of(numbers, colors))
    return skips + min(
        need_natural + max(0, need_wild - cards.count(WILD)) for need_natural, need_wild in gaps
    )


def fewest_wilds(cards, phase, natural_in_every_group=False, numbers=12, colors=4):
    """The fewest wilds with which a hand that completes the phase can lay it."""
    gaps = _gaps(_naturals(cards), phase, natural_in_every_group, faces_of(numbers, colors))
    return min(need_wild for need_natural, need_wild in gaps if need_natural == 0)


def _naturals(cards):
    return tuple(sorted(filter(is_natural, cards)))


@lru_cache(maxsize=100_000)
def _gaps(naturals, phase, natural_in_every_group, faces):
    """For every sharing: (empty places that need a natural, those that a wild may fill)."""
    groups = parse_phase(phase)
    # A sharing is (bit mask of the naturals placed, empty places that need a natural, claims).
    sharings = {(0, 0, frozenset())}
    for group in groups:
        if group.very_card:
            continue
        fewest = group.size if group.natural else int(natural_in_every_group)
        subsets = {
            (subset, meaning.claims()): max(0, fewest - subset.bit_count())
            for meaning in meanings(group, faces)
            for subset in meaning.subsets_held(naturals)
        }
        sharings = {
            (placed | subset, short + shorter, claimed | claims)
            for placed, short, claimed in sharings
            for (subset, claims), shorter in subsets.items()
            if not placed & subset and claimed.isdisjoint(claims)
        }
    if not sharings:
        raise ValueError(f"a deck of {faces} cannot make {phase!r}")
    size = sum(group.size for group in groups) - places_for(SKIP, groups)
    gaps = set()
    for placed, short, _ in sharings:
        need_natural = max(short, int(placed == 0))
        gaps.add((need_natural, size - placed.bit_count() - need_natural))
    return tuple(gaps)
