"""For scale: the plain-Python oracle, and gin rummy in two well-known frameworks."""

import importlib.util
import random
import time
from collections.abc import Callable

from benchmarks.timer import show
from simcore import Game, load_rules
from tests.oracle import check_game
from tests.support import each_game, tables_of

_SECONDS = 3


def _a_second(play_game: Callable[[], int]) -> float:
    turns, start = 0, time.perf_counter()
    while time.perf_counter() - start < _SECONDS:
        turns += play_game()
    return turns / (time.perf_counter() - start)


def _oracle() -> Callable[[], int]:
    rules, games = load_rules().as_dict(), list(each_game(tables_of(100)))

    def follow() -> int:
        game = random.choice(games)
        check_game(rules, *game)
        return int(game[0]["turns"])

    return follow


def _open_spiel() -> Callable[[], int]:
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    draws = (pyspiel.gin_rummy.DRAW_UPCARD_ACTION, pyspiel.gin_rummy.DRAW_STOCK_ACTION)

    def play() -> int:
        state, turns = game.new_initial_state(), 0
        while not state.is_terminal():
            action = random.choice(state.legal_actions())
            turns += action in draws
            state.apply_action(action)
        return turns

    return play


def _rlcard() -> Callable[[], int]:
    from rlcard.games.gin_rummy.game import GinRummyGame
    from rlcard.games.gin_rummy.utils.action_event import DrawCardAction, PickUpDiscardAction

    game = GinRummyGame()

    def play() -> int:
        game.init_game()
        turns = 0
        while not game.is_over():
            action = random.choice(game.judge.get_legal_actions())
            turns += isinstance(action, DrawCardAction | PickUpDiscardAction)
            game.step(action)
        return turns

    return play


def _open_spiel_steps() -> Callable[[], int]:
    import pyspiel

    game = pyspiel.load_game("gin_rummy")

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return play


def _our_steps(rules: str) -> Callable[[], int]:
    def play() -> int:
        game, decisions = Game(rules), 0
        while not game.over:
            decisions += 1
            game.play(random.choice(game.legal_moves()))
        return decisions

    play()  # so that compiling is not counted
    return play


def measure_stepping() -> None:
    print("Random legal moves, one at a time from Python:")
    players = {name: _our_steps(name) for name in ("phase10", "tiles-quickplay", "mahjong")}
    if importlib.util.find_spec("pyspiel"):
        players["OpenSpiel, gin rummy"] = _open_spiel_steps()
    for name, play in players.items():
        show(name, _a_second(play), "decisions a second")


def measure_peers() -> None:
    show("the oracle, checking phase10", _a_second(_oracle()), "turns a second")
    print("Gin rummy is another game, played here at random and driven from Python:")
    for name, module, player in [
        ("OpenSpiel", "pyspiel", _open_spiel),
        ("RLCard", "rlcard", _rlcard),
    ]:
        if importlib.util.find_spec(module):
            show(f"{name}, gin rummy", _a_second(player()), "turns a second")
        else:
            print(f"{name} is not installed (pip install open_spiel rlcard).")
