"""Before and after balancing, in words and tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, Record, ResultTable, flat, json_ready
from analysis.experiments.balancing import Method, most_points
from analysis.experiments.experiment import Experiment
from analysis.experiments.measures import Measures, changes_between, estimates_of
from analysis.reports.measures import Measured, changes_in_words, definitions, players_section
from analysis.stats.statistic import Statistic
from simcore.columns.columns import columns_in
from simcore.prose import counted, listed
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules

_STILL_LOW = 0.5  # of the mean yield


@dataclass(frozen=True)
class Trial:
    """A rule set on the fresh deals."""

    figures: Statistic
    measured: Measured

    @property
    def rules(self) -> Rules:
        return self.measured.table.rules

    @property
    def measures(self) -> Measures:
        return self.measured.measures

    @property
    def out_of_order(self) -> int:
        """The pairs of phases that are played, in which the earlier is the harder."""
        turns = self.figures.values[0][: self.rules.rounds or None]
        return int(np.triu(turns[:, None] > turns).sum())


@dataclass(frozen=True, repr=False)
class Balance(Result):
    """`rules` are the new ones, and `text` is their file. All figures are from `fresh_seed`."""

    rules: Rules
    text: str
    answer: list[str]
    seed: int
    fresh_seed: int
    games: int
    command: str
    out: str | None
    warnings: list[str]
    _measures: ResultTable  # before, after, and their difference
    _goals: ResultTable
    _sides: tuple[Measured, Measured]

    @property
    def before(self) -> dict[str, Any]:
        return self._side(0)

    @property
    def after(self) -> dict[str, Any]:
        return self._side(1)

    goals = AsFrame()

    def _side(self, side: int) -> dict[str, Any]:
        row = self._measures.rows[side]
        goals = [goal for goal in self._goals.records() if goal["rules"] == row["rules"]]
        return json_ready(flat(row) | {"goals": goals} | self._sides[side].details())

    _json_keys = (
        "answer before after seed fresh_seed games command out warnings text differences changes "
        "caveat"
    )

    @property
    def _differences(self) -> Record:
        return self._measures.records()[2]

    def _blocks(self) -> Blocks:
        defined = definitions(self._sides[0].table.terms)
        players = players_section(list(zip(("before", "after"), self._sides, strict=True)), "rules")
        tables = [self._measures, self._goals, *(section.table for section in players)]
        method = (
            f"Fitted from seed {self.seed}, and judged on {counted(self.games, 'game')} from seed "
            f"{self.fresh_seed}. Brackets hold 95% intervals. {defined}"
        )
        file = f"Written to {self.out}." if self.out else f"--out FILE saves this:\n\n{self.text}"
        opening = "\n".join([*self.answer, *self.warnings])
        shown = [table for table in tables if table.rows]
        return [opening, *shown, f"{method}\n{caveat(self.rules)}", file]


def tables_of(method: Method, before: Trial, after: Trial) -> tuple[ResultTable, ResultTable]:
    """Of the measures, and of each goal or board."""
    rows = [
        {"rules": side} | _summary(trial, method) | estimates_of(trial.measures)
        for side, trial in {"before": before, "after": after}.items()
    ]
    change = dict.fromkeys(rows[0]) | changes_between(before.measures, after.measures)
    goals = [*_goals("before", before, method), *_goals("after", after, method)]
    chart = Chart(
        DOTS, "name", method.figure, "", method.figure.replace("_", " ").capitalize(), "rules"
    )
    return ResultTable([*rows, change | {"rules": "difference"}]), ResultTable(goals, chart=chart)


def _summary(trial: Trial, method: Method) -> Record:
    if method.subject == "phases":
        return {"out_of_order": trial.out_of_order}
    return {"spread": trial.figures.highest_over_lowest()}


def _goals(side: str, trial: Trial, method: Method) -> list[Record]:
    columns, goals = columns_in(trial.rules), trial.rules.goals
    if method.subject == "players":
        return []
    if method.subject == "boards":
        names, firsts = zip(*columns.holdings, strict=True)
        points = np.split([goal.points for goal in goals], firsts[1:])
        named = [
            {"name": n, "points": " ".join(map(str, p))} for n, p in zip(names, points, strict=True)
        ]
    else:
        named = [
            {"name": f"{name}: {goal}"} | ({"points": goal.points} if goal.points else {})
            for name, goal in zip(columns.rules.goal_names, goals, strict=True)
        ]
    return [
        {"rules": side} | row | {method.figure: trial.figures[place].estimate()}
        for place, row in enumerate(named)
    ]


def answer_of(experiment: Experiment, method: Method, before: Trial, after: Trial) -> list[str]:
    tell = {"phases": _on_order, "players": _on_handicap}.get(method.subject, _on_yields)
    found = tell(method, before, after)
    found[0] = f"{title_of(before.rules)}, for {experiment.table_in_words}: {found[0]}"
    found += _on_cards(before, after) if method.subject == "cards" else []
    return [*found, f"The game as a whole: {changes_in_words(before.measures, after.measures)}"]


def _on_order(method: Method, before: Trial, after: Trial) -> list[str]:
    old, new = before.rules.goals, after.rules.goals
    played = len(old[: before.rules.rounds or None])
    places = sorted(range(played), key=lambda place: new.index(old[place]))
    which = "the phases" if played == len(old) else "the phases that are played"
    found = [
        f"from easy to hard, {which} go in the order {', '.join(str(p + 1) for p in places)}. "
        f"Pairs out of order on fresh deals: {after.out_of_order}, and before "
        f"{before.out_of_order}."
    ]
    if played < len(old):
        found.append(f"The game ends before phase {played + 1}, so the rest stay as they were.")
    if not columns_in(before.rules).holdings:
        found.append("Players choose their own order here, so it sets only the tie-break's phase.")
    return found


def _on_handicap(method: Method, before: Trial, after: Trial) -> list[str]:
    starts = after.rules.head_starts
    found = f"the players begin on phases {listed(list(map(str, starts)), len(starts))}."
    (now,), (then,) = after.measured.players_in_words(), before.measured.players_in_words()
    return [found if starts else "no handicap makes it more even.", now, f"Before: {then}"]


def _on_yields(method: Method, before: Trial, after: Trial) -> list[str]:
    now, then = (
        f"{spread} times as much as the worst"
        if spread.is_defined
        else "something, and the worst nothing"
        for spread in (trial.figures.highest_over_lowest() for trial in (after, before))
    )
    return [f"on fresh deals the best of the {method.subject} now yields {now}. It yielded {then}."]


def _on_cards(before: Trial, after: Trial) -> list[str]:
    rules, (old, new) = after.rules, (t.measures["rounds"].estimate for t in (before, after))
    most, low = most_points(before.rules), _STILL_LOW * np.nanmean(after.figures.values[0])
    names = [
        name
        for card, (name, goal) in enumerate(zip(rules.goal_names, rules.goals, strict=True))
        if goal.points == most and after.figures[card].estimate().high < low
    ]
    found = [
        f"The game is to {counted(rules.target, 'point')} and lasts {counted(new, 'round')}; it "
        f"lasted {old}."
    ]
    if names:
        found.append(
            f"Too seldom laid for any price up to {most}, and better replaced: {listed(names, 12)}."
        )
    return found
