"""What a player tries to collect: a phase, or a mahjong row, each made of groups."""

from dataclasses import dataclass

from simcore import cards


@dataclass(frozen=True)
class Group:
    """One group of a phase, such as `color run 4`."""

    pattern: str  # "set", "run", "even", "odd", "even or odd", or "" for any cards
    size: int
    one_color: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, ["color" * self.one_color, self.pattern, str(self.size)]))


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
        return " + ".join(map(str, self.groups))

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @property
    def is_row(self) -> bool:
        return isinstance(self.groups[0], TileGroup)

    @property
    def needs_colors(self) -> bool:
        return any(isinstance(group, TileGroup) or group.one_color for group in self.groups)


@dataclass(frozen=True)
class Board:
    name: str
    rows: tuple[Goal, ...]
