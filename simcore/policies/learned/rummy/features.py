"""The candidates for each choice. Expert's move is always the first."""

from simcore.games.rummy.choices import ASK_DISCARD, ASK_LAY, ASK_TAKE
from simcore.games.rummy.state import View
from simcore.jit import kernel, scratch
from simcore.networks.network import Candidates, alone
from simcore.policies.learned.choice import Features, experts_move
from simcore.policies.learned.rummy.cards import CardMove, describe_cards
from simcore.policies.learned.rummy.context import Context
from simcore.policies.learned.rummy.lays import Lay, describe_lays
from simcore.policies.learned.rummy.position import PositionFeatures
from simcore.policies.learned.rummy.skips import Timing, Victim, describe_skips

_PATIENCE = 25  # turns each, after which it plays as expert, who is sure to get on with the round


@kernel
def describe(view: View, candidates: Candidates) -> int:
    choice, context = view.choice, scratch(Context)
    first = experts_move(view)
    if view.table.turn > _PATIENCE * view.table.players:
        return alone(candidates, first)
    if choice == ASK_TAKE or choice == ASK_DISCARD:
        return describe_cards(view, candidates, context, first)
    if choice == ASK_LAY:
        return describe_lays(view, candidates, context, first)
    return describe_skips(view, candidates, context, first)


FEATURES = Features(
    describe,
    PositionFeatures,
    {"take": CardMove, "lay": Lay, "timing": Timing, "skip": Victim, "discard": CardMove},
)
