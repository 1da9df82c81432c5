"""Cards and tiles as text, and the decks they come in. Hands and piles are plain lists."""

WILD = "W"
SKIP = "S"
JOKER = "J"

COLORS = "RBGY"
NUMBERS = range(1, 13)
NATURALS = [f"{color}{number}" for color in COLORS for number in NUMBERS]
TILES = [color + face for color in "RGB" for face in "123456789D"]


def is_natural(card):
    return card not in (WILD, SKIP)


def color_of(natural):
    return natural[0]


def number_of(natural):
    return int(natural[1:])


def without(cards, *removed):
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return rest


def phase_deck(deck):
    return NATURALS * 2 + [WILD] * deck["wilds"] + [SKIP] * deck["skips"]


def mahjong_deck(deck):
    return TILES * 4 + [JOKER] * deck["jokers"]
