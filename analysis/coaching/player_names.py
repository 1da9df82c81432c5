"""The players' names, and whom a typed name means."""

import re
import unicodedata
from collections.abc import Iterable

from analysis.coaching.formatter import Formatter
from simcore.errors import InputError, quoted
from simcore.limits import MAX_PLAYER_NAME, MAX_PLAYERS
from simcore.prose import listed, printable
from simcore.rules.model import Rules
from simcore.rules.text.words import as_list, normalized

_ME = ("i", "me", "my", "you", "your")
_MISREAD = re.compile(
    r"[\W0-9]*|(.* )?[rbgy][0-9]+|you|(.* )?(seat|opponent) [0-9].*"
    r"|(end|ends|ended|fix|round|why|hand|top|cards|board|rename|order|misdeal|catch)( .*)?"
    r"|.* (joins|leaves?|deals?)"
    r"|draw|take|lay|hit|discard|throw|pass|call|save|retrieve|declare|pile|get|swap|anyway"
)
_SEAT = re.compile(r"seat ([0-9])\b[: ]*(.*)")
_PLACE = re.compile(r"(?:(?:group|tile) ?)?([0-9]{1,2})?")
_ACCENTS = re.compile("[\u0300-\u036f]")


def read_names(given: object) -> list[str]:
    """Text has commas between the names. In a list each item is one name, commas and all."""
    parts = re.split("[,;]", given) if isinstance(given, str) else as_list(given)
    return list(filter(None, (" ".join(str(part).split()) for part in parts)))


def check_names(given: object, rules: Rules) -> tuple[str, ...]:
    names = tuple(read_names(given))
    rules.read_players(len(names))
    for name in names:
        if len(name) > MAX_PLAYER_NAME or printable(name) != name:
            raise InputError(
                f"A name is up to {MAX_PLAYER_NAME} printable characters: {quoted(name)}."
            )
    if len(set(map(key_of, names))) < len(names):
        raise InputError("Two players have the same name. Add a letter to one.")
    return names


def check_new_names(names: Iterable[str]) -> None:
    for name in (name for name in names if _MISREAD.fullmatch(key_of(name))):
        raise InputError(f"The name {quoted(name)} would be misread in a line. Choose another.")


def key_of(name: str) -> str:
    """A line may lose the full stop of "Ann B.", and the comma of "Smith, Ann"."""
    return " ".join(re.sub("[,;]", " ", normalized(name, "name")).split()).rstrip(".!")


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


class PlayerNames:
    """All text is `normalized` and `respelt`. A name may be cut short. "seat 2" counts from 0."""

    def __init__(self, formatter: Formatter) -> None:
        self._formatter, keys = formatter, list(map(key_of, formatter.names))
        plain = list(map(_without_accents, keys))
        self._ignores_accents = len(set(plain)) == len(plain)  # unless they tell two names apart
        self.spellings = plain if self._ignores_accents else keys

    def respelt(self, text: str) -> str:
        """With each name as `spellings` has it."""
        for name, spelling in zip(self._formatter.names, self.spellings, strict=True):
            if re.search("[,;]", name):
                whole = normalized(name, "name").rstrip(".!")
                text = text.replace(whole, spelling).replace(_without_accents(whole), spelling)
        if not self._ignores_accents:
            return text

        def respelt(word: re.Match[str]) -> str:
            plain = _without_accents(word[0])
            return plain if any(plain in spelling for spelling in self.spellings) else word[0]

        return re.sub(r"\w+", respelt, text)

    def leading(self, text: str, in_full: bool = False) -> tuple[int | None, str]:
        """Whom the text begins with, if anybody, and the rest of it."""
        text = re.sub("^(seat [0-9])'s", r"\1", text)
        if (found := _SEAT.fullmatch(text)) and int(found[1]) < self._formatter.players:
            return int(found[1]), found[2]
        for key in sorted(self.spellings, key=len, reverse=True):
            if found := re.fullmatch(rf"{re.escape(key)}[.!]*(?:['\u2019]s)?(?:[ :]+(.*))?", text):
                return self.spellings.index(key), found[1] or ""
        first, _, rest = text.replace(":", " ", 1).partition(" ")
        first = re.sub("['\u2019]s$", "", first)
        if first in _ME and self._formatter.me is not None:
            return self._formatter.me, rest.strip()
        fitting = [n for n, key in enumerate(self.spellings) if first and key.startswith(first)]
        if in_full or not fitting:
            return None, text
        if len(fitting) > 1:
            raise InputError(f"{quoted(first)} could be {self._listed(fitting)}. Type more of it.")
        return fitting[0], rest.strip()

    def place(self, text: str) -> tuple[int, int | None]:
        """A player, and which of their groups or tiles if it says, as in "Cy 2"."""
        seat, rest = self.leading(text)
        if (
            text.isdigit()
            and self._formatter.me is not None
            and int(text) < self._formatter.players
        ):
            return (
                self._formatter.me + int(text)
            ) % self._formatter.players, None  # so many places on
        if seat is None or not (found := _PLACE.fullmatch(rest)):
            everybody = self._listed(range(self._formatter.players))
            raise InputError(f"Nobody is called {quoted(text)}. Name {everybody}.")
        first = 0 if _SEAT.fullmatch(text) else 1
        return seat, int(found[1]) - first if found[1] else None

    def _listed(self, seats: Iterable[int]) -> str:
        return listed([f"seat {seat}" for seat in seats], MAX_PLAYERS, "or")
