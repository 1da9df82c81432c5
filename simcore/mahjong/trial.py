"""Play moves out to the end of an imagined round, and judge how each went."""

from simcore.engine.records import NONE
from simcore.engine.seat import Strategy
from simcore.engine.trials import Guess, Trial
from simcore.jit import UInt64, kernel, scratch
from simcore.mahjong.imagining import imagine
from simcore.mahjong.state import ASK_THROW, NOBODY, PLAYERS, Game, View
from simcore.mahjong.turn import play_out, throw


@kernel
def _play_trial(view: View, trial: Trial, key: UInt64) -> None:
    game, model = scratch(Game), scratch(Strategy)
    imagine(game, model, view, key)
    decided = 0 if trial.choice == ASK_THROW else 1 << view.seat
    if not decided:
        throw(game, game.views[view.seat], trial.move)
    play_out(game, decided, decided * trial.move)
    row = game.rows[view.seat]
    lost = game.rows[game.winner].points - row.points if game.winner != NOBODY else 0
    trial.merit = row.points - lost / (PLAYERS - 1)
    trial.points, trial.out, trial.stalled = row.points, row.out, game.winner == NOBODY
    trial.turns_to_lay = row.turns if row.out else NONE


@kernel
def play_guess(view: View, guess: Guess) -> int:
    for index in range(len(guess.trials)):
        _play_trial(view, guess.trials[index], guess.key)
    return 0
