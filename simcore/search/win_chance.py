"""A seat's chance to win a game whose round has just been scored."""

from simcore.engine.records import whole_win
from simcore.engine.standings import Standings, WinModel, chance_from
from simcore.engine.state import BaseState
from simcore.jit import kernel, scratch

_whole_win = kernel(whole_win)


@kernel
def read_standings(now: Standings, game: BaseState) -> None:
    now.players, now.round, now.starter = game.players, game.round, game.starter
    for seat in range(game.players):
        now.scores[seat], now.progress[seat] = game.scores[seat], game.rows[seat].progress


@kernel
def chance_to_win(model: WinModel, game: BaseState, seat: int) -> float:
    if game.finished:
        return game.wins[seat] / _whole_win(game.players)
    now = scratch(Standings)
    read_standings(now, game)
    return chance_from(model, now, seat)
