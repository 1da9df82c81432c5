"""Ask any policy for one move."""

import functools
from typing import Any

import numpy as np

from simcore.engine.seat import CompiledPolicy, Seat, ask
from simcore.jit import kernel
from simcore.jit.kernel import entry_of
from simcore.play.family import Family
from simcore.play.faults import explain_fault
from simcore.play.moves import Move, move_of
from simcore.play.policies import compile_policy, log_misfits, read_policy
from simcore.play.stepper import Stepper
from simcore.policies.spec import PolicySource, PolicySpec, is_file

_NEVER_STOP = np.zeros(1, bool)


@kernel
def _ask(view: Seat, policy: CompiledPolicy, choice: int) -> int:
    view.policy = policy
    return ask(view, choice)


def _ready(given: PolicySource, family: Family, players: int) -> tuple[PolicySpec, CompiledPolicy]:
    """The user's code stays plain Python, for one move is not worth compiling."""
    spec = read_policy(given, family.rules)
    if spec is not given:  # or else whoever read it has a result for its warnings
        log_misfits(spec, family.rules, players)
    return spec, compile_policy(spec, family.rules, players, _NEVER_STOP, plain=True)


_built_in = functools.lru_cache(maxsize=256)(_ready)


class Suggestions:
    """A policy file is run once for a game and its copies."""

    def __init__(self, family: Family, players: int) -> None:
        self._table = family, players
        self._own: dict[object, tuple[PolicySpec, CompiledPolicy]] = {}

    def _policy(self, given: PolicySource) -> tuple[PolicySpec, CompiledPolicy]:
        if isinstance(given, str) and not (is_file(given) or "weights" in given.lower()):
            return _built_in(given, *self._table)
        key = given if isinstance(given, str) else id(given)  # which its spec keeps alive
        if key not in self._own:
            self._own[key] = _ready(given, *self._table)
        return self._own[key]

    def move(self, stepper: Stepper, given: PolicySource, memories: dict[Any, bytes]) -> Move:
        (spec, policy), (seat, choice) = self._policy(given), stepper.pending
        twin = stepper.scratch_copy()
        view = twin.game.views[seat]
        before = view.stream.state
        if policy.memory and spec.plugin:
            owner = seat, spec.plugin.digests["code_sha256"], spec.plugin.name, policy.memory
            view.memory = memory = np.frombuffer(
                memories.get(owner, bytes(8 * policy.memory)), np.int64
            ).copy()
        try:
            code = entry_of(_ask, Seat, CompiledPolicy, int)(view, policy, choice)
            twin.after(code)
        except Exception as error:
            raise explain_fault(error, twin, spec, f"round {twin.game.round}") from None
        after, move = view.stream.state, move_of(stepper, code)
        move.streams = (before, after) if spec.may_roll else None
        move.memory = (owner, memory.tobytes()) if policy.memory else None
        return move
