"""A position as it was typed, and the things that had to be assumed about it."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from analysis.coaching import family_part
from analysis.coaching.advice.decision import Decision
from simcore.cards import name_of
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games import checked_scoreboard
from simcore.limits import MAX_ROUNDS, MAX_SCORE
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count
from simcore.rules.text.hands import check_supply, read_cards, require_colors, with_colors

T = TypeVar("T")
_TYPICAL_TURNS, _MOST_TURNS = 2, 50


@dataclass
class Question:
    rules: Rules
    hand: str = ""
    phases: list[str] = field(default_factory=list)
    top: str = ""
    table: list[str] = field(default_factory=list)
    seen: str = ""
    players: Count | None = None
    their_phases: list[str] = field(default_factory=list)
    their_cards: list[str] = field(default_factory=list)
    laid: bool = False
    saved: str = ""
    has_saved: bool = False
    turns: Count | None = None
    thrown_by: str | None = None
    passing: Count | None = None
    score: Count | None = None
    their_scores: list[str] = field(default_factory=list)
    their_takes: list[str] = field(default_factory=list)  # by opponent
    their_discards: list[str] = field(default_factory=list)
    round: Count | None = None
    assumed: list[str] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # the user's own words for the cards

    def cards_in(self, text: str) -> list[int]:
        return read_cards(text, self.rules.wild_card)

    def read_turns(self) -> int:
        if self.turns is not None:
            return read_count(self.turns, "turns", _MOST_TURNS, 0)
        told = [len(self.cards_in(text)) for text in self.their_takes + self.their_discards]
        turns = min(max([_TYPICAL_TURNS, *told]), _MOST_TURNS)
        self.assumed.append(f"everybody has had {counted(turns, 'turn')}")
        return turns

    def read_scoreboard(self, rivals: int, phases: tuple[int, ...] = ()) -> Scoreboard:
        """The asker's first."""
        own = [] if self.score is None else [str(self.score)]
        if not (own or self.their_scores):
            self.assumed.append("the scores are level")
        elif not self.their_scores:
            self.assumed.append("the opponents have your score")
        elif not own:
            raise InputError("Give your own score too, with --score.")
        typed = [*(own or ["0"]), *for_each(self.their_scores or own or ["0"], rivals)]
        scores = tuple(read_count(score, "score", MAX_SCORE, 0) for score in typed)
        number = None if self.round is None else read_count(self.round, "round", MAX_ROUNDS - 1, 0)
        board = checked_scoreboard(self.rules, Scoreboard(scores, phases, number))
        if self.round is None and self.rules.most_rounds:
            self.assumed.append(board.rounds_in_words(self.rules.most_rounds))
        return board

    def read_by_opponent(self, texts: list[str], rivals: int) -> list[list[int]]:
        """Each opponent's cards, as they were typed."""
        while len(texts) > rivals and not texts[-1].strip():
            texts = texts[:-1]
        if texts and len(texts) != rivals:
            raise InputError(
                f"There are cards for {counted(len(texts), 'opponent')}, and the table has "
                f"{rivals}. Give a part for each, as in 'R5 G9{' ;' * (rivals - 1)}', or the size "
                "of the table with --players. A part may be empty."
            )
        found = list(map(self.cards_in, texts or [""] * rivals))
        for card in {card for cards in found for card in cards}:
            check_supply([card], self.rules.copies)
        return found

    def still_gone(self, discards: Counter[int], placed: list[int]) -> list[int]:
        """Those discards that can still lie there, for a card may have been picked up since."""
        gone: list[int] = []
        named = Counter(self.cards_in(self.top) + self.cards_in(self.seen))
        for card in (discards - named).elements():
            with contextlib.suppress(InputError):
                check_supply(together := [*placed, *gone, card], self.rules.copies)
                gone.append(with_colors(together, self.rules.copies)[-1])
        return gone

    def read_cards(self, others: Sequence[str], goals: Sequence[Goal]) -> list[list[int]]:
        """The hand, the top, the cards seen and some others, which must all fit into one deck."""
        if not (self.seen or self.their_discards):
            self.assumed.append("no other cards have been seen")
        typed = list(map(self.cards_in, [self.hand, self.top, self.seen, *others]))
        together = [card for cards in typed for card in cards]
        check_supply(together, self.rules.copies)
        for goal in goals:
            if goal.needs_colors:
                require_colors(together, goal)
        colored = with_colors(together, self.rules.copies)
        self.names = dict(zip(colored[::-1], map(name_of, together[::-1]), strict=True))
        stream = iter(colored)
        return [[next(stream) for _ in cards] for cards in typed]

    def scored(self, goal: Goal) -> Goal:
        """A phase card or row that was written out gets the points of its like in the rules."""
        if goal.points or not self.rules.goals[0].points:
            return goal
        like = [known.points for known in self.rules.goals if known.groups == goal.groups]
        if not like:
            like = sorted(known.points for known in self.rules.goals)
            self.assumed.append(f"'{goal}' is worth {like[len(like) // 2]}")
        return replace(goal, points=like[len(like) // 2])


def for_each(values: list[T], rivals: int) -> list[T]:
    if len(values) not in (1, rivals):
        raise InputError(f"Give one value for all opponents, or one for each of the {rivals}.")
    return values * (rivals // len(values))


def decision_of(question: Question) -> Decision:
    """The asker sits in seat 0, whoever they are. So a handicap says only how many play."""
    if question.rules.head_starts:
        question.players = question.rules.read_players(question.players)
        question.rules = question.rules.level
    if (question.saved or question.has_saved) and not question.rules.save_pile:
        raise InputError("These rules have no save pile. Add --rules phase10-masters.")
    plain = question.rules.palette.plain
    for key in ("hand", "top", "seen", "saved"):
        setattr(question, key, plain(getattr(question, key)))
    for key in ("table", "their_takes", "their_discards"):
        setattr(question, key, list(map(plain, getattr(question, key))))
    with question.rules.palette.in_messages():
        return family_part(question.rules, "question").decision_for(question)
