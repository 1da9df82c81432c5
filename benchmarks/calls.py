"""What one call from Python costs: on a `Game`, and for a single hand."""

import functools
import tracemalloc
from collections.abc import Callable
from typing import Any

import analysis
import simcore
from benchmarks.games import in_y
from benchmarks.timer import show

_CALLS = 1000  # in a lap
_HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"


def _games_in_play() -> list[simcore.Game]:
    """At twenty points of one game."""
    game, found = simcore.Game(seed=1), list[simcore.Game]()
    while len(found) < 20:
        game.play(game.suggest("expert"))
        found += [game.copy()] * (len(game.history) % 31 == 0)
    return found


def _kept(call: Callable[[simcore.Game], Any], games: list[simcore.Game]) -> list[Any]:
    return [call(game) for _ in range(_CALLS // len(games)) for game in games]


def _child(game: simcore.Game) -> simcore.Game:
    (child := game.copy()).play(game.legal_moves()[0])
    return child


def _replay(moves: list[str], observes: bool) -> None:
    game = simcore.Game(seed=1)
    for move in moves:
        game.play(move)
        if observes:
            game.observe(0)


def measure_calls() -> None:
    games, hand = _games_in_play(), simcore.encode(_HAND)
    calls: dict[str, tuple[Callable[[simcore.Game], Any], str]] = {
        "Game.copy(), kept": (simcore.Game.copy, "at most 3"),
        "the same, with a move played": (_child, ""),
        "Game.redeal(), kept": (lambda game: game.redeal(0, 1), "at most 4"),
        "simcore.missing for one hand": (lambda _: simcore.missing(hand, 2), "at most 2"),
        "analysis.check": (lambda _: analysis.check(_HAND, 2).missing, "at most 20"),
    }
    laps = {name: functools.partial(_kept, call, games) for name, (call, _) in calls.items()}
    moves = [move for _, move in games[-1].history]
    replays = {
        "played": functools.partial(_replay, moves, False),
        "observed": functools.partial(_replay, moves, True),
    }
    cost = in_y({**laps, **replays}, 10)
    for name, (_, goal) in calls.items():
        show(name, cost[name] / _CALLS, "Y", goal)
    observing = (cost["observed"] - cost["played"]) / len(moves)
    show("Game.observe(), after each move", observing, "Y", "at most 6")
    tracemalloc.start()
    children = _kept(_child, games)
    size = tracemalloc.get_traced_memory()[0] / len(children)
    tracemalloc.stop()
    show("a kept copy, with a move played", size / 1e3, "kB", "at most 20")
