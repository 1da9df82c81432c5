"""The candidates for each choice."""

from simcore.cards import RACK_SIZE
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_PASS, ASK_SWAP
from simcore.games.mahjong.state import PLAYERS, View
from simcore.jit import kernel, scratch
from simcore.networks.network import Candidates, alone
from simcore.policies.learned.choice import Features, Inputs, experts_move
from simcore.policies.learned.mahjong.position import Context, PositionFeatures
from simcore.policies.learned.mahjong.swaps import Swap, describe_swaps
from simcore.policies.learned.mahjong.tiles import (
    TileMove,
    describe_calls,
    describe_passes,
    describe_throws,
)

_BEFORE_PLAY = 0.3  # these playouts are the longest and the noisiest
_PATIENCE = 60  # calls in a round, after which it plays as expert, who gets on with it


@kernel
def _describe(view: View, candidates: Candidates) -> int:
    table, context = view.table, scratch(Context)
    if view.choice == ASK_SWAP:
        return describe_swaps(view, candidates, context, experts_move(view))
    if view.choice == ASK_PASS or view.choice == ASK_LUCKY:
        return describe_passes(view, candidates, context, experts_move(view))
    draws = table.rules.stock.size - PLAYERS * RACK_SIZE - table.hidden
    if table.turn - draws > _PATIENCE:
        return alone(candidates, experts_move(view))
    if view.choice == ASK_CALL:
        return describe_calls(view, candidates, context)
    return describe_throws(view, candidates, context)


FEATURES = Features(
    PositionFeatures,
    {"swap": Inputs(_describe, Swap, _BEFORE_PLAY)}
    | dict.fromkeys(["pass", "lucky"], Inputs(_describe, TileMove, _BEFORE_PLAY))
    | dict.fromkeys(["throw", "call"], Inputs(_describe, TileMove)),
    noise=6,
)
