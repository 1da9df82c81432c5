"""The phases that might be declared, with their features."""

from typing import Annotated

from simcore.cards import NATURALS, WILD
from simcore.engine.log import LISTED_PHASES
from simcore.games.rummy.saving import saved_cards, saved_copies
from simcore.games.rummy.state import View, goal_due
from simcore.jit import Float32, Span, Struct, count_among, each, kernel, overlay, popcount, scratch
from simcore.melds.prospects import count_nearest, missing_for, outs_for
from simcore.networks.network import Candidates, add_option, alone
from simcore.policies.learned.outlook import few
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.ranking import Ranking, best_place, pop_best
from simcore.policies.rummy.masters import rank_phases

_MOST_PHASES = 7  # those that expert likes best
_DISTANCES = 5


class Declaration(Struct):
    experts: Float32
    behind_experts: Float32  # in expert's own measure
    phase: Annotated[Span[Float32], LISTED_PHASES]
    missing: Float32
    lacks: Annotated[Span[Float32], _DISTANCES]  # just so many
    lacks_after_pile: Float32  # with the saved wilds
    pile_completes: Float32
    outs: Float32
    next_outs: Float32
    layouts: Float32
    next_layouts: Float32
    offer_helps: Float32
    pile_helps: Float32
    draws: Float32  # that are still needed
    usual_draws: Float32  # from a deal
    harder_than_rest: Float32  # of its phases
    sets: Float32
    runs: Float32
    colors: Float32
    slack: Float32
    # These are the same for every phase.
    saved_wilds: Float32
    place_in_turn: Float32
    rivals_draws: Float32  # the fewest that the phase of a rival who has declared usually takes
    rivals_runs: Float32


@kernel
def _describe_table(move: Declaration, view: View) -> None:
    table, quickest, before = view.table, 12.0, 0
    for seat in each(table.playing ^ 1 << view.seat):
        if table.seats[seat].has_declared:
            goal = goal_due(table, table.seats[seat])
            quickest, before = min(quickest, table.rules.paces[goal].usual), before + 1
            move.rivals_runs += table.rules.tables.goals[goal].has_run / 2
    move.rivals_draws, move.place_in_turn = quickest / 8 - 1, before / 2
    move.saved_wilds = saved_copies(view, WILD)


@kernel
def _describe_phase(move: Declaration, context: Context, view: View, index: int) -> None:
    hand, rules, unseen = view.hand, view.table.rules, context.unseen.of
    number, missing, outs = hand.goals[index], missing_for(hand, index), outs_for(hand, index)
    goal, pace, wilds = hand.tables.goals[number], rules.paces[number], saved_copies(view, WILD)
    if number < LISTED_PHASES:
        move.phase[number] = 1
    move.missing, move.lacks[min(missing, _DISTANCES - 1)] = missing / 2, 1
    move.lacks_after_pile, move.pile_completes = max(missing - wilds, 0) / 2, 0 < missing <= wilds
    if missing:
        layouts, next_layouts = count_nearest(hand, index)
        move.layouts, move.next_layouts = few(layouts, 3), few(next_layouts, 10)
        move.outs = few(count_among(unseen, outs), 20)
        move.next_outs = few(count_among(unseen, outs_for(hand, index, 1) & ~outs), 30)
    move.offer_helps = outs & view.table.offers != 0
    move.pile_helps = popcount(outs & saved_cards(view) & NATURALS)
    move.draws, move.usual_draws = pace.draws[missing] / 8, pace.usual / 8
    for other in range(hand.goal_count):
        harder = pace.usual - rules.paces[hand.goals[other]].usual
        move.harder_than_rest += harder / (4 * hand.goal_count)
    move.sets, move.runs, move.colors = goal.has_set, goal.has_run, goal.has_color
    move.slack = (rules.hand_size - goal.size) / 3


@kernel
def describe_declarations(view: View, candidates: Candidates, context: Context, first: int) -> int:
    hand, ranking = view.hand, scratch(Ranking)
    if hand.goal_count == 1:
        return alone(candidates, first)
    set_context(context, view, candidates)
    rank_phases(view, ranking)
    most = ranking.scores[best_place(ranking)]
    for _ in range(min(ranking.count, _MOST_PHASES)):
        behind, phase, index = most - ranking.scores[best_place(ranking)], pop_best(ranking), 0
        while hand.goals[index] != phase - 1:
            index += 1
        move = overlay(Declaration, add_option(candidates, phase))
        move.experts, move.behind_experts = candidates.count == 1, min(behind / 4, 4.0)
        _describe_table(move, view)
        _describe_phase(move, context, view, index)
    return candidates.count
