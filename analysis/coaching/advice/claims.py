"""True things about the cards, which speak for one move and against another."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.coaching.advice.decision import Decision, without
from analysis.coaching.advice.move_race import OWN_POINTS, PROGRESS
from analysis.coaching.narration import words_of
from simcore.cards import JOKER, NO_CARD, SKIP, WILD
from simcore.melds.fit import helpful_cards, least_missing
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.text.words import NUMBER_WORDS
from simcore.simulation.infoset import Candidate
from simcore.simulation.stepper import Stepper

DECISIVE, MINOR = "decisive", "minor"  # a claim that outweighs the measured ones, or yields to them
_NEARLY_GONE, _MORE_OUTS = 0.25, 1.05
_IN_WORDS = {int(digits): word for word, digits in NUMBER_WORDS.items()}


class Claim(NamedTuple):
    kind: str
    in_favour: str  # said of the better move
    against: str  # and of the worse
    aim: str = DECISIVE  # or MINOR, or what the playouts must show that the better move serves
    at_most: float = math.inf  # of a lead in that aim, which the claim can account for


@dataclass(frozen=True)
class Outcome:
    """What a candidate does to the hand."""

    hand: list[int]
    gained: list[int]
    lost: list[int]  # discarded, thrown or passed
    missing: int
    outs: int
    more: Any = None  # what its family wants to know beside
    at: Stepper | None = None  # before its last move

    def fact(self, name: str, card: int = NO_CARD) -> int:
        """As tips know it. One of a card is by default that of the card which it gives up."""
        assert self.at
        return self.at.fact(name, self.lost[-1] if card == NO_CARD and self.lost else card)

    def thrown_but_kept_by(self, other: "Outcome") -> list[int]:
        """A card that the other move lays, hits or saves is not kept."""
        kept = Counter(other.hand) - Counter(self.hand)
        return list((Counter(self.lost) & kept).elements())

    def spares(self, card: int, name: str) -> str:
        """How to say that this move does not throw a card."""
        return f"it keeps the {name}" if card in self.hand else f"it does not throw the {name}"


class Claims(ABC):
    """Those that all games share. Each list has the weightiest first."""

    def __init__(self, decision: Decision) -> None:
        self.decision, self.formatter, self.rules = decision, decision.formatter, decision.rules
        self.hand, self.unseen = decision.hand_at(decision.at), decision.unseen
        self.goals, self.noun = decision.goals, words_of(self.rules).card_word(self.rules)

    @abstractmethod
    def outcome(self, candidate: Candidate) -> Outcome: ...

    @abstractmethod
    def feats(self, move: Outcome) -> Iterator[Claim]:
        """What a move does that needs no comparison."""

    @abstractmethod
    def contrasts(self, good: Outcome, bad: Outcome) -> Iterator[Claim]: ...

    @abstractmethod
    def remark(self, move: Outcome) -> str:
        """Something true of it, for when nothing sets it apart."""

    def oddness(self, move: Outcome) -> tuple[int, ...]:
        """Least for what a person would do first: keep the wild, stay near, and keep a pair."""
        pairs = sum(
            sum(each in self._alike(card)[1] for each in self.hand) > 1 for card in move.lost
        )
        return move.lost.count(self.rules.wild_card), move.missing * bool(move.lost), pairs

    @abstractmethod
    def _alike(self, card: int) -> tuple[str, list[int]]:
        """The cards that make a pair with this one, if a pair is of use, and their name."""

    @abstractmethod
    def _use_of(self, card: int, hand: list[int]) -> str:
        """What a card that the hand needs is for, as in "your run"."""

    def _outcome(self, candidate: Candidate, lost: list[int], more: Any = None) -> Outcome:
        hand, goals = list(candidate.hand), [] if more and more.has_laid else self.goals
        gained = list((Counter(hand) - Counter(self.hand)).elements())
        *_, (at, _) = self.decision.walk(candidate)
        if not goals:
            return Outcome(hand, gained, lost, 0, 0, more, at)
        outs = int(self.unseen[helpful_cards(hand, goals, self.rules)].sum())
        return Outcome(hand, gained, lost, self._missing(hand), outs, more, at)

    def _missing(self, hand: list[int], goals: Sequence[Goal] = ()) -> int:
        return int(least_missing([[*hand, NO_CARD]], goals or self.goals, self.rules)[0])

    def _name(self, card: int) -> str:
        special = {WILD: "wild", SKIP: "skip", JOKER: "joker"}
        return special.get(card) or self.formatter.card(card)

    def _short(self, missing: int) -> str:
        return f"{counted(missing, self.noun)} short"

    @staticmethod
    def _swapped(good: Outcome, bad: Outcome) -> tuple[list[int], list[int]]:
        """What the good move throws and the bad one keeps, and the other way round."""
        return good.thrown_but_kept_by(bad), bad.thrown_but_kept_by(good)

    def _nearness(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if good.missing >= bad.missing:
            return
        for card in good.gained:
            does = f"brings {self._use_of(card, good.hand)} nearer"
            yield Claim(
                "nearer",
                f"the {self._name(card)} {does}, and leaves you {self._short(good.missing)}",
                f"it passes up the {self._name(card)}, which {does}",
            )
        for card in self._swapped(good, bad)[1]:
            if self._missing(without(good.hand, card)) > good.missing:
                name, use = self._name(card), self._use_of(card, good.hand)
                left = (
                    f"{self._short(bad.missing)}{f', not {good.missing}' if good.missing else ''}"
                )
                against = f"{use} needs the {name}: this leaves you {left}"
                yield Claim("needed", f"it keeps the {name}, which {use} needs", against)

    def _wild_thrown(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if bad.lost.count(wild := self.rules.wild_card) > good.lost.count(wild):
            name = self._name(wild)
            yield Claim("wild", good.spares(wild, name), f"it throws away a {name}")

    def _prospects(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        """Between two hands that are as near."""
        if not good.missing or (good.missing, len(good.hand)) != (bad.missing, len(bad.hand)):
            return
        ours, theirs = self._swapped(good, bad)
        swaps = [(a, b) for a in ours for b in theirs if self._alike(a)[1] and self._alike(b)[1]]
        for ours_, theirs_ in swaps:
            yield from self._pair(good, bad, theirs_)
            yield from self._dead(ours_, theirs_, _NEARLY_GONE)
        if good.outs >= _MORE_OUTS * bad.outs + 1 and theirs:
            yield Claim(
                "outs",
                f"it keeps {counted(good.outs, 'out')}; without the {self._name(theirs[0])} you "
                f"have {bad.outs}",
                f"it leaves you {counted(bad.outs, 'out')}, not {good.outs}",
                PROGRESS,
            )
        for ours_, theirs_ in swaps:
            yield from self._dead(ours_, theirs_, 1)

    def _goal_name(self, goal: Goal) -> str:
        return f"'{goal}'" + f", worth {goal.points}" * bool(goal.points)

    def _other_goals(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        """Among several goals, a near one that the worse move leaves further away."""
        lacks = [[self._missing(move.hand, [goal]) for move in (good, bad)] for goal in self.goals]
        for ours, theirs, place in sorted((*each, n) for n, each in enumerate(lacks)):
            if ours < theirs and ours <= good.missing + 2 and len(self.goals) > 1:
                goal = self._goal_name(self.goals[place])
                in_favour = f"it leaves you {self._short(ours)} of {goal}"
                against = f"it leaves you {self._short(theirs)} of {goal}, not {ours}"
                yield from (
                    Claim("other goal", in_favour, against, aim) for aim in (OWN_POINTS, MINOR)
                )

    def _pair(self, good: Outcome, bad: Outcome, card: int) -> Iterator[Claim]:
        name, alike = self._alike(card)
        kept, left = (sum(each in alike for each in move.hand) for move in (good, bad))
        given_up = [self._alike(each)[1] for each in good.lost]
        largest = max(sum(each in others for each in self.hand) for others in given_up)
        if left < kept and kept > max(largest, 1):
            what = f"pair of {name}s" if kept == 2 else f"{_IN_WORDS.get(kept, kept)} {name}s"
            yield Claim("pair", f"it keeps your {what}", f"it breaks up your {what}", PROGRESS)

    def _dead(self, card: int, other: int, share: float) -> Iterator[Claim]:
        """No more than that share of the card's like are unseen, and fewer than of the other's."""
        (name, alike), (other_name, others) = self._alike(card), self._alike(other)
        left, other_left = int(self.unseen[alike].sum()), int(self.unseen[others].sum())
        held, other_held = (sum(each in some for each in self.hand) for some in (alike, others))
        is_few = left <= share * sum(self.rules.copies[each] for each in alike)
        if is_few and left + (share == 1) < other_left and held <= other_held:
            fact = f"fewer {name}s than {other_name}s are still unseen: {left} against {other_left}"
            fact = fact if left else f"all the other {name}s are gone"
            yield Claim("dead", fact, f"it keeps the {self._name(card)}, though {fact}", PROGRESS)
