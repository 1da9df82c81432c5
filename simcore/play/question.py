"""A position as it was typed, and the things that had to be assumed about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from simcore.cards import name_of
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count
from simcore.rules.text.hands import check_supply, read_cards, require_colors, with_colors

_TYPICAL_TURNS, _MOST_TURNS = 2, 50


@dataclass
class Question:
    rules: Rules
    hand: str
    phases: list[str]
    top: str
    table: list[str]
    seen: str
    players: Count | None
    their_phases: list[str]
    their_cards: list[str]
    laid: bool
    turns: Count | None
    thrown_by: str | None
    assumed: list[str] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # the user's own words for the cards

    def read_turns(self) -> int:
        if self.turns is not None:
            return read_count(self.turns, "turns", _MOST_TURNS, 0)
        self.assumed.append(f"everybody has had {_TYPICAL_TURNS} turns")
        return _TYPICAL_TURNS

    def read_cards(self, others: Sequence[str], goals: Sequence[Goal]) -> list[list[int]]:
        """The hand, the top, the cards seen and some others, which must all fit into one deck."""
        if not self.seen:
            self.assumed.append("no other cards have been seen")
        typed = list(map(read_cards, [self.hand, self.top, self.seen, *others]))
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
