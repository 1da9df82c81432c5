"""The part of the guide that rates opening hands."""

import numpy as np

from analysis.display.table import Record, ResultTable
from analysis.experiments.experiment import DealSums
from analysis.experiments.openings import rates_first_hands_only, surplus_of
from analysis.reports.findings import Section
from analysis.stats.estimate import GAIN, SHARE
from simcore.columns.columns import columns_in
from simcore.rules.model import Rules

_RARE = 0.01  # of all deals
_GOOD = 0.25  # at least so many deals count as good ones


def opening_hands(sums: DealSums, rules: Rules, players: int) -> Section:
    hands, laid, surplus = (
        each.sum(-2) for each in (sums["hands"], sums["laid"], surplus_of(sums, players))
    )
    rows = [
        {"lacks": lacks, "deals": (hands[lacks] / hands.sum()).estimate(SHARE)}
        | {"laid": (laid[lacks] / hands[lacks]).estimate(SHARE)}
        | {"worth": (surplus[lacks] / hands[lacks]).estimate(GAIN)}
        for lacks in np.flatnonzero(hands.values[0] >= _RARE * hands.sum().value).tolist()
    ]
    text = (
        f"Count what you lack for your nearest {rules.goal_word}, with each "
        f"{columns_in(rules).wild_word} filling a gap. The columns "
        "say how often a deal is so, how often it is completed in that round, and what it "
        "adds to the chance to win against a usual deal."
    )
    text += " This is for the first round." * rates_first_hands_only(rules)
    return Section(
        "openings", "Your opening hand", text, ResultTable(rows, labels={"laid": "completed"})
    )


def good_deals(sums: DealSums, rules: Rules, players: int) -> list[Record]:
    """For each phase or board: the most that a good deal lacks, how often it comes, its worth."""
    rows, surplus = [], surplus_of(sums, players)
    for goal in range(len(columns_in(rules).holdings)):
        hands = sums["hands"][goal]
        most = int(np.searchsorted(hands.values[0].cumsum(), _GOOD * hands.sum().value))
        good = hands[: most + 1].sum()
        rows.append(
            {"good_deal_lacks": most, "good_deals": (good / hands.sum()).estimate(SHARE)}
            | {"good_deal_worth": (surplus[goal][: most + 1].sum() / good).estimate(GAIN)}
        )
    return rows
