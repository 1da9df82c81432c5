"""What a player tries to collect: a phase, or a mahjong row, each made of groups."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from simcore import cards

ONE_COLOR, RAINBOW = "color", "rainbow"
SPECIALS = ("wild", "skip")


@dataclass(frozen=True)
class Group:
    """One group of a phase, such as `color run 4`."""

    pattern: str  # "set", "run", "range", "wild", "skip", or "" for any numbers
    size: int  # in cards
    color: str = ""  # ONE_COLOR, RAINBOW, or a colour's name
    parity: str = ""  # "even", "odd" or "even or odd"
    bounds: tuple[int, int] | None = None  # of its numbers
    pairs: bool = False  # a run with two of each number
    natural: bool = False  # laid with no wild
    # The groups of a phase that have one of these may not share their colour, or their number.
    own_color: bool = False
    own_number: bool = False
    color_name: str = field(default="", compare=False)  # in the user's deck

    def __str__(self) -> str:
        words = ["natural" * self.natural, self.color_name or self.color, self.parity, self.pattern]
        words.append(f"{self.size // 2} of pairs" if self.pairs else str(self.size))
        if self.bounds:
            low, high = self.bounds
            words.append(f"of {low}s" if self.pattern == "set" else f"from {low} to {high}")
        return " ".join(filter(None, words))

    @property
    def has_one_color(self) -> bool:
        return self.color not in ("", RAINBOW)

    @property
    def takes_hits(self) -> bool:
        is_plain_rainbow = self.color == RAINBOW and self.pattern not in ("set", "run")
        return not (is_plain_rainbow or self.pattern in SPECIALS)


@dataclass(frozen=True)
class TileGroup:
    """Identical tiles on a mahjong row, such as `3 x red*`."""

    size: int
    color: str = ""
    face: str = ""  # a number, "dragon", or "" for any
    jokers: bool = False

    def __str__(self) -> str:
        return f"{self.size} x {f'{self.color} {self.face}'.strip()}{'*' * self.jokers}"

    @property
    def tiles(self) -> list[int]:
        """Every tile that can fill it."""
        faces = [*map(str, range(1, cards.HIGHEST_TILE + 1)), "dragon"]
        return [
            cards.FIRST_DRAGON + color if face == "dragon" else cards.natural(int(face), color)
            for face in faces
            for color, color_name in enumerate(cards.TILE_COLORS)
            if self.face in ("", face) and self.color in ("", color_name)
        ]


@dataclass(frozen=True)
class Goal:
    """A phase, a quickplay phase card or a mahjong row."""

    groups: tuple[Group, ...] | tuple[TileGroup, ...]
    points: int = 0

    def __str__(self) -> str:
        return " + ".join(self.group_names)

    @property
    def group_names(self) -> list[str]:
        """Each says where it must differ from the groups before it."""
        names = list(map(str, self.groups))
        for trait in ("color", "number"):
            apart = [at for at, g in enumerate(self.groups) if getattr(g, f"own_{trait}", False)]
            for at in apart[1:]:
                names[at] += f" of another {trait}"
        return names

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @property
    def is_row(self) -> bool:
        return isinstance(self.groups[0], TileGroup)

    @property
    def needs_colors(self) -> bool:
        return any(isinstance(group, TileGroup) or group.color for group in self.groups)

    def cards_in(self, pattern: str) -> int:
        return sum(g.size for g in self.groups if isinstance(g, Group) and g.pattern == pattern)


@dataclass(frozen=True)
class Board:
    name: str
    rows: tuple[Goal, ...]


def has_space(rows: Iterable[Goal], tile: int) -> bool:
    """Whether some group of these mahjong rows takes the tile."""
    groups = (group for row in rows for group in row.groups)
    return any(isinstance(group, TileGroup) and tile in group.tiles for group in groups)
