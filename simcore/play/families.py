"""Which family plays each base game."""

import functools

from simcore.play.family import Family
from simcore.play.mahjong.family import Mahjong
from simcore.play.rummy.family import Rummy
from simcore.rules.model import Rules
from simcore.rules.schema import CLASSIC, MAHJONG, PHASE10, QUICKPLAY

FAMILIES: dict[str, type[Family]] = {
    PHASE10: Rummy,
    CLASSIC: Rummy,
    QUICKPLAY: Rummy,
    MAHJONG: Mahjong,
}


@functools.lru_cache(maxsize=64)
def family_of(rules: Rules) -> Family:
    return FAMILIES[rules.base](rules)
