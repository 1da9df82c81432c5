"""`balance`: write a better rule file, and judge it on fresh deals."""

import math
import shlex
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.display.chart import DOTS, Chart
from analysis.display.result import Blocks, Result
from analysis.display.table import Record, Table, flat, json_ready
from analysis.experiments.balancing import Method, method_for
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.experiments.measures import Measures, changes_between, estimates_of, measures_of
from analysis.reports.model import options_of
from analysis.reports.sentences import MEASURES_IN_WORDS, listed
from analysis.reports.variants import changes_in_words
from analysis.runs.settings import fresh_seeds
from analysis.stats.endings import warnings_of
from analysis.stats.estimate import Estimate
from analysis.stats.sample import Sample
from analysis.storage.disk import Folder, check_new_file, write_whole
from simcore.limits import MAX_NAME
from simcore.play.families import family_of
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.model import Rules
from simcore.rules.rule_file import comment_lines, rule_file_text
from simcore.rules.text.counts import Count

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_GAMES = 30_000
_SUFFIX = ", balanced"
_STILL_LOW = 0.5  # of the mean yield


@dataclass(frozen=True)
class _Trial:
    """A rule set on the fresh deals."""

    rules: Rules
    figures: Sample
    measures: Measures

    @property
    def spread(self) -> Estimate:
        """The highest figure over the lowest."""
        lowest, highest = np.argsort(np.nan_to_num(self.figures.values[0]))[[0, -1]].tolist()
        pairs = math.comb(len(self.figures.values[0]), 2)
        return (self.figures[highest] / self.figures[lowest]).estimate(among=pairs)

    @property
    def out_of_order(self) -> int:
        """The pairs in which the earlier phase is the harder."""
        turns = self.figures.values[0]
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
    _measures: Table  # before, after, and their difference
    _goals: Table

    @property
    def before(self) -> dict[str, Any]:
        return self._side(0)

    @property
    def after(self) -> dict[str, Any]:
        return self._side(1)

    @property
    def goals(self) -> "pd.DataFrame":
        return self._goals.frame()

    def _side(self, side: int) -> dict[str, Any]:
        row = self._measures.rows[side]
        goals = [goal for goal in self._goals.records() if goal["rules"] == row["rules"]]
        return json_ready(flat(row) | {"goals": goals})

    def as_dict(self) -> dict[str, Any]:
        keys = ("answer", "before", "after", "seed", "fresh_seed", "games", "command", "out")
        data = {key: getattr(self, key) for key in (*keys, "warnings", "text")}
        data |= {"differences": json_ready(self._measures.records()[2])}
        return data | {"changes": changes_in(self.rules), "caveat": caveat(self.rules)}

    def _blocks(self) -> Blocks:
        method = (
            f"Fitted from seed {self.seed}, and judged on {self.games:,} games from seed "
            f"{self.fresh_seed}. Brackets hold 95% intervals. {MEASURES_IN_WORDS}"
        )
        file = f"Written to {self.out}." if self.out else f"--out FILE saves this:\n\n{self.text}"
        opening = "\n".join([*self.answer, *self.warnings])
        return [opening, self._measures, self._goals, f"{method}\n{caveat(self.rules)}", file]


def balance(*, games: Count = DEFAULT_GAMES, out: Folder | None = None, **settings: Any) -> Balance:
    """Put phases in order, price quickplay cards, or even mahjong boards, for one policy.

    Also takes rules, players, policy, seed, threads and scheduler.
    """
    path = None if out is None else check_new_file(out)
    with open_experiment(games=games, **settings) as experiment:
        old, method = experiment.rules, method_for(experiment.rules)
        name = old.name.removesuffix(_SUFFIX)[: MAX_NAME - len(_SUFFIX)].strip() + _SUFFIX
        new = replace(method.mend(experiment), name=name)
        fresh = replace(experiment, seed=fresh_seeds(experiment.seed, 1)[0])
        before, after = (_trial(replace(fresh, rules=rules), method) for rules in (old, new))
    command = shlex.join(["meldlab", "balance", *options_of(experiment)])
    made = f"Balanced by meldlab for {experiment.table_in_words}, from seed {experiment.seed}."
    text = "\n".join([*comment_lines(made), rule_file_text(new)])
    if path:
        write_whole(check_new_file(path), text.encode())
    rows = [
        {"rules": side} | _summary(trial, method) | estimates_of(trial.measures)
        for side, trial in {"before": before, "after": after}.items()
    ]
    change = dict.fromkeys(rows[0]) | changes_between(before.measures, after.measures)
    goals = [*_goals("before", before, method), *_goals("after", after, method)]
    chart = Chart(
        DOTS, "name", method.figure, "", method.figure.replace("_", " ").capitalize(), "rules"
    )
    return Balance(
        rules=new,
        text=text,
        answer=_answer(experiment, method, before, after),
        seed=experiment.seed,
        fresh_seed=fresh.seed,
        games=experiment.games,
        command=command,
        out=str(path) if path else None,
        warnings=warnings_of(*experiment.endings),
        _measures=Table([*rows, change | {"rules": "difference"}]),
        _goals=Table(goals, chart=chart),
    )


def _trial(experiment: Experiment, method: Method) -> _Trial:
    return _Trial(experiment.rules, method.figures(experiment), measures_of(experiment))


def _summary(trial: _Trial, method: Method) -> Record:
    if method.subject == "phases":
        return {"out_of_order": trial.out_of_order}
    return {"spread": trial.spread}


def _goals(side: str, trial: _Trial, method: Method) -> list[Record]:
    family, goals = family_of(trial.rules), trial.rules.goals
    if method.subject == "boards":
        names, firsts = zip(*family.holdings, strict=True)
        points = np.split([goal.points for goal in goals], firsts[1:])
        named = [
            {"name": n, "points": " ".join(map(str, p))} for n, p in zip(names, points, strict=True)
        ]
    else:
        named = [
            {"name": f"{name}: {goal}"} | ({"points": goal.points} if goal.points else {})
            for name, goal in zip(family.goal_names, goals, strict=True)
        ]
    return [
        {"rules": side} | row | {method.figure: trial.figures[place].estimate()}
        for place, row in enumerate(named)
    ]


def _answer(experiment: Experiment, method: Method, before: _Trial, after: _Trial) -> list[str]:
    old, new = before.rules, after.rules
    lead = f"{title_of(old)}, for {experiment.table_in_words}:"
    if method.subject == "phases":
        places = sorted(range(len(old.goals)), key=lambda place: new.goals.index(old.goals[place]))
        answer = [
            f"{lead} play the phases in the order {', '.join(str(p + 1) for p in places)}. On "
            "fresh "
            f"deals {after.out_of_order} pairs are then out of order, and {before.out_of_order} "
            "were."
        ]
    else:
        answer = [
            f"{lead} on fresh deals the best of the {method.subject} now yields {after.spread} "
            f"times as much as the worst, and did {before.spread} times."
        ]
    if method.subject == "cards":
        yields = np.nan_to_num(after.figures.values[0])
        answer.append(f"The game is now to {new.target} points, which keeps it near its length.")
        names = np.array(family_of(new).goal_names)[yields < _STILL_LOW * yields.mean()].tolist()
        sentence = f"Too seldom laid for any price up to {max(goal.points for goal in new.goals)}"
        answer += [f"{sentence}, and better replaced: {listed(names, 12)}."] * bool(names)
    return [*answer, f"The game as a whole: {changes_in_words(before.measures, after.measures)}"]
