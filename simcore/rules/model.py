"""A whole rule set, frozen, and its form as plain data."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any

from simcore import cards
from simcore.errors import InputError
from simcore.limits import MAX_GAMES, MAX_NAME, MAX_PLAYERS, MIN_HIDDEN, MIN_PLAYERS
from simcore.rules.goals import Board, Goal
from simcore.rules.options import MeldRules
from simcore.rules.schema import BASES, MAHJONG, QUICKPLAY, settings_of
from simcore.rules.text.counts import Count, read_count
from simcore.rules.text.palette import Palette

DEFAULT_PLAYERS = MAHJONG_PLAYERS = 4
SHOWN_CARDS = 3  # of quickplay's phase cards
SAVED_CARDS = 5  # the most on a save pile


@dataclass(frozen=True)
class Rules:
    """Made by `load_rules`. Two rule sets that play alike differ at most in `name`."""

    base: str
    name: str
    phases: tuple[Goal, ...] = ()  # in quickplay, the phase cards
    boards: tuple[Board, ...] = ()
    hand_size: int = 10  # as dealt
    natural_copies: int = 2
    numbers: int = cards.HIGHEST_NUMBER
    colors: int = len(cards.COLORS)
    color_names: tuple[str, ...] = cards.COLORS
    wilds: int = 0
    skips: int = 0
    jokers: int = 0
    boneyard: bool = False
    any_order: bool = False
    declare_phase: bool = False
    save_pile: bool = False
    skip_next_only: bool = False
    take_wilds: bool = True
    natural_in_every_group: bool = False
    go_out_by_hit: bool = True
    floating: bool = False
    rounds: int = 0
    target: int = 0
    low: int = 0
    high: int = 0
    skip: int = 0
    wild: int = 0
    charleston: bool = True
    round_limit: int = 0
    score_limit: int = 0
    move_on_after: int = 0
    wild_when_behind: int = 0
    head_starts: tuple[int, ...] = ()  # if any: each player's first phase, from 1
    other_phases: tuple[Goal, ...] = ()  # that a question names, and that no game comes to

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def _hash(self) -> int:
        """Rules are the key of many caches, and hashing all their goals takes long."""
        return hash(self.__reduce__()[1])

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """The fields alone, for another process has other hashes."""
        return Rules, tuple(getattr(self, field.name) for field in fields(self))

    @property
    def family(self) -> str:
        return BASES[self.base].family

    @property
    def is_mahjong(self) -> bool:
        return self.base == MAHJONG

    @property
    def is_quickplay(self) -> bool:
        return self.base == QUICKPLAY

    @functools.cached_property
    def plays_in_order(self) -> bool:
        """Whether each player is on one given phase in a round."""
        return not (self.is_mahjong or self.is_quickplay or self.any_order)

    @property
    def uncovers_discards(self) -> bool:
        """Whether a turn can take from the discard pile and add nothing, so its order matters."""
        return (self.save_pile or self.floating) and not self.boneyard

    @property
    def stalls_are_normal(self) -> bool:
        """In mahjong the wall may run out, and the round is then drawn."""
        return self.is_mahjong

    @property
    def is_race(self) -> bool:
        """Whether each player works through the phases at their own pace."""
        return bool(self.phases) and not (self.is_quickplay or self.rounds)

    @property
    def most_rounds(self) -> int:
        """After which the game ends, whatever else has happened; or 0."""
        return self.rounds or self.round_limit

    @property
    def score_sign(self) -> int:
        """-1 where points are penalties."""
        return -1 if self.phases and not self.is_quickplay else 1

    @property
    def goals_at_once(self) -> int:
        """The most that a hand aims at."""
        if self.is_mahjong:
            return max(len(board.rows) for board in self.boards)
        return SHOWN_CARDS if self.is_quickplay else len(self.phases) if self.any_order else 1

    @property
    def goals_to_lay(self) -> int:
        """The most that it can choose among when it lays."""
        return 1 if self.declare_phase else self.goals_at_once

    @property
    def goal_word(self) -> str:
        return "row" if self.is_mahjong else "card" if self.is_quickplay else "phase"

    @property
    def goal_names(self) -> list[str]:
        labels = self.goal_labels
        return labels if self.is_mahjong else [f"{self.goal_word} {label}" for label in labels]

    @functools.cached_property
    def goals(self) -> tuple[Goal, ...]:
        """The phases or phase cards, or the rows of all boards one after another."""
        rows = tuple(row for board in self.boards for row in board.rows)
        return rows or self.phases + self.other_phases

    @property
    def goal_labels(self) -> list[str]:
        """Where each goal stands: "4", or "Garden 2" for a row."""
        if self.is_mahjong:
            return [f"{b.name} {n}" for b in self.boards for n in range(1, len(b.rows) + 1)]
        return [str(number) for number in range(1, len(self.phases) + 1)]

    @functools.cached_property
    def copies(self) -> tuple[int, ...]:
        """How many of each card code the deck holds."""
        if self.is_mahjong:
            counts = dict.fromkeys(cards.members(cards.TILES), self.natural_copies)
            counts[cards.JOKER] = self.jokers
        else:
            naturals = cards.between(1, self.numbers) & sum(map(cards.colored, range(self.colors)))
            counts = dict.fromkeys(cards.members(naturals), self.natural_copies)
            counts |= {cards.WILD: self.wilds, cards.SKIP: self.skips}
        return tuple(counts.get(card, 0) for card in range(cards.CODES))

    @property
    def wild_card(self) -> int:
        return cards.JOKER if self.is_mahjong else cards.WILD

    @functools.cached_property
    def palette(self) -> Palette:
        return Palette(self.color_names)

    @functools.cached_property
    def meld_rules(self) -> MeldRules:
        return MeldRules(self.natural_in_every_group, self.numbers, self.colors)

    @property
    def untakeable(self) -> int:
        """The cards of the deck that nobody may take from the table."""
        return self.skips + self.wilds * (not self.take_wilds)

    def can_take(self, card: int) -> bool:
        return card != cards.SKIP and (self.take_wilds or card != cards.WILD)

    @property
    def most_players(self) -> int:
        """As many as leave enough hidden cards, and in a boneyard always one to take."""
        kept_back = max(MIN_HIDDEN, self.untakeable * self.boneyard + 1)
        return min((sum(self.copies) - kept_back) // self._cards_each, MAX_PLAYERS)

    @property
    def _cards_each(self) -> int:
        return self.hand_size + SAVED_CARDS * self.save_pile

    def seats(self, players: int) -> bool:
        if self.is_mahjong:
            return players == MAHJONG_PLAYERS
        is_listed = len(self.head_starts) in (0, players)
        return is_listed and MIN_PLAYERS <= players <= self.most_players

    @property
    def level(self) -> "Rules":
        """With no handicap."""
        return replace(self, head_starts=())

    def rotated(self, seats: int) -> "Rules":
        """For a table at which the first player has moved on so many seats."""
        starts = self.head_starts
        return replace(self, head_starts=starts[-seats:] + starts[:-seats])

    def renamed(self, remark: str) -> "Rules":
        ending = f", {remark}"
        kept = self.name.removesuffix(ending)[: MAX_NAME - len(ending)].strip()
        return replace(self, name=kept + ending)

    def with_goals(self, goals: Sequence[Goal]) -> "Rules":
        """With as many other `goals` in the places of its own."""
        rows = iter(goals)
        boards = tuple(Board(b.name, tuple(islice(rows, len(b.rows)))) for b in self.boards)
        return replace(self, boards=boards, phases=tuple(rows))

    def read_players(self, given: Count | None, default: int = DEFAULT_PLAYERS) -> int:
        listed = len(self.head_starts)
        players = listed or default if given is None else read_count(given, "players", MAX_GAMES, 0)
        if listed not in (0, players):
            raise InputError(
                f"handicap.phases has a phase for {listed} players, and {players} are to play. "
                "Give one for each."
            )
        if self.is_mahjong and players != MAHJONG_PLAYERS:
            raise InputError(f"Mahjong is a game for 4 players, not {players}.")
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise InputError(f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
        if players > self.most_players:
            raise InputError(
                f"The deck is too small for {players} players: its {sum(self.copies)} cards seat "
                f"{max(self.most_players, 0)}, with {self._cards_each} each"
                f"{' in hand or saved,' * self.save_pile} and {MIN_HIDDEN} left hidden, of which "
                "one must always be free to take. Raise deck.copies, or lower deal.cards."
            )
        return players

    def as_dict(self) -> dict[str, Any]:
        """The same keys as a rule file, all of them."""
        entries: list[Any] = [str(phase) for phase in self.phases]
        if self.is_quickplay:
            entries = [{"phase": str(card), "points": card.points} for card in self.phases]
        for board in self.boards:
            rows = [{"row": str(row), "points": row.points} for row in board.rows]
            entries.append({"name": board.name, "rows": rows})
        data: dict[str, Any] = {"base": self.base, "name": self.name}
        data |= {BASES[self.base].list_key: entries} if entries else {}
        for setting in settings_of(self.base):
            value, section = getattr(self, setting.attribute), data.setdefault(setting.section, {})
            section[setting.key] = list(value) if setting.read else value
        return data
