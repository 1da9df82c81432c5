"""The parts of this notation, and the text of its moves."""

from collections.abc import Callable
from typing import Any

from simcore.cards import NAMES
from simcore.engine.seat import NO_MOVE
from simcore.games.mahjong.state import LUCKY_TILES
from simcore.notation.mahjong.completion import complete
from simcore.notation.mahjong.description import describe
from simcore.notation.mahjong.position import MahjongPosition
from simcore.notation.notation import Notation
from simcore.rules.model import Rules

_VERBS = {"pass": "pass", "lucky": "set out", "throw": "throw"}
_DECLINED = {"lucky": "keep the rest", "swap": "no swap"}


def move_text(rules: Rules, choice: str, move: int, game: Any, after: Callable[[], Any]) -> str:
    if move == NO_MOVE:
        return _DECLINED[choice]
    if choice == "call":
        return "call" if move else "let go"
    if choice == "swap":
        return f"swap with seat {move // LUCKY_TILES} tile {move % LUCKY_TILES}"
    return f"{_VERBS[choice]} {NAMES[move]}"


NOTATION = Notation(MahjongPosition, describe, complete, move_text, of_a_card=tuple(_VERBS))
