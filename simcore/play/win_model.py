"""Fit the chance to win from the standings, to games between experts, and keep it between runs."""

import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import numpy as np

from simcore.engine.seat import CompiledPolicy, adopt, check_stop
from simcore.engine.standings import (
    Standings,
    WinModel,
    describe_standings,
    is_tie_break,
    soften,
)
from simcore.engine.state import BaseState, is_over, share_of_win
from simcore.engine.streams import RandomStream, roll
from simcore.jit import Float32, Ref, Span, Struct, call, kernel, scratch
from simcore.jit.cache import recall, remember
from simcore.jit.kernel import entry_of
from simcore.limits import MAX_PLAYERS, MAX_ROUNDS
from simcore.networks.descent import Descent, add_gradient, first_weights, take_step
from simcore.networks.network import Activations, Slate, evaluate
from simcore.play.family import Family
from simcore.play.steps import Steps, begin_game, finish_round, steps_of, unlogged_game
from simcore.policies import compiled
from simcore.rules.loader import load_rules
from simcore.search.win_chance import read_standings
from simcore.version import sources_digest

_SEED = 2**62  # far from any that a user types, so that no test of it meets the same games
_TURNS = 10_000_000  # of the usual cost
_FEWEST_STANDINGS, _MOST_STANDINGS = 2_000, 400_000
_BATCH, _RATE = 128, 0.004
_CASES_A_PASS = 32_000  # more passes over few cases would fit their noise

_Chore = Callable[[], object]
_fitting: dict[str, threading.Lock] = {}
_fitted_before: dict[str, bytes] = {}


class _Case(Struct):
    """How a game stood after one of its rounds, and how it ended."""

    standings: Standings
    wins: Annotated[Span[Float32], MAX_PLAYERS]
    is_last: bool


class _Survey(Struct):
    steps: Steps
    game: Ref[BaseState]
    policy: Ref[CompiledPolicy]
    cases: Span[_Case]
    count: int
    turns: int  # that are left to play


class _Fit(Struct):
    model: Ref[WinModel]
    descent: Ref[Descent]
    cases: Span[_Case]
    stream: RandomStream


@kernel
def _survey(survey: _Survey) -> None:
    game, steps, number = survey.game, survey.steps, 0
    for seat in range(game.players):
        adopt(game.views[seat], survey.policy)
    while survey.turns > 0 and survey.count + MAX_ROUNDS <= len(survey.cases):
        check_stop(survey.policy)
        begin_game(steps, game, _SEED, number)
        first = survey.count
        while not is_over(game):
            game.choice = call(steps.deal, game)
            finish_round(steps, game)
            read_standings(survey.cases[survey.count].standings, game)
            survey.cases[survey.count].is_last = is_over(game)
            survey.count += 1
        for case in range(first, survey.count):
            for seat in range(game.players):
                share = share_of_win(game, seat)
                survey.cases[case].wins[seat] = share if game.finished else 1 / game.players
        survey.turns, number = survey.turns - game.turns, number + 1


@kernel
def _fit(fit: _Fit) -> None:
    descent, slate, found = fit.descent, scratch(Slate), scratch(Activations)
    draws = max(len(fit.cases) // _CASES_A_PASS, 2) * len(fit.cases)
    for drawn in range(draws):
        case = fit.cases[roll(fit.stream, len(fit.cases))]
        if not (case.is_last or is_tie_break(fit.model, case.standings)):
            describe_standings(slate, fit.model, case.standings)
            evaluate(descent.weights, slate, found)
            soften(found.scores, slate.count)
            for seat in range(slate.count):
                found.scores[seat] -= case.wins[seat]
            add_gradient(descent, slate, found, found.scores)
        if descent.waiting == _BATCH:
            take_step(descent, _RATE * (1 - drawn / draws))


def _steps_in(cases: np.ndarray, column: str, players: int) -> np.ndarray:
    """What each round added."""
    after = cases["standings"][column][:, :players].astype(int)
    return after - np.roll(after, 1, axis=0) * (cases["standings"]["round"] > 1)[:, None]


def _recombined(cases: np.ndarray, family: Family, players: int) -> np.ndarray:
    """Where no round depends on those before, any rounds make a game, and few make many."""
    rounds, rng = family.rules.rounds, np.random.default_rng(_SEED)
    points = _steps_in(cases, "scores", players).reshape(-1, rounds, players)
    games = _MOST_STANDINGS // rounds
    scores = points[rng.integers(len(points), size=(games, rounds)), np.arange(rounds)].cumsum(
        axis=1
    )
    final = family.score_sign * scores[:, -1:]
    wins = final == final.max(axis=2, keepdims=True)
    made = _Case.array(games * rounds).reshape(games, rounds)
    made[:] = cases[:rounds]
    made["standings"]["scores"][..., :players] = scores
    made["wins"][..., :players] = wins / wins.sum(axis=2, keepdims=True)
    return made.ravel()


def _scales(cases: np.ndarray, family: Family, players: int) -> WinModel:
    rules, points = family.rules, _steps_in(cases, "scores", players)
    model = WinModel(rounds=rules.rounds, goal_score=rules.target or rules.score_limit)
    model.sign, model.swing, model.pace = family.score_sign, points.std() or 1, points.mean() or 1
    if family.is_race:
        model.phases, moved = len(rules.goals), _steps_in(cases, "progress", players).ravel()
        on = cases["standings"]["progress"][:, :players].ravel() - moved
        tries, moves = (np.bincount(on, each, model.phases + 1)[:-1] for each in (None, moved))
        model.work = np.cumsum(((tries + 2) / (moves + 1))[::-1])[::-1]
    return model


def _fitted_to(survey: _Survey, family: Family, players: int) -> bytes:
    entry_of(_survey, _Survey)(survey)
    cases = np.asarray(survey.cases)[: survey.count]
    model, descent = _scales(cases, family, players), Descent()
    if family.rules.rounds and not family.rules.score_limit:
        cases = _recombined(cases, family, players)
    built_in = type(family)(load_rules(family.rules.base))
    if len(cases) < _FEWEST_STANDINGS and built_in.rules != family.rules:
        # Games so slow that few were played: the features carry over, in this game's own scales.
        descent.weights = win_model_of(built_in, players, np.asarray(survey.policy.stop)).weights
    else:
        descent.weights = first_weights(np.random.default_rng(_SEED))
    entry_of(_fit, _Fit)(_Fit(model=model, descent=descent, cases=cases))
    return model.as_array().tobytes() + np.asarray(descent.weights).tobytes()


def _fitted(family: Family, players: int, stop: np.ndarray, meanwhile: _Chore) -> bytes:
    survey = _Survey(
        steps=steps_of(family.protocol),
        game=unlogged_game(family, players),
        policy=compiled.built_in("expert", family.protocol, family.catalog, stop),
        cases=_Case.array(_MOST_STANDINGS),
        turns=_TURNS // family.expert_cost,
    )
    entry_of(_survey, _Survey), entry_of(_fit, _Fit)  # only one thread can compile at a time
    logging.getLogger("meldlab").info(
        "Fitting the chance to win for %d players. This happens once.", players
    )
    with ThreadPoolExecutor(1) as pool:
        fitting = pool.submit(_fitted_to, survey, family, players)
        meanwhile()
        return fitting.result()


def win_model_of(
    family: Family, players: int, stop: np.ndarray, meanwhile: _Chore = lambda: None
) -> WinModel:
    """`meanwhile` is done while it is fitted, if it must be."""
    key = f"{family.rules.as_dict() | {'name': ''}} {players} {_TURNS} {sources_digest()}"
    name = f"chances.{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    with _fitting.setdefault(name, threading.Lock()):
        if name not in _fitted_before:
            if not (content := recall(name)):
                remember(name, content := _fitted(family, players, stop, meanwhile))
            _fitted_before[name] = content
    model, content, size = WinModel(), _fitted_before[name], WinModel.dtype.itemsize
    model.as_array()[:] = np.frombuffer(content[:size], WinModel.dtype)
    model.weights = np.frombuffer(content[size:], np.float32)
    return model
