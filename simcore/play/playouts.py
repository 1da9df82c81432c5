"""What a policy needs in order to play moves out."""

import functools

import numpy as np

from simcore.engine.seat import CompiledPolicy, Determinization
from simcore.jit.kernel import address_of
from simcore.play.family import Family
from simcore.play.steps import NO_LOG
from simcore.play.win_model import win_model_of


def add_playouts(
    policy: CompiledPolicy, family: Family, judge: Family, players: int, stop: np.ndarray
) -> None:
    """So that it can have experts play rounds out, and value them under the judge's rules."""
    playouts = functools.partial(
        address_of, family.play_out_moves, family.protocol.view, Determinization
    )
    policy.win_model = win_model_of(judge, players, stop, meanwhile=playouts)
    policy.play_out_moves, policy.no_log = playouts(), NO_LOG
