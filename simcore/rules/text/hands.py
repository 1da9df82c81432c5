"""Read cards and tiles: "R1 B12 W S", "red 1, blue 12, wild, skip", "3 3 4 W 6"."""

import re
from collections import Counter
from collections.abc import Sequence

from simcore import cards
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_HAND, MAX_TEXT
from simcore.rules.text.words import NUMBER_WORDS, normalized

_COLORS = {name: color for color, word in enumerate(cards.COLORS) for name in (word, word[0])}
_SPECIALS = {
    name: card
    for word, card in {"wild": cards.WILD, "skip": cards.SKIP, "joker": cards.JOKER}.items()
    for name in (word, word[0])
}
_COLOR = "|".join(sorted(_COLORS, key=len, reverse=True))
_FACE = "[0-9]+|dragon|d"
_SEPARATOR = r"[,;|/+&\[\](){}'\"\u2018-\u201e\u2022\u00b7]|\band\b|\bplus\b"
_CARD = rf"(?:{_COLOR})[ -]?[0-9]+|[0-9]+(?:{_COLOR})|{'|'.join(sorted(_SPECIALS, reverse=True))}"
_COPIES = [
    re.compile(rf"\b(?P<card>{_CARD})s? ?\(?x ?(?P<count>[0-9]+)\b"),
    re.compile(rf"\b(?P<count>[0-9]+) ?x ?(?P<card>{_CARD})s?\b"),
    re.compile(rf"\b(?P<count>[0-9]+) (?:of )?(?P<card>(?:{'|'.join(cards.COLORS)}) [0-9]+)s\b"),
]
_COUNTED = re.compile(r"\b(?P<count>[0-9]+) (?P<card>wild|skip|joker)(?P<plural>s?)\b")
_CARD_FORMS = {
    "color first": re.compile(rf"(?P<color>{_COLOR})[ -]?(?P<face>{_FACE})\b"),
    "number first": re.compile(rf"(?P<face>{_FACE})[ -]?(?P<color>{_COLOR})\b"),
    "joined": re.compile(rf"(?P<face>[0-9]+)(?P<color>{_COLOR})\b"),
}


def read_cards(text: str, most_letters: int = MAX_TEXT) -> list[int]:
    """Card codes in the order typed. A bare number gives a code from `cards.COLORLESS` up."""
    found = []
    plain = _with_counts_written_out(_in_digits(normalized(text, "hand", most=most_letters)))
    for item in re.split(_SEPARATOR, plain):
        # "1 red 2 blue" against "3 red 1": whether the item ends on a colour tells which is meant.
        trailing_color = re.search(rf"\b({_COLOR})( ({'|'.join(_SPECIALS)}))*[ .]*$", item)
        spaced_form = "number first" if trailing_color else "joined"
        rest = item.strip(" .")
        while rest:
            match = _CARD_FORMS[spaced_form].match(rest) or _CARD_FORMS["color first"].match(rest)
            word = match[0] if match else rest.split()[0]
            found.append(_colored_card(match) if match else _plain_card(word))
            rest = rest[len(word) :].lstrip()
    return found


def _in_digits(plain: str) -> str:
    """Without number words and fillers, and with "2x R5" and "two red 5s" written out."""
    plain = re.sub(r"^(my )?(hand|cards) ?(is|are|:)|^i (have|hold)\b", "", plain.replace("_", " "))
    plain = re.sub(
        r"\b(wild|skip|joker) ?card(s?)\b", r"\1\2", re.sub(r"(?<=[0-9])['\u2019]s\b", "s", plain)
    )
    plain = re.sub(r"\b(an? )?pair of\b", "2", re.sub(r"(^| )[-*] ", ",", plain))
    plain = re.sub(rf"\bone (?=({_COLOR}) \w+ ?(,|$|and\b))", "", plain)
    plain = re.sub(rf"([0-9]+) ?\(({_COLOR})\)", r",\2 \1,", plain)
    plain = re.sub(
        rf"\b({_COLOR})s?:((?:[ ,]*[0-9]+\b(?! (?:wild|skip|joker)))+)",
        lambda m: "".join(f",{m[1]} {number}," for number in re.findall("[0-9]+", m[2])),
        plain,
    )
    plain = re.sub(r"\b([rbgy][0-9]+){2,}\b", lambda m: re.sub("(?=[rbgy])", " ", m[0]), plain)
    plain = re.sub(
        rf"\b({'|'.join(NUMBER_WORDS)})(e?s)?\b",
        lambda m: NUMBER_WORDS[m[1]] + "s" * bool(m[2]),
        plain,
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
    has_bare_numbers, has_colors = (
        bool(re.search("[0-9]", others)),
        others != _COUNTED.sub("", plain),
    )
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


def _colored_card(match: re.Match[str]) -> int:
    color = _COLORS[match["color"]]
    if match["face"].isdigit():
        return cards.natural(_number(match["face"], match[0]), color)
    if color >= len(cards.TILE_COLORS):
        raise InputError("There is no yellow dragon: the dragons are RD, GD and BD.")
    return cards.FIRST_DRAGON + color


def _plain_card(word: str) -> int:
    if word in _SPECIALS:
        return _SPECIALS[word]
    if re.fullmatch("[0-9]+", word):
        return cards.COLORLESS + _number(word, word) - 1
    if word in _COLORS:
        raise InputError(f"The colour {quoted(word)} has no number. Write a card like R7.")
    if re.fullmatch("[a-z]+[0-9]+|[0-9]+[a-z]+", word):
        raise InputError(
            f"No such colour in {quoted(word.upper())}: use R, B, G or Y, "
            "with a space between cards."
        )
    hint = suggestion(word, [*cards.COLORS, "wild", "skip", "joker", "dragon"])
    raise InputError(f"Cannot read the card {quoted(word)}; write cards like R7, W or S. {hint}")


def check_supply(hand: Sequence[int], copies: Sequence[int]) -> None:
    """Refuse cards that this deck does not have, or not that often."""
    for card, count in Counter(hand).items():
        if card < cards.COLORLESS and count > copies[card]:
            name = cards.name_of(card)
            if not copies[card]:
                raise InputError(f"There is no {name} in this game. Check the card or the rules.")
            raise InputError(f"{name} is named {count} times, and the deck has {copies[card]}.")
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
