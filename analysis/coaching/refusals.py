"""Turning down what a player has typed or tapped."""

import contextlib
from collections.abc import Iterator, Sequence

from analysis.coaching.formatter import Formatter
from simcore.errors import InputError
from simcore.notation.moves import list_of_moves
from simcore.prose import capitalized


class Refusal(InputError):
    """A line that was not taken, and has changed nothing.

    The terminal shows the whole message. The page shows the `reason`, and buttons in place of the
    `remedy`: one for each of the `readings`, and one to insist.
    """

    def __init__(
        self, reason: str, remedy: str = "", readings: Sequence[str] = (), can_insist: bool = False
    ) -> None:
        choices = f"{reason}: {list_of_moves(readings)}." if readings else reason
        super().__init__(f"{choices} {remedy}".strip())
        self.reason, self.remedy = reason, remedy
        self.readings, self.can_insist = list(readings), can_insist
        self.has_names = False  # of the players and the colours, which are put in only once


class Asked(Exception):
    """A line that is typed on the page asks for its "hint" or its "help", and is no move."""


def require_one(readings: Sequence[str], question: str) -> None:
    """`readings` has a line for each thing that may have been meant."""
    if len(readings) > 1:
        raise Refusal(question, readings=readings)


@contextlib.contextmanager
def refusing(formatter: Formatter | None = None) -> Iterator[None]:
    """Make a `Refusal` of any bad input in here. A formatter names the players in it."""
    try:
        yield
    except InputError as error:
        found = error if isinstance(error, Refusal) else Refusal(str(error))
        if not formatter or found.has_names:
            raise found from None
        reason, remedy = (
            capitalized(formatter.with_names(formatter.rules.palette.lettered(text)))
            for text in (found.reason, found.remedy)
        )
        readings = list(map(formatter.said, found.readings))
        named = Refusal(reason, remedy, readings, found.can_insist)
        named.has_names = True
        raise named from None
