"""What the page asks about a position in mahjong."""

from typing import Any

from analysis.coaching.ask_form import SCORES, Field
from analysis.coaching.mahjong.words import goals_to_ask
from simcore.errors import InputError
from simcore.rules.model import Rules

_SIDES = {"left": "on your left", "across": "across from you", "right": "on your right"}
_PASSES = {
    "": "No, play has begun",
    "1": "The first: three tiles to the right",
    "2": "The second: two tiles across",
    "3": "The third: one tile to the left",
    "lucky": "The lucky pass",
}


def fields(rules: Rules) -> list[Field]:
    throwers = {side: f"The player {where}" for side, where in _SIDES.items()}
    found = [
        Field("hand", "Your tiles", is_main=True),
        Field("top", "The tile just thrown, to ask about a call", is_main=True),
        Field("thrown_by", "Who threw it", "choice", throwers, is_main=True),
    ]
    if rules.charleston:
        found.append(Field("passing", "Is it a pass?", "choice", _PASSES, is_main=True))
    boards = {"": "Has not called"} | goals_to_ask(rules)[0]
    for side, where in _SIDES.items():
        found.append(Field(f"board_{side}", throwers[side], "choice", boards))
        found.append(Field(f"tiles_{side}", f"The seven tiles shown {where}"))
    return [*found, Field("seen", "Other tiles that were thrown"), *SCORES]


def arguments(told: dict[str, str], rules: Rules) -> dict[str, Any]:
    others, table = dict(told), []
    for side, where in _SIDES.items():
        board, tiles = (others.pop(f"{what}_{side}", "") for what in ("board", "tiles"))
        if bool(board) != bool(tiles):
            raise InputError(f"Give both the board and the tiles of the player {where}.")
        table += [f"{side}: {board}: {tiles}"] if board else []
    return others | {"table": table}
