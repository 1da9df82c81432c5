"""The answer of `explain`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import screen_of
from analysis.display.result import AsFrame, AsNumber
from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.experiment import Experiment
from analysis.experiments.forked import Forked, disagreement, with_fit_error
from analysis.experiments.habits import PREFERS, Habit
from analysis.reports.findings import Section, judged
from analysis.reports.model import FORKS_METHOD, Report, notes_on
from analysis.stats.estimate import Estimate
from simcore.catalog.spec import PolicySpec
from simcore.games import protocol_of
from simcore.prose import counted, printable
from simcore.simulation.forks import forked_choices
from simcore.simulation.game import Game, seen_in
from simcore.tips.tip import read_tip

NAME = "explain"
_MOST_NAMED = 3  # choices, and habits, in the answer
_EXAMPLES = 50  # the first cases of a habit, of which the earliest in its game is shown


class Study(NamedTuple):
    """The habits, with the decisions in which they were found and the seed of those games."""

    habits: tuple[Habit, ...]
    rows: np.ndarray
    seed: int


@dataclass(frozen=True, repr=False)
class Explanation(Report):
    """`lead` is summed over decisions, and `gain` is the same from whole games."""

    policy: str
    against: str
    games: int
    _lead: Estimate
    _gain: Estimate
    _choices: ResultTable
    _habits: ResultTable

    _wraps = True
    _main = "lead"
    _json_keys = f"policy against lead gain choices habits games {Report._json_keys}"

    lead, gain, choices, habits = AsNumber(), AsNumber(), AsFrame(), AsFrame()


def _example(
    experiment: Experiment, first: PolicySpec, other: PolicySpec, seed: int, row: np.void
) -> list[str]:
    """The game is played again as far as the row. One that no seed repeats gives no example."""
    rules, players, seat = experiment.rules, experiment.players, int(row["seat"])
    game, choices = (
        Game(rules, players, seed, int(row["game"]) // players),
        forked_choices(first, other),
    )
    decisions = 0
    while not game.over:
        if game.seat == seat and game.choice in choices:
            if decisions == row["decision"]:
                break
            decisions += 1
        game.play(game.suggest(first if game.seat == seat else experiment.policy))
    if (game.round, game.choice) != (row["round"], protocol_of(rules).choice_names[row["choice"]]):
        return []
    formatter = Formatter(rules, players, seat)
    moves = (f"{spec.label}: {formatter.said(game.suggest(spec))}" for spec in (first, other))
    return list(map(printable, [*screen_of(seen_in(game, seat), formatter).lines(), *moves]))


def _habits(
    experiment: Experiment, other: PolicySpec, forked: Forked, study: Study
) -> list[Record]:
    rules, rows = experiment.rules, []
    for place, habit in enumerate(study.habits):
        found, (possible, shown, _) = forked.of_habit(place), habit.cases(study.rows, rules)
        cases = study.rows[np.flatnonzero(shown)[:_EXAMPLES]]
        example = _example(
            experiment,
            forked.outcome.arm.policy,
            other,
            study.seed,
            cases[cases["decision"].argmin()],
        )
        rows.append(
            {"habit": read_tip(habit.do(rules), habit.when, rules).says, "choice": habit.choice}
            | {"when": habit.when, "do": habit.do(rules), "times": found.times}
            | {"worth": with_fit_error(found.worth, len(study.habits))}
            | {
                "share": None
                if habit.kind == PREFERS
                else round(float(shown.sum() / possible.sum()), 2)
            }
            | {"example": "\n".join(example)}
        )
    return sorted(rows, key=lambda row: -abs(row["worth"].value))


def _in_brief(row: Record, policy: str) -> str:
    times = format(row["times"].value, ".1f" if row["times"].value >= 0.95 else ".2g")
    share = "" if row["share"] is None else f", in about {row['share']:.0%} of its chances"
    return (
        f"{row['habit']} {policy} does so {times} times a game{share}, which is "
        f"worth {judged(row['worth'])}."
    )


def _case(row: Record, policy: str) -> list[str]:
    tip = [f'when = "{row["when"]}"'] * bool(row["when"]) + [f'do = "{row["do"]}"']
    return [
        _in_brief(row, policy),
        *tip,
        *(["For example:", *row["example"].split("\n")] if row["example"] else []),
    ]


def explanation_of(
    experiment: Experiment,
    other: PolicySpec,
    forked: Forked,
    gain: Estimate,
    study: Study,
    command: str,
) -> Explanation:
    first, rules, lead = forked.outcome.arm.policy, experiment.rules, forked.lead
    protocol, habits = protocol_of(rules), _habits(experiment, other, forked, study)
    found = {
        name: forked.of_choice(protocol.choice_names.index(name))
        for name in protocol.asked_under(rules)
    }
    choices: list[Record] = [
        {"choice": name, "times": each.times, "worth": with_fit_error(each.worth)}
        for name, each in found.items()
    ]
    choices.sort(key=lambda row: -abs(row["worth"].value))
    clear = [row for row in choices if row["worth"].sign][:_MOST_NAMED]
    table = f"Against {counted(experiment.players - 1, 'player')} of {experiment.policy.label}"
    answer = [
        f"{table}, {first.label} leads {other.label} by {judged(lead)} of win share. Whole games "
        f"give {judged(gain)}."
        if forked.all.count
        else f"{table}, {first.label} and {other.label} made the same move in every decision."
    ]
    if clear:
        parts = [
            f"{protocol.choice_named(row['choice']).topic} ({row['choice']}), {row['worth']}"
            for row in clear
        ]
        answer.append(f"The choices that count most: {'; '.join(parts)}.")
    answer += [_in_brief(row, first.label) for row in habits if row["worth"].sign][:_MOST_NAMED]
    chart = Chart(DOTS, "choice", "worth", "Choice", f"Lead of {first.label}", reference=0)
    by_choice, by_habit = ResultTable(choices, chart=chart), ResultTable(habits)
    covered = sum(row["worth"].value for row in habits)
    sections = [
        Section(
            "choices",
            "By choice",
            "Times is how often in a game the two differ. The worths add up to the lead.",
            by_choice,
        ),
        Section(
            "habits",
            "Habits",
            f"Each is a way in which {first.label} departs from {other.label}, put as a tip. "
            "Together "
            f"they are worth about {100 * covered:+.1f} pp. A tip that is always followed may do "
            "otherwise, so try it with `whatif`."
            if habits
            else "These games show none.",
            by_habit,
            cases=[_case(row, first.label) for row in habits],
        ),
    ]
    method = [
        f"{first.label} played {counted(experiment.games, 'game')}, in each seat in turn. Wherever "
        f"{other.label} would have moved otherwise, both moves were played out, with "
        f"{other.label} in the seat.",
        FORKS_METHOD,
        "The habits were sought in further games, and measured in these. A decision counts for "
        "one habit only.",
        *notes_on(experiment, first, other),
    ]
    warnings = [*disagreement(lead, gain), *experiment.warnings]
    title = f"{first.label} against {other.label}"
    report = Report.about(
        rules, NAME, printable(title), answer, warnings, method, experiment.seed, command, sections
    )
    return Explanation(
        **vars(report),
        policy=first.label,
        against=other.label,
        games=experiment.games,
        _lead=lead,
        _gain=gain,
        _choices=by_choice,
        _habits=by_habit,
    )
