"""Do the chances to win come true? python -m benchmarks.calibration RULES GAMES [ADVISED]

Experts play games. The fitted chance is noted after each round, and that of advice at some
decisions of the first ADVISED games. Each tenth of the range is then set against how the games
ended.
"""

import sys

import numpy as np

from simcore import load_rules
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.seat import CompiledPolicy, Playout, adopt, ask
from simcore.engine.state import BaseState, is_over, share_of_win
from simcore.engine.streams import RandomStream, happens
from simcore.jit import Ref, Span, Struct, call, kernel
from simcore.play.advice import coach_of
from simcore.play.families import family_of
from simcore.play.steps import Steps, begin_game, make_move, steps_of, unlogged_game
from simcore.search.playouts import Playouts, run_playouts
from simcore.search.win_chance import chance_to_win

_SEED, _PLAYERS = 4242, 4
_GUESSES = 12  # for the tenth, and as many again for the chance, so that noise biases neither
_POSITIONS_A_GAME = 8
_LATE = 5.0  # times as often once somebody is a favourite, for the high tenths are rare


class _Case(Struct):
    game: int
    seat: int
    tenth_from: float
    chance: float
    won: float
    is_advice: bool


class _Survey(Struct):
    steps: Steps
    game: Ref[BaseState]
    policy: Ref[CompiledPolicy]
    playouts: Playouts
    stream: RandomStream
    cases: Span[_Case]
    count: int
    decisions: int
    rate: float


@kernel
def _add(survey: _Survey, seat: int, tenth_from: float, chance: float, is_advice: bool) -> None:
    case = survey.cases[survey.count]
    case.game, case.seat, case.is_advice = survey.game.number, seat, is_advice
    case.tenth_from, case.chance = tenth_from, chance
    survey.count += 1


@kernel
def _advised(survey: _Survey, move: int) -> float:
    game, playouts, total = survey.game, survey.playouts, 0.0
    playouts.player, playouts.first = game.views[game.seat], playouts.first + _GUESSES
    for guess in range(_GUESSES):
        playouts.results[guess].choice, playouts.results[guess].move = game.choice, move
    run_playouts(playouts)
    for guess in range(_GUESSES):
        total += playouts.results[guess].merit
    return total / _GUESSES


@kernel
def _play(survey: _Survey, number: int) -> None:
    game, steps, first, rate = survey.game, survey.steps, survey.count, survey.rate
    for seat in range(game.players):
        adopt(game.views[seat], survey.policy)
    begin_game(steps, game, _SEED, number)
    while not is_over(game):
        game.choice = call(steps.deal, game)
        while game.choice != ROUND_OVER:
            move = ask(game.views[game.seat], game.choice)
            survey.decisions += 1
            if happens(survey.stream, rate):
                _add(survey, game.seat, _advised(survey, move), _advised(survey, move), True)
            make_move(steps, game, move)
        call(steps.score, game)
        rate = survey.rate
        for seat in range(game.players * (not is_over(game))):
            chance = chance_to_win(survey.policy.win_model, game, seat)
            rate = survey.rate * _LATE if chance > 0.5 else rate
            _add(survey, seat, chance, chance, False)
    for index in range(first, survey.count):
        survey.cases[index].won = share_of_win(game, survey.cases[index].seat)


def _surveyed(rules: str, games: int, advised: int) -> np.ndarray:
    family = family_of(load_rules(rules))
    survey = _Survey(
        steps=steps_of(family.protocol),
        game=unlogged_game(family, _PLAYERS),
        policy=coach_of(family, family, _PLAYERS),
        playouts=Playouts(seed=_SEED, moves=1, results=Playout.array(_GUESSES)),
        cases=_Case.array(200 * games + 10_000),
    )
    for number in range(games):
        _play(survey, number)
        survey.rate = _POSITIONS_A_GAME * (number + 1) / survey.decisions / 2 * (number < advised)
    return np.asarray(survey.cases)[: survey.count]


def _errors_by_tenth(cases: np.ndarray) -> list[str]:
    """How much more was won than foretold, in points. The cases of one game count as one."""
    tenths, found = np.minimum(cases["tenth_from"] * 10, 9).astype(int), []
    for tenth in range(10):
        own = cases[tenths == tenth]
        errors = own["won"] - own["chance"]
        margin = 1.96 * np.linalg.norm(np.bincount(own["game"], errors - errors.mean())) / len(own)
        found.append(f"{100 * errors.mean():+.1f}±{100 * margin:.1f}")
    return found


if __name__ == "__main__":
    all_cases = _surveyed(sys.argv[1], int(sys.argv[2]), int(sys.argv[-1]))
    for name, is_advice in (("between rounds", False), ("advice", True)):
        print(f"{name:15}", *_errors_by_tenth(all_cases[all_cases["is_advice"] == is_advice]))
