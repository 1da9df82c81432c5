"""Seat policies at mixed tables, and count who wins and who finishes ahead of whom."""

import itertools
import math

import numpy as np

from analysis.stats.statistic import count
from analysis.stats.sums import Sums
from simcore.simulation.simulator import Job, Played, Seating

_MOST_SEATINGS = 240


def seatings_for(policies: int, players: int, seed: int) -> tuple[Seating, ...]:
    """Every order of every table that is as mixed as can be; or of too many, a sample.

    A sample holds each table in every rotation, and with each policy in every other's place.
    """
    copies, extra = divmod(players, policies)
    orders = math.factorial(players) // math.factorial(copies) ** policies // (copies + 1) ** extra
    everyone, tables = list(range(policies)) * copies, set[tuple[int, ...]]()
    if orders * math.comb(policies, extra) <= _MOST_SEATINGS:
        for others in itertools.combinations(range(policies), extra):
            tables |= set(itertools.permutations([*everyone, *others]))
        return tuple(map(Seating, sorted(tables)))
    rng, seatings = np.random.default_rng(seed), list[Seating]()
    met = np.eye(policies, dtype=bool)
    while len(seatings) + policies * players <= _MOST_SEATINGS or not met.all():
        table = rng.permutation([*everyone, *rng.choice(policies, extra, replace=False)])
        is_news = not met[np.ix_(table, table)].all()
        for shift, turn in itertools.product(
            range(policies * (is_news or met.all())), range(players)
        ):
            seated = (np.roll(table, turn) + shift) % policies
            seatings.append(Seating(tuple(seated.tolist())))
            met[np.ix_(seated, seated)] = True
    return tuple(seatings)


def tables_of(seatings: tuple[Seating, ...], policies: int) -> tuple[np.ndarray, np.ndarray]:
    """The seats that each policy has at each kind of table, and the kind of each seating."""
    seats = [np.bincount(seating.policies, minlength=policies) for seating in seatings]
    kinds, kind = np.unique(seats, axis=0, return_inverse=True)
    return kinds, kind.ravel()


def count_tables(job: Job, played: Played) -> Sums:
    rows, policies = played.players, len(job.policies)
    kinds, kind = tables_of(job.seatings, policies)
    deal, seating = np.divmod(rows["game"], len(job.seatings))
    by_table = count(deal, (kind[seating], len(kinds)), (rows["policy"], policies))
    seat, other = np.nonzero(~np.eye(job.players, dtype=bool))
    who, rank = (rows[name].reshape(-1, job.players) for name in ("policy", "rank"))
    deals = np.repeat(played.games["deal"], len(seat))
    by_pair = count(deals, (who[:, seat].ravel(), policies), (who[:, other].ravel(), policies))
    halves = 1 + np.sign(rank[:, other] - rank[:, seat])
    return {
        "seats": by_table(),
        "wins": by_table(rows["win"]),
        "met": by_pair(),
        "halves_ahead": by_pair(halves.ravel()),
    }
