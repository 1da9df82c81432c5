"""The discard report: what to throw away, and in mahjong when to call and what to pass."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.arms import Arm, Outcome, play_arms, play_strategies, wins_of
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.experiments.odds import mean_turns
from analysis.experiments.par import par_in_words
from analysis.reports.findings import Finding, Section, best_of, judged, lead_of, verdict
from analysis.reports.model import Report, report_on
from analysis.reports.robustness import at_other_tables, by_sign, chart_of
from analysis.reports.strategy_words import instructions_for
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from simcore.columns.columns import columns_in
from simcore.prose import counted
from simcore.rules.text.counts import Count
from simcore.simulation.solitaire import GIVE_UP_AFTER, play_solitaire, solitaire_of
from simcore.solitaire.solutions import is_solvable, solution_of

DEFAULT_GAMES = 80_000
_DISCARDS = list(instructions_for("discard"))
_SOLITAIRE_SHARE = 20  # a solitaire run is this many times shorter than an arm
_LABELS = {"turns_to_lay": "turns spent for each lay"}
_ELSEWHERE = 1 / 8  # of the games, at each of the other tables
_TITLE = "Discard policy"
_BESIDE_TIPS = (
    "The tips report gives other figures for like ideas. It adds each to a player who otherwise "
    "throws any spare card, among ordinary people, while each rule here replaces the table's own."
)
_SWAPPING, _OTHERS_SET_OUT = "lucky=expert,swap=expert", " The others set out their spare tiles."

Study = Callable[[Experiment, list[str]], dict[str, Outcome]]  # it plays some rules at a table


def discard_report(*, games: Count = DEFAULT_GAMES, **settings: Any) -> Report:
    """What should I discard? Takes rules, players, policy, games, seed, threads and scheduler."""
    with open_experiment(games=games, **settings) as experiment:
        answer, sections = _STUDIES[solitaire_of(experiment.rules).choice](experiment)
    method = [
        f"Each rule plays {counted(experiment.games, 'game')} on the same deals, in every seat in "
        "turn, with all its other choices left as they were. A rule's name is the one "
        "that a policy has for it, as in greedy:discard=defensive.",
        _BESIDE_TIPS,
        "Turns spent for each lay counts all the turns played before laying, in the rounds that "
        "ended first too. So it is longer than a typical wait.",
    ]
    return report_on(experiment, "discards", _TITLE, answer, sections, method)


def _measures(outcome: Outcome, goal: int | None = None) -> Record:
    return {
        "points_a_round": outcome.rate("points", goal=goal).estimate(),
        "laid": outcome.rate("laid", goal=goal).estimate(SHARE),
        "turns_to_lay": outcome.rate("waiting", "laid", goal).estimate(),
        "discards_taken": outcome.rate("discards_taken", "discards", goal).estimate(SHARE),
    }


def _ranking(
    experiment: Experiment,
    name: str,
    title: str,
    choice: str,
    outcomes: dict[str, Outcome],
    note: str = "",
) -> Finding:
    (first, baseline), words = next(iter(outcomes.items())), instructions_for(choice)
    rows, par, wins = [], experiment.par(baseline.field), wins_of(outcomes)
    for strategy, outcome in sorted(outcomes.items(), key=lambda item: -wins[item[0]].value):
        gain, share = lead_of(wins, strategy, first), wins[strategy].estimate(SHARE)
        if outcome.arm == Arm(outcome.field) and math.isclose(share.value, par.value):
            share = par  # each deal is one game, seen from every seat
        row = {"rule": strategy, "does": words[strategy], "win_share": share, "gain": gain}
        rows.append(
            row | {"verdict": verdict(gain) if strategy != first else ""} | _measures(outcome)
        )
    text = (
        f"Gain and verdict are against the usual rule, which is to {words[first]}. Par is "
        f"{par_in_words(par)}.{note}"
    )
    chart = Chart(DOTS, "does", "win_share", "", "Win share", reference=par.value)
    section = Section(
        name, f"Rules for {title}", text, ResultTable(rows, chart=chart, labels=_LABELS)
    )
    return best_of(wins, words, experiment.table_in_words), section


def _checked_elsewhere(
    experiment: Experiment,
    play: Study,
    outcomes: dict[str, Outcome],
    sentence: str,
    choice: str,
    about: str = "",
) -> Finding:
    """The sentence on the best rule, with where else that rule beats the first, or loses to it."""
    wins, (first, *others) = wins_of(outcomes), outcomes
    rival = max(others, key=lambda strategy: wins[strategy].value)
    lead = lead_of(wins, rival, first)

    def check(table: Experiment) -> Record:
        there = wins if table is experiment else wins_of(play(table, [first, rival]))
        gain = lead_of(there, rival, first)
        return {"gain": gain, "verdict": by_sign(gain, 1 if lead.value > 0 else -1)}

    text = (
        "What one player gains over the usual rule, if theirs is to "
        f"{instructions_for(choice)[rival]}."
    )
    chart, claim = chart_of("gain", "Gain over the usual rule", 0), "That lead"
    elsewhere, section = at_other_tables(
        experiment, _ELSEWHERE, check, text, chart, claim=claim, about=about
    )
    return f"{sentence} {elsewhere}", section


def _study_of(choice: str) -> Study:
    return lambda table, strategies: play_strategies(table, choice, strategies)


def _lucky_passes(table: Experiment, names: list[str]) -> dict[str, Outcome]:
    """Against players who set out tiles, for otherwise there is nothing to swap."""
    swapping = table.variant(_SWAPPING)
    arms = {"none": Arm(table.variant("lucky=greedy")), "spare tiles": Arm(swapping)}
    return play_arms(table, {name: arms[name] for name in names}, field=swapping)


def _by_goal(experiment: Experiment, outcomes: dict[str, Outcome]) -> list[Section]:
    columns = columns_in(experiment.rules)
    kind, names = columns.holding_word, [name for name, _ in columns.holdings]
    if len(names) < 2:
        return []
    rows = [
        {kind: name, "rule": strategy} | _measures(outcome, goal)
        for goal, name in enumerate(names)
        for strategy, outcome in outcomes.items()
    ]
    text = f"The rounds in which the subject was on each {kind}."
    return [Section(f"by_{kind}", f"By {kind}", text, ResultTable(rows, labels=_LABELS))]


def _discards(experiment: Experiment) -> tuple[list[str], list[Section]]:
    outcomes = play_strategies(experiment, "discard", _DISCARDS)
    best, overall = _ranking(experiment, "rules", "discarding", "discard", outcomes)
    greedy, defensive = outcomes["greedy"], outcomes["defensive"]
    taken = defensive.rate("discards_taken", "discards") - greedy.rate("discards_taken", "discards")
    headline, elsewhere = _checked_elsewhere(
        experiment, _study_of("discard"), outcomes, best, "discard"
    )
    wins = wins_of(outcomes)
    answer = [
        headline,
        "Discarding at random changes the chance to win by "
        f"{judged(lead_of(wins, 'random', 'greedy'))}.",
        "Holding back what the next player seems to want changes the share of your discards that "
        "they take by "
        f"{judged(taken.estimate(GAIN))}, and the chance to win by "
        f"{judged(lead_of(wins, 'defensive', 'greedy'))}.",
    ]
    remark, solitaire = _solitaire(experiment)
    return [*answer, remark], [overall, elsewhere, *solitaire, *_by_goal(experiment, outcomes)]


def _solitaire(experiment: Experiment) -> tuple[str, list[Section]]:
    rules, games = experiment.rules, max(experiment.games // _SOLITAIRE_SHARE, 2)
    best = {
        n: solution_of(goal, rules).turns
        for n, goal in enumerate(rules.goals)
        if is_solvable(goal, rules)
    }
    if not best:
        return "No phase here has an exact solitaire solution to measure the rules against.", []
    rows: list[Record] = []
    details: list[Record] = []
    stop = np.zeros(1, bool)
    for strategy in _DISCARDS:
        policy = experiment.variant(f"discard={strategy}")
        draws = np.array(
            [play_solitaire(rules, goal, policy, games, experiment.seed, stop) for goal in best]
        )
        extra = _beyond(np.maximum(draws, 1).mean(axis=0), float(np.mean(list(best.values()))))
        cut_off = int((draws >= GIVE_UP_AFTER).sum())
        rows.append({"rule": strategy, "extra_turns": extra, "games_cut_off": cut_off})
        details += [
            {
                "rule": strategy,
                "phase": goal + 1,
                "optimal_turns": turns,
                "extra_turns": _beyond(played, turns),
            }
            for (goal, turns), played in zip(best.items(), draws, strict=True)
        ]
    text = (
        f"Turns to lay when playing alone, beyond the exact optimum, averaged over {len(best)} "
        f"phases of {counted(games, 'game')} each. A game is cut off at {GIVE_UP_AFTER:,} turns, "
        "which flatters its rule."
    )
    sections = [
        Section("solitaire", "Distance from optimal solitaire play", text, ResultTable(rows)),
        Section(
            "solitaire_by_phase",
            "Solitaire, phase by phase",
            "The same distance for each rule and phase.",
            ResultTable(details),
            data_only=True,
        ),
    ]
    return (
        "Playing alone, the turns that the usual rule takes to lay differ from the optimum by "
        f"{judged(rows[0]['extra_turns'])}.",
        sections,
    )


def _beyond(draws: np.ndarray, optimum: float) -> Estimate:
    return mean_turns(draws).shifted(-optimum, CHANGE)


def _throws(experiment: Experiment) -> tuple[list[str], list[Section]]:
    studies = [
        ("throws", "throwing", "throw", _study_of("throw"), ""),
        ("calls", "calling", "call", _study_of("call"), ""),
        ("passes", "passing", "pass", _study_of("pass"), ""),
        ("lucky", "the lucky pass", "lucky", _lucky_passes, _OTHERS_SET_OUT),
    ]
    answer, sections, by_goal = list[str](), list[Section](), list[Section]()
    for name, title, choice, play, note in studies:
        outcomes = play(experiment, list(instructions_for(choice)))
        best, ranking = _ranking(experiment, name, title, choice, outcomes, note)
        sentence, elsewhere = _checked_elsewhere(
            experiment, play, outcomes, best, choice, name if answer else ""
        )
        by_goal = by_goal if answer else _by_goal(experiment, outcomes)
        answer.append(sentence)
        sections += [ranking, elsewhere]
    return answer, sections + by_goal


# By the choice with which a game's turn ends.
_STUDIES = {"discard": _discards, "throw": _throws}
