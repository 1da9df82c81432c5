"""The candidates for each choice. Expert's move is always the first."""

from simcore.games.rummy.choices import ASK_DECLARE, ASK_DISCARD, ASK_HIT, ASK_LAY, ASK_TAKE
from simcore.games.rummy.state import View
from simcore.jit import kernel, scratch
from simcore.networks.network import Candidates, alone
from simcore.policies.learned.choice import Features, Inputs, experts_move
from simcore.policies.learned.rummy.cards import CardMove, describe_cards
from simcore.policies.learned.rummy.context import Context
from simcore.policies.learned.rummy.declaring import Declaration, describe_declarations
from simcore.policies.learned.rummy.hits import Hit, describe_hits
from simcore.policies.learned.rummy.lays import Lay, describe_lays
from simcore.policies.learned.rummy.pile import PileMove, describe_pile_moves
from simcore.policies.learned.rummy.position import PositionFeatures
from simcore.policies.learned.rummy.skips import Timing, Victim, describe_skips

_PATIENCE = 25  # turns each, after which it plays as expert, who is sure to get on with the round


@kernel
def _is_impatient(view: View) -> bool:
    return view.table.turn > _PATIENCE * view.table.players


@kernel
def _describe_usual(view: View, candidates: Candidates) -> int:
    choice, context, first = view.choice, scratch(Context), experts_move(view)
    if _is_impatient(view):
        return alone(candidates, first)
    if choice == ASK_TAKE or choice == ASK_DISCARD:
        return describe_cards(view, candidates, context, first)
    if choice == ASK_HIT:
        return describe_hits(view, candidates, context, first)
    if choice == ASK_LAY:
        return describe_lays(view, candidates, context, first)
    return describe_skips(view, candidates, context, first)


@kernel
def _describe_house(view: View, candidates: Candidates) -> int:
    """Apart from the others, so that only the rules which ask for these compile them."""
    context, first = scratch(Context), experts_move(view)
    if _is_impatient(view):
        return alone(candidates, first)
    if view.choice == ASK_DECLARE:
        return describe_declarations(view, candidates, context, first)
    return describe_pile_moves(view, candidates, context, first)


FEATURES = Features(
    PositionFeatures,
    {
        "take": Inputs(_describe_usual, CardMove),
        "lay": Inputs(_describe_usual, Lay),
        "hit": Inputs(_describe_usual, Hit),
        "timing": Inputs(_describe_usual, Timing),
        "skip": Inputs(_describe_usual, Victim),
        "discard": Inputs(_describe_usual, CardMove),
        "declare": Inputs(_describe_house, Declaration),
        "retrieve": Inputs(_describe_house, PileMove),
        "save": Inputs(_describe_house, PileMove),
    },
)
