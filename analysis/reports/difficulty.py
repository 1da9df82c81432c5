"""Which phases are hard, in a player's words, and whether that holds at other tables."""

import math
from itertools import pairwise

import numpy as np

from analysis.display.table import DOTS, LINES, MOST_SERIES, Chart, Record, ResultTable
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.goal_counts import (
    HORIZON,
    made_by_turn,
    made_share,
    play_level,
    turn_by_which,
    turns_a_lay,
)
from analysis.reports.findings import Finding, Section
from analysis.reports.prices import boards_at
from analysis.reports.robustness import FAILS, HOLDS, UNCLEAR, at_other_tables
from analysis.stats.estimate import CHANGE, SHARE, Estimate
from simcore.prose import listed
from simcore.rules.model import Rules

FEWEST_HANDS = 30
_ELSEWHERE = 1 / 16  # of the games, at each of the other tables
_FULL_NAME = "{name}: {groups}"


class Difficulty:
    def __init__(self, rules: Rules, samples: DealSums) -> None:
        self._rules, self._samples, self._names = rules, samples, rules.goal_names
        self.turns = turns_a_lay(samples)
        self._order = np.argsort(self.turns.values[0], kind="stable").tolist()
        self.ranked = [goal for goal in self._order if np.isfinite(self.turns[goal].value)]
        self._curves = made_by_turn(samples["ended_at"], samples["made_at"])

    def _last_turn(self, goal: int) -> int:
        """That which enough hands were still playing to see."""
        playing = np.cumsum(self._samples["ended_at"].values[0, goal, ::-1])[::-1]
        return max(int((playing[1 : HORIZON + 1] >= FEWEST_HANDS).sum()), 1)

    def _laid_by(self, share: float, goal: int) -> Estimate:
        return turn_by_which(share, self._curves[goal], self._last_turn(goal))

    def _gap(self, goal: int, other: int, among: int = 1) -> int:
        return (self.turns[goal] - self.turns[other]).estimate(CHANGE, among).sign

    def _first_of(self, ranked: list[int]) -> str:
        goal, runner_up = ranked[0], ranked[:2][-1]
        text = f"{self._names[goal]} ({self._rules.goals[goal]})"
        if math.isfinite(half := self._laid_by(0.5, goal).value):
            text += (
                f": half the players have laid it by their turn {half:.0f}, if the round lasts, and"
            )
        else:
            text += ":"
        text += f" {made_share(self._samples)[goal].estimate(SHARE)} lay it before the round ends"
        clear = goal == runner_up or self._gap(goal, runner_up)
        return text if clear else f"{text} (its gap to {self._names[runner_up]} is not significant)"

    @property
    def answer(self) -> list[str]:
        if not (ranked := self.ranked):
            return ["No phase was laid in these games, so they cannot be ranked."]
        answer = [
            f"Hardest is {self._first_of(ranked[::-1])}. Easiest is {self._first_of(ranked)}."
        ]
        if len(ranked) == 1:
            answer = [f"The only one laid is {self._first_of(ranked)}."]
        if unmade := [self._names[goal] for goal in self._order if goal not in ranked]:
            answer.append(f"Never laid in these games, and so not ranked: {listed(unmade)}.")
        if not self._rules.goals[0].points and len(ranked) > 1:
            steps = "".join(
                f"{',' if self._gap(a, b) else ' ~'} {b + 1}" for a, b in pairwise(ranked)
            )
            key = " (~ joins two whose difference is not significant)" if "~" in steps else ""
            answer.append(f"Difficulty would rise in the order {ranked[0] + 1}{steps}{key}.")
        return answer

    def section(self, is_level: bool) -> Section:
        laid = made_share(self._samples)
        rows = [
            {
                "name": self._names[goal],
                "groups": str(target),
                "laid": laid[goal].estimate(SHARE),
                "half_by_turn": self._laid_by(0.5, goal),
                "three_quarters_by_turn": self._laid_by(0.75, goal),
                "turns_to_lay": self.turns[goal].estimate(),
            }
            for goal, target in enumerate(self._rules.goals)
        ]
        text = "With everybody on the same one. " if is_level else "From the saved games. "
        text += (
            "Laid is the share who lay it before a rival ends the round. The next two columns ask "
            "something else: by which of their turns half, or three quarters, would have laid if "
            "no round were cut short. So three quarters may have laid by some turn, though far "
            "fewer lay in real rounds. The ranking is by the last column, "
            "which counts the turns of failed rounds too, and so is no typical wait."
        )
        chart = Chart(DOTS, _FULL_NAME, "turns_to_lay", "", "Turns spent for each lay")
        table = ResultTable(rows, chart=chart, labels={"turns_to_lay": "turns spent for each lay"})
        return Section("difficulty", "How hard each is", text, table)

    def curves(self) -> Section:
        rows = [
            {"name": name, "groups": str(self._rules.goals[goal]), "turn": turn}
            | {"laid": self._curves[goal, turn].estimate(SHARE)}
            for goal, name in enumerate(self._names)
            for turn in range(1, self._last_turn(goal) + 1)
        ]
        goals = [self._order[round(at)] for at in np.linspace(0, len(self._order) - 1, MOST_SERIES)]
        shown = dict.fromkeys(f"{self._names[goal]}: {self._rules.goals[goal]}" for goal in goals)
        chart = Chart(
            LINES, "turn", "laid", "Own turns", "Chance to have laid", _FULL_NAME, (*shown,)
        )
        text = "As if no round were cut short."
        if len(shown) < len(self._names):
            text += (
                f" The plot shows {len(shown)} of the {len(self._names)}, spread from the easiest "
                "to the hardest. The data has them all."
            )
        title = "The chance to have laid, turn by turn"
        return Section("curves", title, text, ResultTable(rows, chart=chart), data_only=True)

    def elsewhere(self, experiment: Experiment) -> Finding:
        claimed = self.ranked

        def check(table: Experiment) -> Record:
            there = Difficulty(self._rules, play_level(table))
            found, others = there.ranked or there._order, len(self._order) - 1
            gaps = [there._gap(found[end], claimed[end], others) for end in (0, -1)]
            is_same = there.ranked and (found[0], found[-1]) == (claimed[0], claimed[-1])
            return {
                "hardest": self._names[found[-1]],
                "half_by_turn": there._laid_by(0.5, found[-1]),
                "easiest": self._names[found[0]],
                **boards_at(table),
                "verdict": HOLDS if is_same else FAILS if gaps[0] < 0 or gaps[1] > 0 else UNCLEAR,
            }

        text = (
            "The finding holds where the same two come out hardest and easiest, and fails where "
            "another is significantly harder or easier."
        )
        return at_other_tables(experiment, _ELSEWHERE, check, text)
