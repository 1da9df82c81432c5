"""The speed of `whatif` and `explain`, on one thread."""

import functools
import time
from collections.abc import Callable
from typing import Any

import analysis
from benchmarks.timer import show

_ONE_THREAD: dict[str, Any] = {"seed": 1, "threads": 1, "field": "expert"}
# A policy and the one that it is set against, the games of each way to compare them, and the goal.
_PAIRS = [
    ("expert:feed_hit=0.1", "expert", 40_000, 80_000, "at least 5"),
    ("search:budget=100", "learned", 96, 96, "at least 10"),
]


def _timed(ask: Callable[..., Any], games: int) -> tuple[dict[str, Any], float]:
    ask(games=4)  # so that compiling and fitting are not counted
    start = time.process_time()
    return ask(games=games).as_dict(), time.process_time() - start


def measure_whatif() -> None:
    """With the whole games that lead to the situations, so a rare tip gets fewer."""
    for do, when in [("discard where spare least number", ""), ("discard W", "rivals_laid > 0")]:
        ask = functools.partial(analysis.whatif, do, when=when, policy="expert", **_ONE_THREAD)
        found, seconds = _timed(ask, 20_000)
        rate = found["times"] * found["games"] / seconds
        what = f"whatif, with a tip that applies {found['times']:.0f} times a game"
        show(what, rate, "situations a second", "at least 100,000")


def measure_explain() -> None:
    """The time for an interval of some width is as the time taken, by the square of its width."""
    for policy, other, explained_games, compared_games, goal in _PAIRS:
        explain = functools.partial(analysis.explain, policy, against=other, **_ONE_THREAD)
        compare = functools.partial(analysis.compare, [policy, other], **_ONE_THREAD)
        explained, own_seconds = _timed(explain, explained_games)
        compared, seconds = _timed(compare, compared_games)
        own, usual = (r["ci_high"] - r["ci_low"] for r in (explained, compared["differences"][0]))
        ratio = seconds * usual**2 / (own_seconds * own**2)
        show(f"explain {policy} against {other}", ratio, "times as quick as compare", goal)
