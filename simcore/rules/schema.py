"""The keys of a rule file. Reading, checking and printing all follow this one table."""

from collections.abc import Callable
from dataclasses import dataclass

from simcore.cards import COLORS, HIGHEST_NUMBER
from simcore.limits import (
    MAX_COPIES,
    MAX_DEALT,
    MAX_JOKERS,
    MAX_PHASES,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_SCORE,
    MAX_SPECIALS,
    MIN_DEALT,
)
from simcore.rules.text.counts import read_head_starts
from simcore.rules.text.palette import read_color_names

PHASE10, CLASSIC, QUICKPLAY, MAHJONG = "phase10", "tiles-classic", "tiles-quickplay", "mahjong"
MASTERS = "phase10-masters"


@dataclass(frozen=True)
class Base:
    """A game that rule files start from. Its defaults are in builtin/, under its name."""

    title: str  # as on its box
    description: str
    assumed: str
    list_key: str = ""  # of its phases, cards or boards
    help: str = ""  # on writing those
    has_stand_in_tiles: bool = False
    family: str = "rummy"  # whose code plays it


_PHASE_HELP = (
    "A phase has up to six groups, and no more cards than are dealt. Groups: set N, run N, "
    "color N, red N, even N, odd N, even or odd N, color run N, color set N, even run N, "
    "run N of pairs, set N of 7s, range N from 1 to 6, rainbow set N, natural run N, wild N, "
    "skip N, and their like."
)
_ROW_HELP = (
    "Four boards or more. A row is eight tiles in groups of identical tiles: 3 x red, 3 x 5, "
    "2 x green 7, 2 x dragon, 2 x blue dragon. A * lets jokers into the group."
)
BASES = {
    PHASE10: Base(
        "Phase 10",
        "Phase 10, the card game, for 2-8 players",
        "one skip at a time on a player; a round stalls after 400 turns",
        "phases",
        _PHASE_HELP,
    ),
    MASTERS: Base(
        "Phase 10 Masters",
        "Phase 10 Masters, with declared phases and a save pile; its box is for 2-4 players",
        "one skip at a time on a player; a round stalls after 400 turns",
        "phases",
        _PHASE_HELP,
    ),
    CLASSIC: Base(
        "Phase 10 Tiles, classic",
        "Phase 10 Tiles by its classic rules, with an open boneyard",
        "a round stalls after 400 turns",
        "phases",
        _PHASE_HELP,
        has_stand_in_tiles=True,
    ),
    QUICKPLAY: Base(
        "Phase 10 Tiles, quickplay",
        "Phase 10 Tiles as a race to 10 points on three shared phase cards",
        "a laid card stays open; a rack costs nothing; the phase deck is refilled; rounds stall "
        "after 400 turns",
        "phase_cards",
        _PHASE_HELP,
        has_stand_in_tiles=True,
    ),
    MAHJONG: Base(
        "Meet Mahjong",
        "Meet Mahjong, American rules, for 4 players",
        "dragons count as their colour; jokers may fill a whole group; lucky swaps are blind; any "
        "accepting space allows a call; the best row scores; boards move right",
        "boards",
        _ROW_HELP,
        has_stand_in_tiles=True,
        family="mahjong",
    ),
}

_LADDERS = (PHASE10, MASTERS, CLASSIC)
_RUMMIES = (*_LADDERS, QUICKPLAY)


@dataclass(frozen=True)
class Setting:
    """A key that holds one whole number within `span`, what `read` takes, or else true or false."""

    section: str
    key: str
    games: tuple[str, ...]
    meaning: str
    span: tuple[int, int] | None = None
    read: Callable[[object], tuple[object, ...]] | None = None

    @property
    def path(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def attribute(self) -> str:
        """Its name in `Rules`."""
        renamed = {"cards": "hand_size", "copies": "natural_copies", "phases": "head_starts"}
        return renamed.get(self.key, self.key)


SETTINGS = (
    Setting("deal", "cards", _RUMMIES, "dealt to each player", (MIN_DEALT, MAX_DEALT)),
    Setting("deck", "copies", _RUMMIES, "of each natural; two decks are 4", (1, MAX_COPIES)),
    Setting("deck", "numbers", _RUMMIES, "the numbers run from 1 to this", (1, HIGHEST_NUMBER)),
    Setting("deck", "colors", _RUMMIES, "the first of red, blue, green, yellow", (1, len(COLORS))),
    Setting("deck", "color_names", _RUMMIES, "as your deck has them", read=read_color_names),
    Setting("deck", "wilds", _RUMMIES, "wilds in the deck", (0, MAX_SPECIALS)),
    Setting("deck", "skips", _RUMMIES, "skips in the deck", (0, MAX_SPECIALS)),
    Setting("deck", "jokers", (MAHJONG,), "jokers among the tiles", (0, MAX_JOKERS)),
    Setting("play", "boneyard", _RUMMIES, "discards stay face up and any may be taken"),
    Setting("play", "any_order", _LADDERS, "phases may be made in any order"),
    Setting("play", "declare_phase", _LADDERS, "each names their phase after the deal"),
    Setting("play", "save_pile", _LADDERS, "once a round a card may be saved for later"),
    Setting("play", "skip_next_only", _RUMMIES, "a skip always hits the next player"),
    Setting("play", "take_wilds", _RUMMIES, "a face-up wild may be taken"),
    Setting("play", "natural_in_every_group", _RUMMIES, "no group may be all wilds"),
    Setting("play", "go_out_by_hit", _RUMMIES, "the last card may be hit"),
    Setting("play", "floating", _RUMMIES, "who hits their last card floats, until they discard"),
    Setting("play", "charleston", (MAHJONG,), "tiles are passed before play"),
    Setting(
        "game",
        "rounds",
        _LADDERS,
        "above 0: this many rounds, everybody moves on, lowest score wins",
        (0, MAX_ROUNDS),
    ),
    Setting("game", "rounds", (MAHJONG,), "rounds in a game", (1, MAX_ROUNDS)),
    Setting("game", "target", (QUICKPLAY,), "points that win", (1, MAX_POINTS)),
    Setting("game", "round_limit", _LADDERS, "above 0: the most rounds in a game", (0, MAX_ROUNDS)),
    Setting("game", "score_limit", _LADDERS, "above 0: a score that ends the game", (0, MAX_SCORE)),
    Setting(
        "catch_up",
        "move_on_after",
        _LADDERS,
        "above 0: who fails a phase in this many rounds running moves on",
        (0, MAX_ROUNDS),
    ),
    Setting(
        "catch_up",
        "wild_when_behind",
        _LADDERS,
        "above 0: who is this many phases behind, and is dealt no wild, gets one",
        (0, MAX_PHASES),
    ),
    Setting(
        "handicap",
        "phases",
        _LADDERS,
        "if any: the phase on which each player begins, as in [3, 1, 1]",
        read=read_head_starts,
    ),
    Setting("points", "low", _LADDERS, "for a 1-9 left in hand", (0, MAX_POINTS)),
    Setting("points", "high", _LADDERS, "for a 10-12", (0, MAX_POINTS)),
    Setting("points", "skip", _LADDERS, "for a skip", (0, MAX_POINTS)),
    Setting("points", "wild", _LADDERS, "for a wild", (0, MAX_POINTS)),
)


def settings_of(base: str) -> list[Setting]:
    return [setting for setting in SETTINGS if base in setting.games]
