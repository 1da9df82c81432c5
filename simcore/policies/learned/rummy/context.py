"""What the features of all the moves of one decision share."""

from simcore.cards import NATURALS
from simcore.engine.faces import numbers_in
from simcore.games.rummy.choices import ASK_DISCARD
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.state import View
from simcore.jit import Struct, each, kernel, outlined, overlay
from simcore.melds.card_lists import Counts
from simcore.melds.prospects import Backers, find_backers
from simcore.melds.queries import spare
from simcore.networks.network import Candidates, clear_candidates
from simcore.policies.hand_value import Appraisal, valuation_of
from simcore.policies.learned.outlook import (
    Prospects,
    describe_prospects,
    find_prospects,
    open_outlook,
)
from simcore.policies.learned.rummy.position import PositionFeatures, describe_position, goal_scale
from simcore.policies.rummy.reading import Threat, fitting_own_groups, near_runs, size_up


class Context(Struct):
    unseen: Counts
    appraisal: Appraisal
    now: Prospects
    backers: Backers
    threat: Threat
    loose: int  # the set of naturals that the hand can spare
    near_runs: int
    fitting_own: int
    any_took: int
    all_refused: int


@outlined
def set_context(context: Context, view: View, candidates: Candidates) -> None:
    hand, table, position = view.hand, view.table, overlay(PositionFeatures, candidates.position)
    clear_candidates(candidates)
    count_unseen(context.unseen.of, view)
    if not view.me.laid:
        open_outlook(context.appraisal, hand, context.unseen.of, valuation_of(view))
        find_prospects(context.now, context.appraisal, goal_scale(table))
        describe_prospects(position.outlook, context.now, goal_scale(table))
    context.loose = spare(hand, NATURALS)
    describe_position(position, view, context.unseen.of, context.loose)


@kernel
def set_card_context(context: Context, view: View) -> None:
    """The rest, which only taking and discarding need."""
    hand, table = view.hand, view.table
    context.near_runs, context.fitting_own = near_runs(table), fitting_own_groups(hand)
    took, refused = 0, NATURALS
    for seat in each(table.playing ^ 1 << view.seat):
        rival = table.seats[seat]
        took |= rival.taken * (not rival.laid)
        refused &= numbers_in(rival.refused & NATURALS) | -rival.laid
    context.any_took, context.all_refused = numbers_in(took & NATURALS), refused
    if view.choice == ASK_DISCARD:
        size_up(context.threat, view)
        find_backers(context.backers, hand)
