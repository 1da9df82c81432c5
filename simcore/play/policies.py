"""A policy for some rules: read from what the user gave, and made ready for the engine."""

from dataclasses import replace

import numpy as np

from simcore.engine.seat import CompiledPolicy
from simcore.play.families import family_of
from simcore.policies import compiled, spec
from simcore.policies.hand_value import stakes_of
from simcore.policies.spec import PolicySource, PolicySpec
from simcore.rules.model import Rules
from simcore.solitaire.solutions import solved_tables


def read_policy(given: PolicySource, rules: Rules) -> PolicySpec:
    return spec.read_spec(given, family_of(rules).catalog)


def variant(policy: PolicySpec, options: str, rules: Rules) -> PolicySpec:
    return spec.variant(policy, options, family_of(rules).catalog)


def canonical(policy: PolicySpec, rules: Rules) -> PolicySpec:
    """With each way under the first of its names, so that policies which play alike are equal."""
    ways = family_of(rules).ways
    choices = tuple(
        (choice, next(name for name, known in ways[choice].items() if known is ways[choice][way]))
        for choice, way in policy.choices
    )
    return replace(policy, choices=choices)


def compile_policy(
    policy: PolicySpec, rules: Rules, stop: np.ndarray, plain: bool = False
) -> CompiledPolicy:
    """With `plain`, the user's own choices are not compiled."""
    family = family_of(rules)
    playouts = family.play_out_moves if policy.uses("search") else None
    built = compiled.assemble(policy, family.protocol, family.catalog, stop, playouts)
    ambition = dict(policy.numbers).get("ambition", 1.0)
    built.stakes = stakes_of((goal.points for goal in rules.goals), ambition)
    compiled.add_own_choices(built, policy, family.protocol, rules, plain)
    if policy.mistakes:
        compiled.add_mistakes(built, policy, family.protocol, family.catalog)
    elif family.inlined:
        for index, (choice, way) in enumerate(policy.choices):
            ways = family.ways[choice]
            built.inlined |= (
                ways[way] is ways[family.inlined] and choice not in policy.own
            ) << index
    if policy.uses("solved"):
        built.solved_turns, built.solved_start = solved_tables(rules)
    return built


def is_interpreted(policy: PolicySpec, rules: Rules) -> bool:
    return compiled.is_interpreted(policy, family_of(rules).protocol)
