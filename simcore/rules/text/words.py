"""What all readers share: one spelling of the text, split into words and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_TEXT

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS)}


def normalized(text: object, what: str, line_end: str = " ", most: int = MAX_TEXT) -> str:
    """Lower case, with plain spaces, digits and quotes, and American spelling."""
    if not isinstance(text, str):
        raise InputError(f"A {what} is text in quotes, not {quoted(text)}.")
    if len(text) > most:
        raise InputError(f"A {what} can be at most {most} characters long.")
    text = (
        unicodedata.normalize("NFKC", text.strip().replace("\n", line_end))
        .lower()
        .replace("colour", "color")
    )
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub("[\u2010-\u2015\u2212]", "-", text.replace("\u00d7", " x "))
    return " ".join(text.split()).strip("\"'\u2018\u2019\u201c\u201d ")


def words_of(text: str, vocabulary: dict[str, str], context: str) -> list[str]:
    """Split a group's text, giving numbers as digits and each other word in its one form."""
    words = []
    for word in re.findall(r"-?[0-9]+|[^\W\d_]+|\S", text):
        word = NUMBER_WORDS.get(word, word)
        if re.fullmatch("[0-9]+", word):
            words.append(str(int(word)))
        elif word not in vocabulary:
            known = [name for name in vocabulary if len(name) > 2 and vocabulary[name] == name]
            raise InputError(f"Unknown word {quoted(word)} in {context}. {suggestion(word, known)}")
        elif vocabulary[word]:
            words.append(vocabulary[word])
    return words


def vocabulary_of(*synonyms: str, ignored: str) -> dict[str, str]:
    """Each line of synonyms stands for its first word."""
    table = {word: line.split()[0] for line in synonyms for word in line.split()}
    return table | dict.fromkeys(ignored.split(), "")


def split_groups(text: str) -> list[str]:
    parts = re.split(r"[+&,;]|\band\b|\bplus\b", text.rstrip("."))
    return [part for part in parts if part.strip()]


def number_in(text: str, labels: str, count: int, plural: str) -> int | None:
    in_digits = " ".join(NUMBER_WORDS.get(word, word) for word in text.split())
    match = re.fullmatch(rf"(?:(?:{labels}) ?)?#?([0-9]+)\.?", in_digits)
    if match and not 1 <= int(match[1]) <= count:
        raise InputError(f"There is no {quoted(text)}: these rules have {plural} 1 to {count}.")
    return int(match[1]) - 1 if match else None


def as_list(given: object) -> list[Any]:
    """The items of a list or its like, or else the one thing that was given in place of a list."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    return list(given) if is_several else [given]  # type: ignore[call-overload]
