"""For one hand at a time: how it best fits a goal, and which cards would help."""

import itertools
from collections.abc import Sequence

import numpy as np

from simcore.cards import NO_CARD
from simcore.jit import kernel, scratch
from simcore.jit.kernel import Build
from simcore.melds.assignment import Assignment, assign
from simcore.melds.card_lists import CardList, cards_of
from simcore.melds.checks import missing_from
from simcore.melds.goal_tables import NO_LAYOUT, GoalTables
from simcore.melds.hand import Hand, wilds_in
from simcore.melds.methods.by_search import search_layouts
from simcore.melds.tables.goals import compile_goals
from simcore.melds.updates import aim_at, hold, open_hand
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import MeldRules


@kernel
def _fit(tables: GoalTables, cards: CardList, assignment: Assignment) -> int:
    hand, layout = scratch(Hand), NO_LAYOUT
    open_hand(hand, tables)
    aim_at(hand, 0)
    hold(hand, cards_of(cards))
    for wilds in range(wilds_in(hand) + 1):
        if layout == NO_LAYOUT:
            layout = search_layouts(hand, hand.tracks[0], wilds, hand.missing, NO_LAYOUT)
    assign(assignment, hand, layout, tables.goals[0].groups)
    return hand.missing


FIT_BUILD = Build(_fit, (GoalTables, CardList, Assignment), True)


def best_fit(hand: list[int], goal: Goal, rules: MeldRules) -> tuple[int, list[list[int]]]:
    """`missing`, and for each group its cards, with NO_CARD for each one that is lacking."""
    tables, assignment = compile_goals((goal,), rules, None), Assignment()
    missing = _fit(tables, CardList(cards=hand, size=len(hand)), assignment)
    slots = np.asarray(assignment.cards)[: goal.size].tolist()
    open_slots = [
        at for at, card in enumerate(slots) if card == NO_CARD and not assignment.strict >> at & 1
    ]
    open_slots.sort(key=lambda at: assignment.accepts[at] != 0)  # first those for wilds alone
    for slot in open_slots[: slots.count(NO_CARD) - missing]:
        slots[slot] = tables.wild
    filled = iter(slots)
    return missing, [list(itertools.islice(filled, group.size)) for group in goal.groups]


def least_missing(hands: np.typing.ArrayLike, goals: Sequence[Goal], rules: Rules) -> np.ndarray:
    return np.min([missing_from(hands, goal, rules.meld_rules) for goal in goals], axis=0)


def helpful_cards(hand: list[int], goals: Sequence[Goal], rules: Rules) -> list[int]:
    """The cards of the deck that would bring the hand nearer to one of the goals."""
    deck = np.flatnonzero(rules.copies)
    hands = np.full((1 + len(deck), len(hand) + 1), [*hand, NO_CARD], np.int8)
    hands[1:, -1] = deck
    after = least_missing(hands, goals, rules)
    return deck[after[1:] < after[0]].tolist()
