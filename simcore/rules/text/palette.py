"""What the four colours are called in the user's own deck."""

import contextlib
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from simcore.cards import COLORS, NAMES
from simcore.errors import InputError, quoted
from simcore.prose import listed
from simcore.rules.text.words import as_list, normalized

NAMING = "If your deck has other colours, name them: --set deck.color_names=red,purple,green,yellow"
_OTHER_LETTERS = ("w", "s", "j", "x")  # of a wild, a skip, a joker and a count
_TAKEN = (*_OTHER_LETTERS, "wild", "skip", "set", "run", "even", "odd", "color", "rainbow", "seat")
_LONGEST = 20
_WORD = re.compile(r"[^\W\d_]+")
_CARD = re.compile(r"\b([RBGY])(?=[0-9]{1,2}\b)")
_COLOR = re.compile(rf"\b({'|'.join(COLORS)})\b")


@dataclass(frozen=True)
class Palette:
    """Inside, and in all that is stored, the colours stay red, blue, green and yellow."""

    names: tuple[str, ...] = COLORS

    @functools.cached_property
    def letters(self) -> tuple[str, ...]:
        """For each colour, as much of its name as tells it from all else."""

        def letters(name: str) -> str:
            others = {*self.names, *_OTHER_LETTERS} - {name}
            starts = (name[:size] for size in range(1, len(name)))
            own = (start for start in starts if not any(o.startswith(start) for o in others))
            return next(own, name).capitalize()

        return tuple(map(letters, self.names))

    @functools.cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(map(self.shown, NAMES))

    @functools.cached_property
    def card_pattern(self) -> re.Pattern[str]:
        """A card's name in a sentence, as the one group."""
        colors = "|".join(self.letters)
        return re.compile(rf"\b((?:{colors})(?:1[0-2]|[1-9]|D)|W(?:=[\w-]+)?|S|J)\b")

    def plain(self, typed: str) -> str:
        """Typed cards or phases, in the usual colours."""
        if self.names == COLORS:
            return typed
        text = normalized(typed, "line", line_end="; ")
        words = dict(zip(self.names, COLORS, strict=True))
        words |= {f"{own}s": f"{usual}s" for own, usual in words.items()}
        letters = dict(zip(map(str.lower, self.letters), "rbgy", strict=True))

        def usual(found: re.Match[str]) -> str:
            word, before, after = found[0], text[: found.start()], text[found.end() :]
            is_card = re.search("[0-9]$", before) or re.match(" ?-?[0-9]", after)
            if word in words or (word in letters and is_card):
                return words.get(word) or letters[word]
            is_letter = is_card and len(word) == 1 and word not in (*_OTHER_LETTERS, "a")
            if is_letter or word.removesuffix("s") in COLORS:
                own = [f"{n} ({each})" for n, each in zip(self.names, self.letters, strict=True)]
                raise InputError(f"No such colour as {quoted(word)}. This deck has {listed(own)}.")
            return word

        return _WORD.sub(usual, text)

    def shown(self, text: str) -> str:
        """Our own text of cards and moves, in these colours."""
        return _COLOR.sub(lambda color: self.names[COLORS.index(color[0])], self.lettered(text))

    def lettered(self, text: str) -> str:
        """Only the cards."""
        return _CARD.sub(lambda letter: self.letters["RBGY".index(letter[0])], text)

    @contextlib.contextmanager
    def in_messages(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(self.lettered(str(error))) from None


USUAL_PALETTE = Palette()


def read_color_names(given: object) -> tuple[str, ...]:
    text = normalized(" ".join(map(str, as_list(given))), "list of colours")
    names = tuple(filter(None, re.split("[ ,;/]+", text)))
    are_words = all(name.isalpha() and len(name) <= _LONGEST for name in names)
    if not (are_words and len(set(names)) == len(names) == len(COLORS)) or set(names) & {*_TAKEN}:
        raise InputError(
            f"Give four different colours of one word each, and not {quoted(text)}. "
            "Write them like deck.color_names=red,purple,green,yellow."
        )
    return names
