"""The numbers of `expert` in the Phase 10 games. catalog/numbers.toml has their tuned values."""

from simcore.games.rummy.state import View
from simcore.jit import kernel, overlay
from simcore.policies.hand_value import ValueNumbers


class Numbers(ValueNumbers):
    # Reasons to keep a card, in units of the hand's whole value.
    backing: float  # it is in many of the next-best layouts
    fits_table: float  # it could be hit on a group already laid
    near_run: float  # or on a run, after one more card
    # Reasons to throw it, for every ten points.
    shed: float
    shed_late: float  # once a rival has laid
    # What it does for the next player.
    feed_hit: float  # they can hit it
    feed_taken: float  # they took one like it
    feed_refused: float  # they discarded one of its number, or let one lie
    feed_live: float  # for each card of its number that they might hold, toward a set
    feed_middle: float  # it is a middle number, toward a run
    # Taking from the boneyard.
    take_gain: float  # the growth in value that is worth giving up a draw for
    # Reasons to skip a rival, against 1 for each phase that they are ahead.
    skip_laid: float  # they have laid
    skip_near: float  # for each seat nearer


@kernel
def numbers_of(view: View) -> Numbers:
    return overlay(Numbers, view.own)
