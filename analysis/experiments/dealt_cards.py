"""What one dealt card is worth. The deal is random, so ordinary games are the experiment.

An outcome is regressed on the wilds and the skips in a hand. A slope is then the effect of being
dealt one in place of an ordinary card, in that round alone.
"""

import numpy as np

from analysis.experiments.standings import Standings
from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums
from simcore.simulation.simulator import Job, Played

CARDS = ("wild", "skip", "placebo")  # the last is a coin that is tossed for each hand
LAST_ROUND = 19  # which stands for the later ones too
OWN = ("win", "points", "laid", "missing_dealt")
AT_EACH_SEAT = ("win", "points", "laid", "skips_suffered")
_TERMS = 1 + len(CARDS)
_FEWEST_HANDS = 30


def _coins(standings: Standings, players: int) -> np.ndarray:
    hand = (standings.deal * 256 + standings.round) * 8 + np.arange(players)[:, None]
    mixed = hand.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (((mixed ^ mixed >> 32) * np.uint64(0xBF58476D1CE4E5B9)) >> 63).astype(int)


class _Hands:
    def __init__(self, job: Job, played: Played) -> None:
        self.standings = standings = Standings(job, played)
        dealt = standings["wilds_dealt"], standings["skips_dealt"], _coins(standings, job.players)
        shape = [int(counts.max()) + 1 for counts in dealt]
        kinds = np.indices(shape).reshape(len(CARDS), -1).T
        # A hand that a catch-up rule may have changed is of a last kind, which counts for nothing.
        self._terms = np.vstack([np.insert(kinds, 0, 1, axis=1), np.zeros(_TERMS)])
        kind = np.where(standings["favoured"], len(kinds), np.ravel_multi_index(dealt, shape))
        self._kind, self._deal = kind.ravel(), np.tile(standings.deal, job.players)

    def outcome(self, name: str) -> np.ndarray:
        return self.standings.win if name == "win" else self.standings[name]

    def products(self, outcomes: list[np.ndarray], *keys: tuple[np.ndarray, int]) -> np.ndarray:
        """The sums of each term times each term, and then times each outcome."""
        by_kind, terms = count(self._deal, *keys, (self._kind, len(self._terms))), self._terms
        hands = by_kind()
        columns = [hands * term for term in terms.T] + [by_kind(each.ravel()) for each in outcomes]
        return np.stack([column @ terms for column in columns], axis=-1)


def count_worth(job: Job, played: Played) -> Sums:
    hands = _Hands(job, played)
    return {"own": hands.products([hands.outcome(name) for name in OWN[:2]])}


def count_worth_in_detail(job: Job, played: Played) -> Sums:
    hands = _Hands(job, played)
    own, standings = [hands.outcome(name) for name in OWN], hands.standings
    at_own_seat = [hands.outcome(name) for name in AT_EACH_SEAT]
    seats = [np.roll(each, -on, axis=0) for on in range(job.players) for each in at_own_seat]
    rounds = np.tile(np.minimum(standings.round, LAST_ROUND), job.players), LAST_ROUND + 1
    phases = standings.progress_before.ravel(), len(job.rules.goals)
    return {
        "own": hands.products(own),
        "seats": hands.products(seats),
        "by_round": hands.products(own[:2], rounds),
        "by_phase": hands.products(own[:2], phases),
    }


def hands_in(products: Statistic) -> np.ndarray:
    return products.values[0, ..., 0, 0]


def effects_of(card: str, products: Statistic) -> Statistic:
    """The slope of each outcome, or NaN where too few hands differed."""
    term = 1 + CARDS.index(card)

    def slopes(sums: np.ndarray) -> np.ndarray:
        squares, with_outcomes = sums[..., :_TERMS], sums[..., _TERMS:]
        scatter = squares[..., term, term] - squares[..., 0, term] ** 2 / squares[..., 0, 0]
        found = (np.linalg.pinv(squares, hermitian=True) @ with_outcomes)[..., term, :]
        return np.where(scatter[0, ..., None] >= _FEWEST_HANDS, found, np.nan)

    return products.apply(slopes)
