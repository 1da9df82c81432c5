"""One seat's decision, and the candidates that are open to it."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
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
from simcore.simulation.infoset import Candidate, InfoSet, Steps
from simcore.simulation.stepper import Stepper

LAY, OUT = "chance to lay the phase in this round", "chance to go out in this round"
POINTS = "points scored in this round"
_MOST_CANDIDATES = 300

Words = tuple[str, str]  # a verb, and its cards


class Decision(InfoSet, ABC):
    planned: ClassVar[
        tuple[str, ...]
    ] = ()  # choices in which a candidate leaves expert's at most once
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

    def words_for(self, at: Stepper, move: Move) -> Words:
        """With no verb, the move goes without saying."""
        if move.choice.verb.is_silent or (move.declines and move.choice.needs_verb):
            return "", ""
        rest = move.removeprefix(move.verb.text).strip()
        return move.verb.text, self.formatter.cards(move.cards) if move.groups else rest

    def hand_after(self, at: Stepper, move: Move) -> list[int]:
        """As far as the seat knows it."""
        hand, cards = self.hand_at(at), move.cards
        return [*hand, *cards] if move.choice.gains_card else list(less(hand, cards))

    @abstractmethod
    def mark_of(self, at: Stepper, move: Move) -> Hashable:
        """What tells two candidates apart after this move, beside the hand."""

    def ending_of(self, at: Stepper, move: int) -> str:
        return ""

    def hand_at(self, at: Stepper) -> list[int]:
        return cards_in(at.game.views[self.seat].hand.count)

    def walk(self, candidate: Candidate) -> Iterator[tuple[Stepper, int]]:
        """Each move of a candidate, with the game just before it."""
        at = self.at
        for (_, move), following in itertools.zip_longest(candidate.steps, candidate.steps[1:]):
            yield at, move
            at = at.then(move) if following else at

    def likeness_of(self, hand: tuple[int, ...], move: Move, mark: Hashable) -> Hashable:
        """What a candidate comes to, from its hand, its last move and that move's mark."""
        return hand, mark

    def candidates(self, opening: Steps = ()) -> list[Candidate]:
        """All, or those that begin so. Expert's comes first, and no two come to the same."""
        walk = _Walk(self, opening)
        walk.go_on(self.at, Candidate(), (), True)
        return list(walk.found.values())


class _Walk:
    """Through the moves of a stage. Where two ways meet, it goes on only once."""

    def __init__(self, decision: Decision, forced: Steps) -> None:
        self._decision, self._forced = decision, forced
        self.found: dict[str, Candidate] = {}
        self._reached: dict[Hashable, list[Candidate]] = {}  # from each point on the way

    def _codes(self, at: Stepper, begun: Candidate, usual: int, may_vary: bool) -> list[int]:
        """Past the limit only the openings vary, and past twice the limit nothing does."""
        if len(begun.steps) < len(self._forced):
            return [self._forced[len(begun.steps)][1]]
        is_opening = all(move.verb.is_silent for move in begun.moves)
        has_room = len(self.found) < _MOST_CANDIDATES * (1 + is_opening)
        is_free = may_vary or is_opening or at.choice.name not in self._decision.planned
        return list(dict.fromkeys([usual, *(at.codes() if has_room and is_free else [])]))

    def go_on(
        self, at: Stepper, begun: Candidate, said: tuple[Words, ...], may_vary: bool
    ) -> list[Candidate]:
        """Returns the candidates that can follow."""
        decision, reached = self._decision, list[Candidate]()
        usual, is_planned = decision.experts_move(at), at.choice.name in decision.planned
        for code in self._codes(at, begun, usual, may_vary):
            if code != usual and len(self.found) >= 2 * _MOST_CANDIDATES:
                break
            move, after = at.move_of(code), at.within_stage(code)
            hand, mark = tuple(decision.hand_after(at, move)), decision.mark_of(at, move)
            steps, plan = (*begun.steps, (at.game.choice, code)), begun.plan + (code,) * is_planned
            longer = Candidate("", steps, hand, (*begun.moves, move), plan)
            if (point := (after and after.game.choice, hand, mark)) not in self._reached:
                words, may_still = (
                    (*said, decision.words_for(at, move)),
                    may_vary and (code == usual or not is_planned),
                )
                if after:
                    self._reached[point] = self.go_on(after, longer, words, may_still)
                else:
                    text = _sentence(words) + decision.ending_of(at, code)
                    whole = replace(
                        longer, text=text, likeness=decision.likeness_of(hand, move, mark)
                    )
                    self._reached[point] = [self.found.setdefault(text, whole)]
            is_opening = [each.verb.is_silent for each in longer.moves].count(False) == 1
            for candidate in self._reached[point] if is_opening and not move.verb.is_silent else ():
                candidate.openings.add(steps)
            reached += self._reached[point]
        return reached


def decision_at(position: Position, formatter: Formatter) -> Decision:
    return family_part(formatter.rules, "decision").DECISION(position, formatter, formatter.rules)


def decision_in(game: Game, names: tuple[str, ...] = ()) -> Decision:
    """The one that is pending, as the seat that makes it sees it."""
    seat = game.seat or 0
    return decision_at(seen_in(game, seat), Formatter(game.rules, game.players, seat, names))


def _sentence(said: Iterable[Words]) -> str:
    by_verb = itertools.groupby((words for words in said if words[0]), lambda words: words[0])
    return ", ".join(
        " ".join([verb, *(cards for _, cards in run)]).strip() for verb, run in by_verb
    )


def without(hand: list[int], card: int) -> list[int]:
    return [held for at, held in enumerate(hand) if at != hand.index(card)]
