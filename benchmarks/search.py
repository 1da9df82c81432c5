"""How far is `search` ahead of `learned`? Run it as: python -m benchmarks.search RULES GAMES

It plays against three experts. Wherever it leaves the move of `learned`, both moves are played out
on the true hands, with `learned` in its seat. The differences add up to its lead, and vary far less
than wins do. Its share of the wins is the plain check.
"""

import sys

import numpy as np

from analysis.stats.estimate import GAIN, SHARE
from analysis.stats.sample import Sample
from simcore import load_rules
from simcore.catalog.assembly import NEVER_STOP, built_in
from simcore.catalog.lookahead import compile_policy, win_model_of
from simcore.catalog.spec import read_policy
from simcore.chance.standings import WinModel, chance_to_win
from simcore.engine.deck import shuffle_ahead
from simcore.engine.protocol import GAME_OVER
from simcore.engine.seat import Chooser, adopt, ask
from simcore.engine.state import BaseState, rekey, share_of_win
from simcore.engine.steps import (
    NO_SEATS,
    Steps,
    begin_game,
    make_move,
    play_on,
    steps_of,
    unlogged_game,
)
from simcore.engine.streams import key_of
from simcore.games import protocol_of
from simcore.jit import Ref, Struct, copy_start, kernel

_SEED, _PLAYERS, _PLAYOUTS, _ALIGNED_DRAWS = 781, 4, 64, 32


class _Trial(Struct):
    steps: Steps
    game: Ref[BaseState]
    playout: Ref[BaseState]
    model: Ref[WinModel]
    search: Ref[Chooser]
    learned: Ref[Chooser]
    expert: Ref[Chooser]
    playouts: int  # so far


@kernel
def _chance_after(trial: _Trial, move: int) -> float:
    """On a new order of the hidden pile, which follows from `playouts`."""
    game, playout = trial.game, trial.playout
    copy_start(playout, game, game.size)
    rekey(playout, game.seat, key_of(_SEED + 1, trial.playouts))
    playout.aligns_draws, playout.deck.unshuffled = True, playout.deck.left
    shuffle_ahead(playout.deck, min(playout.deck.left & ~3, _ALIGNED_DRAWS))
    make_move(trial.steps, playout, move)
    play_on(trial.steps, playout, NO_SEATS, game.round + 1)
    return chance_to_win(trial.model, playout, game.seat)


@kernel
def _play(trial: _Trial, number: int) -> tuple[float, float]:
    """The lead in one game, and the share of its win."""
    game, seat, lead = trial.game, number % _PLAYERS, 0.0
    for other in range(_PLAYERS):
        adopt(game.views[other], trial.expert)
    begin_game(trial.steps, game, _SEED, number)
    play_on(trial.steps, game, 1 << seat)
    while game.choice != GAME_OVER:
        adopt(game.views[seat], trial.search)
        move = ask(game.views[seat], game.choice)
        adopt(game.views[seat], trial.learned)
        usual = ask(game.views[seat], game.choice)
        for _ in range(_PLAYOUTS * (move != usual)):
            lead += (_chance_after(trial, move) - _chance_after(trial, usual)) / _PLAYOUTS
            trial.playouts += 1
        make_move(trial.steps, game, move)
        play_on(trial.steps, game, 1 << seat)
    return lead, share_of_win(game, seat)


def leads_and_wins(name: str, games: int) -> np.ndarray:
    rules = load_rules(name)
    protocol = protocol_of(rules)
    trial = _Trial(
        steps=steps_of(protocol),
        game=unlogged_game(protocol, rules, _PLAYERS),
        playout=unlogged_game(protocol, rules, _PLAYERS),
        model=win_model_of(rules, _PLAYERS, NEVER_STOP),
        search=compile_policy(read_policy("search", rules), rules, _PLAYERS, NEVER_STOP),
        learned=built_in("learned", rules),
        expert=built_in("expert", rules),
    )
    return np.array([_play(trial, number) for number in range(games)]).T


if __name__ == "__main__":
    leads, wins = leads_and_wins(sys.argv[1], int(sys.argv[2]))
    print("Ahead of learned:", Sample.of_mean(leads).estimate(GAIN))
    print("Won:", Sample.of_mean(wins).estimate(SHARE))
