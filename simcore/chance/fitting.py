"""Fit the chance to win from the standings, to the games of one table of policies."""

from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np

from simcore.chance.standings import (
    Standings,
    WinModel,
    describe_standings,
    is_tie_break,
    read_standings,
    softmax,
)
from simcore.engine.state import BaseState, Start, is_over, share_of_win
from simcore.engine.steps import NO_SEATS, Steps, begin_from, play_on, steps_of, unlogged_game
from simcore.engine.streams import RandomStream, key_of, pick, roll
from simcore.engine.view import CompiledPolicy, adopt, forget
from simcore.games import protocol_of
from simcore.jit import Float32, Ref, Span, Struct, clear, kernel, scratch
from simcore.jit.kernel import Build, entry_of
from simcore.limits import MAX_PLAYERS, MAX_ROUNDS
from simcore.networks.descent import Descent, add_gradient, first_weights, take_step
from simcore.networks.network import FIRST_BIAS, Activations, Candidates, evaluate
from simcore.rules.model import Rules

_SEED = 2**62  # far from any that a user types, so that no test of it meets the same games
_FEWEST_STANDINGS, _MOST_STANDINGS = 2_000, 400_000
_BATCH, _RATE = 128, 0.004
_CASES_A_PASS = 32_000  # more passes over few cases would fit their noise


class _Case(Struct):
    """How a game stood after one of its rounds, and how it ended."""

    standings: Standings
    wins: Annotated[Span[Float32], MAX_PLAYERS]
    is_last: bool
    is_jumbled: bool


class _Survey(Struct):
    steps: Steps
    game: Ref[BaseState]
    policies: Annotated[Span[Ref[CompiledPolicy]], MAX_PLAYERS]
    cases: Span[_Case]
    count: int
    turns: int  # that are left to play
    phases: int  # in a race; else 0
    in_any_order: bool
    has_round_limit: bool
    is_mixed: bool
    stream: RandomStream


class _Fit(Struct):
    model: Ref[WinModel]
    descent: Ref[Descent]
    cases: Span[_Case]
    stream: RandomStream


@kernel
def _jumble(start: Start, survey: _Survey) -> None:
    """People ask about scoreboards that experts never reach: phases far apart, level scores."""
    case, spread = survey.cases[roll(survey.stream, survey.count)], roll(survey.stream, 3)
    scores, players = case.standings.scores, survey.game.players
    for seat in range(players):
        start.phases[seat] = roll(survey.stream, survey.phases)
        start.scores[seat] = 0 if case.is_last else scores[seat] * spread // 2
        # A policy that chooses its phases has habits. Without other sets of phases than those lead
        # to, the fit cannot tell what each phase is worth.
        for _ in range(start.phases[seat] * survey.in_any_order):
            start.made[seat] |= 1 << pick(
                survey.stream, (1 << survey.phases) - 1 ^ start.made[seat]
            )
    start.starter = roll(survey.stream, players)
    start.round = case.standings.round * (survey.has_round_limit and not case.is_last)


@kernel
def _survey(survey: _Survey) -> None:
    game, steps, start, number = survey.game, survey.steps, scratch(Start), 0
    for seat in range(game.players):
        adopt(game.views[seat], survey.policies[seat])
    while survey.turns > 0 and survey.count + MAX_ROUNDS <= len(survey.cases):
        first, is_jumbled = survey.count, survey.phases > 0 and number % 2 == 1
        clear(start)
        start.starter = number // 2 % game.players * (survey.is_mixed and survey.phases > 0)
        if is_jumbled:
            _jumble(start, survey)
        game.key = key_of(_SEED, number)
        begin_from(steps, game, start)
        for seat in range(game.players):
            forget(game.views[seat])
        while not is_over(game):
            play_on(steps, game, NO_SEATS, game.round + 1)
            read_standings(survey.cases[survey.count].standings, game)
            survey.cases[survey.count].is_last = is_over(game)
            survey.cases[survey.count].is_jumbled = is_jumbled
            survey.count += 1
        for case in range(first, survey.count):
            for seat in range(game.players):
                share = share_of_win(game, seat)
                survey.cases[case].wins[seat] = share if game.finished else 1 / game.players
        survey.turns, number = survey.turns - game.turns, number + 1


@kernel
def _fit(fit: _Fit) -> None:
    descent, candidates, found = fit.descent, scratch(Candidates), scratch(Activations)
    draws = max(len(fit.cases) // _CASES_A_PASS, 2) * len(fit.cases)
    for drawn in range(draws):
        case = fit.cases[roll(fit.stream, len(fit.cases))]
        if not (case.is_last or is_tie_break(fit.model, case.standings)):
            describe_standings(candidates, fit.model, case.standings, 0)
            evaluate(descent.weights, candidates, found)
            softmax(found.scores, candidates.count)
            for seat in range(candidates.count):
                found.scores[seat] -= case.wins[seat]
            add_gradient(descent, candidates, found, found.scores)
        if descent.waiting == _BATCH:
            take_step(descent, _RATE * (1 - drawn / draws))


FITTING_BUILDS = Build(_survey, (_Survey,), True), Build(_fit, (_Fit,), True)


def _steps_in(cases: np.ndarray, column: str, players: int) -> np.ndarray:
    """What each round added."""
    after = cases["standings"][column][:, :players].astype(int)
    return after - np.roll(after, 1, axis=0) * (cases["standings"]["round"] > 1)[:, None]


def _recombined(cases: np.ndarray, rules: Rules, players: int) -> np.ndarray:
    """Where no round depends on those before, any rounds make a game, and few make many."""
    rounds, rng = rules.rounds, np.random.default_rng(_SEED)
    points = _steps_in(cases, "scores", players).reshape(-1, rounds, players)
    games = _MOST_STANDINGS // rounds
    scores = points[rng.integers(len(points), size=(games, rounds)), np.arange(rounds)].cumsum(
        axis=1
    )
    final = rules.score_sign * scores[:, -1:]
    wins = final == final.max(axis=2, keepdims=True)
    made = _Case.array(games * rounds).reshape(games, rounds)
    made[:] = cases[:rounds]
    made["standings"]["scores"][..., :players] = scores
    made["wins"][..., :players] = wins / wins.sum(axis=2, keepdims=True)
    return made.ravel()


def _scales(cases: np.ndarray, rules: Rules, players: int) -> WinModel:
    points = _steps_in(cases, "scores", players)
    model = WinModel(rounds=rules.most_rounds, target_score=rules.target or rules.score_limit)
    model.sign, model.swing, model.pace = rules.score_sign, points.std() or 1, points.mean() or 1
    if rules.is_race:
        model.phases, moved = len(rules.goals), _steps_in(cases, "progress", players).ravel()
        on = cases["standings"]["progress"][:, :players].ravel() - moved
        tries, moves = (np.bincount(on, each, model.phases + 1)[:-1] for each in (None, moved))
        model.work = np.cumsum(((tries + 2) / (moves + 1))[::-1])[::-1]
    return model


class Fitting:
    """It compiles when it is made, so that another thread can do the work."""

    def __init__(self, rules: Rules, policies: Sequence[CompiledPolicy], turns: int) -> None:
        protocol, self._rules, self._players = protocol_of(rules), rules, len(policies)
        self._policies, game = policies, unlogged_game(protocol, rules, self._players)
        for view, policy in zip(game.views, policies, strict=True):
            view.memory = np.zeros(policy.memory, np.int64)
        self._survey = _Survey(
            steps=steps_of(protocol),
            game=game,
            policies=[policy._address for policy in policies],
            cases=_Case.array(_MOST_STANDINGS),
            turns=turns,
            in_any_order=rules.any_order,
            has_round_limit=rules.round_limit > 0,
            is_mixed=len(set(policies)) > 1,
            phases=len(rules.goals) if rules.is_race else 0,
        )
        self._play, self._fit = entry_of(_survey, _Survey), entry_of(_fit, _Fit)

    def fitted(self, like: Callable[[], WinModel] | None) -> bytes:
        """Where games are so slow that few get played, it starts from the model of a like game."""
        self._play(self._survey)
        rules, cases = self._rules, np.asarray(self._survey.cases)[: self._survey.count]
        model, descent = _scales(cases[~cases["is_jumbled"]], rules, self._players), Descent()
        model.is_mixed = self._survey.is_mixed
        if rules.rounds and not rules.score_limit:
            cases = _recombined(cases, rules, self._players)
        if like and len(cases) < _FEWEST_STANDINGS:
            descent.weights = like().weights
        else:
            descent.weights = first_weights(np.random.default_rng(_SEED), FIRST_BIAS)
        self._fit(_Fit(model=model, descent=descent, cases=cases))
        return model.as_array().tobytes() + np.asarray(descent.weights).tobytes()


def model_from(fitted: bytes) -> WinModel:
    model, size = WinModel(), WinModel.dtype.itemsize
    model.as_array()[:] = np.frombuffer(fitted[:size], WinModel.dtype)
    model.weights = np.frombuffer(fitted[size:], np.float32)
    return model
