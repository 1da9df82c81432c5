"""What the counts of the phase report come to."""

from functools import partial
from typing import Any

import numpy as np

from analysis.display.table import Record, ResultTable
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.goal_counts import play_level
from analysis.experiments.odds import odds_of
from analysis.reports.difficulty import FEWEST_HANDS, Difficulty
from analysis.reports.findings import Finding, Section, judged, uncapitalised
from analysis.reports.prices import board_strength, boards_elsewhere, pricing
from analysis.runs.runner import Runner
from analysis.stats.estimate import GAIN, SHARE, Estimate
from simcore.columns.columns import columns_in
from simcore.rules.goals import Goal
from simcore.rules.model import Rules

_ALONE = 5000  # the most games of solitaire for a goal that has no exact answer


def findings(
    rules: Rules, real: DealSums, seed: int, runner: Runner, experiment: Experiment | None = None
) -> tuple[list[str], list[Section]]:
    """With no experiment to play further games, all comes from the real ones."""
    measured = play_level(experiment) if experiment else real
    difficulty = Difficulty(rules, measured)
    answer, sections = difficulty.answer, [difficulty.section(bool(experiment))]
    is_repeated = experiment and len(difficulty.ranked) > 1
    if experiment and is_repeated:
        sentence, section = difficulty.elsewhere(experiment)
        answer[0] = f"With {experiment.table_in_words}, {uncapitalised(answer[0])} {sentence}"
        sections.append(section)
    priced = [pricing(rules, real, difficulty.turns)] if rules.goals[0].points else []
    priced += [board_strength(rules, real)] if priced and columns_in(rules).holdings else []
    on_wilds, wilds = _wilds(rules, measured)
    if rules.wild_when_behind and not experiment:
        on_wilds += " Those who are behind are given wilds here, so this is no fair experiment."
    answer += [sentence for sentence, _ in priced]
    answer += [boards_elsewhere(sections[1].table.rows)] if is_repeated and priced[1:] else []
    answer.append(on_wilds)
    sections += [*(section for _, section in priced), _in_play(rules, real), difficulty.curves()]
    games = min(max(experiment.games if experiment else _ALONE, FEWEST_HANDS), _ALONE)
    return answer, [*sections, wilds, _alone(rules, games, seed, runner)]


def _rate(samples: DealSums, counted: str, goal: int, unit: str = SHARE) -> Estimate:
    return (samples[counted][goal].sum() / samples["tried"][goal].sum()).estimate(unit)


def _in_play(rules: Rules, real: DealSums) -> Section:
    rows = columns_in(rules).of_goals
    for goal, row in enumerate(rows):
        row["tried"] = int(real["tried"][goal].sum().value)
        row["laid"], row["out"] = _rate(real, "made", goal), _rate(real, "out", goal)
        row["points_a_round"] = _rate(real, "points", goal, unit="")
    text = (
        "Out of the rounds in which it was open to a player. Points are all that the player "
        "took in them. Here a player faces rivals on other phases, so these shares differ from "
        "those with everybody on the same one."
    )
    return Section("in_play", "In real games", text, ResultTable(rows))


def _wilds(rules: Rules, samples: DealSums) -> Finding:
    wild = columns_in(rules).wild_word
    enough = samples["tried"].apply(lambda hands: np.where(hands[0] < FEWEST_HANDS, np.nan, hands))
    chance = samples["made"] / enough
    rows: list[dict[str, Any]] = [{"name": name} for name in rules.goal_names]
    for goal, row in enumerate(rows):
        row[f"no_{wild}"] = chance[goal, 0].estimate(SHARE)
        for held, step in enumerate([f"first_{wild}", "second", "third_or_more"]):
            row[step] = (chance[goal, held + 1] - chance[goal, held]).estimate(GAIN)
    overall = samples["made"].sum(-2) / samples["tried"].sum(-2)
    first = (overall[1] - overall[0]).estimate(GAIN)
    sentence = (
        f"Being dealt one {wild} and not none changes the chance to lay in a round by "
        f"{judged(first)}."
    )
    text = f"The chance to lay with no {wild} dealt, and what each further one adds."
    if not np.isfinite(first.value):
        sentence = f"Too few {wild}s were dealt to measure their worth."
    return sentence, Section("wilds", f"What a dealt {wild} is worth", text, ResultTable(rows))


def _odds(goal: Goal, rules: Rules, games: int, seed: int, stop: np.ndarray) -> Record:
    odds = odds_of(goal, rules, games, seed)
    return {"dealt": odds._dealt, "optimal_turns": odds._optimal_turns, "exact": odds.exact}


def _alone(rules: Rules, games: int, seed: int, runner: Runner) -> Section:
    works = [partial(_odds, goal, rules, games, seed) for goal in rules.goals]
    found = zip(columns_in(rules).of_goals, runner.results(works, counted=True), strict=True)
    rows = [columns | odds for columns, odds in found]
    text = (
        "The chance to be dealt it, and the mean turns to lay it alone, as the odds command "
        "gives them. "
    )
    text += "A figure with an interval is simulated, and such turns are an upper bound."
    return Section("odds", "Deal odds and optimal play", text, ResultTable(rows))
