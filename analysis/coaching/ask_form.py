"""The fields of the page's form for one position. Each game lists its own in ask_form.py."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Field(NamedTuple):
    name: str  # usually that of an argument of `advise`
    label: str
    kind: Literal["cards", "groups", "text", "tick", "choice"] = "cards"
    options: Mapping[str, str] = {}
    example: str = ""
    is_main: bool = False  # the others are folded away


SCORES = [
    Field("score", "Your score", "text", example="45"),
    Field("their_scores", "Their scores, from the next player on", "text", example="40, 85, 120"),
]
