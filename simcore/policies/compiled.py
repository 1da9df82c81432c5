"""From a policy's description to the addresses of its kernels. Only those in use are compiled."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simcore.engine.protocol import Protocol
from simcore.engine.seat import CompiledPolicy, fallible_choice
from simcore.jit import aligned_zeros
from simcore.jit.kernel import address_of
from simcore.networks.network import SIZE
from simcore.policies.catalog import Catalog
from simcore.policies.hand_value import chances_of, stakes_of
from simcore.policies.spec import PolicySpec, read_spec


def _addresses(chosen: Mapping[str, str], protocol: Protocol, catalog: Catalog) -> Any:
    return [address_of(catalog.ways[c][chosen[c]], protocol.view) for c in protocol.choices]


def assemble(
    spec: PolicySpec, protocol: Protocol, catalog: Catalog, stop: np.ndarray
) -> CompiledPolicy:
    """Its built-in choices."""
    numbers = dict(spec.numbers)
    policy = CompiledPolicy(budget=spec.budget, stop=stop, numbers=list(numbers.values()))
    policy.kernels = policy.inherited = _addresses(dict(spec.choices), protocol, catalog)
    policy.stakes = stakes_of(catalog.points, numbers.get("ambition", 1.0))
    policy.chances = chances_of(numbers.get("decay", 1.0), numbers.get("half_outs", 0.0))
    policy.tips = sum(1 << bit for bit, tip in enumerate(catalog.tips) if tip.name in spec.tips)
    if spec.uses("learned"):
        policy.model = _addresses(dict.fromkeys(protocol.choices, "expert"), protocol, catalog)
    if spec.weights and catalog.features:
        policy.networks = end_to_end(spec.weights.networks(catalog.features), protocol)
    return policy


def built_in(name: str, protocol: Protocol, catalog: Catalog, stop: np.ndarray) -> CompiledPolicy:
    return assemble(read_spec(name, catalog), protocol, catalog, stop)


def end_to_end(networks: Mapping[str, np.ndarray], protocol: Protocol) -> np.ndarray:
    each = [networks.get(choice, np.zeros(SIZE, np.float32)) for choice in protocol.choices]
    return np.concatenate(each, out=aligned_zeros(SIZE * len(each), np.float32))


def add_own_choices(
    policy: CompiledPolicy, spec: PolicySpec, protocol: Protocol, rules: object, plain: bool
) -> None:
    if spec.plugin:
        policy.own_numbers = np.array([value for _, value in spec.own_numbers], float)
        policy.memory = spec.plugin.policy.memory
    for choice in spec.own:
        from simcore.policies.plugins import choosers  # most runs never need its set-up

        assert spec.plugin
        callback = (
            choosers.plain_chooser(spec.plugin, choice, protocol.view, policy)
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
