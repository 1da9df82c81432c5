"""A seat's chance to win a game whose round has just been scored."""

from simcore.engine.standings import Standings, WinModel, chance_from
from simcore.engine.state import BaseState, share_of_win
from simcore.jit import kernel, scratch


@kernel
def read_standings(now: Standings, game: BaseState) -> None:
    now.players, now.round, now.starter = game.players, game.round, game.starter
    for seat in range(game.players):
        now.scores[seat], now.progress[seat] = game.scores[seat], game.rows[seat].progress


@kernel
def chance_to_win(model: WinModel, game: BaseState, seat: int) -> float:
    if game.finished:
        return share_of_win(game, seat)
    now = scratch(Standings)
    read_standings(now, game)
    return chance_from(model, now, seat)
