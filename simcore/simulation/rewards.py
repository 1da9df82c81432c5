"""The rewards of the environments: each is the change in a game's value to a seat."""

import numpy as np

from simcore.catalog.lookahead import experts_for, win_model_of
from simcore.chance.standings import WinModel, chance_as_seen
from simcore.engine.protocol import GAME_OVER
from simcore.engine.state import BaseState, share_of_win
from simcore.jit import Ref, Struct, kernel
from simcore.rules.model import Rules


class Reward(Struct):
    pays_chances: bool
    model: Ref[WinModel]


def reward_for(rules: Rules, players: int, pays_chances: bool, stop: np.ndarray) -> Reward:
    model = win_model_of(rules, experts_for(rules, players), stop) if pays_chances else WinModel()
    return Reward(pays_chances=pays_chances, model=model)


@kernel
def value_of(reward: Reward, game: BaseState, seat: int) -> float:
    """Between two rounds, or at the end."""
    if game.choice == GAME_OVER:
        return share_of_win(game, seat)
    return chance_as_seen(reward.model, game, seat) if reward.pays_chances else 0.0
