"""How mahjong writes itself down. A swap names a seat and a tile; its other moves are plain."""

from collections.abc import Callable
from typing import Any

from simcore.engine.choices import Argument, Choice
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.state import LUCKY_TILES
from simcore.notation.mahjong.completion import complete
from simcore.notation.mahjong.description import describe
from simcore.notation.mahjong.position import MahjongPosition
from simcore.notation.moves import Move, plain_move
from simcore.notation.notation import Notation
from simcore.rules.model import Rules


def move_of(rules: Rules, choice: Choice, code: int, game: Any, after: Callable[[], Any]) -> Move:
    if code == NO_MOVE or choice.argument is not Argument.SEATS_TILE:
        return plain_move(choice, code)
    return Move.of(choice, choice.verb, (), None, *divmod(code, LUCKY_TILES))


NOTATION = Notation(MahjongPosition, describe, complete, move_of)
