"""From a policy's description to a `Strategy`, compiling only the choices that it uses."""

import functools
import logging

import numpy as np

from simcore.engine.seat import Seat, Strategy, fallible_choice
from simcore.engine.trials import Guess
from simcore.families import family_of
from simcore.jit.kernel import address_of
from simcore.policies.catalog import choices_in
from simcore.policies.spec import Plugin, PolicySpec
from simcore.rules.model import Rules
from simcore.solitaire.solving import solved_tables


def build_strategy(
    spec: PolicySpec, rules: Rules, stop: np.ndarray, trials: bool = False
) -> Strategy:
    """With `trials`, or if it searches, the strategy can also imagine rounds played by expert."""
    family, ways = family_of(rules), choices_in(rules)

    def addresses(chosen: dict[str, str]) -> list[int]:
        return [address_of(ways[choice][chosen[choice]], family.view) for choice in family.choices]

    strategy = Strategy(mistakes=spec.mistakes, budget=spec.budget, stop=stop)
    strategy.numbers = [value for _, value in spec.numbers]
    strategy.kernels = strategy.inherited = addresses(dict(spec.choices))
    if trials or spec.uses("search"):
        strategy.model = addresses(dict.fromkeys(ways, "expert"))
        strategy.play_guess = address_of(family.play_guess, family.view, Guess)
    if spec.uses("solved"):
        strategy.solved_turns, strategy.solved_start = solved_tables(rules)
    if spec.plugin:
        for choice, address in _own_choices(spec.plugin, spec.compile, family.view)[0].items():
            if choice in spec.own:
                strategy.kernels[family.choices.index(choice)] = address
    if spec.mistakes:
        strategy.meant = strategy.kernels
        strategy.at_random = addresses(dict.fromkeys(ways, "random"))
        strategy.kernels = [address_of(fallible_choice, family.view)] * len(ways)
    for choice, way in spec.choices:
        is_greedy = ways[choice][way] is ways[choice]["greedy"]
        if is_greedy and choice not in spec.own and not spec.mistakes:
            strategy.as_greedy |= 1 << family.choices.index(choice)
    return strategy


def is_interpreted(spec: PolicySpec, rules: Rules) -> bool:
    return bool(spec.plugin and _own_choices(spec.plugin, spec.compile, family_of(rules).view)[1])


@functools.cache
def _own_choices(
    plugin: Plugin, try_compiling: bool, view: type[Seat]
) -> tuple[dict[str, int], str]:
    """The address of each of a plug-in's choices, and why any of them is not compiled."""
    from simcore.plugins import compiled, interpreted  # most runs never need their set-up

    addresses, reason = {}, ""
    for choice, function in plugin.policy.choices.items():
        try:
            if not try_compiling:
                raise compiled.NotCompilable("compile=no was asked for")
            addresses[choice] = compiled.compiled_address(function, view)
        except compiled.NotCompilable as why:
            addresses[choice] = interpreted.interpreted_address(function, view)
            reason = reason or (
                f"'{choice}' of {plugin.name or 'your policy'} runs in plain Python, which is "
                f"slower: {why}"
            )
    if reason:
        logging.getLogger("meldlab").warning("The choice %s", reason)
    return addresses, reason
