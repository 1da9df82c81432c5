"""The numbers of `expert` in the Phase 10 games. numbers.toml holds their tuned values."""

from simcore.jit import kernel, overlay
from simcore.policies.promise import Hopes
from simcore.rummy.state import View


class Weights(Hopes):
    # Discarding: reasons to keep a card, in units of the hand's whole promise.
    backing: float  # it is in many of the next-best ways
    live_mates: float  # more of its number are still unseen, in a phase with a set
    fits_table: float  # it could be hit on a group already laid
    fits_own: float  # or on the groups about to be laid
    near_run: float  # or on a run, after one more card
    collected: float  # a rival who has yet to lay collects its number
    # Discarding: reasons to throw it, for every ten points.
    shed: float
    shed_late: float  # once a rival has laid
    # Discarding: what it does for the next player.
    feed_hit: float  # they can hit it, and we have not laid
    feed_hit_laid: float  # they can hit it, and we have
    feed_taken: float  # they took one like it
    feed_refused: float  # they discarded one of its number
    feed_live: float  # for each card of its number that they might hold, toward a set
    feed_middle: float  # it is a middle number, toward a run
    feed_lead: float  # all of these grow by this much for each phase that they are ahead
    # Taking.
    take_gain: float  # the growth in promise that is worth giving up a draw for
    # Skipping: reasons to pick a rival.
    skip_laid: float  # they have laid, and we have not
    skip_unlaid: float  # we have laid, and they have not
    skip_short: float  # for each card fewer in a laid hand, before we have laid
    skip_lead: float  # for each phase ahead
    skip_near: float  # for each seat nearer
    skip_taken: float  # for each card taken face up, before they have laid
    hold_spares: float  # a skip waits for a rival to lay while this many naturals are spare


@kernel
def weights_of(view: View) -> Weights:
    return overlay(Weights, view.strategy.numbers)
