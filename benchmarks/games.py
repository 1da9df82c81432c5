"""What a game, and a meld check, cost on one thread."""

import functools
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import analysis
import simcore
from analysis.commands.simulate import table_job
from benchmarks import yardstick
from benchmarks.timer import best_seconds, show
from simcore.rules.loader import RulesSource
from simcore.simulation.simulator import Simulator

_EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "mine.py"
_GUIDE = (
    "dump+starve+keep-pairs+no-doubles+short-color+watch+refused+ends+high+lay-most+skip-leader"
)
_TABLES = 4096
_AGENTS_BATCH, _AGENTS_GAMES = 1024, 16_384

# The rules, the policy of all four seats, the games in a lap, and the goal.
_TARGETS = [
    ("phase10", "greedy", 6000, "at most 1.15"),
    ("phase10", "expert", 1500, "at most 4.0"),
    ("mahjong", "expert", 250, "at most 30"),
    ("phase10", "learned", 160, "at most 35"),
    ("phase10", f"casual:tips={_GUIDE}", 1000, "at most 6"),
]
_OTHERS = [
    ("phase10", f"{_EXAMPLE}:careful", 4000, ""),
    ("phase10", "people", 1500, "at most expert's"),
    ("phase10-masters", "greedy", 2000, ""),
    ("phase10-masters", "expert", 700, ""),
    ("phase10-masters", "learned", 150, ""),
    ("tiles-classic", "greedy", 5000, ""),
    ("tiles-classic", "expert", 800, ""),
    ("tiles-classic", "learned", 150, ""),
    ("tiles-quickplay", "greedy", 10_000, ""),
    ("tiles-quickplay", "expert", 2500, ""),
    ("tiles-quickplay", "learned", 300, ""),
    ("mahjong", "greedy", 4500, ""),
    ("mahjong", "learned", 150, ""),
]
MANY_LAYOUTS = (
    "4 sets of 2, 3 color runs of 3, 5 sets of 2, run 3 + 3 sets of 2, "
    "color run 3 + 2 sets of 2, 2 color runs of 3 + set 3, 2 sets of 3 + 2 sets of 2, "
    "run 4 + 3 sets of 2, color run 4 + 2 sets of 3, 2 color runs of 4 + set 2"
)
# Lists of phases, and the goal for a turn of them.
_LISTS = {
    "mixed phases": (
        "color 4 + set 5, color run 4 + set 3, even 4 + run 4, run 4 + color 6, "
        "color even or odd 4 + set 4, color run 3 + color even or odd 5, color 3 + set 4 + set 2, "
        "color run 5 + set 2, even or odd 5 + set 5, color run 4 + run 5",
        "at most 4",
    ),
    "other kinds of group": (
        "even run 4 + set 3, run 4 of pairs, color set 3 + set 4, rainbow set 4 + run 4, "
        "rainbow run 4 + set 4, wild 1 + run 7, skip 1 + set 5, natural run 7, "
        "range 5 from 1 to 6 + set 4, red 5 + set 3 of 7s",
        "",
    ),
    "phases with many layouts": (MANY_LAYOUTS, "at most 8"),
}


def _play(simulator: Simulator, games: int) -> float:
    """Returns their turns."""
    return sum(played.moments[1, 0] for played in simulator.play(range(games)))


def in_y(contenders: Mapping[str, Callable[[], Any]], laps: int = 25) -> dict[str, float]:
    """The time of each, in games of the yardstick."""
    yardstick.turns_a_game()
    best = best_seconds({"Y": yardstick.play, **contenders}, laps)
    y = best.pop("Y") / yardstick.GAMES
    show("Y, a game of the C program", y * 1e6, "microseconds")
    return {name: seconds / y for name, seconds in best.items()}


def _player(rules: RulesSource, policy: str | list[str], games: int) -> Callable[[], float]:
    return functools.partial(_play, Simulator(table_job(rules, policy, 4, 1)), games)


def measure_games(targets: bool = True) -> None:
    cases = {
        f"{rules}, four {Path(policy).name.partition('=')[0]}": (rules, policy, games, goal)
        for rules, policy, games, goal in (_TARGETS if targets else _OTHERS)
    }
    cost = in_y({name: _player(*case[:3]) for name, case in cases.items()})
    for name, (_, _, games, goal) in cases.items():
        show(name, cost[name] / games, "Y", goal)


def measure_other_phases() -> None:
    players = {
        name: _player({"phases": phases.split(", ")}, "greedy", 1000)
        for name, (phases, _) in _LISTS.items()
    }
    for name, cost in in_y(players).items():
        turns = cost * yardstick.turns_a_game() / players[name]()
        show(f"a turn of {name}", turns, "turns of the C program", _LISTS[name][1])


def measure_search() -> None:
    """Apart from the other games, because its laps take seconds."""
    seats, sizes = ["search", *["expert"] * 3], {"phase10": 24, "mahjong": 12}
    for rules, cost in in_y(
        {name: _player(name, seats, n) for name, n in sizes.items()}, 2
    ).items():
        show(f"{rules}, one search and three experts", cost / sizes[rules], "Y")


def measure_environment() -> None:
    """Only `step` is timed, on the moves of greedy."""
    envs = analysis.make_vector_env(_TABLES, opponents="greedy", threads=1)
    envs.reset(seed=1)
    step = y = math.inf
    for _ in range(20):
        laps = [
            best_seconds({"": functools.partial(envs.step, envs.suggest("greedy"))}, 1)[""]
            for _ in range(10)
        ]
        step, y = min(step, np.mean(laps) / _TABLES), min(y, yardstick.play()["seconds_per_game"])
    show("the vector environment", y / step, "steps in Y")


def measure_agent() -> None:
    """One that costs next to nothing itself: it makes the first legal move, but never waits."""
    envs = analysis.make_vector_env(_AGENTS_BATCH, opponents="greedy", threads=1)
    waits = envs.action_fields["lay"].start

    def choose(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        masks[:, waits] = False
        return masks.argmax(axis=1)

    def step_through() -> None:
        (observations, info), ended = envs.reset(seed=1), 0
        while ended < _AGENTS_GAMES:
            observations, _, ends, _, info = envs.step(choose(observations, info["action_mask"]))
            ended += ends.sum()

    agent = analysis.Agent(choose, batch=_AGENTS_BATCH)
    compare = functools.partial(analysis.compare, agent, games=_AGENTS_GAMES, seed=1, threads=1)
    best = best_seconds({"compare": compare, "environment": step_through}, 3)
    show("an agent in compare", best["compare"] / best["environment"], "x the env", "at most 2")


def measure_meld_checks() -> None:
    deck = np.repeat(np.arange(64, dtype=np.int8), simcore.load_rules().copies)
    hands = np.random.default_rng(1).permuted(np.tile(deck, (1_000_000, 1)), axis=1)[:, :10].copy()
    checks = {str(n): functools.partial(simcore.missing, hands, n) for n in range(1, 11)}
    cost = np.mean(list(in_y(checks, 10).values()))
    show("simcore.missing, mean of the ten phases", len(hands) / cost, "hands in Y")
