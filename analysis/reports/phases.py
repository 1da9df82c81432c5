"""The phase report: how hard each phase, phase card or row is."""

import itertools
import shlex
from dataclasses import replace
from typing import Any

import numpy as np

from analysis.phase_odds import DEFAULT_GAMES as ODDS_GAMES
from analysis.phase_odds import odds_of
from analysis.reports.goal_counts import (
    HORIZON,
    WILD_LEVELS,
    count_goals,
    count_rounds,
    made_by_turn,
)
from analysis.reports.lab import INTERVALS, Lab, Samples, open_lab
from analysis.reports.model import Chart, Report, Section
from analysis.reports.pricing import board_strength, pricing
from analysis.reports.sentences import judged, listed
from analysis.runs.chunks import Sums, added
from analysis.runs.playing import Folder
from analysis.runs.reading import open_run
from analysis.stats.buckets import Sample
from analysis.stats.estimate import CHANGE, GAIN, SHARE
from analysis.summary import goal_columns
from analysis.tabular import Table
from simcore.errors import InputError
from simcore.rules.goals import Board
from simcore.rules.model import MAHJONG_PLAYERS, Rules
from simcore.rules.printing import caveat
from simcore.rules.schema import CLASSIC

_TITLE = "Phase difficulty"
_CURVES = 5
_FEWEST_AT_RISK = 30
_CENSORING = (
    "A round can end before a player lays, so that time is censored. Turns to lay is all the turns "
    "played before laying, over all rounds, for each lay; the curves are Kaplan-Meier "
    "estimates, which "
    "assume that a round's end says nothing about how near the player was."
)


def phase_report(*, run: Folder | None = None, **settings: Any) -> Report:
    """How hard is each phase? Takes rules, players, policy, games, seed, threads and scheduler.

    With `run`, it reads the rounds of that saved run, part by part, and plays none.
    """
    if run is not None:
        return _from_run(run, settings)
    with open_lab(**settings) as lab:
        answer, sections = _findings(
            lab.rules, lab.play(count_goals, lab.games), _level_table(lab), lab.seed
        )
    method = [
        f"{lab.games:,} real games. Players on different phases face different tables, "
        "so difficulty "
        "is measured again in rounds in which everybody has the same one, and only that one.",
        _CENSORING,
    ]
    return lab.report("phases", _TITLE, answer, sections, method)


def _from_run(folder: Folder, settings: dict[str, Any]) -> Report:
    if clashing := settings.keys() & {"rules", "players", "policy", "games", "seed"}:
        raise InputError(f"A saved run has its own {listed(sorted(clashing))}. Leave that out.")
    run, sums = open_run(folder), Sums()
    if "rounds" not in run.tables or not run.games:
        raise InputError("That run has no rounds. Save one with --record rounds.")
    rules, games_a_deal = run.rules, len(run.manifest["seatings"])
    for batch in run.batches("rounds"):
        sums = added(
            sums,
            count_rounds(rules, {name: batch[name].to_numpy() for name in batch}, games_a_deal),
        )
    real = {name: Sample.of(counters, run.games // games_a_deal) for name, counters in sums.items()}
    answer, sections = _findings(rules, real, None, run.seed)
    policies = listed(list(dict.fromkeys(policy["policy"] for policy in run.manifest["policies"])))
    source = f"The {run.games:,} games of a saved run with seed {run.seed}, played by {policies}. "
    source += (
        "Difficulty comes from those games, in which players on different phases face "
        "different tables."
    )
    command = shlex.join(["meldlab", "report", "phases", "--run", str(folder)])
    method = [source, _CENSORING, INTERVALS, caveat(rules)]
    return Report("phases", f"{_TITLE}: {rules.name}", answer, method, run.seed, command, sections)


def _level_table(lab: Lab) -> Samples:
    """Everybody on the same goal, for each goal in turn."""
    rules, goals = lab.rules, lab.rules.goals
    if not rules.is_mahjong:
        ladder = replace(rules, base=CLASSIC, any_order=False, rounds=len(goals))
        return lab.play(count_goals, lab.games * min(10 / len(goals), 1), ladder)
    each = [
        lab.play(
            count_goals,
            lab.games / len(goals),
            replace(rules, boards=(Board("", (row,)),) * MAHJONG_PLAYERS),
        )
        for row in goals
    ]
    return {
        name: Sample(
            np.stack([sums[name].values.sum(axis=1) for sums in each], axis=1), first.deals
        )
        for name, first in each[0].items()
    }


def _names(rules: Rules) -> list[str]:
    kind = "" if rules.is_mahjong else "card " if rules.is_quickplay else "phase "
    return [kind + label for label in rules.goal_labels]


def _findings(
    rules: Rules, real: Samples, level: Samples | None, seed: int
) -> tuple[list[str], list[Section]]:
    measured, names = level or real, _names(rules)
    turns = measured["waited"].sum() / measured["made"].sum()
    order = np.argsort(turns.values[0], kind="stable").tolist()
    answer = _ranking(rules, names, turns, order)
    sections = [_difficulty(rules, names, turns, level)]
    if rules.goals[0].points:
        for sentence, section in [pricing(rules, names, turns)] + (
            [board_strength(rules, real)] if rules.boards else []
        ):
            answer.append(sentence)
            sections.append(section)
    sentence, wilds = _wilds(rules, measured)
    sections += [_in_play(rules, real), _curves(names, measured, order), wilds, _alone(rules, seed)]
    return [*answer, sentence], sections


def _ranking(rules: Rules, names: list[str], turns: Sample, order: list[int]) -> list[str]:
    if not (known := [goal for goal in order if np.isfinite(turns[goal].value)]):
        return ["No phase was laid in these games, so they cannot be ranked."]

    def apart(easier: int, harder: int) -> bool:
        return (turns[harder] - turns[easier]).estimate(CHANGE).sign > 0

    def described(goal: int, rival: int) -> str:
        doubt = (
            ""
            if rival == goal or apart(*sorted((goal, rival), key=known.index))
            else f" (its gap to {names[rival]} is not significant)"
        )
        return (
            f"{names[goal]} ({rules.goals[goal]}), at {turns[goal].estimate()} turns to lay{doubt}"
        )

    answer = [
        f"Hardest is {described(known[-1], known[-2:][0])}. Easiest is "
        f"{described(known[0], known[:2][-1])}."
    ]
    if unmade := [names[goal] for goal in order if goal not in known]:
        answer.append(f"Never laid in these games, and so not ranked: {listed(unmade)}.")
    if not rules.goals[0].points and len(known) > 1:
        steps = [f"{',' if apart(a, b) else ' ~'} {b + 1}" for a, b in itertools.pairwise(known)]
        tied = " (~ joins two whose difference is not significant)" * any(
            "~" in step for step in steps
        )
        answer.append(f"Difficulty would rise in the order {known[0] + 1}{''.join(steps)}{tied}.")
    return answer


def _rates(samples: Samples, goal: int) -> dict[str, Any]:
    tried = samples["tried"][goal].sum()
    return {
        "laid": (samples["made"][goal].sum() / tried).estimate(SHARE),
        "out": (samples["out"][goal].sum() / tried).estimate(SHARE),
    }


def _difficulty(rules: Rules, names: list[str], turns: Sample, level: Samples | None) -> Section:
    rows = [
        {"name": names[goal], "groups": str(target), "turns_to_lay": turns[goal].estimate()}
        | (_rates(level, goal) if level else {})
        for goal, target in enumerate(rules.goals)
    ]
    text = "With everybody on the same one." if level else "From the saved games."
    label = "Row" if rules.is_mahjong else "Phase"
    return Section(
        "difficulty",
        "Turns to lay",
        text,
        Table(rows),
        Chart("dots", "name", "turns_to_lay", label, "Turns to lay"),
    )


def _in_play(rules: Rules, real: Samples) -> Section:
    rows = []
    for goal, columns in enumerate(goal_columns(rules)):
        tried = real["tried"][goal].sum()
        points = {"points_a_round": (real["points"][goal].sum() / tried).estimate()}
        rows.append(columns | {"tried": int(tried.value)} | _rates(real, goal) | points)
    text = (
        "Out of the rounds in which it was open to a player. Points are all that the player "
        "took in them."
    )
    return Section("in_play", "In real games", text, Table(rows))


def _curves(names: list[str], samples: Samples, order: list[int]) -> Section:
    curve, ended = (
        made_by_turn(samples["ended_at"], samples["made_at"]),
        samples["ended_at"].values[0],
    )
    rows = [
        {"name": name, "turn": turn, "laid": curve[goal, turn].estimate(SHARE)}
        for goal, name in enumerate(names)
        for turn in range(1, HORIZON + 1)
        if turn == 1 or ended[goal, turn:].sum() >= _FEWEST_AT_RISK
    ]
    shown = dict.fromkeys(names[order[round(at)]] for at in np.linspace(0, len(order) - 1, _CURVES))
    chart = Chart("lines", "turn", "laid", "Own turns", "Chance to have laid", "name", tuple(shown))
    text = (
        "From the easiest to the hardest, as if rounds never ended first. The data has every one."
    )
    return Section(
        "curves", "The chance to have laid, turn by turn", text, Table(rows), chart, tabulated=False
    )


def _wilds(rules: Rules, samples: Samples) -> tuple[str, Section]:
    wild = "joker" if rules.is_mahjong else "wild"
    chance = samples["made"] / samples["tried"]
    steps = [f"first_{wild}", "second", "third_or_more"]
    rows = [
        {"name": name, f"no_{wild}": chance[goal, 0].estimate(SHARE)}
        | {
            step: (chance[goal, n + 1] - chance[goal, n]).estimate(GAIN)
            for n, step in enumerate(steps[: WILD_LEVELS - 1])
        }
        for goal, name in enumerate(_names(rules))
    ]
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
    for goal, columns in zip(rules.goals, goal_columns(rules), strict=True):
        odds = odds_of(goal, rules, ODDS_GAMES // 4, seed)
        rows.append(
            columns | {"dealt": odds._dealt, "optimal_turns": odds._turns, "exact": odds.exact}
        )
    text = (
        "The chance to be dealt it, and the mean turns to lay it alone, as `meldlab odds` "
        "gives them. "
    )
    text += "Where they are not exact they are simulated, and the turns are an upper bound."
    return Section("odds", "Deal odds and optimal play", text, Table(rows))
