"""Cards and tiles as text, and the decks they come in. Hands and piles are plain lists."""

from typing import NamedTuple

WILD = "W"
SKIP = "S"
JOKER = "J"

COLORS = "RBGY"
COLOR_NAMES = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
NUMBERS = range(1, 13)
TILES = [color + face for color in "RGB" for face in "123456789D"]


class Faces(NamedTuple):
    """The numbers and colours that a deck has."""

    numbers: tuple
    colors: str

    def naturals(self):
        return [f"{color}{number}" for color in self.colors for number in self.numbers]


def faces_of(numbers, colors):
    return Faces(tuple(NUMBERS[:numbers]), COLORS[:colors])


def is_natural(card):
    return card not in (WILD, SKIP)


def color_of(natural):
    return natural[0]


def number_of(natural):
    return int(natural[1:])


def parity_of(natural):
    return "odd" if number_of(natural) % 2 else "even"


def without(cards, *removed):
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return rest


def phase_deck(deck):
    naturals = faces_of(deck["numbers"], deck["colors"]).naturals()
    return naturals * deck["copies"] + [WILD] * deck["wilds"] + [SKIP] * deck["skips"]


def mahjong_deck(deck):
    return TILES * 4 + [JOKER] * deck["jokers"]
