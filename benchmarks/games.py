"""What a game, and a meld check, cost on one thread."""

import functools
import math
from pathlib import Path

import numpy as np

import analysis
import simcore
from analysis.commands.simulate import table_job
from benchmarks.floor import draw_cards
from benchmarks.timer import best_seconds, show
from simcore.simulation.simulator import Simulator

_EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "mine.py"
_FLOOR_ROUNDS = 50_000
_TABLES = 4096

# The rules, the policy of all four seats, the games in a lap, and the goal against greedy phase10.
_CASES: dict[str, tuple[str | simcore.Rules, str, int, str]] = {
    "phase10": ("phase10", "greedy", 2000, ""),
    "tiles-classic": ("tiles-classic", "greedy", 2000, "at most 2"),
    "tiles-quickplay": ("tiles-quickplay", "greedy", 4000, "at most 2"),
    "mahjong": ("mahjong", "greedy", 2000, "at most 2"),
    "phase10, four experts": ("phase10", "expert", 500, "at most 5"),
    "phase10, four of the example policy": ("phase10", f"{_EXAMPLE}:careful", 2000, "at most 1.5"),
    "phase10, four learned": ("phase10", "learned", 60, "at most 30"),
    "tiles-classic, four learned": ("tiles-classic", "learned", 60, "at most 30"),
    "tiles-quickplay, four learned": ("tiles-quickplay", "learned", 120, "at most 30"),
    "mahjong, four experts": ("mahjong", "expert", 40, ""),
    "mahjong, four learned": ("mahjong", "learned", 20, "at most 30"),
}

# Lists of phases, and the goal for a turn of them against a turn of the usual ones.
_LISTS = {
    "mixed phases": (
        "color 4 + set 5, color run 4 + set 3, even 4 + run 4, run 4 + color 6, "
        "color even or odd 4 + set 4, color run 3 + color even or odd 5, color 3 + set 4 + set 2, "
        "color run 5 + set 2, even or odd 5 + set 5, color run 4 + run 5",
        "at most 3",
    ),
    "other kinds of group": (
        "even run 4 + set 3, run 4 of pairs, color set 3 + set 4, rainbow set 4 + run 4, "
        "rainbow run 4 + set 4, wild 1 + run 7, skip 1 + set 5, natural run 7, "
        "range 5 from 1 to 6 + set 4, red 5 + set 3 of 7s",
        "at most 3",
    ),
    "phases with many ways": (
        "4 sets of 2, 3 color runs of 3, 5 sets of 2, run 3 + 3 sets of 2, "
        "color run 3 + 2 sets of 2, 2 color runs of 3 + set 3, 2 sets of 3 + 2 sets of 2, "
        "run 4 + 3 sets of 2, color run 4 + 2 sets of 3, 2 color runs of 4 + set 2",
        "at most 6",
    ),
}


def _play(simulator: Simulator, games: int) -> tuple[float, float]:
    """Mean rounds and turns."""
    sums = [played.moments[:2, 0] for played in simulator.play(range(games))]
    rounds, turns = np.sum(sums, axis=0) / games
    return rounds, turns


def measure_games() -> None:
    players = {
        name: functools.partial(_play, Simulator(table_job(rules, policy, 4, 1)), games)
        for name, (rules, policy, games, _) in _CASES.items()
    }
    rounds, turns = players["phase10"]()
    cards = rounds * (10 * 4 + 1) + turns
    cards_a_round = round(cards / rounds)
    best = best_seconds(players | {"floor": lambda: draw_cards(_FLOOR_ROUNDS, cards_a_round)}, 40)
    floor = best["floor"] / (_FLOOR_ROUNDS * cards_a_round) * cards
    cost = {name: best[name] / case[2] for name, case in _CASES.items()}
    show("the floor", floor * 1e6, "microseconds a game")
    show("phase10, four greedy players", cost["phase10"] / floor, "times the floor", "at most 8")
    show("", 1 / cost["phase10"], "games a second")
    show("", turns / cost["phase10"], "turns a second")
    show("four experts", cost["phase10, four experts"] / floor, "times the floor", "at most 30")
    for name, (*_, goal) in list(_CASES.items())[1:]:
        show(name, cost[name] / cost["phase10"], "times greedy phase10", goal)


def measure_other_phases() -> None:
    rules = {"usual": simcore.load_rules()} | {
        name: simcore.load_rules({"phases": phases.split(", ")})
        for name, (phases, _) in _LISTS.items()
    }
    players = {
        name: functools.partial(_play, Simulator(table_job(listed, "greedy", 4, 1)), 300)
        for name, listed in rules.items()
    }
    turn = {name: time / players[name]()[1] for name, time in best_seconds(players, 20).items()}
    for name, (_, goal) in _LISTS.items():
        show(f"a turn of {name}", turn[name] / turn["usual"], "times a usual turn", goal)


def measure_search() -> None:
    """Apart from the other games, because its laps take seconds."""
    seats = ["search", *["expert"] * 3]
    tables = {
        "greedy": ("phase10", ["greedy"] * 4, 20_000),
        "search": ("phase10", seats, 24),
        "mahjong": ("mahjong", seats, 12),
    }
    players = {
        name: functools.partial(_play, Simulator(table_job(rules, policies, 4, 1)), games)
        for name, (rules, policies, games) in tables.items()
    }
    cost = {name: seconds / tables[name][2] for name, seconds in best_seconds(players, 1).items()}
    show("one search and three experts", cost["search"] / cost["greedy"], "times greedy phase10")
    show("", 1 / cost["search"], "games a second")
    show("the same in mahjong", cost["mahjong"] / cost["search"], "times that", "at most 5")


def measure_environment() -> None:
    """Only `step` is timed, on the moves of greedy."""
    envs = analysis.make_vector_env(_TABLES, opponents="greedy", threads=1)
    games = functools.partial(_play, Simulator(table_job("phase10", "greedy", 4, 1)), 500)
    envs.reset(seed=1)
    step = game = math.inf
    for _ in range(20):
        laps = [
            best_seconds({"": functools.partial(envs.step, envs.suggest("greedy"))}, 1)[""]
            for _ in range(10)
        ]
        step, game = (
            min(step, np.mean(laps) / _TABLES),
            min(game, best_seconds({"": games}, 3)[""] / 500),
        )
    show("the vector environment", game / step, "steps in a greedy game", "at least 10")


def measure_meld_checks() -> None:
    deck = np.repeat(np.arange(64, dtype=np.int8), simcore.load_rules().copies)
    hands = np.random.default_rng(1).permuted(np.tile(deck, (1_000_000, 1)), axis=1)[:, :10].copy()
    checks = {str(n): functools.partial(simcore.missing, hands, n) for n in range(1, 11)}
    best = best_seconds({"floor": lambda: draw_cards(_FLOOR_ROUNDS, 60), **checks}, 10)
    draw = best.pop("floor") / (_FLOOR_ROUNDS * 60)
    a_hand = sum(best.values()) / len(best) / len(hands)
    show(
        "simcore.missing, mean of the ten phases", a_hand / draw, "floor draws a hand", "at most 10"
    )
