"""`make_env`, `make_vector_env` and `meldlab/Seat-v0`: environments to train agents in."""

import importlib.util
import re
import sys
from collections.abc import Sequence
from typing import Any

from analysis import environments
from analysis.runs.settings import read_policies, read_threads
from simcore.catalog.spec import PolicySource
from simcore.errors import InputError, optional_library, quoted
from simcore.limits import MAX_ENVIRONMENTS, MAX_GAMES
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import DEFAULT_PLAYERS
from simcore.rules.text.counts import Count, read_count

Opponents = PolicySource | Sequence[PolicySource]


def make_env(
    rules: RulesSource = "phase10",
    players: Count | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = "ansi",
) -> Any:
    """A PettingZoo AEC environment with action masks. docs/environments.md describes it."""
    if sys.version_info >= (3, 15) and not importlib.util.find_spec("pettingzoo"):
        raise InputError(
            "PettingZoo cannot be installed on Python 3.15. Use Python 3.14 or earlier for "
            "make_env, or use the Gymnasium environments."
        )
    optional_library("pettingzoo", "rl")
    rules = load_rules(rules)
    return environments.turns.TurnsEnv(
        rules, rules.read_players(players), _pays_chances(reward), _render_mode(render_mode)
    )


def make_vector_env(
    num_envs: Count,
    rules: RulesSource = "phase10",
    opponents: Opponents = "expert",
    *,
    players: Count | None = None,
    reward: str = "win",
    autoreset_mode: Any = "SameStep",
    max_episode_steps: Count | None = None,
    render_mode: str | None = None,
    threads: Count | None = None,
) -> Any:
    """A Gymnasium vector environment, with a learner in each game; see docs/environments.md."""
    mode = _mode_among(optional_library("gymnasium", "rl").vector.AutoresetMode, autoreset_mode)
    rules, count = load_rules(rules), read_count(num_envs, "num_envs", MAX_ENVIRONMENTS)
    specs = read_policies(opponents, rules)
    others = rules.read_players(players, len(specs) + 1 if specs[1:] else DEFAULT_PLAYERS) - 1
    if len(specs) not in (1, others):
        raise InputError(f"{len(specs)} opponents for {others} other seats: name one, or one each.")
    seated = specs * (others // len(specs))
    is_unlimited = max_episode_steps in (None, -1)  # as `gymnasium.make` has it
    most = (
        MAX_GAMES if is_unlimited else read_count(max_episode_steps, "max_episode_steps", MAX_GAMES)
    )
    settings = _pays_chances(reward), mode, most, _render_mode(render_mode), read_threads(threads)
    return environments.vector.Tables(count, rules, seated, *settings)


def make_seat(
    rules: RulesSource = "phase10",
    opponents: Opponents = "expert",
    *,
    players: Count | None = None,
    reward: str = "win",
    render_mode: str | None = None,
) -> Any:
    """For `gymnasium.make("meldlab/Seat-v0")`."""
    settings: dict[str, Any] = {"players": players, "reward": reward, "autoreset_mode": "Disabled"}
    return environments.seat.SeatEnv(
        make_vector_env(1, rules, opponents, **settings), _render_mode(render_mode)
    )


def _pays_chances(reward: str) -> bool:
    if (named := str(reward).strip().lower()) not in ("win", "chance"):
        raise InputError(f"The reward is 'win' or 'chance', not {quoted(reward)}.")
    return named == "chance"


def _render_mode(given: str | None) -> str | None:
    if given not in (None, "ansi"):
        raise InputError(f"The render_mode is 'ansi' or None, not {quoted(given)}.")
    return given


def _mode_among(modes: Any, given: object) -> Any:
    named = re.sub("[^a-z]", "", str(getattr(given, "value", given)).lower())
    for mode in modes:
        if mode.value.lower() == named:
            return mode
    known = ", ".join(mode.value for mode in modes)
    raise InputError(f"The autoreset_mode is one of {known}, and not {quoted(given)}.")
