"""Set up a position from what one player can see, and play moves out from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.cards import CODES, HAND_SIZE, NO_CARD, RACK_SIZE
from simcore.engine import records
from simcore.engine.counts import CardList, cards_of
from simcore.engine.dice import address, key_of
from simcore.engine.trials import Trial, Trials, run_trials
from simcore.errors import InputError
from simcore.families import family_of
from simcore.jit import kernel
from simcore.mahjong import state as mahjong
from simcore.melds.binding import write_option
from simcore.melds.book import Option
from simcore.melds.holding import hold
from simcore.policies.building import build_strategy
from simcore.policies.spec import read_policy
from simcore.rules import options
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rummy import state as rummy
from simcore.rummy.dealing import aim_hand
from simcore.rummy.piles import start_pile, wanted_by_piles
from simcore.rummy.turn import meld

_MOST_EVENTS = 64


@dataclass(frozen=True)
class Rival:
    """An opponent. Seat 0 is the player who asks."""

    goal: int = -1  # their phase; in mahjong their board, if it is exposed
    size: int = HAND_SIZE  # fewer than ten: they have laid
    shown: tuple[int, ...] = ()


@dataclass(frozen=True)
class Sight:
    rules: Rules
    hand: list[int]
    goals: list[int]  # the phase, the three phase cards, or the board
    rivals: list[Rival]
    turns: int  # that each player has had
    face_up: list[int]
    gone: list[int]
    piles: tuple[tuple[options.Option, list[int]], ...] = ()
    untold: tuple[tuple[int, int], ...] = ()  # the goal and group of each pile not listed
    laid: bool = False
    thrower: int = 0

    @property
    def own_goals(self) -> tuple[Goal, ...]:
        if self.rules.is_mahjong:
            return self.rules.boards[self.goals[0]].rows
        return tuple(self.rules.phases[goal] for goal in self.goals)


def _counts(cards: Any) -> np.ndarray:
    return np.bincount(np.array(cards, np.int64), minlength=CODES)


def _check_playable(sight: Sight, hidden: int) -> None:
    """Refuse a position that no real round reaches, and that the engine could not play on."""
    rules, in_reach = sight.rules, hidden + len(sight.face_up)
    if rules.boneyard:
        in_reach -= rules.skips + rules.wilds * (not rules.take_wilds)
    elif not rules.is_mahjong:
        in_reach += len(sight.gone) - 1
    if min(hidden, in_reach) < 1:
        raise InputError("That leaves too few cards to draw from. Name fewer as seen or laid.")
    if rules.is_mahjong:
        return
    largest = max(len(rules.phases[g].groups) for g in sight.goals + [r.goal for r in sight.rivals])
    to_lay = (not sight.laid) + sum(rival.size == HAND_SIZE for rival in sight.rivals)
    if len(sight.piles) + len(sight.untold) + to_lay * largest > rummy.MAX_PILES:
        raise InputError("The table has more groups than the players who have laid can have made.")


@kernel
def _take_up_cards(view: rummy.View, cards: CardList) -> None:
    aim_hand(view.hand, view.table, view.me)
    hold(view.hand, cards_of(cards))
    view.table.wanted = wanted_by_piles(view.table)
    for seat in range(view.table.players):
        view.table.seats[seat].unhit = view.table.wanted


@kernel
def _take_up_tiles(view: mahjong.View, tiles: CardList) -> None:
    mahjong.aim_hand(view.hand, view.table.rules, view.boards[0])
    hold(view.hand, cards_of(tiles))


@kernel
def _try_moves(trials: Trials, seed: int, block: int) -> None:
    address(trials.dice, key_of(seed, block), 0, 0)
    run_trials(trials)


class Position:
    def __init__(self, sight: Sight) -> None:
        self.sight, rules, self._family = sight, sight.rules, family_of(sight.rules)
        self._game = self._family.new_game(rules, len(sight.rivals) + 1)
        self._view, table = self._game.views[0], self._game.table
        self._view.table, table.turn = table, sight.turns * (len(sight.rivals) + 1)
        placed = [*sight.hand, *sight.face_up, *sight.gone]
        placed += [card for _, laid in sight.piles for card in laid]
        placed += [tile for rival in sight.rivals for tile in rival.shown]
        self.unseen = np.array(rules.copies) - _counts(placed)
        table.hidden = self.unseen.sum() - sum(r.size - len(r.shown) for r in sight.rivals)
        table.hidden -= sum(rules.phases[goal].groups[group].size for goal, group in sight.untold)
        _check_playable(sight, table.hidden)
        expert = read_policy("expert", rules)
        self._view.strategy = build_strategy(expert, rules, np.zeros(1, bool), trials=True)
        hand = CardList(cards=sight.hand, size=len(sight.hand))
        (self._set_tiles if rules.is_mahjong else self._set_cards)(sight, hand)

    def _set_tiles(self, sight: Sight, hand: CardList) -> None:
        table = self._game.table
        table.dead, table.seat = _counts(sight.face_up + sight.gone), sight.thrower
        table.thrown = sight.face_up[0] if sight.face_up else NO_CARD
        self._view.boards = [sight.goals[0], *(rival.goal for rival in sight.rivals)]
        for player, rival in zip(table.seats[1:], sight.rivals, strict=True):
            player.shown, player.exposed = _counts(rival.shown), len(rival.shown) == RACK_SIZE
        _take_up_tiles(self._view, hand)

    def _set_cards(self, sight: Sight, hand: CardList) -> None:
        table, players = self._game.table, len(sight.rivals) + 1
        table.playing, table.discarder = (1 << players) - 1, rummy.NOBODY
        table.shown = (sight.goals * rummy.SHOWN_CARDS)[: rummy.SHOWN_CARDS]
        table.top = sight.face_up[0] if sight.face_up else NO_CARD
        table.offers = sum({1 << card for card in sight.face_up}) & table.rules.takeable
        melded = [card for _, laid in sight.piles for card in laid]
        out_of_reach = sight.gone * sight.rules.boneyard
        table.spent = _counts(melded + out_of_reach)
        table.face_up = _counts(sight.face_up + sight.gone) - _counts(out_of_reach)
        for seat, rival in enumerate([Rival(sight.goals[0], len(sight.hand)), *sight.rivals]):
            player = table.seats[seat]
            player.phase = 0 if sight.rules.is_quickplay else rival.goal
            player.size, player.draws, player.next = rival.size, sight.turns, (seat + 1) % players
            player.laid = rival.size < HAND_SIZE if seat else sight.laid
        for pile, (option, _) in zip(table.piles, sight.piles, strict=False):
            ends = options.Option((option.slots[0], option.slots[-1]), option.family, option.is_run)
            write_option(written := Option(), ends)
            start_pile(pile, written)
        for entry, (goal, group) in zip(table.untold, sight.untold, strict=False):
            entry.goal, entry.group = goal, group
        table.untold_count = len(sight.untold)
        table.pile_count, self._view.me = len(sight.piles), table.seats[0]
        _take_up_cards(self._view, hand)

    @property
    def hand(self) -> list[int]:
        return np.repeat(np.arange(CODES), self._view.hand.count).tolist()

    @property
    def has_laid(self) -> bool:
        return isinstance(self._view, rummy.View) and self._view.me.laid

    @property
    def points(self) -> int:
        """Scored by laying a quickplay card in `meld`."""
        return int(self._game.rows[0].points)

    def meld(self) -> np.ndarray:
        """Lay and hit as expert would, if the hand can, and return the events."""
        log = records.Log(events=records.EventRow.array(_MOST_EVENTS))
        self._game.log, self._game.recording = log, True
        if self._view.hand.missing == 0:
            meld(self._game, self._view)
        return np.asarray(log.events)[: log.event_count]

    def try_moves(
        self, moves: list[tuple[str, int]], guesses: int, seed: int, block: int
    ) -> np.ndarray:
        """Trials by guess and move, each move a choice and its answer. Safe in several threads."""
        results = Trial.array(guesses * len(moves))
        grid = results.reshape(guesses, len(moves))
        grid["choice"] = [self._family.choices.index(choice) for choice, _ in moves]
        grid["move"] = [answer for _, answer in moves]
        _try_moves(Trials(player=self._view, moves=len(moves), results=results), seed, block)
        return grid
