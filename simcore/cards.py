"""Cards and tiles as small integers, and sets of them as bit masks.

A natural's code is 4 * (number - 1) + colour, so the highest bit of a set is its highest number.
"""

from collections.abc import Iterable

COLORS = ("red", "blue", "green", "yellow")
HIGHEST_NUMBER = 12

TILE_COLORS = COLORS[:3]
HIGHEST_TILE = 9
RACK_SIZE = 7

WILD = 48
SKIP = 49
FIRST_DRAGON = 50
JOKER = 53
NO_CARD = -1
CODES = 64  # length of every array that is indexed by card
COLORLESS = 64  # this plus (number - 1) is a number typed without a colour

NAMES = (
    *(f"{color}{number}" for number in range(1, HIGHEST_NUMBER + 1) for color in "RBGY"),
    *("W", "S", "RD", "BD", "GD", "J"),
)

NATURALS = (1 << WILD) - 1
WILDS = 1 << WILD
SKIPS = 1 << SKIP
DRAGONS = 0b111 << FIRST_DRAGON
JOKERS = 1 << JOKER
REDS = 0x111111111111
ODDS = 0x0F0F0F0F0F0F
EVENS = NATURALS & ~ODDS
TILES = 0x777777777 | DRAGONS  # every mahjong tile but the joker


def natural(number: int, color: int) -> int:
    return 4 * (number - 1) + color


def number_on(card: int) -> int:
    """0 for a card that has none."""
    return card // 4 + 1 if 0 <= card < WILD else 0


def numbered(number: int) -> int:
    """The set of cards with this number."""
    return 0b1111 << natural(number, 0)


def between(low: int, high: int) -> int:
    """The set of cards with these numbers, and all between."""
    return sum(map(numbered, range(low, high + 1)))


def colored(color: int) -> int:
    """The set of numbered cards with this colour."""
    return REDS << color


def members(cards: int) -> list[int]:
    found, left = [], int(cards) & (1 << CODES) - 1
    while left:
        lowest = left & -left
        found.append(lowest.bit_length() - 1)
        left ^= lowest
    return found


def set_of(cards: Iterable[int]) -> int:
    return sum({1 << card for card in cards})


def name_of(card: int) -> str:
    return NAMES[card] if card < COLORLESS else str(card - COLORLESS + 1)


def names_in_brief(cards: list[int], with_color: bool) -> list[str]:
    """Where colour does not matter, one bare number stands for all its cards."""
    brief = [card if with_color or card >= WILD else COLORLESS + card // 4 for card in cards]
    return list(dict.fromkeys(map(name_of, brief)))
