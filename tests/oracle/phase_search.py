"""How far a hand is from a phase, by trying every way to share its naturals among the groups."""

from functools import lru_cache

from .cards import WILD, is_natural
from .phases import can_share, parse_phase


def brute_missing(cards, phase, natural_in_every_group=False):
    """The fewest further cards, of any kind, that complete the phase."""
    wilds = list(cards).count(WILD)
    return min(
        need_natural + max(0, need_any - wilds)
        for need_natural, need_any in _gaps(_naturals(cards), phase, natural_in_every_group)
    )


def fewest_wilds(cards, phase, natural_in_every_group=False):
    """The fewest wilds with which a hand that completes the phase can lay it."""
    return min(
        need_any
        for need_natural, need_any in _gaps(_naturals(cards), phase, natural_in_every_group)
        if need_natural == 0
    )


def _naturals(cards):
    return tuple(sorted(filter(is_natural, cards)))


@lru_cache(maxsize=100_000)
def _gaps(naturals, phase, natural_in_every_group):
    """For every sharing: (empty places that need a natural, those that a wild may fill)."""
    groups = parse_phase(phase)
    # A sharing is (bit mask of the naturals placed, number of groups left without one).
    sharings = {(0, 0)}
    for group in groups:
        subsets = _subsets_that_fit(group, naturals)
        sharings = {
            (placed | subset, bare + (subset == 0))
            for placed, bare in sharings
            for subset in subsets
            if not placed & subset
        }
    size = sum(group.size for group in groups)
    gaps = set()
    for placed, bare in sharings:
        need_natural = bare if natural_in_every_group else int(placed == 0)
        gaps.add((need_natural, size - placed.bit_count() - need_natural))
    return tuple(gaps)


def _subsets_that_fit(group, naturals):
    # Cards that cannot share a group cannot with one more either, so only fits are extended.
    fits = [(0, ())]
    for index, card in enumerate(naturals):
        fits += [
            (mask | 1 << index, (*cards, card))
            for mask, cards in fits
            if can_share(group, (*cards, card))
        ]
    return [mask for mask, _ in fits]
