"""`make_env` and `make_vector_env`: environments to train agents in."""

from typing import Any

from analysis import environments
from analysis.runs.settings import read_threads
from simcore.catalog.spec import PolicySource, read_policy
from simcore.errors import optional_library
from simcore.limits import MAX_ENVIRONMENTS
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count, read_count


def make_env(rules: RulesSource = "phase10", players: Count | None = None) -> Any:
    """A PettingZoo AEC environment with action masks. docs/environments.md describes it."""
    optional_library("pettingzoo", "rl")
    rules = load_rules(rules)
    return environments.turns.Table(rules, rules.read_players(players))


def make_vector_env(
    num_envs: Count,
    rules: RulesSource = "phase10",
    opponents: PolicySource = "expert",
    *,
    players: Count | None = None,
    threads: Count | None = None,
) -> Any:
    """A Gymnasium vector environment, with a learner in each game; see docs/environments.md."""
    optional_library("gymnasium", "rl")
    rules, count = load_rules(rules), read_count(num_envs, "num_envs", MAX_ENVIRONMENTS)
    seats, spec = rules.read_players(players), read_policy(opponents, rules)
    return environments.vector.Tables(count, rules, seats, spec, read_threads(threads))
