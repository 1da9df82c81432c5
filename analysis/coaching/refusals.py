"""Turning down what a player has typed or tapped."""

import contextlib
from collections.abc import Iterator, Sequence

from analysis.coaching.voice import Voice
from simcore.errors import InputError
from simcore.notation.moves import list_of_moves
from simcore.prose import capitalized


class Refusal(InputError):
    """It has changed nothing. `readings` has a line for each thing that may have been meant."""

    def __init__(self, message: str, readings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.readings = list(readings)


def require_one(readings: Sequence[str], question: str) -> None:
    if len(readings) > 1:
        raise Refusal(f"{question}: {list_of_moves(readings)}.", readings)


@contextlib.contextmanager
def refusing(voice: Voice | None = None) -> Iterator[None]:
    """What goes wrong in here is the fault of what was typed. The voice names its seats."""
    try:
        yield
    except InputError as error:
        if not voice:
            raise Refusal(str(error)) from None
        message = voice.with_names(voice.rules.palette.lettered(str(error)))
        readings = list(map(voice.said, getattr(error, "readings", ())))
        raise Refusal(capitalized(message), readings) from None
