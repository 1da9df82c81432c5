"""A finding is a sentence and its evidence. Its wording follows from the estimate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.display.table import ResultTable
from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.statistic import Statistic
from simcore.prose import listed


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    text: str
    table: ResultTable
    data_only: bool = False  # its rows are too many for a page
    cases: Sequence[list[str]] = ()  # in place of the rows: for each a heading, and some lines

    @property
    def is_tabulated(self) -> bool:
        return bool(self.table.rows) and not (self.data_only or self.cases)


Finding = tuple[str, Section]  # a sentence of the answer, and its evidence


def judged(difference: Estimate) -> str:
    if not difference.is_defined:
        return "an amount that these games are too few to show"
    return str(difference) + ("" if difference.sign else " (not significant)")


def verdict(difference: Estimate) -> str:
    return {1: "better", -1: "worse", 0: "not significant"}[difference.sign]


def best_of(wins: Mapping[str, Statistic], baseline: str, what: str) -> str:
    """Which of several strategies wins most, what it gains, and which it cannot be told from."""
    best = max(wins, key=lambda name: wins[name].value)
    sentence = f"The best {what} is '{best}'"
    if best != baseline:
        sentence += f", at {judged(lead_of(wins, best, baseline))} against '{baseline}'"
    others = [name for name in wins if name not in (best, baseline)]
    if close := [f"'{name}'" for name in others if not lead_of(wins, best, name).sign]:
        return f"{sentence}; these games cannot tell it from {listed(close)}."
    return f"{sentence}, and clearly ahead of the others." if others else f"{sentence}."


def lead_of(wins: Mapping[str, Statistic], strategy: str, other: str) -> Estimate:
    """Widened for the number of strategies. Headline and table both use it, and so agree."""
    if strategy == other:
        return Estimate.exact(0.0, GAIN)
    return (wins[strategy] - wins[other]).estimate(GAIN, len(wins) - 1)


def uncapitalised(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
