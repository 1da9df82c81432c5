"""The two engines, as the rest of the project needs to know them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.engine.match import Match
from simcore.engine.seat import Seat
from simcore.mahjong import game as mahjong_game
from simcore.mahjong import state as mahjong
from simcore.mahjong import trial as mahjong_trial
from simcore.rules.model import Rules
from simcore.rummy import game as rummy_game
from simcore.rummy import state as rummy
from simcore.rummy import trial as rummy_trial


@dataclass(frozen=True)
class Family:
    choices: tuple[str, ...]
    view: type[Seat]
    game: type[Match]
    new_game: Callable[[Rules, int], Any]
    play_game: Callable[[Any], int]
    play_guess: Callable[[Any, Any], int]


_RUMMY = Family(
    rummy.CHOICES,
    rummy.View,
    rummy.Game,
    rummy.new_game,
    rummy_game.play_game,
    rummy_trial.play_guess,
)
_MAHJONG = Family(
    mahjong.CHOICES,
    mahjong.View,
    mahjong.Game,
    mahjong.new_game,
    mahjong_game.play_game,
    mahjong_trial.play_guess,
)


def family_of(rules: Rules) -> Family:
    return _MAHJONG if rules.is_mahjong else _RUMMY
