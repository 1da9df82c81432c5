"""How far is `search` ahead of `learned`? Run it as: python -m benchmarks.search RULES GAMES

It plays against three experts. Wherever it leaves the move of `learned`, both moves are played out
on the true hands, with `learned` in its seat. The differences add up to its lead, and vary far less
than wins do. Its share of the wins is the plain check.
"""

import sys

import numpy as np

from analysis.stats.estimate import GAIN, SHARE
from analysis.stats.statistic import Statistic
from simcore import load_rules
from simcore.catalog.assembly import NEVER_STOP, built_in
from simcore.catalog.lookahead import compile_policy, lookahead_of
from simcore.catalog.spec import read_policy
from simcore.engine.protocol import GAME_OVER
from simcore.engine.state import BaseState, rekey, share_of_win
from simcore.engine.steps import Steps, begin_game, make_move, play_on, steps_of, unlogged_game
from simcore.engine.streams import key_of
from simcore.engine.view import CompiledPolicy, adopt, ask
from simcore.games import protocol_of
from simcore.jit import Ref, Span, Struct, copy_start, kernel
from simcore.search.playouts import Lookahead, Playout, play_out_truly

_SEED, _PLAYERS, _PLAYOUTS = 781, 4, 64


class _Trial(Struct):
    steps: Steps
    game: Ref[BaseState]
    shuffled: Ref[BaseState]
    lookahead: Ref[Lookahead]
    playouts: Span[Playout]
    search: Ref[CompiledPolicy]
    learned: Ref[CompiledPolicy]
    expert: Ref[CompiledPolicy]
    samples: int  # so far


@kernel
def _lead_of(trial: _Trial, move: int, usual: int) -> float:
    """On a new order of the hidden pile, which follows from `samples`."""
    game, shuffled, key = trial.game, trial.shuffled, key_of(_SEED + 1, trial.samples)
    copy_start(shuffled, game, game.size)
    rekey(shuffled, game.seat, key)
    shuffled.deck.unshuffled = shuffled.deck.left
    first, second = trial.playouts[0], trial.playouts[1]
    first.choice, first.move, second.choice, second.move = game.choice, move, game.choice, usual
    play_out_truly(shuffled, trial.playouts, trial.lookahead, key)
    trial.samples += 1
    return first.win_chance - second.win_chance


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
            lead += _lead_of(trial, move, usual) / _PLAYOUTS
        make_move(trial.steps, game, move)
        play_on(trial.steps, game, 1 << seat)
    return lead, share_of_win(game, seat)


def leads_and_wins(name: str, games: int) -> np.ndarray:
    rules = load_rules(name)
    protocol = protocol_of(rules)
    expert, learned = built_in("expert", rules), built_in("learned", rules)
    trial = _Trial(
        steps=steps_of(protocol),
        game=unlogged_game(protocol, rules, _PLAYERS),
        shuffled=unlogged_game(protocol, rules, _PLAYERS),
        lookahead=lookahead_of(rules, rules, [expert] * _PLAYERS, learned, NEVER_STOP),
        playouts=Playout.array(2),
        search=compile_policy(read_policy("search", rules), rules, _PLAYERS, NEVER_STOP),
        learned=learned,
        expert=expert,
    )
    return np.array([_play(trial, number) for number in range(games)]).T


if __name__ == "__main__":
    leads, wins = leads_and_wins(sys.argv[1], int(sys.argv[2]))
    print("Ahead of learned:", Statistic.of_mean(leads).estimate(GAIN))
    print("Won:", Statistic.of_mean(wins).estimate(SHARE))
