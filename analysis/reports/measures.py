"""The measures of a table, in words and as rows."""

from dataclasses import asdict, dataclass
from typing import Any

from analysis.display.table import DOTS, Chart, Record, ResultTable, flat, json_ready
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.measures import (
    Measures,
    changes_between,
    estimates_of,
    measures_of,
    players_in,
    reasons_for_nulls,
    table_sums,
)
from analysis.experiments.setup import Setup, Terms
from analysis.reports.findings import Section
from simcore.prose import capitalized, counted, listed

TITLES = {
    "minutes": "Minutes in a game",
    "turns": "Turns in a game",
    "failed": "Rounds with no phase laid",
    "stuck": "Games with somebody stuck",
    "leader_wins": "The halfway leader's wins",
    "skill": "Skill",
    "seat_spread": "The spread of the seats",
}


@dataclass(frozen=True)
class Measured:
    """One rule set at one table."""

    table: Setup
    measures: Measures
    players: list[Measures]

    @classmethod
    def at(cls, table: Experiment, sums: DealSums | None = None) -> "Measured":
        sums = sums or table_sums(table)
        return cls(table.setup, measures_of(table, sums), players_in(table, sums))

    @property
    def row(self) -> Record:
        return estimates_of(self.measures)

    @property
    def player_rows(self) -> list[Record]:
        rules, starts = self.table.rules, self.table.first_phases
        return [
            {"player": n + 1, "policy": policy.label}
            | ({"first_phase": starts[n]} if rules.is_race else {})
            | estimates_of(self.players[n])
            for n, policy in enumerate(self.table.policies)
        ]

    def details(self) -> dict[str, Any]:
        """What JSON has beside the measures."""
        by_player = list(map(flat, self.player_rows))
        details = {"by_player": by_player, "why_null": reasons_for_nulls(self.measures)}
        return json_ready(details | asdict(self.table.terms))

    def in_words(self) -> list[str]:
        found, least = self.row, self.table.terms.stuck_after
        sentences = [
            f"A game lasts {counted(found['minutes'], 'minute')}: "
            f"{counted(found['rounds'], 'round')} and {counted(found['turns'], 'turn')}."
        ]
        if not self.measures["failed"].why_none:
            sentences.append(f"A player lays no phase in {found['failed']} of the rounds.")
        if not self.measures["stuck"].why_none:
            sentences.append(
                f"In {found['stuck']} of the games somebody is stuck, failing one phase in "
                f"{counted(least, 'round')} running."
            )
        return [*sentences, *self.nulls_in_words(), *self.players_in_words()]

    def nulls_in_words(self) -> list[str]:
        """Those that other games of its kind would have."""
        reasons, rules = reasons_for_nulls(self.measures), self.table.rules
        foreign = {"stuck": not rules.is_race, "failed": not rules.phases}
        return [
            f"{capitalized(name.replace('_', ' '))} is not measured: {reason}."
            for name, reason in reasons.items()
            if not foreign.get(name)
        ]

    def players_in_words(self) -> list[str]:
        if not self.table.is_uneven:
            return []
        rows = sorted(self.player_rows, key=lambda row: row["win_share"].value)
        least, most = (
            "{win_share} for player {player} ({policy})".format(**rows[end]) for end in (0, -1)
        )
        return [f"The chance to win runs from {least} to {most}."]


def players_section(tables: list[tuple[str, Measured]], key: str = "name") -> list[Section]:
    """Of those tables, by their names, at which the players differ."""
    if not any(measured.table.is_uneven for _, measured in tables):
        return []
    rows = [
        ({key: name} if name else {}) | row
        for name, measured in tables
        for row in measured.player_rows
    ]
    columns = dict.fromkeys(column for row in rows for column in row)
    series = key if 1 < len(tables) <= 4 else ""
    chart = Chart(DOTS, "{player}: {policy}", "win_share", "Player", "Win share", series)
    table = ResultTable([columns | row for row in rows], chart=chart if len(tables) <= 4 else None)
    text = "The players keep their order, and each starts as often as any other."
    return [Section("by_player", "Each player", text, table)]


def definitions(terms: Terms) -> str:
    return (
        f"Minutes allow {terms.pace_in_words}. They, rounds and turns are means for a game, and "
        "nine games in ten end within 'turns 90'. Failed is the share of a player's rounds with no "
        "phase laid. Stuck is the share of games in which somebody fails one phase in "
        f"{counted(terms.stuck_after, 'round')} running. Leader wins is the win share of whoever "
        "leads halfway. Seat spread is the best seat's win share less the worst's. Skill is "
        "expert's win share against greedy, divided by par: 1 is pure luck."
    )


def changes_in_words(first: Measures, other: Measures) -> str:
    changes = changes_between(first, other)
    defined = [key for key in TITLES if changes[key].is_defined]
    moves = [
        f"{key.replace('_', ' ')} {'up' if changes[key].sign > 0 else 'down'} to "
        f"{other[key].estimate}"
        for key in defined
        if changes[key].sign
    ]
    parts = [listed(moves, len(TITLES))] if moves else []
    if same := [key.replace("_", " ") for key in defined if not changes[key].sign]:
        parts.append(f"no significant change in {listed(same, len(TITLES), 'or')}")
    return f"{'; '.join(parts)}."
