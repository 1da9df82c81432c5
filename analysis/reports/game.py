"""The game report: how long, how often stuck, who can come back, the seats, and luck."""

import math
from typing import Any

import numpy as np

from analysis.display.table import DOTS, LINES, Chart, Record, ResultTable
from analysis.experiments.experiment import DealSums, Experiment, open_table
from analysis.experiments.game_counts import TURN_BINS, count_distributions
from analysis.experiments.measures import estimates_of, measures_of, seat_wins, skill_of
from analysis.reports.comebacks import comebacks
from analysis.reports.findings import Finding, Section, uncapitalised
from analysis.reports.measures import Measured, definitions, players_section
from analysis.reports.model import Report, report_on
from analysis.reports.robustness import ERRING, FAILS, HOLDS, UNCLEAR, at_other_tables, chart_of
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.histogram import cumulative
from simcore.columns.columns import columns_in
from simcore.limits import MAX_STUCK_AFTER
from simcore.prose import counted

# With each rung's share of the games.
LADDER = dict.fromkeys(["random", "greedy:mistakes=0.3", ERRING, "greedy", "expert"], 1.0)
LADDER["learned"] = 1 / 4
_ELSEWHERE = 1 / 16  # of the games, at each of the other tables
_ALIKE = 1.25  # lengths, and shares of games with somebody stuck, within this factor
_POINTS_ON_A_CURVE = 30

Estimates = dict[str, Estimate]


def game_report(**settings: Any) -> Report:
    """What is this game like? Takes the options of `variants`, for one rule set."""
    with open_table(**settings) as experiment:
        sums = experiment.play(count_distributions, experiment.games)
        measured = Measured.at(experiment, sums)
        measures = measured.row
        on_tables, elsewhere = _at_other_tables(experiment, measures)
        on_comebacks, behind = comebacks(experiment, sums, measures["leader_wins"])
        on_seats, seats = _seats(experiment, sums, measures["seat_spread"])
        on_luck, ladder = _ladder(experiment)
    sections = [
        Section("measures", "The measures", definitions(experiment.terms), ResultTable([measures])),
        *players_section([("", measured)]),
        *(elsewhere, *_lengths(sums), *_stuck(measured, sums), *behind, seats, ladder),
    ]
    method = [
        f"{counted(experiment.games, 'game')}, and for the ladder up to a quarter as many deals."
    ]
    opening = f"With {experiment.table_in_words}, {uncapitalised(' '.join(measured.in_words()))}"
    answer = list(filter(None, [opening, on_tables, on_comebacks, on_seats, on_luck]))
    return report_on(experiment, "game", "The game", answer, sections, method)


def _at_other_tables(experiment: Experiment, measures: Estimates) -> Finding:
    claimed = [name for name in ("turns", "stuck") if measures[name].is_defined]

    def check(table: Experiment) -> Record:
        found = measures if table is experiment else estimates_of(measures_of(table))
        verdicts = {_compared(found[name], measures[name].value) for name in claimed}
        verdict = FAILS if FAILS in verdicts else UNCLEAR if UNCLEAR in verdicts else HOLDS
        shown = ["minutes", "rounds", *claimed, "leader_wins", "seat_spread", "skill"]
        return {name: found[name] for name in shown} | {"verdict": verdict}

    text = (
        f"The opening holds where {' and '.join(claimed)} stay within a factor of {_ALIKE} of it, "
        "and fails where a whole interval lies outside that."
    )
    _, section = at_other_tables(experiment, _ELSEWHERE, check, text, chart_of("turns", "Turns"))
    sentence = f"At other tables a game lasts {_range('minutes', section.table.rows, ' minutes')}."
    if "stuck" in claimed and (stuck := _range("stuck", section.table.rows)):
        sentence += f" The share of games with somebody stuck runs {stuck}."
    return sentence, section


def _range(name: str, rows: list[Record], unit: str = "") -> str:
    ranked = sorted((row for row in rows if row[name].is_defined), key=lambda r: r[name].value)
    ends = [
        f"{row[name]}{unit} with {row['players']} {row['policy']} players"
        for row in ranked[:1] + ranked[-1:]
    ]
    return f"from {ends[0]} to {ends[1]}" if ends else ""


def _compared(found: Estimate, claimed: float) -> str:
    least, most = claimed / _ALIKE, claimed * _ALIKE
    if found.high < least or found.low > most:
        return FAILS
    return HOLDS if least <= found.value <= most else UNCLEAR


def _lengths(sums: DealSums) -> list[Section]:
    sections = []
    for unit, edges in {
        "rounds": np.arange(len(sums["by_rounds"].values[0])),
        "turns": TURN_BINS.edges,
    }.items():
        within = cumulative(sums[f"by_{unit}"])
        first, last = np.searchsorted(within.values[0], [0.001, 0.999]).tolist()
        step = math.ceil((last - first + 1) / _POINTS_ON_A_CURVE)
        rows = [
            {unit: int(edges[at]), "over": within[at].estimate(SHARE)}
            for at in sorted(range(last, max(first - step - 1, -1), -step))
        ]
        table = ResultTable(
            rows, chart=Chart(LINES, unit, "over", unit.capitalize(), "Games that are over")
        )
        text = f"The share of games that end within so many {unit}."
        sections.append(Section(unit, f"Length in {unit}", text, table, data_only=True))
    return sections


def _stuck(measured: Measured, sums: DealSums) -> list[Section]:
    experiment, after = measured.table, measured.table.terms.stuck_after
    named, games = columns_in(experiment.rules), sums["games"]
    if not experiment.rules.is_race:
        return []
    rows: list[Record] = [
        {"failures": least, "games": (sums["by_failures"][least:].sum() / games).estimate(SHARE)}
        for least in range(1, MAX_STUCK_AFTER + 1)
    ]
    text = (
        "The share of games in which somebody fails one phase in at least so many rounds running."
    )
    table = ResultTable(rows, chart=Chart(LINES, "failures", "games", "Failures running", "Games"))
    sections = [Section("failures", "The longest run of failures", text, table, data_only=True)]
    if named.holdings and not measured.measures["stuck"].why_none:
        stuck_on = sums["stuck_on"][after]
        rows = [
            columns | {"stuck_in_100_games": (stuck_on[goal] / games).estimate() * 100}
            for goal, columns in enumerate(named.of_goals)
        ]
        chart = Chart(
            DOTS, "{phase}: {groups}", "stuck_in_100_games", "Phase", "Times in 100 games"
        )
        text = f"How often a player fails each phase in {counted(after, 'round')} running."
        sections.append(
            Section("stuck", "Where players get stuck", text, ResultTable(rows, chart=chart))
        )
    return sections


def _seats(experiment: Experiment, sums: DealSums, spread: Estimate) -> Finding:
    wins = seat_wins(experiment, sums)
    rows = [{"seat": n, "win_share": wins[n].estimate(SHARE)} for n in range(experiment.players)]
    best, worst = int(wins.values[0].argmax()), int(wins.values[0].argmin())
    sentence = f"No seat is measurably better: the best and the worst are {spread} apart."
    if spread.sign:
        sentence = f"Seats matter: seat {best} wins most, {spread} more than seat {worst}."
    chart = Chart(DOTS, "seat", "win_share", "Seat", "Win share", reference=wins.values[0].mean())
    text = "Seat 0 starts the first round."
    return sentence, Section("seats", "The seats", text, ResultTable(rows, chart=chart))


def _ladder(experiment: Experiment) -> Finding:
    rows: list[Record] = []
    for policy in filter(experiment.offers, LADDER):
        measure = skill_of(experiment.scaled(LADDER[policy]), policy)
        share, par = measure.sample, np.nan_to_num(measure.per or 0)
        is_par = policy == "greedy" and math.isclose(share.value, par)
        wins = Estimate.exact(par, SHARE) if is_par else share.estimate(SHARE)
        skill = Estimate.exact(1) if is_par else measure.estimate
        rows.append({"policy": policy, "win_share": wins, "times_par": skill})
    worst, best = rows[0], rows[-1]
    sentence = (
        f"Luck against skill: alone against greedy players, {best['policy']} wins "
        f"{best['win_share']}, which is {best['times_par']} times par, and {worst['policy']} wins "
        f"{worst['win_share']}. In a game of pure luck both would win {par:.1%}."
    )
    text = (
        "Each policy alone against greedy players, on the same deals in every seat. The steeper "
        "the ladder, the more skill counts. With mistakes=P that share of choices is made at "
        "random. 'learned' plays the weights of the built-in game."
    )
    chart = Chart(DOTS, "policy", "win_share", "Policy", "Win share", reference=par)
    return sentence, Section("ladder", "Luck against skill", text, ResultTable(rows, chart=chart))
