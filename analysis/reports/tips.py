"""The tips report: rules of thumb, each with its worth for a casual player."""

from dataclasses import replace
from typing import Any

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.arms import Arm, play_arms
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.reports.findings import Section
from analysis.reports.model import Report, report_on
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import GAIN, SHARE
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import PolicySpec, read_policy
from simcore.policies.tips import Tip
from simcore.prose import counted, listed

_CASUAL = "casual"
_GOOD, _NOTHING, _BAD = "helps", "nothing shown", "hurts"
_IDLE = "changed no game"
_VERDICTS = {1: _GOOD, 0: _NOTHING, -1: _BAD}


def tip_report(*, policy: Any = _CASUAL, **settings: Any) -> Report:
    """Which rules of thumb pay? Takes the options of the other reports; `policy` is the table's."""
    with open_experiment(policy=policy, **settings) as experiment:
        tips = [t for t in catalog_of(experiment.rules).tips if t.applies(experiment.rules)]
        rows = _one_by_one(experiment, tips)
        good = [tip for tip in tips if tip.name in _named(rows, _GOOD)]
        together = _together(replace(experiment, seed=fresh_seeds(experiment.seed, 1)[0]), good)
    chart = Chart(DOTS, "name", "worth", "Tip", "Gain in the chance to win", reference=0)
    order = listed([f"'{tip.name}'" for tip in good], len(good))
    precedence = f" Where two disagree, the earlier holds: {order}." if len(good) > 1 else ""
    sections = [
        Section(
            "tips",
            "Each tip by itself",
            "For a casual player who follows that one and no other.",
            ResultTable(rows, "worth", chart),
        ),
        Section(
            "together",
            "All that help, together",
            f"On fresh deals.{precedence}",
            ResultTable(together, "gain"),
        ),
    ]
    method = [
        "The casual player takes what they need, lays at once, parts with any card that they can "
        "spare, and skips the next player. They are a simulation, and make no slips.",
        f"Each tip gets {counted(experiment.games, 'game')} on the same deals, with its follower "
        "in every seat in turn. Its interval is widened for the number of tips.",
        *(
            f"The tip '{tip.name}' changes nothing unless the others take part, so it is tried "
            f"against players with {tip.others}."
            for tip in tips
            if tip.others
        ),
        f"The player with all that help is the policy {_follower(experiment, good).label}.",
    ]
    return report_on(experiment, "tips", "Tips", _answer(rows, together[0]), sections, method)


def _named(rows: list[Record], verdict: str) -> list[str]:
    return [row["name"] for row in rows if row["verdict"] == verdict]


def _answer(rows: list[Record], together: Record) -> list[str]:
    answer = [f"{row['tip']} Worth {row['worth']}." for row in rows if row["verdict"] == _GOOD]
    answer.append(
        f"A casual player who follows {'all of these' if answer[1:] else 'this'} wins "
        f"{together['with_tips']} of games against {together['opponents']} players, in "
        f"place of {together['without']}."
        if answer
        else "These games show a gain for no tip."
    )
    openings = {
        _NOTHING: "No gain was shown for",
        _BAD: "Harm was shown for",
        _IDLE: "These games say nothing about",
    }
    for verdict, words in openings.items():
        if names := [f"'{name}'" for name in _named(rows, verdict)]:
            answer.append(f"{words} {listed(names, len(names))}.")
    return answer


def _follower(experiment: Experiment, tips: list[Tip]) -> PolicySpec:
    names = f":tips={'+'.join(tip.name for tip in tips)}" if tips else ""
    options = "".join(f",{tip.options}" for tip in tips if tip.options)
    return read_policy(_CASUAL + names + options, experiment.rules)


def _one_by_one(experiment: Experiment, tips: list[Tip]) -> list[Record]:
    rows = []
    for others in dict.fromkeys(tip.others for tip in tips):
        field = experiment.variant(others) if others else experiment.policy
        tried = [tip for tip in tips if tip.others == others]
        arms = {"": Arm(_follower(experiment, []))}
        arms |= {tip.name: Arm(_follower(experiment, [tip])) for tip in tried}
        outcomes = play_arms(experiment, arms, field)
        for tip in tried:
            gain = outcomes[tip.name].wins() - outcomes[""].wins()
            worth = gain.estimate(GAIN, len(tips))
            verdict = _VERDICTS[worth.sign] if gain.value or gain.error else _IDLE
            row = {"name": tip.name, "tip": tip.text, "worth": worth, "verdict": verdict}
            rows.append(row | {"opponents": field.label})
    return sorted(rows, key=lambda row: -row["worth"].value)


def _together(experiment: Experiment, tips: list[Tip]) -> list[Record]:
    arms = {"without": Arm(_follower(experiment, [])), "with": Arm(_follower(experiment, tips))}
    others = [read_policy(name, experiment.rules) for name in ("greedy", "expert")]
    rows = []
    for field in dict.fromkeys([experiment.policy, *others]):
        share = 1 if field is experiment.policy else 1 / 2
        without, followed = play_arms(experiment.scaled(share), arms, field).values()
        is_level = field == without.arm.policy
        before = experiment.par(field) if is_level else without.wins().estimate(SHARE)
        row = {"opponents": field.label, "without": before}
        row |= {"with_tips": followed.wins().estimate(SHARE), "gain": followed.gain_over(without)}
        rows.append(row)
    return rows
