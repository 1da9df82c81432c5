"""`make_env` and `make_vector_env`: environments to train agents in."""

import importlib
from typing import Any

from analysis.runs.settings import read_threads
from simcore.errors import InputError
from simcore.limits import MAX_ENVIRONMENTS
from simcore.play.policies import read_policy
from simcore.policies.spec import PolicySource
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count, read_count


def _require(library: str) -> None:
    try:
        importlib.import_module(library)
    except ImportError:
        raise InputError(
            f"This needs {library}, of meldlab[rl]. In the project's folder, run: pip install "
            "'.[rl]'"
        ) from None


def make_env(rules: RulesSource = "phase10", players: Count | None = None) -> Any:
    """A PettingZoo AEC environment with action masks. docs/environments.md describes it."""
    _require("pettingzoo")
    from analysis.environments.turns import Table

    rules = load_rules(rules)
    return Table(rules, rules.read_players(players))


def make_vector_env(
    num_envs: Count,
    rules: RulesSource = "phase10",
    opponents: PolicySource = "expert",
    *,
    players: Count | None = None,
    threads: Count | None = None,
) -> Any:
    """A Gymnasium vector environment, with a learner in each game; see docs/environments.md."""
    _require("gymnasium")
    from analysis.environments.vector import Tables

    rules, count = load_rules(rules), read_count(num_envs, "num_envs", MAX_ENVIRONMENTS)
    seats, spec = rules.read_players(players), read_policy(opponents, rules)
    return Tables(count, rules, seats, spec, read_threads(threads))
