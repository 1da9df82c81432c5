"""`policies`: what is built in to play with."""

import inspect
from typing import Any

from analysis.commands.lists import Listing
from analysis.display.table import Table
from simcore.catalog.catalog import POLICIES, catalog_of
from simcore.rules.loader import RulesSource, load_rules


def list_policies(rules: RulesSource = "phase10") -> Listing:
    """The policies, the strategies for each of their choices, and expert's numbers."""
    catalog = catalog_of(rules := load_rules(rules))
    choices = [
        {"choice": f"{choice}={name}", "meaning": inspect.getdoc(strategy)}
        for choice, strategies in catalog.strategies.items()
        for name, strategy in strategies.items()
    ]
    tables: dict[str, list[dict[str, Any]]] = {
        "policies": [{"policy": name, "plays": plays} for name, plays in POLICIES.items()],
        "choices": choices,
        "numbers": [{"number": name, "value": value} for name, value in catalog.numbers.items()],
    }
    note = (
        f"These are the choices and expert's numbers in {rules.name}; --rules shows another "
        "game's.\n"
        "Change any with NAME:key=value,key=value. mistakes=P makes that share of choices at "
        "random.\n"
        "Your own policy is FILE.py:NAME (docs/own-policy.md)."
    )
    return Listing({name: Table(rows) for name, rows in tables.items()}, note)
