"""The answer of `whatif`."""

import itertools
from collections import Counter
from dataclasses import dataclass

from analysis.display.result import AsFrame, AsNumber
from analysis.display.table import LINES, MOST_SERIES, Chart, Record, ResultTable
from analysis.experiments.experiment import Experiment
from analysis.experiments.forked import Forked, disagreement, with_fit_error
from analysis.reports.findings import Section, judged
from analysis.reports.model import FORKS_METHOD, Report, notes_on
from analysis.stats.estimate import Estimate
from simcore.catalog.spec import PolicySpec
from simcore.prose import counted, listed
from simcore.tips.tip import Tip

NAME = "whatif"
_FEWEST_CASES = 30  # of a group that the text speaks of
_MOST_SHOWN = 40  # groups


@dataclass(frozen=True, repr=False)
class WhatIf(Report):
    """`times` is in a game, `each` is for one changed move, and `gain` is from whole games."""

    tip: str
    games: int
    _times: Estimate
    _each: Estimate
    _gain: Estimate
    _groups: ResultTable

    _wraps = True
    _main = "gain"
    _json_keys = f"tip times each gain groups games {Report._json_keys}"

    times, each, gain, groups = AsNumber(), AsNumber(), AsNumber(), AsFrame()


def _spans(rows: list[Record], fact: str) -> str:
    """Of the values of a fact, as "1 to 3 or 7"."""
    values, parts = [row[fact] for row in rows], []
    for _, run in itertools.groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        first, *rest = (str(value) for _, value in run)
        parts += [f"{first} to {rest[-1]}"] if rest[1:] else [first, *rest]
    return listed(parts, 8, "or")


def _signs(rows: list[Record], fact: str) -> str:
    verdicts = {1: "it helps", -1: "it hurts", 0: "the effect is unclear"}
    by_sign = {sign: [row for row in rows if row["each"].sign == sign] for sign in verdicts}
    return "; ".join(
        f"{verdicts[sign]} where {fact} is {_spans(some, fact)}"
        for sign, some in by_sign.items()
        if some
    )


def _where_it_helps(rows: list[Record], by: tuple[str, ...]) -> list[str]:
    if not by[1:]:
        return [f"By {by[0]}: {_signs(rows, by[0])}."] if rows else []
    seconds = sorted({row[by[1]] for row in rows})[:_MOST_SHOWN]
    parts = {value: [row for row in rows if row[by[1]] == value] for value in seconds}
    return [f"With {by[1]} at {value}: {_signs(some, by[0])}." for value, some in parts.items()]


def _sections(rows: list[Record], common: list[Record], by: tuple[str, ...]) -> list[Section]:
    series, only = "", tuple[str, ...]()
    if by[1:]:
        series, cases = f"{by[1]} {{{by[1]}}}", Counter[int]()
        for row in common:
            cases[row[by[1]]] += row["situations"]
        only = tuple(f"{by[1]} {value}" for value in sorted(dict(cases.most_common(MOST_SERIES))))
    chart = Chart(LINES, by[0], "each", by[0], "Worth of one changed move", series, only, 0)
    text = (
        "Times is how often in a game the tip changes a move, and each is what one such change "
        "adds to the chance to win. The intervals hold for all the rows together."
    )
    left_out = (
        " Rare values are left out here, and are in the data." if len(common) < len(rows) else ""
    )
    left_out += (
        f" The plot has the {MOST_SERIES} commonest values of {by[1]}."
        if by[1:] and len(cases) > MOST_SERIES
        else ""
    )
    title = f"By {' and '.join(by)}"
    is_long = len(common) > _MOST_SHOWN
    sections = [
        Section("common_groups", title, text + left_out, ResultTable(common, chart=chart), is_long)
    ]
    return [
        *sections,
        Section("groups", "Every value", "With the rare ones.", ResultTable(rows), True),
    ]


def whatif_of(
    experiment: Experiment,
    tip: Tip,
    usual: PolicySpec,
    forked: Forked,
    gain: Estimate,
    by: tuple[str, ...],
    command: str,
) -> WhatIf:
    found, groups = forked.all, forked.groups
    among = max(sum(group.count >= _FEWEST_CASES for group in groups.values()), 1)
    rows: list[Record] = [
        dict(zip(by, values, strict=True))
        | {
            "situations": group.count,
            "times": group.times,
            "each": with_fit_error(group.each, among),
        }
        for values, group in groups.items()
    ]
    common, each = (
        [row for row in rows if row["situations"] >= _FEWEST_CASES],
        with_fit_error(found.each),
    )
    who = (
        f"a player with the policy {usual.label}, against "
        f"{counted(experiment.players - 1, 'opponent')} with the policy {experiment.policy.label}"
    )
    verdict = {1: "It helps", -1: "It hurts", 0: "It has no clear effect"}[
        gain.sign or forked.lead.sign
    ]
    answer = [
        f"The tip: {tip.says}",
        f"{verdict}, for {who}. It changes {found.times} moves a game, and each change is worth "
        f"{judged(each)} in the chance to win.",
        *(_where_it_helps(common, by) if by else []),
        f"In whole games, always following it changes the win share by {judged(gain)}.",
    ]
    if not found.count:
        answer[1:] = [
            f"It never changed a move, for {who}. Either its situation did not arise, or "
            f"{usual.label} plays so already, so these games say nothing of its worth."
        ]
    warnings = [*disagreement(forked.lead, gain), *experiment.warnings]
    method = [
        f"The follower played {counted(experiment.games, 'game')}, in each seat in turn. Wherever "
        "the tip changed a move, both moves were played out.",
        FORKS_METHOD,
        *notes_on(experiment, usual),
    ]
    sections = _sections(rows, common, by) if by and common else []
    report = Report.about(
        experiment.rules,
        NAME,
        "What if",
        answer,
        warnings,
        method,
        experiment.seed,
        command,
        sections,
    )
    return WhatIf(
        **vars(report),
        tip=tip.says,
        games=experiment.games,
        _times=found.times,
        _each=each,
        _gain=gain,
        _groups=ResultTable(rows),
    )
