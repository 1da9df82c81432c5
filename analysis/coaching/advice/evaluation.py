"""The one evaluation of a position, which hints, the tutor and reviews all use.

One race picks the move to recommend. Other moves are then priced against it on fresh samples, for
the best of many noisy values looks better than it is. A move's price does not depend on which
others are priced, so a review need price only the move that was made. All work is counted, and
none is clocked.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.coaching import family_part
from analysis.coaching.advice.claims import Claims
from analysis.coaching.advice.decision import Decision, Steps
from analysis.coaching.advice.grades import (
    BEST,
    BLUNDER,
    BLUNDER_SHARE,
    FINE,
    MISTAKE_SHARE,
    grade_of,
)
from analysis.coaching.advice.move_race import Mapper, MoveRace
from analysis.coaching.advice.reasons import Reasons
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import GAIN, Estimate
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Candidate

GAME, ROUND = "game", "round"
USUAL_SEED = 0  # so that a position gets one verdict, wherever it is met
_PICKING_TURNS, _PRICING_TURNS = 400_000, 3_000_000  # of an expert, for all the moves
_USUAL_CANDIDATES = 8  # picking gets more work where there are more
_SHORT_GAME_WORK, _MOST_WORK = 3, 6  # times the usual
_MOST_TURNS_A_PRICE = 200_000
_MOST_PICKING_SAMPLES, _MOST_PRICING_SAMPLES = 3000, 2000
_OVERTIME = 5  # times the samples
_STAKES_TURNS, _STAKES_ROUNDS = 20_000, (32, 400)  # the fewest rounds, and the most
_CLEAR_ERRORS = 2.5  # by which an odd move must lead a plain one
_MATTERS = MISTAKE_SHARE / 6  # of the stakes


class Verdict(NamedTuple):
    candidate: Candidate
    grade: str
    reason: str
    gain: Estimate  # against the best, in the fitted chance to win
    error: float  # of that
    is_tied: bool
    wastes_a_wild: bool = False  # even if the playouts show no clear loss


def _work_for(rules: Rules) -> float:
    """A game of few rounds has few decisions, so its review has time for more work on each."""
    is_short = rules.rounds <= 5 if rules.rounds else not rules.is_race
    return _SHORT_GAME_WORK if is_short else 1


class Evaluation:
    """`samples` is for every move. Without it, `effort` scales the usual work."""

    def __init__(
        self,
        evaluator: Evaluator[Decision],
        seed: int,
        goal: str = GAME,
        samples: int | None = None,
        effort: float = 1.0,
        mapper: Mapper = map,
    ) -> None:
        self.evaluator, self.decision = evaluator, evaluator.position
        self._samples, self._effort, self._map = samples, effort, mapper
        self._work = effort * _work_for(self.decision.judge)
        # The decisions of one turn meet the same cards, so that advice holds from one to the next.
        position = self.decision.position
        self._round_seed = fresh_seeds([seed, position.round or 0], 1)[0]
        picking, self._pricing, self.spare_seed = fresh_seeds(
            [self._round_seed, position.turn or 0], 3
        )
        self.candidates = self.decision.candidates()
        self._twin = {each.likeness: each for each in reversed(self.candidates)}
        distinct = [each for each in self.candidates if self._twin[each.likeness] is each]
        self._race = race = MoveRace(evaluator, distinct, picking, mapper, goal == GAME)
        if samples:
            race.run_to(samples)
            race.settle_goal()
        else:
            breadth = max(len(distinct) / _USUAL_CANDIDATES, 1) ** 0.7
            race.race(
                min(self._work * breadth, effort * _MOST_WORK) * _PICKING_TURNS,
                int(effort * _MOST_PICKING_SAMPLES),
            )
        claims: Claims = family_part(self.decision.rules, "claims").CLAIMS(self.decision)
        self._reasons = Reasons(claims)
        self._order = self._recommended_first()
        self.best = self._order[0]

    @property
    def for_the_win(self) -> bool:
        return self._race.for_the_win

    @functools.cached_property
    def after_a_fresh_round(self) -> np.ndarray:
        """Chances to win, were this round dealt and played afresh."""
        rounds = np.clip(int(_STAKES_TURNS / (30 * self.evaluator.turn_cost)), *_STAKES_ROUNDS)
        return self.evaluator.play_afresh(int(rounds), self._round_seed)

    @property
    def stakes(self) -> float:
        """What the round can change: the gap between a good round's chance and a bad one's."""
        return 2 * float(self.after_a_fresh_round.std())

    @property
    def _negligible(self) -> float:
        """A gain that is not worth an odd move. It is less where the game is nearly decided."""
        chance = self._race.wins.mean(self._race.leader)
        return _MATTERS * min(self.stakes, 2 * chance, 2 * (1 - chance))

    def _is_clearly_behind(self, place: int, other: int) -> bool:
        lead = self._race.difference(self._race.outcomes, other, place)
        return lead.value - _CLEAR_ERRORS * lead.error > self._negligible * self.for_the_win

    def _recommended_first(self) -> list[Candidate]:
        """Of those that may be as good as the leader, the plainest is recommended."""
        race, leader = self._race, self._race.leader
        order = race.ranking()
        self._tied = [place for place in order if not self._is_clearly_behind(place, leader)]

        def oddness(place: int) -> tuple[object, ...]:
            lead = race.difference(race.outcomes, place, leader)
            is_experts = place == 0  # which wins where the samples say next to nothing
            return self._reasons.oddness(
                race.candidates[place]
            ), -lead.value - is_experts * lead.error

        best = min(self._tied, key=oddness)
        return [race.candidates[place] for place in [best, *(p for p in order if p != best)]]

    def candidate_after(self, opening: Steps) -> Candidate:
        """The best one that a player can go on to from these first moves."""
        place = {each.likeness: number for number, each in enumerate(self._order)}
        reached = [each for each in self.candidates if opening in each.openings]
        if not reached:  # where there are too many to list them all
            return self.decision.candidates(opening)[0]
        return min(reached, key=lambda each: place[each.likeness])

    def priced(self, candidates: Sequence[Candidate]) -> MoveRace:
        """The best, and these. One that is clearly a blunder is given few samples."""
        likenesses = {self.best.likeness: self.best} | {each.likeness: each for each in candidates}
        twins = [self._twin.get(likeness, each) for likeness, each in likenesses.items()]
        race = MoveRace(self.evaluator, twins, self._pricing, self._map, self.for_the_win)
        if self._samples:
            race.run_to(self._samples)
            return race
        turns = min(
            self._effort * _PRICING_TURNS * 2 / len(self._order), self._work * _MOST_TURNS_A_PRICE
        )
        samples = min(turns / self._race.sample_cost(2), self._effort * _MOST_PRICING_SAMPLES)
        for share, is_settled in [(1 / 4, self._is_hopeless), (1, self._is_graded)]:
            race.run_to(max(int(samples * share), race.pilot))
            race.drop([place for place in race.running[1:] if is_settled(race, place)], 0)
        race.run_to(int(samples * _OVERTIME) * (len(race.running) > 1))
        return race

    def _is_hopeless(self, race: MoveRace, place: int) -> bool:
        return self.for_the_win and -race.gain(place, 0).high > BLUNDER_SHARE * self.stakes

    def _is_graded(self, race: MoveRace, place: int) -> bool:
        """Neither a wild that is thrown nor a likely blunder is let off for lack of samples."""
        loss, shown = -race.gain(place, 0), -race.gain(place, 0, len(self._order) - 1)
        grade = grade_of(loss, shown, self.stakes)
        if grade != BLUNDER and self.for_the_win and loss.value > BLUNDER_SHARE * self.stakes:
            return False
        is_in_doubt = grade == FINE and loss.high > MISTAKE_SHARE * self.stakes
        return not (is_in_doubt and self.throws_a_wild(race.candidates[place]))

    def throws_a_wild(self, candidate: Candidate) -> bool:
        return self._reasons.throws_a_wild(candidate) and not self._reasons.throws_a_wild(self.best)

    def verdict_on(self, candidate: Candidate, prices: MoveRace | None = None) -> Verdict:
        if candidate.likeness == self.best.likeness:
            return Verdict(candidate, BEST, self._why(candidate), Estimate.exact(0, GAIN), 0, True)
        prices = prices or self.priced([candidate])
        place = prices.place_of(candidate)
        gain, lead = prices.wins.lead(place, 0), prices.lead(place, 0, len(self._order) - 1)
        shown = gain.estimate(GAIN, len(self._order) - 1)
        grade = grade_of(-gain.estimate(GAIN), -shown, self.stakes)
        is_small = self.for_the_win and -lead.value < self._negligible
        is_tied = grade == FINE and (lead.sign >= 0 or is_small)
        reason = self._reasons.against(candidate, self.best, prices, is_tied)
        wastes_a_wild = self.throws_a_wild(candidate) and gain.value < 0
        return Verdict(candidate, grade, reason, shown, gain.error, is_tied, wastes_a_wild)

    def _why(self, best: Candidate) -> str:
        tied = [self._race.candidates[place] for place in self._tied]
        worse = [each for each in self._order if each not in tied]
        return self._reasons.in_favour(best, tied, worse, self._race)
