"""A decision in one of the Phase 10 games, and its candidates in words."""

import functools
import itertools
from collections.abc import Hashable
from typing import Any

import numpy as np

from analysis.coaching.advice.decision import LAY, OUT, POINTS, Decision, Words, without
from analysis.coaching.formatter import Formatter
from analysis.coaching.rummy.words import group_name, open_goals
from simcore.cards import SKIP, WILD
from simcore.engine.choices import Argument
from simcore.engine.protocol import ROUND_OVER
from simcore.games.rummy.choices import ASK_DECLARE, ASK_HIT, ASK_LAY, ASK_TAKE
from simcore.games.rummy.melds import parts_of_hit
from simcore.jit.kernel import in_python
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.simulation.infoset import Candidate
from simcore.simulation.stepper import Stepper

_parts_of_hit = in_python(parts_of_hit)


class CardDecision(Decision):
    planned, can_go_out = ("lay", "hit"), True

    def __init__(self, position: Position, formatter: Formatter, judge: Rules) -> None:
        super().__init__(position, formatter, judge)
        is_quickplay, choice = self.rules.is_quickplay, self.at.game.choice
        self.has_laid = self.view.me.laid or choice == ASK_LAY
        self.counts_penalties = not is_quickplay
        self.unit = POINTS if is_quickplay else LAY if self.view.hand.missing else OUT
        self.going_out_bonus = float(np.mean([card.points for card in judge.phases]))

    def goals_after(self, candidate: Candidate) -> list[Goal]:
        declared = dict(candidate.steps).get(ASK_DECLARE)
        return [self.rules.goals[declared - 1]] if declared else self.goals

    def words_for(self, at: Stepper, move: Move) -> Words:
        if move.choice.argument is Argument.SEAT:
            return move.verb.text, f"opponent {(move.code - self.seat) % self.players}"
        if move.groups and move.choice.is_situational:
            is_lay = move.choice.argument is Argument.GROUPS
            return move.verb.text, self._laid(move) if is_lay else self._hit(at, move)
        return super().words_for(at, move)

    def _laid(self, move: Move) -> str:
        text = " + ".join(map(self.formatter.cards, move.groups))
        return f"{text} as '{self.rules.goals[move.phase - 1]}'" if move.phase else text

    def _hit(self, at: Stepper, move: Move) -> str:
        """It says where only if the card could go elsewhere."""
        card, index, _ = _parts_of_hit(move.code)
        if sum(_parts_of_hit(other)[0] == card for other in at.codes()) == 1:
            return self.formatter.card(card)
        meld = at.game.table.melds[index]
        number = move.cards.meanings[0].lstrip("rbgy")
        name = f"W={number}" if card == WILD and meld.step else self.formatter.card(card)
        return f"{name} (on {group_name(meld, self.rules)})"

    def hand_after(self, at: Stepper, move: Move) -> list[int]:
        is_skip = move.choice.argument is Argument.SEAT
        return without(self.hand_at(at), SKIP) if is_skip else super().hand_after(at, move)

    def mark_of(self, at: Stepper, move: Move) -> Hashable:
        choice = move.choice
        table = at.after(move.code).table if choice.is_situational else at.game.table
        me, wants = table.seats[self.seat], table.as_array()[0]["melds"]["wants"]
        groups = tuple(sorted(wants[: table.meld_count].tolist()))
        is_last = not (choice.is_situational or choice.verb.is_silent or move.declines)
        return groups, me.laid and me.goal, is_last and str(move)

    def likeness_of(self, hand: tuple[int, ...], move: Move, mark: Any) -> Hashable:
        if self._colors_matter:
            return super().likeness_of(hand, move, mark)
        numbers = [
            tuple(sorted(card & ~3 if card < WILD else card for card in cards))
            for cards in (hand, move.cards)
        ]
        is_a_card = move.choice.argument is Argument.CARD
        return numbers[0], mark[:-1], (move.verb.text, numbers[1]) if is_a_card else mark[-1]

    @functools.cached_property
    def _colors_matter(self) -> bool:
        """To this seat, to a group on the table, or to a rival who may take the discard."""
        position: Any = self.position
        seats = [
            self.seat,
            *self.takers,
            *(n for n, seat in enumerate(position.seats) if seat.laid),
        ]
        goals = (open_goals(position, position.seats[n], self.rules).values() for n in seats)
        return any(goal.needs_colors for goal in itertools.chain(self.goals, *goals))

    @functools.cached_property
    def rivals(self) -> list[int]:
        """Those in this round, in the order of play."""
        in_turn = [(self.seat + step) % self.players for step in range(1, self.players)]
        return [seat for seat in in_turn if not self.position.seats[seat].sits_out]

    @property
    def takers(self) -> list[int]:
        """Those who may take a discard."""
        awake = [seat for seat in self.rivals if not self.position.seats[seat].skipped]
        return awake if self.rules.boneyard else awake[:1]

    def ending_of(self, at: Stepper, move: int) -> str:
        game = at.game.choice != ASK_TAKE and at.after(move)
        if game and game.table.seats[self.seat].floats and at.game.choice == ASK_HIT:
            return ", and float"
        if not game or game.choice != ROUND_OVER:
            return ""
        return (
            ", and win" if game.finished else ", and go out" if game.went_out == self.seat else ""
        )


DECISION = CardDecision
