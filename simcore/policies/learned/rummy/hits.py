"""Where to hit a card, or whether to keep it, with their features."""

from simcore.cards import NATURALS, WILD, WILDS
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.legal import ends_for, hittable
from simcore.games.rummy.melds import beyond_ends, extend, hit_move, parts_of_hit
from simcore.games.rummy.state import Meld, Table, View
from simcore.jit import Float32, Struct, copy, count_among, each, highest, kernel, overlay, scratch
from simcore.networks.network import Candidates, add_option, alone
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.learned.rummy.position import hand_points


class Hit(Struct):
    experts: Float32
    stops: Float32
    wild: Float32
    points: Float32
    on_run: Float32
    opens: Float32  # the unseen cards that could then be hit, and cannot yet
    closes: Float32  # and those that no longer could
    opens_known: Float32  # the same for the cards that rivals are known to hold
    closes_known: Float32
    opens_offers: Float32  # and for those that may be taken
    closes_offers: Float32
    opens_own: Float32  # and for its own
    closes_own: Float32
    nears_own: Float32  # its own cards that the run would take after one more
    may_save: Float32


@kernel
def _wanted_by_runs(table: Table) -> int:
    wanted = 0
    for index in range(table.meld_count):
        wanted |= table.melds[index].wants * (table.melds[index].step > 0)
    return wanted


@kernel
def _describe_run(move: Hit, context: Context, view: View, hit: int) -> None:
    card, index, at_low_end = parts_of_hit(hit)
    table, count, meld = view.table, view.hand.count, scratch(Meld)
    copy(meld, table.melds[index])
    extend(meld, card, at_low_end)
    wanted = meld.wants
    for other in range(table.meld_count):
        wanted |= table.melds[other].wants * (other != index)
    opened, closed = wanted & ~table.wanted & NATURALS, table.wanted & ~wanted & NATURALS
    move.on_run, move.opens = 1, count_among(context.unseen.of, opened) / 5
    move.closes = count_among(context.unseen.of, closed) / 5
    for seat in each(table.playing ^ 1 << view.seat):
        move.opens_known += count_among(table.seats[seat].known, opened)
        move.closes_known += count_among(table.seats[seat].known, closed)
    if table.rules.boneyard:
        move.opens_offers = count_among(table.face_up, opened)
        move.closes_offers = count_among(table.face_up, closed)
    move.opens_own = opened & view.hand.held != 0
    move.closes_own = count_among(count, closed) - (closed >> card & 1)
    move.nears_own = count_among(
        count, beyond_ends(meld.eligible, meld.low, meld.high, 2 * meld.step)
    )


@kernel
def _add_hit(candidates: Candidates, context: Context, view: View, hit: int, card: int) -> None:
    move, table = overlay(Hit, add_option(candidates, hit)), view.table
    move.experts, move.stops, move.wild = candidates.count == 1, hit == NO_MOVE, card == WILD
    move.points = 6 * table.rules.points[card] / hand_points(table)
    move.may_save = table.rules.save_pile and not view.me.has_saved
    if hit != NO_MOVE and table.melds[parts_of_hit(hit)[1]].step:
        _describe_run(move, context, view, hit)


@kernel
def describe_hits(view: View, candidates: Candidates, context: Context, first: int) -> int:
    """The card that expert would hit: on each run, on one other group, or not at all."""
    table, hand, cards = view.table, view.hand, hittable(view)
    card = highest(cards) if first == NO_MOVE else parts_of_hit(first)[0]
    goes_out = first != NO_MOVE and count_among(hand.count, cards | WILDS) >= hand.size - 1
    if goes_out or view.me.floats or not (card == WILD or _wanted_by_runs(table) >> card & 1):
        return alone(candidates, first)
    set_context(context, view, candidates)
    _add_hit(candidates, context, view, first, card)
    if first != NO_MOVE and not cards & NATURALS & ~(1 << card):
        _add_hit(candidates, context, view, NO_MOVE, card)
    has_other_group = first != NO_MOVE and not table.melds[parts_of_hit(first)[1]].step
    for index in range(table.meld_count):
        meld = table.melds[index]
        if meld.wants >> card & 1 and (meld.step or not has_other_group):
            has_other_group |= not meld.step
            for end in range(ends_for(meld, card)):
                if hit_move(card, index, end == 1) != first:
                    _add_hit(candidates, context, view, hit_move(card, index, end == 1), card)
    return candidates.count
