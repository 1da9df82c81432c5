"""An agent's choices: answered one at a time, or deferred until many games are waiting."""

import numpy as np

from simcore.encoding.encoder import Encoder, Rows, encode, legal_actions, move_for
from simcore.engine.view import DEFERRED, BaseView, Closure
from simcore.errors import Stopped
from simcore.games import protocol_of
from simcore.jit import kernel
from simcore.jit.kernel import address_of, entry_of
from simcore.plugins.guard import Guarded, calling_back
from simcore.plugins.plugin import Plugin
from simcore.plugins.policy import Agent
from simcore.rules.model import Rules


def actions_of(plugin: Plugin, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """The agent gets copies, which it may keep or change."""
    assert isinstance(plugin.policy, Agent)
    with plugin.at_home():
        return legal_actions(plugin.policy.choose(observations.copy(), masks.copy()), masks)


@kernel
def _defer(view: BaseView) -> int:
    return DEFERRED


def deferring(rules: Rules) -> Closure:
    return Closure(kernel=address_of(_defer, protocol_of(rules).view), own=Guarded())


def answering(plugin: Plugin, rules: Rules, players: int, stop: np.ndarray) -> Closure:
    rows = Rows(rules, players, 1)
    encoder, arguments = rows.encoder(), (Encoder, BaseView, int, int)
    observe, move_of = entry_of(encode, *arguments), entry_of(move_for, *arguments)

    def choose(view: BaseView) -> int:
        if stop[0]:
            raise Stopped
        observe(encoder, view, view.choice, 0)
        (action,) = actions_of(plugin, rows.observations, rows.masks).tolist()
        return move_of(encoder, view, view.choice, action)

    return calling_back(choose, protocol_of(rules), Guarded())
