"""A finding is a sentence and its evidence. Its wording follows from the estimate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.display.table import ResultTable
from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.statistic import Statistic
from simcore.prose import capitalized


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    text: str
    table: ResultTable
    data_only: bool = False  # its rows are too many for a page
    cases: Sequence[list[str]] = ()  # in place of the rows: for each a heading, and some lines
    is_printed: bool = True  # from a browser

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


def best_of(wins: Mapping[str, Statistic], words: Mapping[str, str], players: str) -> str:
    """What to do: the strategy that wins most, and what it gains over the first of them."""
    best, usual = max(wins, key=lambda name: wins[name].value), next(iter(wins))
    sentence = f"{capitalized(words[best])}. With {players}, "
    if best == usual:
        sentence += "no other rule that was tried won more."
    else:
        sentence += (
            f"that gains {judged(lead_of(wins, best, usual))} over the usual rule, which is to "
            f"{words[usual]}."
        )
    others = [name for name in wins if name not in (best, usual)]
    close = [words[name] for name in others if not lead_of(wins, best, name).sign]
    return sentence + f" It may be as good to {', or to '.join(close)}." * bool(close)


def lead_of(wins: Mapping[str, Statistic], strategy: str, other: str) -> Estimate:
    """Widened for the number of strategies. Headline and table both use it, and so agree."""
    if strategy == other:
        return Estimate.exact(0.0, GAIN)
    return (wins[strategy] - wins[other]).estimate(GAIN, len(wins) - 1)


def uncapitalised(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
