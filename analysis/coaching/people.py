"""Find out whom a typed name means."""

import re
from collections.abc import Iterable

from analysis.coaching.voice import Voice
from simcore.errors import InputError, quoted
from simcore.limits import MAX_PLAYER_NAME, MAX_PLAYERS
from simcore.prose import listed, printable
from simcore.rules.model import Rules
from simcore.rules.text.words import as_list, normalized

_ME = ("i", "me", "my", "you", "your")
_MISREAD = re.compile(
    r"[\W0-9]*|[rbgy][0-9]+|you|(seat|opponent) [0-9].*"
    r"|(end|fix|round|why|hand|top|cards|board)( .*)?"
)
_SEAT = re.compile(r"seat ([0-9])\b[: ]*(.*)")
_PLACE = re.compile(r"(?:(?:group|tile) ?)?([0-9]{1,2})?")


def read_names(given: object, rules: Rules) -> tuple[str, ...]:
    """From a list, or from text with commas between them."""
    parts = [part for text in as_list(given) for part in re.split("[,;]", str(text))]
    names = tuple(filter(None, (" ".join(part.split()) for part in parts)))
    rules.read_players(len(names))
    for name in names:
        if len(name) > MAX_PLAYER_NAME or printable(name) != name:
            raise InputError(
                f"A name is up to {MAX_PLAYER_NAME} printable characters: {quoted(name)}."
            )
        if _MISREAD.fullmatch(normalized(name, "name")):
            raise InputError(f"The name {quoted(name)} would be misread in a line. Choose another.")
    if len(set(map(_key_of, names))) < len(names):
        raise InputError("Two players have the same name. Add a letter to one.")
    return names


def _key_of(name: str) -> str:
    """A line may lose the full stop of "Ann B."."""
    return normalized(name, "name").rstrip(".!")


class People:
    """All text is `normalized`. A name may be cut short, and "seat 2" counts from 0."""

    def __init__(self, voice: Voice) -> None:
        self._voice, self.keys = voice, list(map(_key_of, voice.names))

    def leading(self, text: str, in_full: bool = False) -> tuple[int | None, str]:
        """Whom the text begins with, if anybody, and the rest of it."""
        if (found := _SEAT.fullmatch(text)) and int(found[1]) < self._voice.players:
            return int(found[1]), found[2]
        for key in sorted(self.keys, key=len, reverse=True):
            if found := re.fullmatch(rf"{re.escape(key)}[.!]*(?:['\u2019]s)?(?:[ :]+(.*))?", text):
                return self.keys.index(key), found[1] or ""
        first, _, rest = text.replace(":", " ", 1).partition(" ")
        first = re.sub("['\u2019]s$", "", first)
        if first in _ME and self._voice.me is not None:
            return self._voice.me, rest.strip()
        fitting = [n for n, key in enumerate(self.keys) if first and key.startswith(first)]
        if in_full or not fitting:
            return None, text
        if len(fitting) > 1:
            raise InputError(f"{quoted(first)} could be {self._listed(fitting)}. Type more of it.")
        return fitting[0], rest.strip()

    def place(self, text: str) -> tuple[int, int | None]:
        """A player, and which of their groups or tiles if it says, as in "Cy 2"."""
        seat, rest = self.leading(text)
        if seat is None or not (found := _PLACE.fullmatch(rest)):
            everybody = self._listed(range(self._voice.players))
            raise InputError(f"Nobody is called {quoted(text)}. Name {everybody}.")
        first = 0 if _SEAT.fullmatch(text) else 1
        return seat, int(found[1]) - first if found[1] else None

    def _listed(self, seats: Iterable[int]) -> str:
        return listed([f"seat {seat}" for seat in seats], MAX_PLAYERS, "or")
