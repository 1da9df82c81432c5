"""Read cards and tiles: "R1 B12 W S", "red 1, blue 12, wild, skip", "3 3 4 W 6"."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from simcore import cards
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_HAND, MAX_TEXT
from simcore.rules.text.palette import NAMING
from simcore.rules.text.words import NUMBER_WORDS, normalized

_COLORS = {
    name: color for color, word in enumerate(cards.COLORS) for name in (word, word[0], f"{word}s")
}
_CODES = {name: card for card, name in enumerate(cards.NAMES)}
_SPECIALS = {
    name: card
    for word, card in {"wild": cards.WILD, "skip": cards.SKIP, "joker": cards.JOKER}.items()
    for name in (word, word[0])
}
_COLOR = "|".join(sorted(_COLORS, key=len, reverse=True))
_FACE, _WORDS = "[0-9]+|dragon|d", "|".join(NUMBER_WORDS)
_SEPARATOR = r"[,;|/+&\[\](){}'\"\u2018-\u201e\u2022\u00b7]|\band\b|\bplus\b"
_CARD = rf"(?:{_COLOR})[ -]?[0-9]+|[0-9]+(?:{_COLOR})|{'|'.join(sorted(_SPECIALS, reverse=True))}"
_COPIES = [
    re.compile(rf"\b(?P<card>{_CARD})s? ?\(?x ?(?P<count>[0-9]+)\b"),
    re.compile(rf"\b(?P<count>[0-9]+) ?x ?(?P<card>{_CARD})s?\b"),
    re.compile(rf"\b(?P<count>[0-9]+) (?:of )?(?P<card>(?:{'|'.join(cards.COLORS)}) [0-9]+)s\b"),
    # After a bare number or a colour, the 3 of "3 8s" may be a card.
    re.compile(
        r"(?:^|(?<=[^0-9a-z ])|(?<=[^0-9a-z] )|(?<=[0-9]s )|(?<=[rbgy][0-9] )|(?<=\b[ws] ))"
        r" ?(?P<count>[0-9]+)(?: ?x ?| of | )(?P<card>[rbgy]?[0-9]+)s\b"
    ),
]
_COUNTED = re.compile(r"\b(?P<count>[0-9]+) (?P<card>wild|skip|joker)(?P<plural>s?)\b")
_WHOLE_CARDS = [
    re.compile(rf"(?P<color>{_COLOR})-?(?P<face>{_FACE})"),
    re.compile(rf"(?P<face>{_FACE})-?(?P<color>{_COLOR})"),
]
_LINK = r" ?(?:-|\.\.+|\bto\b|\bthrough\b) ?"
_CHAIN = re.compile(rf"\b[rbgy]?[0-9]+(?:{_LINK}[rbgy]?[0-9]+)+\b")


def read_cards(text: str, wild: int | None = None, most_letters: int = MAX_TEXT) -> list[int]:
    """Card codes in the order typed. A bare number gives a code from `cards.COLORLESS` up.

    `wild` is the game's own card for both the words "wild" and "joker".
    """
    if isinstance(text, str) and len(text) <= most_letters and set(text.split()) <= _CODES.keys():
        return [_CODES[name] for name in text.split()]
    plain = _CHAIN.sub(_written_out, normalized(text, "hand", most=most_letters))
    plain = _with_counts_written_out(_in_digits(plain))
    if wild is not None:
        plain = re.sub(r"\b(wild|joker)\b", cards.NAMES[wild].lower(), plain)
    found: list[int] = []
    for item in re.split(_SEPARATOR, plain):
        words = item.strip(" .").split()
        for is_loose, stretch in itertools.groupby(words, _is_color_or_face):
            if is_loose:
                found += _loose_cards(list(stretch))
            else:
                found += [card for word in stretch for card in _cards_in_word(word)]
    return found


def _written_out(chain: re.Match[str]) -> str:
    """ "3-9" is all those numbers, and "3-5-9" a list."""
    ends = re.findall("([rbgy]?)([0-9]+)", re.sub("to|through", " ", chain[0]))
    (color, first), (last_color, last) = ends[0], ends[-1]
    is_list = len(ends) > 2 or abs(int(last) - int(first)) < 2
    if is_list and not re.search("t", chain[0]):
        return " ".join((own or color) + number for own, number in ends)
    if (
        len(ends) > 2
        or " - " in chain[0]
        or int(first) > int(last)
        or last_color not in ("", color)
    ):
        raise InputError(
            f"Is {quoted(chain[0].upper())} a run or single cards? Write a run like 3-9 or R3-9, "
            "and put spaces between cards."
        )
    return " ".join(f"{color}{n}" for n in range(int(first), _number(last, chain[0]) + 1))


def _in_digits(plain: str) -> str:
    """Without number words and fillers, and with "2x R5" and "two red 5s" written out."""
    plain = re.sub(r"^(my )?(hand|cards) ?(is|are|:)|^i (have|hold)\b", "", plain.replace("_", " "))
    plain = re.sub(
        r"\b(wild|skip|joker) ?card(s?)\b", r"\1\2", re.sub(r"(?<=[0-9])['\u2019]s\b", "s", plain)
    )
    plain = re.sub(r"\b(an? )?pair of\b", ", 2", re.sub(r"(^| )[-*] ", ",", plain))
    plain = re.sub(rf"\b(?=(?:{_WORDS}) (?:[rbgy]?[0-9]+|{_WORDS})e?s\b)", ", ", plain)
    plain = re.sub(rf"\bone (?=({_COLOR}) \w+ ?(,|$|and\b))", "", plain)
    plain = re.sub(rf"([0-9]+) ?\(({_COLOR})\)", r",\2 \1,", plain)
    plain = re.sub(
        rf"\b({_COLOR})(?::|(?= [0-9]+(?: [0-9]+)*, ?[0-9]+(?:,|$)))"
        r"((?:[ ,]*[0-9]+\b(?! (?:wild|skip|joker)))+)",
        lambda m: "".join(f",{m[1]} {number}," for number in re.findall("[0-9]+", m[2])),
        plain,
    )
    plain = re.sub(r"\b([rbgy][0-9]+){2,}\b", lambda m: re.sub("(?=[rbgy])", " ", m[0]), plain)
    plain = re.sub(
        rf"\b({_WORDS})(e?s)?\b", lambda m: NUMBER_WORDS[m[1]] + ("s" if m[2] else ""), plain
    )
    plain = re.sub(r"\b(an?|the)\b", ",", plain)
    for form in _COPIES:
        plain = form.sub(lambda m: f",{m['card']}," * min(int(m["count"]), MAX_HAND + 1), plain)
    return plain


def _with_counts_written_out(plain: str) -> str:
    """Turn "2 wilds" into "wild wild". The 1 of "1 wild" may be a count, or a card."""
    counted = list(_COUNTED.finditer(plain))
    others = re.sub(
        rf"\b({_COLOR})[ -]?[0-9]+|[0-9]+[ -]?({_COLOR})\b", "", _COUNTED.sub("", plain)
    )
    has_bare_numbers = bool(re.search("[0-9]", others))
    has_colors = others != _COUNTED.sub("", plain)
    for match in reversed(counted):
        before, after = plain[: match.start()].rstrip(), plain[match.end() :].lstrip()
        if re.search(rf"(^|{_SEPARATOR}|\b({_COLOR}) ?[0-9]+|[a-z]) ?\b({_COLOR})-?$", before):
            continue  # the number of "red 1 wild" belongs to the colour
        count, is_plural = int(match["count"]), bool(match["plural"])
        is_an_item = bool(re.search(f"({_SEPARATOR})$", before)) or not before
        is_an_item &= bool(re.match(f"{_SEPARATOR}|\\.?$", after)) and bool(before or after)
        if is_plural or (count == 1 and (is_an_item or (has_colors and not has_bare_numbers))):
            copies = f" {match['card']}" * min(count, MAX_HAND + 1)
            plain = f"{before}{copies} {after}"
        elif count == 1 or is_an_item or not has_bare_numbers:
            letter = match["card"][0].upper()
            raise InputError(
                f"Is {quoted(match[0])} a count or two cards? List each card, as in "
                f"{letter} {letter} or {count} {letter}."
            )
    return plain


def _number(digits: str, typed: str) -> int:
    if not 1 <= int(digits) <= cards.HIGHEST_NUMBER:
        raise InputError(f"No such number in {quoted(typed.upper())}: cards run from 1 to 12.")
    return int(digits)


def _colored_card(color: str, face: str) -> int:
    if face.isdigit():
        return cards.natural(_number(face, color[0] + face), _COLORS[color])
    if _COLORS[color] >= len(cards.TILE_COLORS):
        raise InputError("There is no yellow dragon: the dragons are RD, GD and BD.")
    return cards.FIRST_DRAGON + _COLORS[color]


def _is_color_or_face(word: str) -> bool:
    return word in _COLORS or bool(re.fullmatch(_FACE, word))


def _loose_cards(words: list[str]) -> list[int]:
    """Each colour goes with the numbers after it, or each with those before it."""
    is_color = [word in _COLORS for word in words]
    if not any(is_color):
        return [card for word in words for card in _cards_in_word(word)]
    if not (is_color[0] or is_color[-1]):
        raise InputError(
            f"It is ambiguous which numbers have which colour in {quoted(' '.join(words))}. "
            "Write each card like R5, and copies like 3x R5."
        )
    step, found = 1 if is_color[0] else -1, []
    color = words[::step][0]
    for word, following in itertools.pairwise([*words[::step], "red"]):
        if word not in _COLORS:
            found.append(_colored_card(color, word))
        elif following in _COLORS:
            raise InputError(f"The colour {quoted(word)} has no number. Write a card like R7.")
        else:
            color = word
    return found[::step]


def _splits(letters: str) -> Iterator[list[str]]:
    """Every way to read "88w" or "1010" as cards."""
    if not letters:
        yield []
    for size in (1, 2):
        if re.fullmatch("[1-9w]|1[012]", letters[:size]) and size <= len(letters):
            yield from ([letters[:size], *rest] for rest in _splits(letters[size:]))


def _run_together(word: str) -> list[int]:
    is_one_number = re.fullmatch("[0-9][0-9]", word) and word[0] != word[1]
    if is_one_number or word == "11" or word.startswith("0") or len(word) > 2 * MAX_HAND:
        return [cards.COLORLESS + _number(word, word) - 1]
    first, second, *_ = *itertools.islice(_splits(word), 2), None, None
    if second or not first:
        problem = "is ambiguous" if first else "is no card"
        raise InputError(f"{quoted(word.upper())} {problem}. Put spaces between the cards.")
    return [cards.WILD if part == "w" else cards.COLORLESS + int(part) - 1 for part in first]


def _cards_in_word(word: str) -> list[int]:
    if word in _SPECIALS or re.fullmatch(r"([wsj])\1+", word):
        return [_SPECIALS[word[0]]] * (1 if word in _SPECIALS else len(word))
    if re.fullmatch("[0-9w]+", word):
        return _run_together(word)
    if whole := _WHOLE_CARDS[0].fullmatch(word) or _WHOLE_CARDS[1].fullmatch(word):
        return [_colored_card(whole["color"], whole["face"])]
    if several := re.fullmatch("([rbgy]?[0-9]+|wild|skip|joker)s", word):
        one = several[1].upper() if len(several[1]) < 4 else several[1][0].upper()
        raise InputError(f"Say how many {word}, as in 'three {word}' or '{one} {one} {one}'.")
    if re.fullmatch("[a-z]+[0-9]+|[0-9]+[a-z]+", word):
        raise InputError(
            f"No such colour in {quoted(word.upper())}: use R, B, G or Y, "
            f"with a space between cards. {NAMING}"
        )
    hint = suggestion(word, [*cards.COLORS, "wild", "skip", "joker", "dragon"])
    hint += "" if hint.startswith("Did") else f" {NAMING}"
    raise InputError(f"Cannot read the card {quoted(word)}; write cards like R7, W or S. {hint}")


def check_supply(hand: Sequence[int], copies: Sequence[int]) -> None:
    """Refuse cards that this deck does not have, or not that often."""
    for card, count in Counter(hand).items():
        if card < cards.COLORLESS and count > copies[card]:
            name = cards.name_of(card)
            if not copies[card]:
                raise InputError(f"There is no {name} in this game. Check the card or the rules.")
            raise InputError(f"{name} is there {count} times, and the deck has {copies[card]}.")
    with_colors(hand, copies)


def with_colors(hand: Sequence[int], copies: Sequence[int]) -> list[int]:
    """Give each bare number the colour of which the deck has most left."""
    left = Counter(dict(enumerate(copies)))
    left.subtract(hand)
    colored = []
    for card in hand:
        if card >= cards.COLORLESS:
            number = card - cards.COLORLESS + 1
            card = max(cards.members(cards.numbered(number)), key=left.__getitem__)
            if left[card] <= 0:
                raise InputError(f"The number {number} is named more often than the deck has it.")
            left[card] -= 1
        colored.append(card)
    return colored


def require_colors(hand: Sequence[int], goal: object) -> None:
    if bare := [card for card in hand if card >= cards.COLORLESS]:
        number = cards.name_of(bare[0])
        raise InputError(
            f"Colour matters for '{goal}': write the {number} as R{number} or the like."
        )
