"""One seat's decision, and the lines that are open to it."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import ClassVar

from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import Screen, screen_of
from simcore.notation.cards import cards_in, less
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.rules.model import Rules
from simcore.simulation.game import Game, seen_in
from simcore.simulation.infoset import InfoSet, Line
from simcore.simulation.stepper import Stepper

LAY, OUT = "chance to lay the phase in this round", "chance to go out in this round"
POINTS = "points scored in this round"
_MOST_LINES = 300

Words = tuple[str, str]  # a verb, and its cards


class Decision(InfoSet, ABC):
    planned: ClassVar[tuple[str, ...]] = ()  # choices in which a line leaves expert's at most once
    laying: ClassVar[tuple[str, str]] = ("lay", "lays")
    unit: str = POINTS
    has_laid = counts_penalties = False
    can_go_out = False  # as something other than completing the goal
    going_out_bonus = 0.0

    def __init__(self, position: Position, formatter: Formatter, judge: Rules) -> None:
        """The position is partial, so no hidden card can be read from it."""
        super().__init__(Stepper.at(position, formatter.rules), judge)
        self.position, self.formatter = position, formatter

    def screen(self) -> Screen:
        return screen_of(self.position, self.formatter)

    def _words(self, at: Stepper, move: Move) -> Words:
        """With no verb, the move goes without saying."""
        if move.choice.verb.is_silent or (move.declines and move.choice.needs_verb):
            return "", ""
        rest = move.removeprefix(move.verb.text).strip()
        return move.verb.text, self.formatter.cards(move.cards) if move.groups else rest

    def _hand_after(self, at: Stepper, move: Move) -> list[int]:
        """As far as the seat knows it."""
        hand, cards = self.hand_at(at), move.cards
        return [*hand, *cards] if move.choice.gains_card else list(less(hand, cards))

    @abstractmethod
    def _mark(self, at: Stepper, move: Move) -> Hashable:
        """What tells two lines apart after this move, beside the hand."""

    def _ending(self, at: Stepper, move: int) -> str:
        return ""

    def hand_at(self, at: Stepper) -> list[int]:
        return cards_in(at.game.views[self.seat].hand.count)

    def single_moves(self) -> list[Line]:
        """In the words of `Game`."""
        at, choice = self.at, self.at.game.choice
        return [
            Line(str(move), ((choice, move.code),), tuple(self._hand_after(at, move)), (move,))
            for move in at.legal_moves()
        ]

    def walk(self, line: Line) -> Iterator[tuple[Stepper, int]]:
        """Each move of a line, with the game just before it."""
        at = self.at
        for (_, move), following in itertools.zip_longest(line.steps, line.steps[1:]):
            yield at, move
            at = at.then(move) if following else at

    def lines(self) -> list[Line]:
        """Expert's comes first. No two come to the same."""
        found: dict[str, Line] = {}
        for line in itertools.islice(self._lines(self.at, Line(), (), True, set()), _MOST_LINES):
            found.setdefault(line.text, line)
        return list(found.values())

    def _lines(
        self, at: Stepper, begun: Line, said: tuple[Words, ...], may_vary: bool, seen: set[Hashable]
    ) -> Iterator[Line]:
        usual, is_planned = self.experts_move(at), at.choice.name in self.planned
        for code in dict.fromkeys([usual, *(at.codes() if may_vary or not is_planned else [])]):
            move, after = at.move_of(code), at.within_stage(code)
            hand = tuple(self._hand_after(at, move))
            if (outcome := (after and after.game.choice, hand, self._mark(at, move))) in seen:
                continue
            seen.add(outcome)
            steps, plan = (*begun.steps, (at.game.choice, code)), begun.plan + (code,) * is_planned
            line, words = Line("", steps, hand, (*begun.moves, move), plan), self._words(at, move)
            if after:
                may_still = may_vary and (code == usual or not is_planned)
                yield from self._lines(after, line, (*said, words), may_still, seen)
            else:
                yield replace(line, text=_sentence([*said, words]) + self._ending(at, code))


def decision_at(position: Position, formatter: Formatter) -> Decision:
    return family_part(formatter.rules, "decision").DECISION(position, formatter, formatter.rules)


def decision_in(game: Game, names: tuple[str, ...] = ()) -> Decision:
    """The one that is pending, as the seat that makes it sees it."""
    seat = game.seat or 0
    return decision_at(seen_in(game, seat), Formatter(game.rules, game.players, seat, names))


def _sentence(said: list[Words]) -> str:
    by_verb = itertools.groupby((words for words in said if words[0]), lambda words: words[0])
    return ", ".join(
        " ".join([verb, *(cards for _, cards in run)]).strip() for verb, run in by_verb
    )


def without(hand: list[int], card: int) -> list[int]:
    return [held for at, held in enumerate(hand) if at != hand.index(card)]
