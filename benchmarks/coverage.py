"""How often do the 95% intervals hold? python -m benchmarks.coverage [QUESTION ...]

Each question is asked on many seeds, and every interval in its answer is set against the figure
from one long run. A line gives a column's coverage, over all its rows.
"""

import functools
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import analysis
from analysis.coaching.advice.decision import decision_in
from analysis.coaching.advice.playing_on import PlayingOn, playing_on
from simcore import Game
from simcore.rules.schema import BASES

Holds = Iterator[tuple[str, bool]]  # a column, and whether one of its intervals held

_LONG_SEED, _PLAYOUTS, _WHOLE_GAMES = 10**6, 30_000, 40_000
_LONG_GAMES, _FORKED_GAMES, _FORKED_SEEDS = 400_000, 2000, 40
_ROW_NAMES = """name seat policy other phase card round player players target timing skips turn
    rounds_played phases_behind failures rule tip""".split()
_PAIR = ["greedy:discard=any-spare", "greedy:mistakes=0.1"]


class Question(NamedTuple):
    ask: Callable[..., Any]
    sizes: tuple[int, ...]
    long: int
    seeds: int


_QUESTIONS = {
    "simulate": Question(analysis.simulate, (20, 600), 10**6, 400),
    "compare": Question(functools.partial(analysis.compare, _PAIR), (80, 600), 400_000, 400),
    "tournament": Question(
        functools.partial(analysis.tournament, ["greedy", *_PAIR]), (600,), 200_000, 200
    ),
    "variants": Question(
        functools.partial(analysis.variants, vary="deck.wilds=8,4"), (40, 600), 300_000, 300
    ),
    "phases": Question(analysis.phase_report, (600,), 80_000, 50),
    "skips": Question(analysis.skip_report, (600,), 40_000, 50),
    "game": Question(analysis.game_report, (600,), 100_000, 50),
}


def _intervals(data: Any, table: str = "") -> Iterator[tuple[tuple, tuple]]:
    """Each figure of a result's JSON with its two ends, under its column and row."""
    if isinstance(data, list):
        for row in data:
            yield from _intervals(row, table)
    elif isinstance(data, dict):
        keys = list(data)
        row = tuple(str(data[key]) for key in _ROW_NAMES if key in keys and table)
        for figure, low, high in zip(keys, keys[1:], keys[2:], strict=False):
            if low.endswith("_low") and data[low] is not None:
                ends = data[low], np.inf if data[high] is None else data[high]
                yield (f"{table} {figure}", row), (data[figure], *ends)
        for key in keys:
            yield from _intervals(data[key], key)


def _of_games(question: Question) -> Holds:
    truth = dict(_intervals(question.ask(games=question.long, seed=_LONG_SEED).as_dict()))
    for games in question.sizes:
        for seed in range(question.seeds):
            found = list(_intervals(question.ask(games=games, seed=seed).as_dict()))
            keys = [key for key, _ in found]
            for key, (_, low, high) in found:
                if key in truth and keys.count(key) == 1 and truth[key][1] != truth[key][2]:
                    yield f"{games} games: {key[0]}", low <= truth[key][0] <= high


class _Truth:
    """The long run's figures for the moves in one position."""

    def __init__(self, game: Game, is_reviewed: bool = False) -> None:
        position, stop = decision_in(game), np.zeros(1, bool)
        playing = playing_on(game.rules, game.players, bots=["expert"] * game.players * is_reviewed)
        self._evaluator = playing.evaluator(position, stop)
        # In a review's `win` the seat goes on as its policy, in this round too.
        self._games = (PlayingOn(playing.seats) if is_reviewed else playing).evaluator(
            position, stop
        )
        self._lines = {each.text: each for each in position.candidates()}
        self.playouts, self.win = functools.cache(self._playouts), functools.cache(self._win)

    def _playouts(self, move: str) -> np.ndarray:
        return self._evaluator.play_out([self._lines[move]], range(_PLAYOUTS), _LONG_SEED)

    def _win(self, move: str) -> float:
        games = self._games.play_games(self._lines[move], range(_WHOLE_GAMES), _LONG_SEED)
        return games["won"].mean()

    def gain(self, move: str, other: str) -> float:
        return (self.playouts(move)["win_chance"] - self.playouts(other)["win_chance"]).mean()


def _holds(row: dict, column: str, truth: float) -> bool:
    return row[f"{column}_low"] <= truth <= row[f"{column}_high"]


def _of_advice() -> Holds:
    """A discard early in a round, in the first round and in the tenth."""
    for number in (0, 9):
        game = Game(seed=4)
        while game.round < number or game.choice != "discard":
            game.play(game.suggest("expert"))
        truth = _Truth(game)
        for samples, seeds in ((20, 200), (200, 200), (2000, 50)):
            for seed in range(seeds):
                answer = analysis.advise(position=game, samples=samples, seed=seed).as_dict()
                best, second = answer["moves"][:2]
                lays = (truth.playouts(best["move"])["turns_to_lay"] >= 0).mean()
                gap = truth.gain(second["move"], best["move"])
                for column, held in {
                    "the best move's value": _holds(best, "ci", lays),
                    "the best move's win": _holds(best, "win", truth.win(best["move"])),
                    "the second's win": _holds(second, "win", truth.win(second["move"])),
                    "the second's against_best": _holds(second, "against_best", gap),
                }.items():
                    yield f"{samples} samples: {column}", held


def _of_reviews() -> Holds:
    """Of the draws and plain discards among the first decisions of a greedy player."""
    with tempfile.TemporaryDirectory() as folder:
        match = analysis.play(seed=4, out=Path(folder, "game.toml"))
        truths: dict[str, _Truth] = {}
        while len(truths) < 40:
            if (game := match.game.copy()).choice in ("take", "discard"):
                screen = "; ".join(map(str.strip, match.screen.splitlines()))
                truths[screen] = _Truth(game, is_reviewed=True)
            match.enter(game.suggest("greedy"))
        for effort, seeds in ((5, 200), (100, 50)):
            for seed in range(seeds):
                rows = analysis.review(Path(folder, "game.toml"), effort=effort, seed=seed)
                known = [
                    (row, truth)
                    for row in rows.as_dict()["decisions"]
                    for screen, truth in truths.items()
                    if row["position"] in screen
                ]
                worst, truth = known[0]
                loss, win = truth.gain(worst["best"], worst["move"]), truth.win(worst["move"])
                yield f"effort {effort}: the costliest move's loss", _holds(worst, "ci", loss)
                yield f"effort {effort}: its win", _holds(worst, "win", win)


def _true_lead(policy: str, other: str, rules: str) -> float:
    """Against greedy players, from whole games alone."""
    long = analysis.compare([policy, other], rules=rules, games=_LONG_GAMES, seed=_LONG_SEED)
    return float(long.differences.difference[0])


def _of_whatif() -> Holds:
    for rules in BASES:
        truth, table = _true_lead("casual:tips=keep-pairs", "casual", rules), _table(rules)
        for seed in range(_FORKED_SEEDS):
            found = analysis.whatif("keep-pairs", policy="casual", seed=seed, **table).as_dict()
            yield f"{rules}: gain", _holds(found, "ci", truth)
            yield f"{rules}: each", _holds(found, "each", truth / found["times"])


def _of_explain() -> Holds:
    for rules in BASES:
        truth, table = _true_lead("expert", "greedy", rules), _table(rules)
        for seed in range(_FORKED_SEEDS):
            found = analysis.explain("expert", against="greedy", seed=seed, **table).as_dict()
            yield f"{rules}: gain", _holds(found, "gain", truth)
            yield f"{rules}: lead", _holds(found, "ci", truth)


def _table(rules: str) -> dict[str, Any]:
    return {"rules": rules, "field": "greedy", "games": _FORKED_GAMES}


_PARTS = {name: functools.partial(_of_games, each) for name, each in _QUESTIONS.items()}
_PARTS |= {"advise": functools.partial(_of_advice), "review": functools.partial(_of_reviews)}
_PARTS |= {"whatif": functools.partial(_of_whatif), "explain": functools.partial(_of_explain)}

if __name__ == "__main__":
    for part in sys.argv[1:] or _PARTS:
        by_column = defaultdict(list)
        for name, has_held in _PARTS[part]():
            by_column[name].append(has_held)
        for name, each in by_column.items():
            print(f"{part}, {name}: {np.mean(each):.1%} of {len(each):,}", flush=True)
