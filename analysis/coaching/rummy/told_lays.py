"""Work out which phase some told cards make, and what their wilds stand for."""

import functools
import itertools

from analysis.coaching.refusals import require_one
from analysis.coaching.table.reader import with_colors_from
from simcore.cards import number_on
from simcore.notation.cards import Cards, Laid
from simcore.notation.documents import require
from simcore.notation.moves import Move
from simcore.notation.rummy.groups import Reading, readings_of, with_meanings
from simcore.prose import listed
from simcore.rules.goals import Goal, Group, TileGroup
from simcore.rules.model import Rules

_MOST_READINGS = 24


def lay_meant(
    typed: Move, goals: dict[int, Goal], rules: Rules, hand: Cards, opening: str = "lay"
) -> Move:
    """With its groups in their order. `opening` begins each line that a question offers."""
    has_choice, numbers = len(goals) > 1, listed(list(map(str, goals)), joint="or")
    if typed.phase is not None:
        require(typed.phase in goals, f"phase {typed.phase} cannot be laid now, but only {numbers}")
        goals = {typed.phase: goals[typed.phase]}
    cards, sizes = with_colors_from(typed.cards, hand), list(map(len, typed.groups))
    fits = {
        n: found for n, goal in goals.items() if (found := _arranged(cards, sizes, goal, rules))
    }
    exact = {n: found for n, found in fits.items() if goals[n].size == len(cards)} or fits
    wanted = listed([f"'{goal}'" for goal in goals.values()], joint="or")
    require(
        exact, f"those cards do not make {wanted}" + ". Put + between the groups" * (not sizes[1:])
    )
    lays = [
        Move.of(typed.choice, typed.verb, meant, number if has_choice else None)
        for number, groups in exact.items()
        for meant in itertools.islice(itertools.product(*map(_meanings_of, groups)), _MOST_READINGS)
    ]
    question = "Say which phase it is" if len(exact) > 1 else "Say what the wilds stand for"
    require_one([opening + lay.removeprefix(lay.verb.text) for lay in lays], question)
    return lays[0]


def group_meant(cards: Laid, kind: Group | TileGroup, rules: Rules, opening: str) -> Laid:
    found = _meanings_of((cards, readings_of(cards, kind, rules.meld_rules)))
    require(found, f"those cards are no '{kind}', with or without hits")
    require_one([f"{opening} {group.text}" for group in found], "Say what the wilds stand for")
    return found[0]


def alike(lay: Move, other: Move) -> bool:
    """Whether two lays differ at most in the colours and the order of their cards."""

    def faces(move: Move) -> list[list[tuple[int, str]]]:
        groups = (zip(map(number_on, group), group.meanings, strict=True) for group in move.groups)
        return sorted(map(sorted, groups))

    return faces(lay) == faces(other)


def _meanings_of(group: tuple[Laid, list[Reading]]) -> list[Laid]:
    return [with_meanings(group[0], reading) for reading in group[1]]


def _arranged(
    cards: Laid, sizes: list[int], goal: Goal, rules: Rules
) -> list[tuple[Laid, list[Reading]]]:
    """The groups may come in any order. With no + between them, each has its own size."""
    readings = functools.cache(
        lambda first, last, group: readings_of(part(first, last), group, rules.meld_rules)
    )

    def part(first: int, last: int) -> Laid:
        return Laid.of(cards[first:last], cards.meanings[first:last])

    for order in itertools.permutations(range(len(goal.groups))):
        own = sizes if len(sizes) == len(order) else [goal.groups[n].size for n in order]
        spans = dict(zip(order, itertools.pairwise([0, *itertools.accumulate(own)]), strict=True))
        found = [
            (part(*spans[n]), readings(*spans[n], group)) for n, group in enumerate(goal.groups)
        ]
        if (
            sum(own) == len(cards)
            and len(sizes) in (1, len(order))
            and all(each for _, each in found)
        ):
            return found
    return []
