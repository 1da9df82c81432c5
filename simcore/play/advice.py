"""One seat's decision, and the lines that are open to it."""

import functools
import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from simcore.cards import CODES, NAMES
from simcore.engine.seat import CompiledPolicy, Seat, ask
from simcore.jit.kernel import entry_of
from simcore.play.family import Family
from simcore.play.moves import legal_moves
from simcore.play.stepper import Stepper
from simcore.policies.compiled import built_in
from simcore.rules.goals import Goal

LAY, OUT = "chance to lay the phase in this round", "chance to go out in this round"
POINTS = "points scored in this round"
_MOST_LINES = 300
_NEVER_STOP = np.zeros(1, bool)

Words = tuple[str, str]  # a verb, and its cards


@dataclass(frozen=True)
class Line:
    """The moves that a seat makes in one go: a turn after the draw, say, or a whole pass."""

    text: str = ""
    steps: tuple[tuple[int, int], ...] = ()  # each choice and its move
    hand: tuple[int, ...] = ()  # afterwards
    plan: tuple[int, ...] = ()  # its moves in those choices that are `planned`


@functools.lru_cache(maxsize=64)
def _expert_of(family: Family) -> CompiledPolicy:
    return built_in("expert", family.protocol, family.catalog, _NEVER_STOP)


class Position(ABC):
    """Only the view of the seat that decides is read, so the rest may be missing."""

    planned: ClassVar[tuple[str, ...]] = ()  # choices in which a line leaves expert's at most once
    laying: ClassVar[tuple[str, str]] = ("lay", "lays")
    unit: str = POINTS
    has_laid = counts_penalties = False
    can_go_out = False  # as something other than completing the goal
    going_out_bonus = 0.0

    def __init__(self, at: Stepper, judge: Family, names: Mapping[int, str] | None = None) -> None:
        """The chance to win is that under the judge's rules. `names` are the user's for cards."""
        self._at, self.family, self.rules = at.copy(), at.family, at.family.rules
        self.seat, self.players = self._at.game.seat, at.players
        self.names = dict(enumerate(NAMES)) | dict(names or {})
        self.view = self._at.game.views[self.seat]
        self.view.policy, self.judge = _expert_of(self.family), judge

    @property
    def goals(self) -> list[Goal]:
        hand = self.view.hand
        return [self.rules.goals[goal] for goal in hand.goals[: hand.goal_count]]

    @property
    @abstractmethod
    def unseen(self) -> np.ndarray:
        """The copies of each card."""

    @abstractmethod
    def in_words(self) -> list[str]:
        """What the seat knows, a line for each part of the table."""

    @abstractmethod
    def _words(self, at: Stepper, choice: int, move: int) -> Words:
        """With no verb, the move goes without saying."""

    @abstractmethod
    def _hand_after(self, at: Stepper, choice: int, move: int) -> list[int]:
        """As far as the seat knows it."""

    @abstractmethod
    def _mark(self, at: Stepper, choice: int, move: int) -> Hashable:
        """What tells two lines apart after this move, beside the hand."""

    def _ending(self, at: Stepper, move: int) -> str:
        return ""

    def hand_at(self, at: Stepper) -> list[int]:
        return list(np.repeat(np.arange(CODES), at.game.views[self.seat].hand.count).tolist())

    def _named(self, counts: np.ndarray) -> str:
        return " ".join(self.names[card] for card in np.repeat(range(CODES), counts).tolist())

    @property
    def _seats(self) -> dict[str, int]:
        """By what advice calls them."""
        others = range(1, self.players)
        return {"You": self.seat} | {
            f"Opponent {n}": (self.seat + n) % self.players for n in others
        }

    def _expert_move(self, at: Stepper) -> int:
        game = at.game
        return int(entry_of(ask, Seat, int)(game.views[self.seat], game.choice))

    def single_moves(self) -> list[Line]:
        """In the words of `Game`."""
        choice = self._at.game.choice
        return [Line(str(move), ((choice, move.code),)) for move in legal_moves(self._at)]

    def lines(self) -> list[Line]:
        """Expert's comes first. No two come to the same."""
        found: dict[str, Line] = {}
        for line in itertools.islice(self._lines(self._at, Line(), (), True, set()), _MOST_LINES):
            found.setdefault(line.text, line)
        return list(found.values())

    def _lines(
        self, at: Stepper, begun: Line, said: tuple[Words, ...], may_vary: bool, seen: set[Hashable]
    ) -> Iterator[Line]:
        choice, usual = at.game.choice, self._expert_move(at)
        is_planned = self.family.protocol.choices[choice] in self.planned
        for move in dict.fromkeys([usual, *(at.moves() if may_vary or not is_planned else [])]):
            words, hand = self._words(at, choice, move), tuple(self._hand_after(at, choice, move))
            steps, plan = (*begun.steps, (choice, move)), begun.plan + (move,) * is_planned
            after = self._next_in_one_go(at, move)
            outcome = (after.game.choice if after else None, hand, self._mark(at, choice, move))
            if outcome in seen:
                continue
            seen.add(outcome)
            if after:
                may_still = may_vary and (move == usual or not is_planned)
                yield from self._lines(
                    after, Line("", steps, hand, plan), (*said, words), may_still, seen
                )
            else:
                yield Line(_sentence([*said, words]) + self._ending(at, move), steps, hand, plan)

    def _next_in_one_go(self, at: Stepper, move: int) -> Stepper | None:
        family, choices = self.family, self.family.protocol.choices
        choice = choices[at.game.choice]
        if not family.goes_on(choice, choice):
            return None
        game = at.after(move)
        goes_on = game.seat == self.seat and game.choice >= 0
        return at.then(move) if goes_on and family.goes_on(choice, choices[game.choice]) else None


def _sentence(said: list[Words]) -> str:
    by_verb = itertools.groupby((words for words in said if words[0]), lambda words: words[0])
    return ", ".join(
        " ".join([verb, *(cards for _, cards in run)]).strip() for verb, run in by_verb
    )


def without(hand: list[int], card: int) -> list[int]:
    return [held for at, held in enumerate(hand) if at != hand.index(card)]
