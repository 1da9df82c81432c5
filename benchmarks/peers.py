"""For scale: gin rummy in two well-known frameworks, beside our games, all played at random."""

import functools
import importlib.util
import random
import time
from collections.abc import Callable, Mapping
from types import SimpleNamespace

import numpy as np

import analysis
from benchmarks.timer import show
from simcore import Game

Lap = Callable[[], tuple[int, int]]  # gives the turns and the decisions that it made

_SECONDS = 2
_TABLES = 256
_OURS = ("phase10", "tiles-quickplay", "mahjong")


def _our_games(rules: str) -> Lap:
    return lambda: (analysis.simulate(5000, rules=rules, policy="random", threads=1).turns, 0)


def _our_steps(rules: str) -> Lap:
    def play() -> tuple[int, int]:
        game, decisions = Game(rules), 0
        while not game.over:
            decisions += 1
            game.play(random.choice(game.legal_moves()))
        return 0, decisions

    return play


def _our_batch(rules: str) -> Lap:
    envs = analysis.make_vector_env(_TABLES, rules=rules, opponents="random", threads=1)
    envs.reset(seed=1)

    def step() -> tuple[int, int]:
        envs.step(envs.suggest("random"))
        return 0, _TABLES

    return step


def _open_spiel_game() -> Lap:
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    draws = (pyspiel.gin_rummy.DRAW_UPCARD_ACTION, pyspiel.gin_rummy.DRAW_STOCK_ACTION)

    def play() -> tuple[int, int]:
        state, turns, decisions = game.new_initial_state(), 0, 0
        while not state.is_terminal():
            action = random.choice(state.legal_actions())
            turns, decisions = turns + (action in draws), decisions + (not state.is_chance_node())
            state.apply_action(action)
        return turns, decisions

    return play


def _open_spiel_batch() -> Lap:
    from open_spiel.python.rl_environment import Environment
    from open_spiel.python.vector_env import SyncVectorEnv

    envs = SyncVectorEnv([Environment("gin_rummy") for _ in range(_TABLES)])
    seen = envs.reset()

    def step() -> tuple[int, int]:
        legal = (each.observations["legal_actions"][each.current_player()] for each in seen)
        actions = [SimpleNamespace(action=random.choice(moves)) for moves in legal]
        seen[:] = envs.step(actions, reset_if_done=True)[0]
        return 0, _TABLES

    return step


def _rlcard_game() -> Lap:
    from rlcard.games.gin_rummy.game import GinRummyGame
    from rlcard.games.gin_rummy.utils.action_event import DrawCardAction, PickUpDiscardAction

    game = GinRummyGame()

    def play() -> tuple[int, int]:
        game.init_game()
        turns = decisions = 0
        while not game.is_over():
            action = random.choice(game.judge.get_legal_actions())
            turns += isinstance(action, DrawCardAction | PickUpDiscardAction)
            decisions += 1
            game.step(action)
        return turns, decisions

    return play


def _rlcard_batch() -> Lap:
    """It has no batches, so its environments are stepped one after another."""
    import rlcard

    envs = [rlcard.make("gin-rummy") for _ in range(_TABLES)]
    seen = [env.reset()[0] for env in envs]

    def step() -> tuple[int, int]:
        for at, env in enumerate(envs):
            state = env.step(random.choice(list(seen[at]["legal_actions"])))[0]
            seen[at] = env.reset()[0] if env.is_over() else state
        return 0, _TABLES

    return step


def _rates(lap: Lap) -> np.ndarray:
    lap()  # so that compiling is not counted
    counts, start = np.zeros(2), time.perf_counter()
    while time.perf_counter() - start < _SECONDS:
        counts += lap()
    return counts / (time.perf_counter() - start)


def _compare(ours: Callable[[str], Lap], theirs: Mapping[str, Callable[[], Lap]], of: str) -> None:
    makers = {rules: functools.partial(ours, rules) for rules in _OURS} | {
        f"{name}, gin rummy": theirs[module]
        for name, module in {"OpenSpiel": "pyspiel", "RLCard": "rlcard"}.items()
        if importlib.util.find_spec(module)
    }
    for name, make in makers.items():
        show(name, _rates(make())[("turns", "decisions").index(of)], f"{of} a second")


def measure_peers() -> None:
    print("Gin rummy is another game. Its lines need `pip install open_spiel rlcard`.")
    games = {"pyspiel": _open_spiel_game, "rlcard": _rlcard_game}
    print("Whole games:")
    _compare(_our_games, games, "turns")
    print("One move at a time from Python:")
    _compare(_our_steps, games, "decisions")
    print(f"Environments, {_TABLES} at a time, with observations:")
    _compare(_our_batch, {"pyspiel": _open_spiel_batch, "rlcard": _rlcard_batch}, "decisions")
