"""What a user waits for, in the games that greedy plays on all the cores in that time."""

import functools
import tempfile

import analysis
from benchmarks.timer import MELDLAB, best_seconds, run, show
from simcore.jit.cache import cache_folder

_GAMES = 500_000
_GOALS = {"phases": 1.5, "skips": 2.5, "discards": 1.5}
_SLOWEST_TO_SOLVE = "set 3 + run 4"


def _odds_afresh() -> None:
    folder = cache_folder()
    for solved in folder.glob("solitaire.*") if folder else ():
        solved.unlink()
    run(*MELDLAB, "odds", _SLOWEST_TO_SOLVE)


def measure_waits() -> None:
    def report(name: str, *options: object) -> None:
        run(*MELDLAB, "report", name, "--seed", 1, *options)

    greedy = {"greedy": lambda: analysis.simulate(_GAMES, seed=1)}
    best = best_seconds(greedy | {"odds": _odds_afresh}, 3)
    best |= best_seconds(
        {f"{n} 100": functools.partial(report, n, "--games", 100) for n in _GOALS}, 3
    )
    best |= best_seconds({name: functools.partial(report, name) for name in _GOALS}, 2)
    million, unit = best["greedy"] * 1e6 / _GAMES, "million greedy games"
    show(
        f"odds of {_SLOWEST_TO_SOLVE}, not yet solved", best["odds"] / million, unit, "at most 0.3"
    )
    for name, goal in _GOALS.items():
        show(f"report {name}", best[name] / million, unit, f"at most {goal}")
        show("the same with --games 100", best[f"{name} 100"] / million, unit, "at most 0.3")
    show("a review", _review_seconds() / million, unit, "at most 3")


def measure_design() -> None:
    """Five players, from a child to a sharp one, want 45 minutes in which nobody is stuck."""
    table = ["greedy:mistakes=0.3", "greedy:mistakes=0.1", "greedy", "casual", "expert"]
    words = ["design", "--minutes=45", "--at-most=stuck=10%", *(f"--policy={p}" for p in table)]
    run(*MELDLAB, *words, "--games=100")  # so that compiling is not counted
    contenders = {
        "greedy": lambda: analysis.simulate(4 * _GAMES, seed=1),
        "design": lambda: run(*MELDLAB, *words, "--seed=1"),
    }
    best = best_seconds(contenders, 2)
    million = best["greedy"] * 1e6 / (4 * _GAMES)
    show("a design for a family", best["design"] / million, "million greedy games", "at most 5")


def _review_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        analysis.simulate(1, seed=1, out=folder, record="decisions")
        run(*MELDLAB, "review", folder, "--effort", 1)  # so that compiling is not counted
        return best_seconds({"": lambda: run(*MELDLAB, "review", folder, "--seed", 1)}, 1)[""]
