"""The parts of this notation."""

from simcore.notation.mahjong.completion import complete
from simcore.notation.mahjong.description import describe
from simcore.notation.mahjong.moves import move_of
from simcore.notation.mahjong.position import MahjongPosition
from simcore.notation.notation import Notation

NOTATION = Notation(MahjongPosition, describe, complete, move_of)
