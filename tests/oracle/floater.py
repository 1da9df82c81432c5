"""Holds a seat that has hit its last card to the moves that floating forces on it.

A card that only an all-wild group might take forces nothing, for the events do not settle it.
"""


def check_pick_up(log, groups, taken, takeable, can_draw):
    """`taken` is None for a draw. Returns the face-up cards that the floater had to choose from."""
    fitting = {card for card in takeable if any(group.may_take(card) for group in groups)}
    if taken in fitting:
        return fitting
    if sure := sorted(card for card in fitting if _must_be_hit(groups, card)):
        log.fail(f"a floater must take a card that they can hit: {sure}")
    if can_draw:
        log.require(taken is None, "a floater who can hit no face-up card must draw")
        return set()
    return takeable


def check_discard(log, groups, card, was_chosen):
    """A card `was_chosen` if it was taken where a draw was possible, so only to be hit."""
    if was_chosen or _must_be_hit(groups, card):
        log.fail(f"a floater must hit {card}")


def _must_be_hit(groups, card):
    return any(group.surely_takes(card) for group in groups)
