"""A position in one of the Phase 10 games, from what one player can see."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from simcore.cards import CODES, NO_CARD, SKIP
from simcore.engine import records
from simcore.engine.seat import NO_MOVE, ask
from simcore.errors import InputError
from simcore.games.rummy.hidden import take_up
from simcore.games.rummy.melds import start_meld, wanted_by_melds
from simcore.games.rummy.state import (
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_SKIP,
    ASK_TAKE,
    NOBODY,
    SHOWN_CARDS,
    State,
)
from simcore.games.rummy.turn import apply, next_choice
from simcore.jit import kernel
from simcore.limits import MAX_PHASE_GROUPS
from simcore.melds import goal_tables
from simcore.melds.card_lists import CardList
from simcore.melds.goal_compiler import write_option
from simcore.play.advice import LAY, OUT, POINTS, Option, Position, without
from simcore.play.family import Family
from simcore.play.position import counts_of, set_of
from simcore.rules import options
from simcore.rules.model import Rules

_MOST_EVENTS = 64


@dataclass(frozen=True)
class Rival:
    goal: int
    size: int  # fewer than were dealt: they have laid


@dataclass(frozen=True)
class Observation:
    rules: Rules
    hand: list[int]
    goals: list[int]  # the phase, or the phase cards
    rivals: list[Rival]
    turns: int  # that each player has had
    face_up: list[int]
    gone: list[int]
    melds: tuple[tuple[options.Option, list[int]], ...]
    unlisted: tuple[tuple[int, int], ...]  # the goal and group of each meld that is not given
    laid: bool


@kernel
def _take_up(game: State, cards: CardList) -> None:
    table = game.table
    take_up(game.views[0], cards)
    table.wanted = wanted_by_melds(table)
    for seat in range(table.players):
        table.seats[seat].unhit = table.wanted


@kernel
def _lay_and_hit(game: State) -> None:
    choice = next_choice(game.views[0])
    while choice == ASK_LAY or choice == ASK_HIT:
        choice = apply(game, choice, ask(game.views[0], choice))


class CardPosition(Position):
    can_go_out = True

    def __init__(self, family: Family, seen: Observation) -> None:
        rules, self._seen = seen.rules, seen
        melded = [card for _, laid in seen.melds for card in laid]
        goals = [rules.phases[goal] for goal in seen.goals]
        placed = [*seen.hand, *seen.face_up, *seen.gone, *melded]
        super().__init__(family, len(seen.rivals) + 1, goals, placed)
        self._check_playable()
        self._set_table(melded)
        self.counts_penalties = not rules.is_quickplay
        self.unit = POINTS if rules.is_quickplay else LAY if self.view.hand.missing else OUT
        self.going_out_bonus = float(np.mean([card.points for card in rules.phases]))

    def _check_playable(self) -> None:
        """Refuse a position that no real round reaches, and that the engine could not play on."""
        seen, rules, table = self._seen, self.rules, self.game.table
        table.hidden = self.unseen.sum() - sum(rival.size for rival in seen.rivals)
        table.hidden -= sum(rules.phases[goal].groups[group].size for goal, group in seen.unlisted)
        others = -rules.untakeable if rules.boneyard else len(seen.gone) - 1
        self.require_cards_to_draw(min(table.hidden, table.hidden + len(seen.face_up) + others))
        goals = seen.goals + [rival.goal for rival in seen.rivals]
        largest = max(len(rules.phases[goal].groups) for goal in goals)
        to_lay = (not seen.laid) + sum(rival.size == rules.hand_size for rival in seen.rivals)
        if (
            len(seen.melds) + len(seen.unlisted) + to_lay * largest
            > table.players * MAX_PHASE_GROUPS
        ):
            raise InputError(
                "The table has more groups than the players who have laid can have made."
            )

    def _set_table(self, melded: list[int]) -> None:
        seen, rules, table, players = self._seen, self.rules, self.game.table, self.game.players
        table.playing, table.discarder, table.turn = (
            (1 << players) - 1,
            NOBODY,
            seen.turns * players,
        )
        table.shown = (seen.goals * SHOWN_CARDS)[:SHOWN_CARDS]
        table.top = seen.face_up[0] if seen.face_up else NO_CARD
        table.offers = set_of(seen.face_up) & table.rules.takeable
        out_of_reach = seen.gone * rules.boneyard
        table.spent = counts_of(melded + out_of_reach)
        table.face_up = counts_of(seen.face_up + seen.gone) - counts_of(out_of_reach)
        for seat, rival in enumerate([Rival(seen.goals[0], len(seen.hand)), *seen.rivals]):
            player = table.seats[seat]
            player.phase = 0 if rules.is_quickplay else rival.goal
            player.size, player.draws, player.next = rival.size, seen.turns, (seat + 1) % players
            player.laid = rival.size < rules.hand_size if seat else seen.laid
        for meld, (option, _) in zip(table.melds, seen.melds, strict=False):
            ends = replace(option, slots=(option.slots[0], option.slots[-1]))
            write_option(written := goal_tables.Option(), ends)
            start_meld(meld, written)
        for entry, (goal, group) in zip(table.unlisted, seen.unlisted, strict=False):
            entry.goal, entry.group = goal, group
        table.unlisted_count, table.meld_count = len(seen.unlisted), len(seen.melds)
        self.has_laid = seen.laid
        _take_up(self.game, CardList(cards=seen.hand, size=len(seen.hand)))

    def options(self, names: dict[int, str]) -> list[Option]:
        """After the draw, this first lays and hits as expert would, and each text says how."""
        seen = self._seen
        if bool(seen.face_up) if seen.laid else len(seen.hand) == self.rules.hand_size:
            legal = self.legal(ASK_TAKE)
            takes = {f"take {names[card]}": card for card in seen.face_up if card in legal}
            return [
                Option(text, ASK_TAKE, card, seen.hand + [card] * (card != NO_MOVE))
                for text, card in ({"draw": NO_MOVE} | takes).items()
            ]
        first = self._meld(names)
        hand = np.repeat(np.arange(CODES), self.view.hand.count).tolist()
        if not hand:
            self.unit, self.settled = OUT, (f"{first}, and go out", 1.0)
            return []
        found = self.partings(ASK_DISCARD, "discard", hand, names) + [
            Option(f"skip opponent {seat}", ASK_SKIP, seat, without(hand, SKIP))
            for seat in self.legal(ASK_SKIP) * (SKIP in hand)
        ]
        return [replace(move, text=f"{first}, {move.text}") for move in found] if first else found

    def _meld(self, names: dict[int, str]) -> str:
        log = records.Log(events=records.EventRow.array(_MOST_EVENTS))
        self.game.log, self.game.recording = log, True
        _lay_and_hit(self.game)
        self.has_laid, self.points_so_far = self.view.me.laid, self.game.rows[0].points
        events = np.asarray(log.events)[: log.event_count]
        laid, hit = (events[events["action"] == action] for action in (records.LAY, records.HIT))
        groups = itertools.groupby(laid, lambda event: event["group"])
        lay = " + ".join(" ".join(names[event["card"]] for event in group) for _, group in groups)
        steps = {"lay": lay, "hit": " ".join(names[card] for card in hit["card"])}
        return ", ".join(f"{verb} {cards}" for verb, cards in steps.items() if cards)
