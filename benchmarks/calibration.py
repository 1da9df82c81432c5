"""Does the fitted chance to win come true? python -m benchmarks.calibration RULES GAMES [POLICY]

Four of the policy, which is `people` unless named, play games, and the chance is noted after each
round. Each tenth of the range is then set against how the games ended.
"""

import sys

import numpy as np

from simcore import load_rules
from simcore.catalog.assembly import built_in
from simcore.catalog.lookahead import win_model_of
from simcore.catalog.spec import read_policy
from simcore.chance.standings import WinModel, chance_to_win
from simcore.engine.state import BaseState, is_over, share_of_win
from simcore.engine.steps import NO_SEATS, Steps, begin_game, play_on, steps_of, unlogged_game
from simcore.engine.view import CompiledPolicy, adopt
from simcore.games import protocol_of
from simcore.jit import Ref, Span, Struct, kernel

_SEED, _PLAYERS = 4242, 4


class _Case(Struct):
    game: int
    seat: int
    chance: float
    won: float


class _Survey(Struct):
    steps: Steps
    game: Ref[BaseState]
    policy: Ref[CompiledPolicy]
    model: Ref[WinModel]
    cases: Span[_Case]
    count: int


@kernel
def _play(survey: _Survey, number: int) -> None:
    game, steps, first = survey.game, survey.steps, survey.count
    for seat in range(game.players):
        adopt(game.views[seat], survey.policy)
    begin_game(steps, game, _SEED, number)
    while not is_over(game):
        play_on(steps, game, NO_SEATS, game.round + 1)
        for seat in range(0 if is_over(game) else game.players):
            case = survey.cases[survey.count]
            case.game, case.seat, case.chance = (
                number,
                seat,
                chance_to_win(survey.model, game, seat),
            )
            survey.count += 1
    for index in range(first, survey.count):
        survey.cases[index].won = share_of_win(game, survey.cases[index].seat)


def _surveyed(rules: str, games: int, policy: str = "people") -> np.ndarray:
    loaded, stop = load_rules(rules), np.zeros(1, bool)
    survey = _Survey(
        steps=steps_of(protocol_of(loaded)),
        game=unlogged_game(protocol_of(loaded), loaded, _PLAYERS),
        policy=built_in(policy, loaded, stop),
        model=win_model_of(loaded, [read_policy(policy, loaded)] * _PLAYERS, stop),
        cases=_Case.array(200 * games + 10_000),
    )
    for number in range(games):
        _play(survey, number)
    return np.asarray(survey.cases)[: survey.count]


def _errors_by_tenth(cases: np.ndarray) -> list[str]:
    """How much more was won than foretold, in points. The cases of one game count as one."""
    tenths, found = np.minimum(cases["chance"] * 10, 9).astype(int), []
    for tenth in range(10):
        own = cases[tenths == tenth]
        errors = own["won"] - own["chance"]
        margin = 1.96 * np.linalg.norm(np.bincount(own["game"], errors - errors.mean())) / len(own)
        found.append(f"{100 * errors.mean():+.1f}±{100 * margin:.1f}")
    return found


if __name__ == "__main__":
    print(*_errors_by_tenth(_surveyed(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])))
