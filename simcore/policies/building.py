"""From a policy's description to a `Strategy`, compiling only the choices that it uses."""

import numpy as np

from simcore.engine.seat import Strategy, fallible_choice
from simcore.engine.trials import Guess
from simcore.families import family_of
from simcore.jit.kernel import address_of
from simcore.policies.catalog import choices_in
from simcore.policies.spec import PolicySpec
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
        _add_own_choices(strategy, spec, rules, stop)
    if spec.mistakes:
        strategy.meant = strategy.kernels
        strategy.at_random = addresses(dict.fromkeys(ways, "random"))
        strategy.kernels = [address_of(fallible_choice, family.view)] * len(ways)
    for choice, way in spec.choices:
        is_greedy = ways[choice][way] is ways[choice]["greedy"]
        if is_greedy and choice not in spec.own and not spec.mistakes:
            strategy.as_greedy |= 1 << family.choices.index(choice)
    return strategy


def _add_own_choices(strategy: Strategy, spec: PolicySpec, rules: Rules, stop: np.ndarray) -> None:
    from simcore.plugins import choosers  # most runs never need its set-up

    assert spec.plugin
    family = family_of(rules)
    compiled = choosers.compiled_choices(spec.plugin, family.view, spec.compile)
    for choice in spec.own:
        callback = (
            choosers.checking_chooser(spec.plugin, choice, family.view, strategy, rules)
            if compiled
            else choosers.plain_chooser(spec.plugin, choice, family.view, stop)
        )
        strategy.keep(callback)
        strategy.kernels[family.choices.index(choice)] = callback.address


def is_interpreted(spec: PolicySpec, rules: Rules) -> bool:
    if not (spec.plugin and spec.own):
        return False
    from simcore.plugins.choosers import compiled_choices

    return not compiled_choices(spec.plugin, family_of(rules).view, spec.compile)
