"""One pass of value iteration over all hands.

A player can always discard the card just drawn, so no hand's turns ever need to rise. Starting
from "never" and sweeping from the nearest hands outward, the values are exact within a few passes.
"""

from typing import Annotated

from simcore.jit import Int8, Int32, Span, Struct, kernel, section
from simcore.limits import MAX_DEALT
from simcore.solitaire.lookup import MAX_KINDS, step_for

NEVER = 1e6
COUNTS = MAX_DEALT + 1


class Sweep(Struct):
    hands: Span[Int8]  # the counts of every hand, end to end
    order: Span[Int32]
    kinds: int
    chance_of: Span[float]  # drawing a kind, by how many of it are held
    with_offer: bool
    turns: Span[float]  # by hand; 0 if complete
    after_draw: Span[float]  # by hand with a card more: 0 if complete, else after its best discard
    drawn: Annotated[Span[int], MAX_KINDS]  # the larger hand that each kind of card makes
    chances: Annotated[Span[float], MAX_KINDS]
    outcomes: Annotated[Span[float], MAX_KINDS]


@kernel
def _find_draws(sweep: Sweep, counts: Span[Int8]) -> None:
    kinds, number, cards = len(counts), 0, 0
    for kind in range(kinds - 1):
        cards += counts[kind]
        number += step_for(kind, cards + 1)
    cards = 0
    for kind in range(kinds):
        sweep.drawn[kind] = number
        sweep.chances[kind] = sweep.chance_of[kind * COUNTS + counts[kind]]
        sweep.outcomes[kind] = sweep.after_draw[number]
        cards += counts[kind]
        number += step_for(kind, cards) - step_for(kind, cards + 1)


@kernel
def _improved(sweep: Sweep, kinds: int, turns: float) -> float:
    """The turns needed if every card that beats `turns` is kept, and every other thrown back."""
    gain = chance = 0.0
    for kind in range(kinds):
        keeps = sweep.chances[kind] * (sweep.outcomes[kind] < turns)
        gain, chance = gain + keeps * sweep.outcomes[kind], chance + keeps
    if sweep.with_offer:
        by_drawing, taken, declined = gain + (1 - chance) * turns, 0.0, 1.0
        for kind in range(kinds - 1):  # all but the skips
            takes = sweep.chances[kind] * (sweep.outcomes[kind] < by_drawing)
            taken, declined = taken + takes * sweep.outcomes[kind], declined - takes
        gain, chance = taken + declined * gain, 1 - declined + declined * chance
    return min((1 + gain) / chance, turns) if chance > 1e-9 else turns


@kernel
def sweep_once(sweep: Sweep) -> float:
    """Returns the largest change."""
    kinds, change = sweep.kinds, 0.0
    for place in range(len(sweep.order)):
        hand = sweep.order[place]
        _find_draws(sweep, section(sweep.hands, hand * kinds, kinds))
        before = sweep.turns[hand]
        turns = 0.0 if before == 0 else _improved(sweep, kinds, before)
        if before and turns == before:
            continue
        turns = 0.0 if before == 0 else _improved(sweep, kinds, turns)
        sweep.turns[hand], change = turns, max(change, before - turns)
        for kind in range(kinds):
            sweep.after_draw[sweep.drawn[kind]] = min(sweep.outcomes[kind], turns)
    return change
