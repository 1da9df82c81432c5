"""A policy for some rules: read from what the user gave, and made ready for the engine."""

import logging
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from simcore.engine.seat import CompiledPolicy
from simcore.play.families import family_of
from simcore.play.playouts import lookahead_of
from simcore.policies import compiled, spec
from simcore.policies.spec import PolicySource, PolicySpec
from simcore.rules.caveats import title_of
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules
from simcore.solitaire.solutions import solved_tables


def read_policy(given: PolicySource, rules: Rules) -> PolicySpec:
    return spec.read_spec(given, family_of(rules).catalog)


def misfits(policies: Iterable[PolicySpec], rules: Rules, players: int) -> list[str]:
    """A warning for all weights that were made for other rules, or for another size of table."""
    found = []
    for weights in dict.fromkeys(policy.weights for policy in policies if policy.weights):
        made_for, sizes = load_rules(weights.data["rules"]), weights.table_sizes
        if replace(made_for, name=rules.name) != rules:
            found.append(
                f"{weights.place} were made for {title_of(made_for)}. `meldlab train` makes some "
                "for the rules in use."
            )
        if sizes and players not in sizes:
            found.append(
                f"{weights.place} were made for tables of {', '.join(map(str, sizes))}, and not of "
                f"{players}. `meldlab train --players {players}` makes some."
            )
    return found


def log_misfits(policy: PolicySpec, rules: Rules, players: int) -> None:
    """For a caller that has no result to put them in."""
    for warning in misfits([policy], rules, players):
        logging.getLogger("meldlab").warning(warning)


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
    policy: PolicySpec, rules: Rules, players: int, stop: np.ndarray, plain: bool = False
) -> CompiledPolicy:
    """With `plain`, the user's own choices are not compiled."""
    family = family_of(rules)
    built = compiled.assemble(policy, family.protocol, family.catalog, stop)
    if policy.uses("search"):
        as_expert = replace(policy, choices=family.catalog.choices_of("expert"), weights=None)
        expert = compiled.assemble(as_expert, family.protocol, family.catalog, stop)
        built.keep(lookahead := lookahead_of(family, family, [expert] * players, stop))
        built.lookahead = lookahead.as_array().view(np.int8)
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
