"""Check the options that all simulating calls share."""

import os
import secrets
from collections.abc import Sequence

from simcore import limits
from simcore.errors import InputError
from simcore.policies.spec import PolicySource, PolicySpec, read_policy
from simcore.rules.model import Rules
from simcore.simulator import Seating
from simcore.text.counts import read_count
from simcore.text.words import as_list

Count = int | float | str
DEFAULT_PLAYERS = 4


def read_seed(seed: Count | None) -> int:
    return (
        secrets.randbelow(10**9) if seed is None else read_count(seed, "seed", limits.MAX_SEED, 0)
    )


def read_games(games: Count) -> int:
    return read_count(games, "games", limits.MAX_GAMES)


def read_threads(threads: Count | None) -> int:
    if threads is not None:
        return read_count(threads, "threads", limits.MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_players(players: Count | None, rules: Rules, default: int = DEFAULT_PLAYERS) -> int:
    count = default if players is None else read_count(players, "players", limits.MAX_GAMES, 0)
    rules.check_players(count)
    return count


def read_policies(
    given: PolicySource | Sequence[PolicySource], rules: Rules
) -> tuple[PolicySpec, ...]:
    listed = as_list(given)
    if not 1 <= len(listed) <= limits.MAX_POLICIES:
        raise InputError(f"Name 1 to {limits.MAX_POLICIES} policies, not {len(listed)}.")
    read = {repr(policy): policy for policy in listed}  # a file named for each seat is run once
    read = {key: read_policy(policy, rules) for key, policy in read.items()}
    return tuple(read[repr(policy)] for policy in listed)


def rotations(policy: int, field: int, players: int, **rigging: int) -> tuple[Seating, ...]:
    """One policy against a table of another, once in each seat."""
    return tuple(
        Seating(tuple(policy if seat == own else field for seat in range(players)), own, **rigging)
        for own in range(players)
    )
