"""What quickplay cards, and mahjong rows and boards, yield in real play."""

import math

import numpy as np

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.goal_counts import board_yields, count_goals, goal_yields, made_share
from analysis.reports.findings import Finding, Section, judged
from analysis.stats.estimate import CHANGE, SHARE, Estimate
from analysis.stats.statistic import Statistic
from simcore.columns.columns import columns_in
from simcore.prose import listed
from simcore.rules.model import Rules

_SLACK = 1.5  # whole points allow no finer pricing than this factor
_VERDICTS = ("in line", "overpaid", "underpaid", "unclear")


def _verdict(against_mean: Estimate) -> str:
    if against_mean.low > _SLACK:
        return "overpaid"
    if against_mean.high < 1 / _SLACK:
        return "underpaid"
    return "in line" if 1 / _SLACK <= against_mean.low <= against_mean.high <= _SLACK else "unclear"


def pricing(rules: Rules, real: DealSums, turns: Statistic) -> Finding:
    columns, laid, yields = columns_in(rules), made_share(real), goal_yields(rules, real)
    mean = yields.apply(lambda values: np.nan_to_num(values).mean(axis=-1))
    rows = columns.of_goals
    for goal, row in enumerate(rows):
        rate, fair = laid[goal].estimate(SHARE), mean / laid[goal]
        # From the rate's interval, which a goal that was never made has too.
        paid = [row["points"] * end for end in (rate.value, rate.low, rate.high)]
        row["name"] = columns.rules.goal_names[goal]
        row["laid"] = rate
        row["yield"] = Estimate(*paid)
        row["fair_points"] = fair.estimate()
        row["verdict"] = _verdict(Estimate(*(end / (mean.value or math.nan) for end in paid)))
        row["turns_to_lay"] = turns[goal].estimate()
        row["points_beyond_trend"] = (-row["fair_points"]).shifted(row["points"], CHANGE)
    ranked = sorted(rows, key=lambda row: -np.nan_to_num(row["yield"].value))

    def those(verdict: str, step: int = 1) -> str:
        return listed([row["name"] for row in ranked[::step] if row["verdict"] == verdict])

    sentence = (
        f"In real play a {columns.rules.goal_word} yields from {ranked[-1]['yield']} points a "
        f"round ({ranked[-1]['name']}) to {ranked[0]['yield']} ({ranked[0]['name']}). "
        f"Overpaid for their difficulty: {those('overpaid')}. Underpaid: {those('underpaid', -1)}."
    )
    if any(row["verdict"] == "unclear" for row in rows):
        sentence += f" Not clear from these games: {those('unclear')}."
    text = (
        "The yield is its points times the share of the rounds, of those in which it was open to a "
        f"player, in which they made it. The mean yield is {mean.estimate()}, and fair points "
        f"would give that. Over- and underpaid mean that the whole interval is more than {_SLACK} "
        "times above or below it."
    )
    name = "{name}: {groups} ({points})"
    chart = Chart(DOTS, name, "yield", "", "Points a round", "verdict", _VERDICTS, mean.value)
    hidden = dict.fromkeys(["name", "turns_to_lay", "points_beyond_trend"], "")
    table = ResultTable(rows, chart=chart, labels=hidden)
    return sentence, Section("pricing", f"What each {columns.rules.goal_word} yields", text, table)


def board_strength(rules: Rules, real: DealSums) -> Finding:
    names, earnings = [name for name, _ in columns_in(rules).holdings], board_yields(rules, real)
    rows = [
        {"board": name, "points_a_round": earnings[n].estimate()} for n, name in enumerate(names)
    ]
    weakest, *_, strongest = np.argsort(np.nan_to_num(earnings.values[0])).tolist()
    gap = (earnings[strongest] - earnings[weakest]).estimate(CHANGE, math.comb(len(names), 2))
    sentence = (
        f"The strongest board, {names[strongest]}, earns {rows[strongest]['points_a_round']} "
        f"points a round, and the weakest, {names[weakest]}, {rows[weakest]['points_a_round']}: a "
        f"gap of {judged(gap)}."
    )
    text = "In real games of these players. Others may find other boards strong."
    table = ResultTable(
        rows, chart=Chart(DOTS, "board", "points_a_round", "Board", "Points a round")
    )
    return sentence, Section("boards", "The strength of each board", text, table)


def boards_at(table: Experiment) -> Record:
    names = [name for name, _ in columns_in(table.rules).holdings]
    if not (names and table.rules.goals[0].points):
        return {}
    yields = board_yields(table.rules, table.play(count_goals, table.games))
    weakest, *_, strongest = np.argsort(np.nan_to_num(yields.values[0])).tolist()
    ratio = yields.highest_over_lowest()
    return {"strongest_board": names[strongest], "weakest_board": names[weakest], "ratio": ratio}


def boards_elsewhere(rows: list[Record]) -> str:
    """From the rows of `boards_at`."""
    ratios = listed([f"{row['ratio']} for {row['policy']}" for row in rows])
    return f"By who plays, the strongest board over the weakest is {ratios}."
