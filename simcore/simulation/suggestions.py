"""Ask any policy for one move."""

import functools
import re
from typing import Any

import numpy as np

from simcore.catalog.assembly import NEVER_STOP
from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySource, PolicySpec, is_file, read_policy
from simcore.catalog.weights_warnings import log_weights_warnings
from simcore.engine.view import CompiledPolicy
from simcore.notation.moves import Move
from simcore.rules.model import Rules
from simcore.simulation.faults import explain_fault
from simcore.simulation.stepper import Stepper

_NAMES_FILE = re.compile(r"weights|\.toml", re.IGNORECASE)


def _ready(given: PolicySource, rules: Rules, players: int) -> tuple[PolicySpec, CompiledPolicy]:
    """The user's code stays plain Python, for one move is not worth compiling."""
    spec = read_policy(given, rules)
    if spec is not given:  # or else whoever read it has a result for its warnings
        log_weights_warnings(spec, rules, players)
    return spec, compile_policy(spec, rules, players, NEVER_STOP, plain=True)


_built_in = functools.lru_cache(maxsize=256)(_ready)


class Suggestions:
    """A policy file is run once for a game and its copies."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._table = rules, players
        self._own: dict[object, tuple[PolicySpec, CompiledPolicy]] = {}

    def _policy(self, given: PolicySource) -> tuple[PolicySpec, CompiledPolicy]:
        if isinstance(given, str) and not (is_file(given) or _NAMES_FILE.search(given)):
            return _built_in(given, *self._table)
        key = given if isinstance(given, str) else id(given)  # which its spec keeps alive
        if key not in self._own:
            self._own[key] = _ready(given, *self._table)
        return self._own[key]

    def move(self, stepper: Stepper, given: PolicySource, memories: dict[Any, bytes]) -> Move:
        (spec, policy), seat = self._policy(given), stepper.pending[0]
        twin = stepper.scratch_copy()
        view = twin.game.views[seat]
        before = view.stream.state
        if policy.memory and spec.plugin:
            owner = seat, spec.plugin.digests["code_sha256"], spec.plugin.name, policy.memory
            view.memory = memory = np.frombuffer(
                memories.get(owner, bytes(8 * policy.memory)), np.int64
            ).copy()
        try:
            code = twin.ask(policy)
        except Exception as error:
            raise explain_fault(error, twin, spec, f"round {twin.game.round}") from None
        after, move = view.stream.state, stepper.move_of(code)
        move.streams = (before, after) if spec.may_roll else None
        move.memory = (owner, memory.tobytes()) if policy.memory else None
        return move
