"""What is built in: rule sets and policies."""

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.display.result import Blocks, Result
from analysis.display.table import Table
from simcore.rules.caveats import caveat
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.rule_file import rule_file_text
from simcore.rules.schema import BASES

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Listing(Result):
    _tables: dict[str, Table]
    _note: str

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        return {name: table.frame() for name, table in self._tables.items()}

    def as_dict(self) -> dict[str, Any]:
        return {name: table.records() for name, table in self._tables.items()}

    def _blocks(self) -> Blocks:
        return [*self._tables.values(), self._note]


def list_rules() -> Listing:
    rows = [{"name": name, "game": base.description} for name, base in BASES.items()]
    caveats = "".join(f"{name}: {caveat(load_rules(name))}\n" for name in BASES)
    return Listing(
        {"rules": Table(rows)}, f"{caveats}\n`meldlab rules NAME` prints a file to edit."
    )


def rule_file(rules: RulesSource = "phase10") -> str:
    """A rule set as a commented TOML file."""
    return rule_file_text(load_rules(rules))


def list_policies(rules: RulesSource = "phase10") -> Listing:
    """The policies, the ways to make each of their choices, and expert's numbers."""
    from simcore.play.families import family_of  # which loads Numba
    from simcore.policies.catalog import POLICIES

    catalog = family_of(load_rules(rules)).catalog
    choices = [
        {"choice": f"{choice}={way}", "meaning": inspect.getdoc(chooser)}
        for choice, ways in catalog.ways.items()
        for way, chooser in ways.items()
    ]
    tables: dict[str, list[dict[str, Any]]] = {
        "policies": [{"policy": name, "plays": plays} for name, plays in POLICIES.items()],
        "choices": choices,
        "numbers": [{"number": name, "value": value} for name, value in catalog.numbers.items()],
    }
    note = (
        f"These are the choices and expert's numbers in {catalog.game}; --rules shows "
        "another game's.\n"
        "Change any with NAME:key=value,key=value. mistakes=P makes that share of choices "
        "at random.\n"
        "Your own policy is FILE.py:NAME (docs/own-policy.md)."
    )
    return Listing({name: Table(rows) for name, rows in tables.items()}, note)
