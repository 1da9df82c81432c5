"""From a policy's description to a `CompiledPolicy`. Only the strategies in use are compiled."""

import functools
from typing import Any

import numpy as np

from simcore import plugins
from simcore.catalog.catalog import catalog_of
from simcore.catalog.people import Style
from simcore.catalog.spec import PolicySpec, read_policy, under
from simcore.engine.view import MAX_CHOICES, Closure, CompiledPolicy
from simcore.games import protocol_of
from simcore.jit import Struct, aligned_zeros
from simcore.jit.kernel import Build, address_of
from simcore.networks.network import SIZE
from simcore.policies.hand_value import Valuation, valuation_fields
from simcore.policies.learned.choice import Learned
from simcore.policies.learned.weights import Networks
from simcore.policies.mixture import mixed_choice, mixture_of
from simcore.rules.model import Rules
from simcore.search.playouts import Lookahead, Search
from simcore.solitaire.solutions import solutions_of
from simcore.tips.interpreter import following
from simcore.tips.tip import facts_of

NEVER_STOP = np.zeros(1, bool)


class Assembly:
    """`search` needs a lookahead."""

    def __init__(self, spec: PolicySpec, rules: Rules, lookahead: Lookahead | None = None) -> None:
        self._spec, self._rules, self._lookahead = under(spec, rules), rules, lookahead
        self._catalog, self._protocol = catalog_of(rules), protocol_of(rules)
        features = self._catalog.features
        self.networks = spec.weights.networks(features) if spec.weights and features else Networks()

    def compiled(
        self, stop: np.ndarray, plain: bool = False, agents: Closure | None = None
    ) -> CompiledPolicy:
        """With `plain`, the user's own choices are not compiled. An agent's are ready-made."""
        spec, view = self._spec, self._protocol.view
        policy = CompiledPolicy(stop=stop, memory=spec.plugin.policy.memory if spec.plugin else 0)
        policy.inlined = (1 << MAX_CHOICES) - 1
        for choice, name in spec.choices:
            index = self._protocol.choice_names.index(choice)
            closure, known = self._closure(choice, name), self._catalog.strategies[choice]
            if agents and choice in spec.own:
                closure = agents
            elif spec.plugin and choice in spec.own:
                closure = plugins.closures.closure_of(
                    spec.plugin,
                    choice,
                    self._rules,
                    inherited=closure,
                    numbers=[value for _, value in spec.own_numbers],
                    stop=stop,
                    is_plain=plain or is_interpreted(spec, self._rules),
                )
            untipped = closure
            if spec.tips:
                closure = following(spec.tips, choice, closure, facts_of(self._rules))
            is_plain = closure is untipped and not (choice in spec.own or spec.mistakes)
            if not (is_plain and known[name] is known["greedy"]):
                policy.inlined ^= 1 << index
            if spec.mistakes:
                parts = [self._closure(choice, "random"), closure]
                mixture = mixture_of(parts, lambda style: [spec.mistakes, 1 - spec.mistakes])
                closure = Closure(kernel=address_of(mixed_choice, view), own=mixture)
            policy.closures[index].kernel = closure.kernel
            policy.closures[index].own = closure.own
        return policy

    def _address(self, choice: str, name: str) -> int:
        return address_of(self._catalog.strategies[choice][name], self._protocol.view)

    def _closure(self, choice: str, name: str) -> Closure:
        return Closure(kernel=self._address(choice, name), own=self._own(choice, name))

    def _own(self, choice: str, name: str) -> Struct:
        if name == "learned":
            return Learned(**self._learned(choice))
        if name == "search":
            return Search(
                budget=self._spec.budget, lookahead=self._lookahead, **self._learned(choice)
            )
        if name == "people":
            odds = self._catalog.people[choice]
            parts = [self._closure(choice, part) for part in odds(Style.numbered(0))]
            return mixture_of(parts, lambda style: [*odds(Style.numbered(style)).values()])
        if name == "solved":
            return solutions_of(self._rules)
        return Valuation(**self.valuation) if name in ("expert", "least-useful") else Valuation()

    def _learned(self, choice: str) -> dict[str, Any]:
        network, expert = aligned_zeros(SIZE, np.float32), self._address(choice, "expert")
        network[:] = self.networks.get(choice, 0)
        return {"network": network, "expert": expert} | self.valuation

    @functools.cached_property
    def valuation(self) -> dict[str, Any]:
        return valuation_fields(dict(self._spec.numbers), [g.points for g in self._rules.goals])


def strategy_builds(spec: PolicySpec, rules: Rules) -> list[Build]:
    """The built-in kernels of a policy, in the order in which `Assembly` compiles them."""
    catalog, view, builds = catalog_of(rules), protocol_of(rules).view, []
    for choice, name in under(spec, rules).choices:
        parts = list(catalog.people[choice](Style.numbered(0))) if name == "people" else []
        parts += ["expert"] * (name in ("learned", "search"))
        builds += [Build(catalog.strategies[choice][each], (view,)) for each in [name, *parts]]
    return builds


def built_in(name: str, rules: Rules, stop: np.ndarray = NEVER_STOP) -> CompiledPolicy:
    """Any but `search`."""
    return Assembly(read_policy(name, rules), rules).compiled(stop)


shared_policy = functools.lru_cache(maxsize=128)(built_in)  # for single moves, which nobody stops


def is_interpreted(spec: PolicySpec, rules: Rules) -> bool:
    if not (spec.plugin and spec.own):
        return False
    view, compiled = protocol_of(rules).view, plugins.closures.compiled_choices
    return bool(spec.agent) or not compiled(spec.plugin, view, spec.compile)
