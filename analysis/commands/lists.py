"""`rules` and `policies`: what is built in."""

import inspect
from dataclasses import dataclass
from typing import Any

from analysis import display
from analysis.display.result import Blocks, Result
from analysis.display.table import ResultTable
from simcore.catalog.catalog import POLICIES, catalog_of
from simcore.rules.caveats import caveat
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.rule_file import rule_file_text
from simcore.rules.schema import BASES
from simcore.tips.tip import built_in_tips, facts_of


@dataclass(frozen=True, repr=False)
class Listing(Result):
    _tables: dict[str, ResultTable]
    _note: str

    _json_keys = "**tables"

    @property
    def tables(self) -> dict[str, "display.DataFrame"]:
        return {name: table.frame() for name, table in self._tables.items()}

    def _blocks(self) -> Blocks:
        return [*self._tables.values(), self._note]


def list_rules() -> Listing:
    rows = [{"name": name, "game": base.description} for name, base in BASES.items()]
    caveats = "".join(f"{name}: {caveat(load_rules(name))}\n" for name in BASES)
    return Listing(
        {"rules": ResultTable(rows)}, f"{caveats}\n`meldlab rules NAME` prints a file to edit."
    )


def rule_file(rules: RulesSource = "phase10") -> str:
    """A rule set as a commented TOML file."""
    return rule_file_text(load_rules(rules))


def list_policies(rules: RulesSource = "phase10") -> Listing:
    """The policies, the strategies for their choices, expert's numbers, and facts and tips."""
    catalog = catalog_of(rules := load_rules(rules))
    known = facts_of(rules)
    choices = [
        {"choice": f"{choice}={name}", "meaning": inspect.getdoc(strategy)}
        for choice, strategies in catalog.strategies.items()
        for name, strategy in strategies.items()
    ]
    tables: dict[str, list[dict[str, Any]]] = {
        "policies": [{"policy": name, "plays": plays} for name, plays in POLICIES.items()],
        "choices": choices,
        "numbers": [{"number": name, "value": value} for name, value in catalog.numbers.items()],
        "facts": [
            {"fact": fact.name, "of": noun, "meaning": fact.meaning}
            for noun, facts in [
                ("position", known.of_position),
                *((s.noun, s.facts) for s in known.subjects),
            ]
            for fact in facts.values()
        ],
        "tips": [
            {"tip": t.name, "says": t.says, "when": t.when, "do": "; ".join(t.do)}
            for t in built_in_tips(rules)
            if t.suits(rules)
        ],
    }
    note = (
        f"These are the choices and expert's numbers in {rules.name}; --rules shows another "
        "game's.\n"
        "Change any with NAME:key=value,key=value. mistakes=P makes that share of choices at "
        "random.\n"
        "tips=NAME+NAME or tips=FILE.toml makes any policy follow tips (docs/tips.md).\n"
        "Your own policy is FILE.py:NAME (docs/own-policy.md)."
    )
    return Listing({name: ResultTable(rows) for name, rows in tables.items()}, note)
