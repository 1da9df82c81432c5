"""Numbers and other people's text, fit to stand in a sentence."""

import re
import shlex
from collections.abc import Iterable, Sequence

# Control characters, line separators, and those that turn the text around.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(count: object, noun: str, plural: str = "") -> str:
    """As in "1 round" and "1,200 rounds". The count may be an estimate."""
    shown = f"{count:,}" if isinstance(count, int) else str(count)
    return f"{shown} {noun if shown == '1' else plural or noun + 's'}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: object) -> str:
    """On one line, with what a terminal or a page would obey written as an escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def printable_lines(text: object) -> str:
    return "\n".join(map(printable, str(text).split("\n")))


def command_line(words: Iterable[object]) -> str:
    """For a POSIX shell, and on one line whatever the words hold."""
    return " ".join(map(_shell_word, map(str, words)))


def _shell_word(word: str) -> str:
    if printable(word) == word:
        return shlex.quote(word)
    letters = word.encode(errors="surrogateescape").decode("latin-1").encode("unicode_escape")
    return "$'" + letters.decode().replace("'", r"\'") + "'"


def listed(names: Sequence[str], most: int = 6, joint: str = "and") -> str:
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most else list(names)
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"
