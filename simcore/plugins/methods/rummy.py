"""What a view tells in the Phase 10 games."""

from simcore.engine.view import NO_MOVE
from simcore.games.rummy import hidden as card_hidden
from simcore.games.rummy import legal, melds, saving
from simcore.games.rummy import offers as lying
from simcore.games.rummy import state as rummy
from simcore.games.rummy.choices import ASK_LAY, BEFORE_DRAW
from simcore.jit import kernel, scratch
from simcore.melds import layouts
from simcore.melds.card_lists import Counts
from simcore.melds.goal_tables import goal_of
from simcore.plugins.methods.registry import (
    RUMMY_METHODS,
    Members,
    checked_card,
    checked_index,
    in_rummy,
    method,
    player_at,
)


@kernel
def _check_laying(view: rummy.View) -> None:
    if view.choice != ASK_LAY:
        raise ValueError("layouts exist only in the choice 'lay'")


@method(RUMMY_METHODS, name="unseen")
def _unseen_cards(view: rummy.View, card: int) -> int:
    unseen = scratch(Counts)
    card_hidden.count_unseen(unseen.of, view)
    return unseen.of[checked_card(card)]


@in_rummy
def rivals(view: rummy.View) -> Members:
    return view.table.playing ^ 1 << view.seat


@in_rummy
def next_seat(view: rummy.View) -> int:
    return view.me.next


@in_rummy
def phase(view: rummy.View, seat: int) -> int:
    return min(int(player_at(view, seat).phase) + 1, view.table.rules.phases)


@in_rummy
def has_laid(view: rummy.View, seat: int) -> bool:
    return bool(player_at(view, seat).laid)


@in_rummy
def hand_size(view: rummy.View, seat: int) -> int:
    return view.hand.size if seat == view.seat else int(player_at(view, seat).size)


@in_rummy
def taken_by(view: rummy.View, seat: int) -> Members:
    return int(player_at(view, seat).taken)


@in_rummy
def refused_by(view: rummy.View, seat: int) -> Members:
    return int(player_at(view, seat).refused)


@in_rummy
def points(view: rummy.View, card: int) -> int:
    return view.table.rules.points[checked_card(card)]


@in_rummy
def offers(view: rummy.View) -> Members:
    return view.table.offers * (view.choice in BEFORE_DRAW or view.table.rules.boneyard)


@in_rummy
def can_draw(view: rummy.View) -> bool:
    return lying.can_draw(view.table)


@in_rummy
def skippable(view: rummy.View) -> Members:
    return legal.skippable(view)


@in_rummy
def wanted(view: rummy.View) -> Members:
    return view.table.wanted


@in_rummy
def groups_for(view: rummy.View, card: int) -> Members:
    groups = 0
    for index in range(view.table.meld_count):
        groups |= (view.table.melds[index].wants >> checked_card(card) & 1) << index
    return groups


@in_rummy
def hit(view: rummy.View, card: int, group: int, low_end: bool) -> int:
    return melds.hit_move(checked_card(card), group, low_end != 0)


@in_rummy
def next_layout(view: rummy.View, after: int) -> int:
    _check_laying(view)
    return layouts.next_of_any_goal(view.hand, after)


@in_rummy
def phase_of(view: rummy.View, layout: int) -> int:
    return goal_of(layout) + 1


@kernel
def _group(view: rummy.View, group: int) -> rummy.Meld:
    return view.table.melds[checked_index(group, view.table.meld_count)]


@in_rummy
def group_count(view: rummy.View, group: int, card: int) -> int:
    table, count = view.table, 0
    _group(view, group)
    for index in range(table.melded_count):
        count += table.melded[index].meld == group and table.melded[index].card == checked_card(
            card
        )
    return count


@in_rummy
def out_of_play(view: rummy.View, card: int) -> int:
    table, count = view.table, view.table.spent[checked_card(card)]
    for index in range(table.melded_count):
        count -= table.melded[index].card == card
    return count


@in_rummy
def made_by(view: rummy.View, seat: int) -> Members:
    player, rules = player_at(view, seat), view.table.rules
    return (player.made if rules.any_order else ((1 << player.phase) - 1) * (not rules.rounds)) << 1


@in_rummy
def groups(view: rummy.View) -> int:
    return view.table.meld_count


@in_rummy
def group_owner(view: rummy.View, group: int) -> int:
    return _group(view, group).owner


@in_rummy
def group_wants(view: rummy.View, group: int) -> Members:
    return _group(view, group).wants


@in_rummy
def group_low(view: rummy.View, group: int) -> int:
    return _group(view, group).low


@in_rummy
def group_high(view: rummy.View, group: int) -> int:
    return _group(view, group).high


@in_rummy
def phase_card(view: rummy.View, place: int) -> int:
    return (
        view.table.shown[checked_index(place, rummy.SHOWN_CARDS)] + 1
    ) * view.table.rules.quickplay


@in_rummy
def in_phase_deck(view: rummy.View, goal: int) -> bool:
    return view.table.in_phase_deck[checked_index(goal - 1, view.table.rules.phases)]


@in_rummy
def top(view: rummy.View) -> int:
    is_on_offer = view.choice in BEFORE_DRAW and lying.has_top(view.table)
    return view.table.top if is_on_offer else NO_MOVE


@in_rummy
def face_up(view: rummy.View, card: int) -> int:
    return view.table.face_up[checked_card(card)]


@in_rummy
def reshuffled(view: rummy.View, card: int) -> int:
    return view.table.recycled[checked_card(card)]


@in_rummy
def known(view: rummy.View, seat: int, card: int) -> int:
    return int(player_at(view, seat).known[checked_card(card)])


@in_rummy
def laid_by(view: rummy.View, seat: int) -> int:
    return int((player_at(view, seat).goal + 1) * player_at(view, seat).laid)


@in_rummy
def unhit_by(view: rummy.View, seat: int) -> Members:
    return int(player_at(view, seat).unhit * player_at(view, seat).laid)


@in_rummy
def draws(view: rummy.View, seat: int) -> int:
    return int(player_at(view, seat).draws)


@in_rummy
def failed(view: rummy.View, seat: int) -> int:
    return int(player_at(view, seat).failed)


@in_rummy
def skipped(view: rummy.View) -> Members:
    return view.table.skipped


@in_rummy
def is_tiebreak(view: rummy.View) -> bool:
    return view.table.tiebreak


@in_rummy
def declared_by(view: rummy.View, seat: int) -> int:
    player = player_at(view, seat)
    return rummy.goal_due(view.table, player) + 1 if player.has_declared else 0


@in_rummy
def saved(view: rummy.View) -> Members:
    return saving.saved_cards(view)


@in_rummy
def saved_count(view: rummy.View, card: int) -> int:
    return saving.saved_copies(view, checked_card(card))


@in_rummy
def saved_size(view: rummy.View, seat: int) -> int:
    return int(player_at(view, seat).saved)


@in_rummy
def has_saved(view: rummy.View, seat: int) -> bool:
    return bool(player_at(view, seat).has_saved)


@in_rummy
def is_floating(view: rummy.View, seat: int) -> bool:
    return bool(player_at(view, seat).floats)


@in_rummy
def discarded(view: rummy.View, depth: int) -> int:
    table = view.table
    is_known = table.rules.uncovers_discards and 0 <= depth < table.discard_count
    return table.discards[table.discard_count - 1 - depth] if is_known else NO_MOVE
