"""The standings report: what a phase ahead is worth, and a point, and whether to hold back."""

import itertools
from dataclasses import replace
from typing import Any

from analysis.display.table import LINES, Chart, Record, ResultTable
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.experiments.leads import Stage, chance_from, stages_of, usual_points
from analysis.reports.findings import Finding, Section, judged
from analysis.reports.model import Report, report_on
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import GAIN, SHARE
from simcore.prose import counted, listed
from simcore.rules.loader import load_rules
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 16_000
_GAPS = range(-2, 2)  # the player's phase less the rivals'


def standings_report(
    *, games: Count = DEFAULT_GAMES, policy: Any = "expert", **settings: Any
) -> Report:
    """What is a lead worth? Takes the options of the other reports; `policy` is the table's."""
    with open_experiment(games=games, policy=policy, **settings) as experiment:
        stages, points = stages_of(experiment), usual_points(experiment)
        findings = [_points(experiment, stages, points)]
        if experiment.rules.is_race and len(stages) > 1:
            steps = _steps(experiment, stages, points)
            ahead = _phases(experiment, stages)
            findings = [ahead, *_causes(experiment, stages, ahead[1].table.rows), *findings]
            findings.append(_holding_back(steps, points))
    method = [
        f"{counted(experiment.games, 'game')} are played on from each scoreboard, on the same "
        "deals, with each seat to start in turn. The rivals are level with each other."
    ]
    answer, sections = map(list, zip(*findings, strict=True))
    return report_on(experiment, "standings", "The standings", answer, sections, method)


def _span(rows: list[Record], column: str, stage: str) -> str:
    ranked = sorted(rows, key=lambda row: row[column].value)
    least, most = (f"{judged(ranked[n][column])} at {stage} {ranked[n][stage]}" for n in (0, -1))
    return f"from {least} to {most}" if rows[1:] else least


def _phases(experiment: Experiment, stages: list[Stage]) -> Finding:
    rows: list[Record] = []
    for stage in stages[:-1]:
        level, ahead = (chance_from(experiment, stage, phases) for phases in (0, 1))
        rows.append(
            {"phase": stage.phase, "win_share": ahead.estimate(SHARE)}
            | {"worth": (ahead - level).estimate(GAIN, len(_cases(experiment, stages)))}
        )
    sentence = (
        f"Among {experiment.table_in_words}, being one phase ahead of a level table is worth "
        f"{_span(rows, 'worth', 'phase')}."
    )
    chart = Chart(LINES, "phase", "worth", "The rivals' phase", "Win chance", reference=0)
    text = "One player is a phase ahead of the rest, with the same score."
    return sentence, Section("phases", "A phase ahead", text, ResultTable(rows, chart=chart))


def _causes(experiment: Experiment, stages: list[Stage], ahead: list[Record]) -> list[Finding]:
    """Where a lead does most harm, it is measured again with one rule changed at a time."""
    place, worst = min(enumerate(ahead), key=lambda pair: pair[1]["worth"].value)
    if worst["worth"].sign >= 0:
        return []
    rules, stage, rows = experiment.rules, stages[place], list[Record]()
    suspects: dict[str, dict[str, Any]] = {
        "the rules as they are": {},
        "skips that cannot be aimed": {"play.skip_next_only": True},
        "phases that are all alike": {
            "phases": [str(rules.phases[stage.phase])] * len(rules.phases)
        },
        "no points": {f"points.{card}": 0 for card in ("low", "high", "skip", "wild")},
    }
    fresh = replace(experiment.scaled(2), seed=fresh_seeds(experiment.seed, 1)[0])
    for name, changes in suspects.items():
        table = fresh.on_the_side(load_rules(rules, changes), fresh.games)
        worth = chance_from(table, stage, 1) - chance_from(table, stage)
        rows.append({"with": name, "worth": worth.estimate(GAIN, len(suspects))})
    found = listed([f"{judged(row['worth'])} with {row['with']}" for row in rows], len(rows))
    sentence = f"On fresh deals, that lead at phase {stage.phase} is worth {found}."
    text = f"A phase ahead of rivals on phase {stage.phase}, with one rule changed at a time."
    return [(sentence, Section("causes", "Why a lead can do harm", text, ResultTable(rows)))]


def _points(experiment: Experiment, stages: list[Stage], points: int) -> Finding:
    rules, name, rows = experiment.rules, stages[0].name, list[Record]()
    points = 1 if rules.target else points  # more could end the game
    for stage in stages:
        better = chance_from(experiment, stage, points=rules.score_sign * points)
        worth = (better - chance_from(experiment, stage)).estimate(GAIN, len(stages))
        rows.append({name: stage.number, "worth": worth, "a_point": worth * (1 / points)})
    lead = f"A lead of {counted(points, 'point')}"
    sentence = f"{lead} is worth {_span(rows, 'worth', name)}."
    chart = Chart(LINES, name, "worth", name.capitalize(), "Win chance", reference=0)
    text = f"{lead} over a level table, and that for each of the points."
    return sentence, Section("points", "Points", text, ResultTable(rows, chart=chart))


def _cases(experiment: Experiment, stages: list[Stage]) -> list[tuple[Stage, int]]:
    """The steps from a phase to the next that are measured. Their intervals hold together."""
    last = len(experiment.rules.phases)
    return [(s, gap) for s, gap in itertools.product(stages, _GAPS) if 0 < s.phase + gap < last]


def _steps(experiment: Experiment, stages: list[Stage], points: int) -> list[Record]:
    """To move on from a phase, against staying on it with the points of a hand that is not laid."""
    cases, rows = _cases(experiment, stages), []
    for stage, gap in cases:
        stays, moves = (chance_from(experiment, stage, phases) for phases in (gap, gap + 1))
        is_odd = (moves - stays).estimate(GAIN).low < 0
        held = chance_from(experiment, stage, gap, points) if is_odd else None
        rows.append(
            {"phase": stage.phase + gap, "rivals_phase": stage.phase}
            | {"moving_on": (moves - stays).estimate(GAIN, len(cases))}
            | {"laying": (moves - (held or stays.undefined())).estimate(GAIN, len(cases))}
        )
    return sorted(rows, key=lambda row: row["phase"])


def _holding_back(rows: list[Record], points: int) -> Finding:
    def cases(column: str) -> str:
        found = [
            f"from phase {row['phase']} when the rivals are on {row['rivals_phase']}, {row[column]}"
            for row in sorted(rows, key=lambda row: row["moving_on"].value)
            if row[column].sign < 0
        ]
        return "; ".join(found[:3]) + f"; and in {len(found) - 3} more cases" * (len(found) > 3)

    sentence = f"In none of {len(rows)} cases does it measurably hurt to move on a phase."
    if cases("moving_on"):
        sentence = f"With equal scores it hurts to move on {cases('moving_on')}."
    cost = f"Not laying also costs about {counted(points, 'point')}"
    if cases("laying"):
        sentence += f" {cost}, and even so laying loses {cases('laying')}."
    else:
        sentence += f" {cost}, and it measurably pays in no case."
    text = (
        "Moving on is the gain of the next phase over this one, with all scores equal. Where that "
        f"may be below zero, laying is the same gain over staying with {counted(points, 'point')} "
        "more. That a lay also ends the round sooner is left out."
    )
    return sentence, Section("holding_back", "Whether it pays not to lay", text, ResultTable(rows))
