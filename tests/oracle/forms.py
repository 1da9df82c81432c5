"""The forms in which a hand can lay a phase: what its groups stand for, whatever fills them."""

from .cards import WILD, is_natural
from .meanings import bare, meaning_of, meanings


def possible_forms(hand, groups, natural_in_every_group):
    naturals, wilds = sorted(filter(is_natural, hand)), hand.count(WILD)
    # A start is (the form so far, bit mask of the naturals placed).
    starts, places = {((), 0)}, 0
    for group in groups:
        places += group.size
        fillings = [
            (meaning, mask)
            for meaning in meanings(group)
            for mask in _subsets_held(meaning, naturals)
            if group.size - mask.bit_count() <= wilds and (mask or not natural_in_every_group)
        ]
        starts = {
            (_in_any_order([*form, meaning]), placed | mask)
            for form, placed in starts
            for meaning, mask in fillings
            if not placed & mask and places - (placed | mask).bit_count() <= wilds
        }
    return {form for form, placed in starts if placed}


def form_laid(groups, written, natural_in_every_group):
    """`written` holds the cards of each group, which must make the phase."""
    assert len(written) == len(groups), f"{written} are not {len(groups)} groups"
    form = _in_any_order(map(meaning_of, groups, written))
    has_natural = [any(is_natural(bare(card)) for card in cards) for cards in written]
    assert any(has_natural), "a phase needs a natural"
    assert all(has_natural) or not natural_in_every_group, "every group needs a natural"
    return form


def _in_any_order(form):
    # A meaning names its kind of group, so sorting confuses only groups that are alike.
    return tuple(sorted(form))


def _subsets_held(meaning, naturals):
    fits = [(0, ())]
    for index, card in enumerate(naturals):
        fits += [
            (mask | 1 << index, (*cards, card))
            for mask, cards in fits
            if meaning.holds((*cards, card))
        ]
    return [mask for mask, _ in fits]
