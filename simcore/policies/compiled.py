"""From a policy's description to the addresses of its kernels. Only those in use are compiled."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simcore.engine.protocol import Protocol
from simcore.engine.seat import CompiledPolicy, Determinization, fallible_choice
from simcore.jit.kernel import address_of
from simcore.policies.catalog import Catalog
from simcore.policies.spec import PolicySpec


def _addresses(chosen: Mapping[str, str], protocol: Protocol, catalog: Catalog) -> Any:
    return [address_of(catalog.ways[c][chosen[c]], protocol.view) for c in protocol.choices]


def assemble(
    spec: PolicySpec, protocol: Protocol, catalog: Catalog, stop: np.ndarray, playouts: Any
) -> CompiledPolicy:
    """Its built-in choices. Given a kernel for `playouts`, it can have experts play rounds out."""
    policy = CompiledPolicy(
        budget=spec.budget, stop=stop, numbers=list(dict(spec.numbers).values())
    )
    policy.kernels = policy.inherited = _addresses(dict(spec.choices), protocol, catalog)
    if playouts:
        policy.model = _addresses(dict.fromkeys(protocol.choices, "expert"), protocol, catalog)
        policy.play_out_moves = address_of(playouts, protocol.view, Determinization)
    return policy


def add_own_choices(
    policy: CompiledPolicy, spec: PolicySpec, protocol: Protocol, rules: object, plain: bool
) -> None:
    for choice in spec.own:
        from simcore.policies.plugins import choosers  # most runs never need its set-up

        assert spec.plugin
        callback = (
            choosers.plain_chooser(spec.plugin, choice, protocol.view, np.asarray(policy.stop))
            if plain or is_interpreted(spec, protocol)
            else choosers.checking_chooser(spec.plugin, choice, protocol.view, policy, rules)
        )
        policy.keep(callback)
        policy.kernels[protocol.choices.index(choice)] = callback.address


def add_mistakes(
    policy: CompiledPolicy, spec: PolicySpec, protocol: Protocol, catalog: Catalog
) -> None:
    policy.mistakes, policy.meant = spec.mistakes, policy.kernels
    policy.at_random = _addresses(dict.fromkeys(protocol.choices, "random"), protocol, catalog)
    policy.kernels = [address_of(fallible_choice, protocol.view)] * len(protocol.choices)


def is_interpreted(spec: PolicySpec, protocol: Protocol) -> bool:
    if not (spec.plugin and spec.own):
        return False
    from simcore.policies.plugins.choosers import compiled_choices

    return not compiled_choices(spec.plugin, protocol.view, spec.compile)
