"""The moves that a tip chooses among in the Phase 10 games, and the facts of each choice."""

from simcore.engine.protocol import or_none
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import ASK_HIT, ASK_LAY, ASK_TIMING
from simcore.games.rummy.legal import hittable, options_in
from simcore.games.rummy.melds import parts_of_hit
from simcore.games.rummy.state import View
from simcore.jit import kernel
from simcore.melds.goal_tables import NO_LAYOUT
from simcore.policies.rummy.melds import best_layout_for, place_for
from simcore.tips.facts import DECLINING, Facts, Options, Subject
from simcore.tips.rummy.moves import OF_CARD, OF_DECLARED, OF_LAY, OF_VICTIM
from simcore.tips.rummy.position import OF_POSITION


@kernel
def _list_layouts(view: View, usual: int, options: Options) -> None:
    """The usual one, and for each phase the one that leaves fewest cards, the richest first."""
    hand, count, most = view.hand, int(usual != NO_MOVE), -1
    options.items[0], options.usual, first = usual, DECLINING << count, count
    for index in range(hand.goal_count):
        layout, points = (
            best_layout_for(view, index)[0],
            hand.tables.goals[hand.goals[index]].points,
        )
        if layout != NO_LAYOUT and (layout != usual or hand.goal_count > 1):
            options.items[count] = layout
            if points > most:
                options.items[count], options.items[first], most = (
                    options.items[first],
                    layout,
                    points,
                )
            count += 1
    options.legal = or_none((1 << count) - 1, True)


@kernel
def list_options(view: View, usual: int, options: Options) -> int:
    options.are_listed = view.choice == ASK_LAY
    if view.choice == ASK_LAY:
        _list_layouts(view, usual, options)
    elif view.choice == ASK_HIT:
        options.legal = or_none(hittable(view), not view.me.floats)
        options.usual = DECLINING if usual == NO_MOVE else 2 << parts_of_hit(usual)[0]
    elif view.choice == ASK_TIMING:
        options.legal, options.usual = or_none(1, True), 1 << usual
    else:
        options.legal, options.usual = options_in(view, view.choice), 1 << usual + 1
    return 0


@kernel
def move_for(view: View, item: int) -> int:
    if view.choice == ASK_TIMING:
        return item + 1
    return place_for(view, item) if view.choice == ASK_HIT and item != NO_MOVE else item


FACTS = Facts(
    View,
    OF_POSITION,
    (
        Subject("card", ("discard", "take", "hit", "save", "retrieve"), OF_CARD),
        Subject("player to skip", ("skip",), OF_VICTIM),
        Subject("phase to declare", ("declare",), OF_DECLARED),
        Subject("way to lay", ("lay",), OF_LAY),
    ),
    list_options,
    move_for,
)
