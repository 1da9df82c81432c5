"""How the name of a card becomes its face."""

import re
from typing import Any, NamedTuple

from markupsafe import Markup, escape

_SPECIALS = {"W": "wild", "S": "skip", "J": "joker"}


class Face(NamedTuple):
    classes: str
    corner: str
    middle: str
    spoken: str


def face_of(text: str, palette: Any) -> Face:
    """Its colour shows as ink, as a letter and as a shape."""
    name, _, meaning = text.partition("=")
    if name in _SPECIALS:
        spoken = " as ".join(filter(None, [_SPECIALS[name], meaning]))
        return Face(
            _SPECIALS[name], meaning if len(meaning) < 3 else meaning[0].upper(), name, spoken
        )
    for suit, (letter, color) in enumerate(zip(palette.letters, palette.names, strict=True)):
        if re.fullmatch("[0-9]+|D", middle := name.removeprefix(letter)) and middle != name:
            spoken = f"{color} {'dragon' if middle == 'D' else middle}"
            return Face(f"suit-{suit} ink-{color}", letter, middle, spoken)
    return Face("bare", "", name, name)


def with_chips(text: str, palette: Any) -> Markup:
    """A sentence, with a small face for each card that it names."""
    chip = Markup('<b class="chip {}">{}</b>')
    return Markup().join(
        chip.format(face_of(part, palette).classes, part.replace("=", " as "))
        if place % 2
        else escape(part)
        for place, part in enumerate(palette.card_pattern.split(text))
    )


def space_of(space: Any, palette: Any) -> Face:
    """The tile that fills a space of a mahjong row, or else what the space asks for."""
    if space.tile:
        return face_of(space.tile, palette)
    middle = space.face.replace("dragon", "D")
    if not space.color:
        return Face("bare lacking", "", middle, "")
    face = face_of(f"{space.color[0].upper()}{middle or 1}", palette)
    return face._replace(classes=f"{face.classes} lacking", middle=middle)


def across(deck: list[str]) -> int:
    """The keys in a row of the pad, so that each colour keeps to its columns."""
    return 9 if sum(bool(re.fullmatch("[^0-9]+1", name)) for name in deck) == 3 else 8


def deck_of(rules: Any) -> list[str]:
    """Each card once."""
    return [
        name for name, copies in zip(rules.palette.card_names, rules.copies, strict=False) if copies
    ]
