"""Check the options that all simulating calls share."""

from collections.abc import Sequence

import numpy as np

from simcore import limits
from simcore.catalog.spec import PolicySource, PolicySpec, read_policy
from simcore.errors import InputError
from simcore.jit.ahead import cores
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.counts import Count, read_count
from simcore.rules.text.words import as_list
from simcore.simulation.simulator import Seating


def read_games(games: Count) -> int:
    return read_count(games, "games", limits.MAX_GAMES)


def fresh_seeds(seed: int | list[int], count: int) -> list[int]:
    """Seeds that follow from one or from several numbers, and share no deals with those."""
    return list(map(int, np.random.default_rng(seed).integers(limits.MAX_SEED, size=count)))


def read_threads(threads: Count | None) -> int:
    if threads is not None:
        return read_count(threads, "threads", limits.MAX_THREADS)
    return cores()


def read_policies(
    given: PolicySource | Sequence[PolicySource], rules: Rules
) -> tuple[PolicySpec, ...]:
    listed = as_list(given)
    if not 1 <= len(listed) <= limits.MAX_POLICIES:
        raise InputError(f"Name 1 to {limits.MAX_POLICIES} policies, not {len(listed)}.")
    read = {repr(policy): policy for policy in listed}  # a file named for each seat is run once
    read = {key: read_policy(policy, rules) for key, policy in read.items()}
    return tuple(read[repr(policy)] for policy in listed)


def rotations_of(policies: Sequence[int]) -> tuple[Seating, ...]:
    """The players keep their order, and the first sits in each seat in turn."""
    turned = (np.roll(policies, seats).tolist() for seats in range(len(policies)))
    return tuple(Seating(tuple(seated), rotation) for rotation, seated in enumerate(turned))


def seat_policies(
    given: PolicySource | Sequence[PolicySource], rules: Rules, players: Count | None
) -> tuple[PolicySpec, ...]:
    """One for each seat, from one for all or from one each, which then says how many play."""
    policies = read_policies(given, rules)
    seats = rules.read_players(players, len(policies) if len(policies) > 1 else DEFAULT_PLAYERS)
    if len(policies) not in (1, seats):
        raise InputError(f"{len(policies)} policies for {seats} players: name one, or one a seat.")
    return policies * (seats // len(policies))


def read_names(given: str | Sequence[str]) -> list[str]:
    """Of numbers or facts, with commas or spaces between. Each comes once, in the order given."""
    text = " ".join(map(str, as_list(given or ())))
    return list(dict.fromkeys(text.replace(",", " ").lower().split()))
