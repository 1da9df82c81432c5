"""A decision in one of the Phase 10 games, and its lines in words."""

import itertools
from collections.abc import Hashable
from typing import Any

import numpy as np

from analysis.coaching.advice.decision import LAY, OUT, POINTS, Decision, Words, without
from analysis.coaching.voice import Voice
from simcore.cards import SKIP, WILD
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.seat import NO_MOVE
from simcore.games.rummy.melds import parts_of_hit
from simcore.games.rummy.state import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
    CHOICES,
)
from simcore.notation.position import Position
from simcore.notation.rummy.moves import DECLINED, stands_for
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.simulation.infoset import Line
from simcore.simulation.stepper import Stepper

_parts_of_hit = parts_of_hit.function  # type: ignore[attr-defined]


class CardDecision(Decision):
    planned, can_go_out = ("lay", "hit"), True

    def __init__(self, position: Position, voice: Voice, judge: Rules) -> None:
        super().__init__(position, voice, judge)
        is_quickplay, choice = self.rules.is_quickplay, self.at.game.choice
        self.has_laid = self.view.me.laid or choice == ASK_LAY
        self.counts_penalties = not is_quickplay
        self.unit = POINTS if is_quickplay else LAY if self.view.hand.missing else OUT
        self.going_out_bonus = float(np.mean([card.points for card in judge.phases]))

    def goals_after(self, line: Line) -> list[Goal]:
        declared = dict(line.steps).get(ASK_DECLARE)
        return [self.rules.goals[declared - 1]] if declared else self.goals

    def _words(self, at: Stepper, choice: int, move: int) -> Words:
        if choice == ASK_TIMING or (move == NO_MOVE and choice in (ASK_RETRIEVE, ASK_SAVE)):
            return "", ""
        if choice == ASK_DECLARE:
            return "declare", f"phase {move}"
        if move == NO_MOVE:
            return DECLINED[CHOICES[choice]], ""
        if choice == ASK_SKIP:
            return "skip", f"opponent {(move - self.seat) % self.players}"
        if choice == ASK_LAY:
            return "lay", self._laid(at, move)
        return CHOICES[choice], self._hit(at, move) if choice == ASK_HIT else self.voice.card(move)

    def _laid(self, at: Stepper, layout: int) -> str:
        table = at.after(layout).table
        cards = _melded(table)[at.game.table.melded_count :]
        groups = itertools.groupby(cards, lambda entry: entry[1])
        text = " + ".join(self.voice.cards(card for card, *_ in group) for _, group in groups)
        goal = self.rules.goals[table.seats[self.seat].goal]
        return f"{text} as '{goal}'" if self.view.hand.goal_count > 1 else text

    def _hit(self, at: Stepper, move: int) -> str:
        """It says where only if the card could go elsewhere."""
        card, index, _ = _parts_of_hit(move)
        if sum(_parts_of_hit(other)[0] == card for other in at.codes()) == 1:
            return self.voice.card(card)
        meld, number = at.game.table.melds[index], _melded(at.after(move).table)[-1][2]
        is_on_run = card == WILD and meld.step
        name = f"W={number}" if is_on_run else self.voice.card(card)
        return f"{name} (on {group_name(meld, self.rules)})"

    def _hand_after(self, at: Stepper, choice: int, move: int) -> list[int]:
        if choice in (ASK_TAKE, ASK_RETRIEVE):
            return self.hand_at(at) + ([] if move == NO_MOVE else [move])
        if choice in (ASK_SKIP, ASK_DISCARD, ASK_SAVE) and move != NO_MOVE:
            return without(self.hand_at(at), SKIP if choice == ASK_SKIP else move)
        return self.hand_at(at.then(move))

    def _mark(self, at: Stepper, choice: int, move: int) -> Hashable:
        table = at.after(move).table if choice in (ASK_LAY, ASK_HIT) else at.game.table
        me, wants = table.seats[self.seat], table.as_array()[0]["melds"]["wants"]
        groups = tuple(sorted(wants[: table.meld_count].tolist()))
        is_last = choice not in (ASK_LAY, ASK_HIT, ASK_TIMING) and move != NO_MOVE
        return groups, me.laid and me.goal, is_last and (choice, move)

    def _ending(self, at: Stepper, move: int) -> str:
        game = at.game.choice != ASK_TAKE and at.after(move)
        if game and game.table.seats[self.seat].floats and at.game.choice == ASK_HIT:
            return ", and float"
        if not game or game.choice != ROUND_OVER:
            return ""
        return (
            ", and win" if game.finished else ", and go out" if game.went_out == self.seat else ""
        )


DECISION = CardDecision


def group_name(meld: Any, rules: Rules) -> str:
    if meld.step:
        return f"{meld.low}-{meld.high}"
    name = rules.palette.shown(stands_for(meld.eligible))
    return f"the {name}s" if meld.eligible else "a group that takes nothing"


def _melded(table: Any) -> list[tuple[int, int, int]]:
    """Each card on the table, its meld, and the number that it stands for."""
    return list(table.as_array()[0]["melded"][: table.melded_count].tolist())
