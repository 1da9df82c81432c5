"""How hard a phase is for one player alone."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.sample import Sample
from analysis.stats.table import Table, flat, json_ready
from simcore.play.families import family_of
from simcore.play.policies import read_policy
from simcore.play.solitaire import GIVE_UP_AFTER, play_solitaire
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.solitaire.solutions import Solitaire, is_solvable

DEFAULT_GAMES = 20_000


@dataclass(frozen=True)
class Odds:
    """Where `exact` is false the figures are simulated, and `optimal_turns` is an upper bound."""

    _rules: Rules = field(repr=False)
    phase: str
    exact: bool
    _dealt: Estimate
    _turns: Estimate
    _note: str
    optimal_turns_with_offer: float | None = None
    hands: int | None = None
    all_hands: int | None = None
    seed: int | None = None

    @property
    def dealt(self) -> float:
        return self._dealt.value

    @property
    def optimal_turns(self) -> float:
        return self._turns.value

    def as_dict(self) -> dict[str, Any]:
        keys = ("optimal_turns_with_offer", "hands", "all_hands", "seed")
        data = {"phase": self.phase, "exact": self.exact} | flat(
            {"dealt": self._dealt, "optimal_turns": self._turns}
        )
        return json_ready(
            data
            | {key: getattr(self, key) for key in keys}
            | {"note": self._note, "changes": changes_in(self._rules)}
        )

    def _blocks(self) -> list[str | Table]:
        count = f" ({self.hands:,} of {self.all_hands:,} hands)" if self.exact else ""
        lines = [
            f"{self.phase}, in {title_of(self._rules)}",
            f"Dealt complete: {self._dealt}{count}",
        ]
        lines.append(
            f"Mean turns to lay, playing alone: {'' if self.exact else 'at most '}{self._turns}"
        )
        if self.optimal_turns_with_offer:
            lines.append(
                f"With a face-up card on offer each turn: {self.optimal_turns_with_offer:.5g}"
            )
        return ["\n".join(lines), self._note]


def odds_of(goal: Goal, rules: Rules, games: int, seed: int, with_offer: bool = False) -> Odds:
    if not is_solvable(goal):
        return _simulated(goal, rules, games, seed)
    solitaire = Solitaire(goal, rules)
    hands, all_hands = (
        int(solitaire.deals[solitaire.missing == 0].sum()),
        int(solitaire.deals.sum()),
    )
    return Odds(
        rules,
        str(goal),
        True,
        Estimate.exact(hands / all_hands, SHARE),
        Estimate.exact(solitaire.mean(solitaire.turns())),
        "Exact. A turn is a draw, even over all cards not in hand, and then the lay or the "
        "best discard.",
        solitaire.mean(solitaire.turns(with_offer=True)) if with_offer else None,
        hands,
        all_hands,
    )


def _simulated(goal: Goal, rules: Rules, games: int, seed: int) -> Odds:
    family = family_of(rules)
    alone, policy = family.alone(goal), family.solitaire_policy
    first_draws = max(goal.size - rules.hand_size, 0)
    draws = play_solitaire(alone, 0, read_policy(policy, rules), games, seed, np.zeros(1, bool))
    note = (
        f"Not exact: simulated over {games:,} games from seed {seed}, with 95% intervals. "
        f"The turns are those of {policy}, which the best play can only better."
    )
    if first_draws:
        note += f" Dealt means the seven tiles and the first draw.\n{caveat(rules)}"
    if given_up := int((draws >= GIVE_UP_AFTER).sum()):
        note += (
            f" {given_up:,} games were cut off at {GIVE_UP_AFTER} turns, so the turns are no bound."
        )
    dealt = Sample.of_mean(draws <= first_draws).estimate(SHARE)
    return Odds(rules, str(goal), False, dealt, mean_turns(draws), note, seed=seed)


def mean_turns(draws: np.ndarray) -> Estimate:
    """A hand that is dealt complete still takes a turn."""
    return Sample.of_mean(np.maximum(draws, 1)).estimate()
