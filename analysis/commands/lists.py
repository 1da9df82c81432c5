"""`rules`: the rule sets that are built in."""

from dataclasses import dataclass
from typing import Any

from analysis import display
from analysis.display.result import Blocks, Result
from analysis.display.table import Table
from simcore.rules.caveats import caveat
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.rule_file import rule_file_text
from simcore.rules.schema import BASES


@dataclass(frozen=True, repr=False)
class Listing(Result):
    _tables: dict[str, Table]
    _note: str

    @property
    def tables(self) -> dict[str, "display.DataFrame"]:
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
