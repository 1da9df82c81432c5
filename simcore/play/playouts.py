"""What it takes to play moves out."""

import functools
from collections.abc import Sequence

import numpy as np

from simcore.engine.seat import CompiledPolicy
from simcore.jit.kernel import address_of
from simcore.play.family import Family
from simcore.play.steps import NO_LOG
from simcore.play.win_model import win_model_of
from simcore.search.playouts import Determinization, Lookahead


def lookahead_of(
    family: Family, judge: Family, policies: Sequence[CompiledPolicy], stop: np.ndarray
) -> Lookahead:
    """Each seat's policy plays rounds out, which are valued under the judge's rules."""
    playouts = functools.partial(
        address_of, family.play_out_moves, family.protocol.view, Determinization
    )
    lookahead = Lookahead(
        win_model=win_model_of(judge, len(policies), stop, meanwhile=playouts),
        play_out_moves=playouts(),
        policies=[policy._address for policy in policies],
        memories=np.zeros(len(policies) * max(policy.memory for policy in policies), np.int64),
        no_log=NO_LOG,
    )
    lookahead.keep(policies)
    return lookahead
