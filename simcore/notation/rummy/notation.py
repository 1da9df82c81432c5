"""The parts of this notation."""

from simcore.notation.notation import Notation
from simcore.notation.rummy.completion import complete
from simcore.notation.rummy.description import describe
from simcore.notation.rummy.moves import move_of
from simcore.notation.rummy.position import RummyPosition

NOTATION = Notation(RummyPosition, describe, complete, move_of)
