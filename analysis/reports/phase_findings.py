"""What the counts of the phase report come to."""

from itertools import pairwise
from typing import Any

import numpy as np

from analysis.experiments.experiment import Samples
from analysis.experiments.goal_counts import HORIZON, made_by_turn
from analysis.experiments.odds import DEFAULT_GAMES as ODDS_GAMES
from analysis.experiments.odds import odds_of
from analysis.reports.prices import board_strength, pricing
from analysis.reports.sections import Chart, Finding, Section
from analysis.reports.sentences import judged, listed
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from analysis.stats.sample import Sample
from analysis.stats.table import Table
from simcore.play.families import family_of
from simcore.rules.model import Rules

_CURVES = 5
_FEWEST_HANDS = 30


def findings(
    rules: Rules, real: Samples, level: Samples | None, seed: int
) -> tuple[list[str], list[Section]]:
    measured, names = level or real, family_of(rules).goal_names
    turns = measured["waited"].sum() / measured["made"].sum()
    order = np.argsort(turns.values[0], kind="stable").tolist()
    priced = [pricing(rules, names, turns)] if rules.goals[0].points else []
    priced += (
        [board_strength(rules, real)] if rules.goals[0].points and family_of(rules).holdings else []
    )
    on_wilds, wilds = _wilds(rules, measured)
    answer = [
        *_ranking(rules, names, turns, order),
        *(sentence for sentence, _ in priced),
        on_wilds,
    ]
    return answer, [
        _difficulty(rules, names, turns, level),
        *(section for _, section in priced),
        _in_play(rules, real),
        _curves(names, measured, order),
        wilds,
        _alone(rules, seed),
    ]


def _ranking(rules: Rules, names: list[str], turns: Sample, order: list[int]) -> list[str]:
    if not (known := [goal for goal in order if np.isfinite(turns[goal].value)]):
        return ["No phase was laid in these games, so they cannot be ranked."]

    def apart(goal: int, other: int) -> bool:
        return (turns[goal] - turns[other]).estimate(CHANGE).sign != 0

    def first_of(ranked: list[int]) -> str:
        goal, runner_up = ranked[0], ranked[:2][-1]
        text = f"{names[goal]} ({rules.goals[goal]}), at {turns[goal].estimate()} turns to lay"
        clear = goal == runner_up or apart(goal, runner_up)
        return text if clear else f"{text} (its gap to {names[runner_up]} is not significant)"

    answer = [f"Hardest is {first_of(known[::-1])}. Easiest is {first_of(known)}."]
    if unmade := [names[goal] for goal in order if goal not in known]:
        answer.append(f"Never laid in these games, and so not ranked: {listed(unmade)}.")
    if not rules.goals[0].points and len(known) > 1:
        steps = "".join(f"{',' if apart(a, b) else ' ~'} {b + 1}" for a, b in pairwise(known))
        key = " (~ joins two whose difference is not significant)" if "~" in steps else ""
        answer.append(f"Difficulty would rise in the order {known[0] + 1}{steps}{key}.")
    return answer


def _rate(samples: Samples, counted: str, goal: int, unit: str = SHARE) -> Estimate:
    return (samples[counted][goal].sum() / samples["tried"][goal].sum()).estimate(unit)


def _difficulty(rules: Rules, names: list[str], turns: Sample, level: Samples | None) -> Section:
    rows = [
        {"name": names[goal], "groups": str(target), "turns_to_lay": turns[goal].estimate()}
        | ({"laid": _rate(level, "made", goal)} if level else {})
        for goal, target in enumerate(rules.goals)
    ]
    text = "With everybody on the same one. " if level else "From the saved games. "
    text += "Turns in rounds that ended first count too, so this is longer than a typical wait."
    label = family_of(rules).goal_word.capitalize()
    chart = Chart("dots", "name", "turns_to_lay", label, "Turns to lay")
    return Section("difficulty", "Turns to lay", text, Table(rows), chart)


def _in_play(rules: Rules, real: Samples) -> Section:
    rows = family_of(rules).goal_columns
    for goal, row in enumerate(rows):
        row["tried"] = int(real["tried"][goal].sum().value)
        row["laid"], row["out"] = _rate(real, "made", goal), _rate(real, "out", goal)
        row["points_a_round"] = _rate(real, "points", goal, unit="")
    text = (
        "Out of the rounds in which it was open to a player. Points are all that the player "
        "took in them."
    )
    return Section("in_play", "In real games", text, Table(rows))


def _curves(names: list[str], samples: Samples, order: list[int]) -> Section:
    curve = made_by_turn(samples["ended_at"], samples["made_at"])
    ended = samples["ended_at"].values[0]
    rows = [
        {"name": name, "turn": turn, "laid": curve[goal, turn].estimate(SHARE)}
        for goal, name in enumerate(names)
        for turn in range(1, HORIZON + 1)
        if turn == 1 or ended[goal, turn:].sum() >= _FEWEST_HANDS
    ]
    shown = dict.fromkeys(names[order[round(at)]] for at in np.linspace(0, len(order) - 1, _CURVES))
    chart = Chart("lines", "turn", "laid", "Own turns", "Chance to have laid", "name", tuple(shown))
    text = (
        "From the easiest to the hardest, as if rounds never ended first. The data has every one."
    )
    return Section(
        "curves", "The chance to have laid, turn by turn", text, Table(rows), chart, tabulated=False
    )


def _wilds(rules: Rules, samples: Samples) -> Finding:
    wild = family_of(rules).wild_word
    enough = samples["tried"].apply(lambda hands: np.where(hands[0] < _FEWEST_HANDS, np.nan, hands))
    chance = samples["made"] / enough
    rows: list[dict[str, Any]] = [{"name": name} for name in family_of(rules).goal_names]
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
    return sentence, Section("wilds", f"What a dealt {wild} is worth", text, Table(rows))


def _alone(rules: Rules, seed: int) -> Section:
    rows = []
    for goal, columns in zip(rules.goals, family_of(rules).goal_columns, strict=True):
        odds = odds_of(goal, rules, ODDS_GAMES // 4, seed)
        rows.append(
            columns | {"dealt": odds._dealt, "optimal_turns": odds._turns, "exact": odds.exact}
        )
    text = (
        "The chance to be dealt it, and the mean turns to lay it alone, as the odds command "
        "gives them. "
    )
    text += "A figure with an interval is simulated, and such turns are an upper bound."
    return Section("odds", "Deal odds and optimal play", text, Table(rows))
