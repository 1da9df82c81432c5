"""Weights that were made for another table than the one at which they play."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from simcore.catalog.spec import PolicySpec
from simcore.rules.caveats import title_of
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules


def weights_warnings(policies: Iterable[PolicySpec], rules: Rules, players: int) -> list[str]:
    """A warning for each."""
    found = []
    for weights in dict.fromkeys(policy.weights for policy in policies if policy.weights):
        made_for, sizes = load_rules(weights.data["rules"]), weights.table_sizes
        if replace(made_for, name=rules.name, color_names=rules.color_names) != rules:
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


def log_weights_warnings(policy: PolicySpec, rules: Rules, players: int) -> None:
    """For a caller that has no result to put them in."""
    for warning in weights_warnings([policy], rules, players):
        logging.getLogger("meldlab").warning(warning)
