"""Repeat a report's headline at other tables, and say where it fails."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from analysis.display.table import DOTS, LINES, Chart, Record, ResultTable
from analysis.experiments.experiment import Experiment
from analysis.reports.findings import Finding, Section
from analysis.stats.estimate import Estimate
from simcore.prose import listed

HOLDS, FAILS, UNCLEAR = "holds", "fails", "unclear"
ERRING = "greedy:mistakes=0.1"
_SIZES = (2, 4, 6)
_POLICIES = {"greedy": "greedy", "expert": "expert", ERRING: "erring"}


def by_sign(found: Estimate, claimed: int) -> str:
    """The verdict on a claim that a figure lies above zero, below it, or with 0 neither."""
    return HOLDS if found.sign == claimed != 0 else FAILS if found.sign else UNCLEAR


def chart_of(column: str, label: str, reference: float | None = None) -> Chart:
    return Chart(LINES, "players", column, "Players", label, "policy", reference=reference)


def at_other_tables(
    experiment: Experiment,
    share: float,
    check: Callable[[Experiment], Record],
    text: str,
    chart: Chart | None = None,
    labels: Mapping[str, str] = {},
    claim: str = "This",
    about: str = "",
) -> Finding:
    """`check` gives a table's figures and its `verdict`, from this share of the games.

    `about` names the finding, if it is not the report's main one.
    """
    rows = []
    for players in [*filter(experiment.rules.seats, _SIZES)] or [experiment.players]:
        for policy in filter(experiment.offers, _POLICIES):
            table = experiment.at_table(players, policy)
            is_own = table.policies == experiment.policies
            found = check(experiment if is_own else table.scaled(share))
            rows.append({"players": players, "policy": policy} | found)
    text += f" The erring player, {ERRING}, makes one choice in ten at random."
    if chart and rows[0]["players"] == rows[-1]["players"]:
        chart = replace(chart, kind=DOTS, x="policy", x_label="Policy", series="")
    name, title = f"robustness_{about}".rstrip("_"), f"At other tables: {about}".rstrip(": ")
    section = Section(name, title, text, ResultTable(rows, chart=chart, labels=labels))
    return _where_it_fails(rows, claim), section


def _where_it_fails(rows: list[Record], claim: str) -> str:
    tried, held = len(rows), sum(row["verdict"] == HOLDS for row in rows)
    if held == tried:
        return f"{claim} holds at all {tried} tables tried: {_tables(rows, HOLDS)}."
    failing, unclear = _tables(rows, FAILS), _tables(rows, UNCLEAR)
    sentence = f"{claim} fails with {failing}." if failing else f"{claim} fails at no table tried."
    if unclear:
        sentence += f" It is unclear with {unclear}."
    return f"{sentence} It holds at {held} of the {tried} tables tried." if held else sentence


def _tables(rows: list[Record], verdict: str) -> str:
    policies_at: dict[tuple[str, ...], list[str]] = {}
    for policy, words in _POLICIES.items():
        sizes = [
            str(r["players"]) for r in rows if (r["policy"], r["verdict"]) == (policy, verdict)
        ]
        policies_at.setdefault(tuple(sizes), []).append(words)
    return "; ".join(
        f"{listed(sizes, joint='or')} {listed(policies, joint='or')} players"
        for sizes, policies in policies_at.items()
        if sizes
    )
