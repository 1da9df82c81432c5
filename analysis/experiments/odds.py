"""How hard a phase is for one player alone."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from analysis.display.result import Blocks, Result
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.statistic import Statistic
from simcore.catalog.spec import read_policy
from simcore.prose import counted
from simcore.rules import isolation
from simcore.rules.caveats import caveat, title_of
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.simulation.solitaire import GIVE_UP_AFTER, play_solitaire, solitaire_of
from simcore.solitaire.deals import count_complete_deals
from simcore.solitaire.solutions import is_solvable, solution_of

DEFAULT_GAMES = 20_000
_RARE = 0.001


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """Where `exact` is false, `optimal_turns` is simulated, and an upper bound.

    `dealt` is exact wherever `hands` is given.
    """

    _rules: Rules
    phase: str
    exact: bool
    _dealt: Estimate
    _optimal_turns: Estimate
    _note: str
    optimal_turns_with_offer: float | None = None
    hands: int | None = None
    all_hands: int | None = None
    seed: int | None = None

    @property
    def dealt(self) -> float:
        return self._dealt.value

    @property
    def dealt_low(self) -> float:
        return self._dealt.low

    @property
    def dealt_high(self) -> float:
        return self._dealt.high

    @property
    def optimal_turns(self) -> float:
        return self._optimal_turns.value

    _json_keys = (
        "phase exact dealt optimal_turns optimal_turns_with_offer hands all_hands seed note changes"
    )

    def _blocks(self) -> Blocks:
        count = "" if self.hands is None else f" ({self.hands:,} of {self.all_hands:,} hands)"
        lines = [
            f"{self.phase}, in {title_of(self._rules)}",
            f"Dealt complete: {_chance_in_words(self._dealt)}{count}",
        ]
        bound = "" if self.exact else "at most "
        lines.append(f"Mean turns to lay, playing alone: {bound}{self._optimal_turns}")
        if self.optimal_turns_with_offer:
            lines.append(
                f"With a face-up card on offer each turn: {self.optimal_turns_with_offer:.5g}"
            )
        return ["\n".join(lines), self._note]


def _chance_in_words(chance: Estimate) -> str:
    if chance.high >= _RARE or not chance.high:
        return str(chance)
    value, low, high = (
        f"1 in {1 / x:,.0f}" if x else "never" for x in (chance.value, chance.low, chance.high)
    )
    if not chance.value:
        return f"rarer than {high}"
    return f"{value} [{low}, {high}]" if chance.margin else value


def odds_of(goal: Goal, rules: Rules, games: int, seed: int, with_offer: bool = False) -> Odds:
    if not is_solvable(goal, rules):
        return _simulated(goal, rules, games, seed)
    with ThreadPoolExecutor(1) as pool:
        offered = pool.submit(solution_of, goal, rules, True) if with_offer else None
        hands, all_hands, turns = solution_of(goal, rules)
    return Odds(
        rules,
        str(goal),
        True,
        Estimate.exact(hands / all_hands, SHARE),
        Estimate.exact(turns),
        "Exact. A turn is a draw, even over all cards not in hand, and then the lay or the "
        "best discard.",
        offered.result().turns if offered else None,
        hands,
        all_hands,
    )


def _simulated(goal: Goal, rules: Rules, games: int, seed: int) -> Odds:
    alone, policy = isolation.alone(rules, goal), solitaire_of(rules).policy
    first_draws = max(goal.size - rules.hand_size, 0)
    draws = play_solitaire(alone, 0, read_policy(policy, rules), games, seed, np.zeros(1, bool))
    hands = count_complete_deals(goal, rules)
    lead = "Not exact:" if hands is None else "The deal is exact. The turns are"
    note = (
        f"{lead} simulated over {counted(games, 'game')} from seed {seed}, with 95% intervals. "
        f"The turns are those of {policy}, which the best play can only better."
    )
    if first_draws:
        note += f" Dealt means the seven tiles and the first draw.\n{caveat(rules)}"
    if given_up := int((draws >= GIVE_UP_AFTER).sum()):
        note += (
            f" It cut {counted(given_up, 'game')} off at {GIVE_UP_AFTER} turns, so the turns are "
            "no bound."
        )
    if hands is None:
        dealt, all_hands = Statistic.of_mean(draws <= first_draws).estimate(SHARE), None
    else:
        all_hands = math.comb(sum(rules.copies), rules.hand_size)
        dealt = Estimate.exact(hands / all_hands, SHARE)
    return Odds(
        rules, str(goal), False, dealt, mean_turns(draws), note, None, hands, all_hands, seed
    )


def mean_turns(draws: np.ndarray) -> Estimate:
    """A hand that is dealt complete still takes a turn."""
    return Statistic.of_mean(np.maximum(draws, 1)).estimate()
