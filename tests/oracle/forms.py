"""The forms in which a hand can lay a phase: what its groups stand for, whatever fills them."""

from .cards import SKIP, WILD, is_natural
from .meanings import differ, meanings
from .notation import bare, read_group
from .phases import places_for


def possible_forms(hand, groups, faces, natural_in_every_group):
    if hand.count(SKIP) < places_for(SKIP, groups):
        return set()
    naturals = sorted(filter(is_natural, hand))
    wilds = hand.count(WILD) - places_for(WILD, groups)
    numbered = [group for group in groups if not group.very_card]
    fixed = tuple(meanings(group, faces)[0] for group in groups if group.very_card)
    # A start is (the form so far, bit mask of the naturals placed).
    starts, places = {(fixed, 0)}, 0
    for group in numbered:
        places += group.size
        fewest = group.size if group.natural else max(group.size - wilds, natural_in_every_group)
        fillings = [
            (meaning, mask)
            for meaning in meanings(group, faces)
            for mask in meaning.subsets_held(naturals)
            if mask.bit_count() >= fewest
        ]
        starts = {
            (tuple(sorted([*form, meaning])), placed | mask)
            for form, placed in starts
            for meaning, mask in fillings
            if not placed & mask and places - (placed | mask).bit_count() <= wilds
            if differ([*form, meaning])
        }
    return {_in_any_order(form) for form, placed in starts if placed}


def form_laid(groups, faces, written, natural_in_every_group):
    """`written` holds the cards of each group, which must make the phase."""
    assert len(written) == len(groups), f"{written} are not {len(groups)} groups"
    laid = list(zip(groups, written, strict=True))
    form = [read_group(group, faces, cards) for group, cards in laid]
    assert differ(form), f"{written} share a colour or number that must differ"
    has_natural = [
        any(is_natural(bare(card)) for card in cards)
        for group, cards in laid
        if not group.very_card
    ]
    assert any(has_natural), "a phase needs a natural"
    assert all(has_natural) or not natural_in_every_group, "every group needs a natural"
    return _in_any_order(form)


def _in_any_order(form):
    # A meaning names its kind of group, so sorting confuses only groups that are alike.
    # Once they are laid, it no longer matters which of them had to differ.
    free = {"own_color": False, "own_number": False}
    return tuple(sorted(each._replace(group=each.group._replace(**free)) for each in form))
