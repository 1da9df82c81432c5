"""The keys of a rule file. Reading, checking and printing all follow this one table."""

from dataclasses import dataclass

from simcore.limits import MAX_JOKERS, MAX_POINTS, MAX_ROUNDS, MAX_SPECIALS

PHASE10, CLASSIC, QUICKPLAY, MAHJONG = "phase10", "tiles-classic", "tiles-quickplay", "mahjong"


@dataclass(frozen=True)
class Base:
    """A game that rule files start from. Its defaults are in builtin/, under its name."""

    description: str
    assumed: str
    list_key: str = ""  # of its phases, cards or boards
    help: str = ""  # on writing those
    has_stand_in_tiles: bool = False


_PHASE_HELP = (
    "A phase has up to five groups and ten cards. Groups: set N, run N, color N, color run N, "
    "even N, odd N, even or odd N, color even N, color odd N, color even or odd N."
)
_ROW_HELP = (
    "Four boards or more. A row is eight tiles in groups of identical tiles: 3 x red, 3 x 5, "
    "2 x green 7, 2 x dragon, 2 x blue dragon. A * lets jokers into the group."
)
BASES = {
    PHASE10: Base(
        "Phase 10, the card game, for 2-6 players",
        "one skip at a time on a player; a round stalls after 400 turns",
        "phases",
        _PHASE_HELP,
    ),
    CLASSIC: Base(
        "Phase 10 Tiles by its classic rules, with an open boneyard",
        "a round stalls after 400 turns",
        "phases",
        _PHASE_HELP,
        has_stand_in_tiles=True,
    ),
    QUICKPLAY: Base(
        "Phase 10 Tiles as a race to 10 points on three shared phase cards",
        "a laid card stays open; a rack costs nothing; the phase deck is refilled; rounds stall "
        "after 400 turns",
        "phase_cards",
        _PHASE_HELP,
        has_stand_in_tiles=True,
    ),
    MAHJONG: Base(
        "Meet Mahjong, American rules, for 4 players",
        "dragons count as their colour; jokers may fill a whole group; lucky swaps are blind; any "
        "accepting space allows a call; the best row scores; boards move right",
        "boards",
        _ROW_HELP,
        has_stand_in_tiles=True,
    ),
}

_LADDERS = (PHASE10, CLASSIC)
_RUMMIES = (*_LADDERS, QUICKPLAY)


@dataclass(frozen=True)
class Setting:
    """A key that holds one whole number within `span`, or else true or false."""

    section: str
    key: str
    games: tuple[str, ...]
    meaning: str
    span: tuple[int, int] | None = None

    @property
    def path(self) -> str:
        return f"{self.section}.{self.key}"


SETTINGS = (
    Setting("deck", "wilds", _RUMMIES, "wilds in the deck", (0, MAX_SPECIALS)),
    Setting("deck", "skips", _RUMMIES, "skips in the deck", (0, MAX_SPECIALS)),
    Setting("deck", "jokers", (MAHJONG,), "jokers among the tiles", (0, MAX_JOKERS)),
    Setting("play", "boneyard", _RUMMIES, "discards stay face up and any may be taken"),
    Setting("play", "any_order", _LADDERS, "phases may be made in any order"),
    Setting("play", "skip_next_only", _RUMMIES, "a skip always hits the next player"),
    Setting("play", "take_wilds", _RUMMIES, "a face-up wild may be taken"),
    Setting("play", "natural_in_every_group", _RUMMIES, "no group may be all wilds"),
    Setting("play", "go_out_by_hit", _RUMMIES, "the last card may be hit"),
    Setting(
        "game",
        "rounds",
        _LADDERS,
        "above 0: this many rounds, everybody moves on, lowest score wins",
        (0, MAX_ROUNDS),
    ),
    Setting("game", "rounds", (MAHJONG,), "rounds in a game", (1, MAX_ROUNDS)),
    Setting("game", "target", (QUICKPLAY,), "points that win", (1, MAX_POINTS)),
    Setting("points", "low", _LADDERS, "for a 1-9 left in hand", (0, MAX_POINTS)),
    Setting("points", "high", _LADDERS, "for a 10-12", (0, MAX_POINTS)),
    Setting("points", "skip", _LADDERS, "for a skip", (0, MAX_POINTS)),
    Setting("points", "wild", _LADDERS, "for a wild", (0, MAX_POINTS)),
)


def settings_of(base: str) -> list[Setting]:
    return [setting for setting in SETTINGS if base in setting.games]
