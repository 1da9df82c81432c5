"""The cards that might be taken or discarded, and their features."""

from simcore.cards import NATURALS, NO_CARD, WILD, WILDS
from simcore.engine.faces import count_alike, number_of, same_color, same_number, with_number
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import ASK_DISCARD, ASK_TAKE
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.state import View
from simcore.jit import Float32, Struct, count_among, highest, kernel, overlay, popcount
from simcore.melds.prospects import backing, next_outs_among
from simcore.melds.queries import helpful, spare
from simcore.networks.network import Candidates, add_option, alone
from simcore.policies.learned.outlook import Outlook, describe_card
from simcore.policies.learned.rummy.boneyard import Demand, Supply, describe_change, describe_demand
from simcore.policies.learned.rummy.context import Context, set_card_context, set_context
from simcore.policies.learned.rummy.position import PositionFeatures, goal_scale, hand_points
from simcore.policies.rummy.reading import (
    colors_matter,
    danger_of,
    fitting_own_groups,
    likely_goal,
    near_runs,
    next_player,
)


class CardMove(Struct):
    """Taking a card, or discarding one."""

    experts: Float32
    draws: Float32
    change: Outlook
    points: Float32
    wild: Float32
    middle: Float32
    alike: Float32  # others of its number in hand
    loose_alike: Float32
    loose_neighbours: Float32
    backing: Float32
    unseen_alike: Float32
    unseen_neighbours: Float32
    fits_table: Float32
    near_run: Float32
    fits_own: Float32
    on_offer: Float32  # another of its number
    danger: Float32  # these are of the next player
    they_hit: Float32
    they_took: Float32
    they_hold: Float32
    they_took_color: Float32
    they_took_neighbour: Float32
    they_refused: Float32
    any_took: Float32
    all_refused: Float32
    was_taken: Float32  # by this seat
    supply: Supply
    demand: Demand
    bridges: Float32  # hit on a run, it makes room for a card in hand


@kernel
def _describe_natural(move: CardMove, context: Context, view: View, card: int, held: int) -> None:
    table, count, unseen, rival = view.table, view.hand.count, context.unseen.of, next_player(view)
    alike, number = same_number(card), number_of(card)
    neighbours = with_number(number - 1) | with_number(number + 1)
    move.middle, move.alike = min(number, 13 - number) / 4, (count_alike(count, card) - held) / 2
    move.loose_alike = count_among(count, alike & context.loose) - held * (
        context.loose >> card & 1
    )
    move.loose_neighbours = popcount(neighbours & context.loose) / 2
    move.unseen_alike = count_alike(unseen, card) / 5
    move.unseen_neighbours = count_among(unseen, neighbours) / 10
    move.fits_table, move.near_run = table.wanted >> card & 1, context.near_runs >> card & 1
    move.fits_own, move.was_taken = context.fitting_own >> card & 1, view.me.known[card] > 0
    move.on_offer = table.rules.boneyard and table.offers & alike & ~((not held) << card) != 0
    move.any_took, move.all_refused = context.any_took >> card & 1, context.all_refused >> card & 1
    move.bridges = move.fits_table * (context.near_runs & view.hand.held & neighbours != 0)
    if held:
        move.danger = 8 * danger_of(context.threat, card, unseen)
        move.they_hit = rival.laid and table.wanted >> card & 1
    if held and not rival.laid:
        move.they_took, move.they_hold = rival.taken & alike != 0, count_alike(rival.known, card)
        move.they_took_neighbour = rival.taken & neighbours != 0
        move.they_refused = rival.refused & alike != 0
        move.they_took_color = (
            popcount(rival.taken & same_color(card)) * likely_goal(table, rival).has_color
        )


@kernel
def _add_card(candidates: Candidates, context: Context, view: View, card: int) -> None:
    move, table = overlay(CardMove, add_option(candidates, card)), view.table
    move.experts = candidates.count == 1
    move.draws = card == NO_MOVE
    held = view.choice == ASK_DISCARD
    if card == NO_MOVE:
        return
    move.points, move.wild = 6 * table.rules.points[card] / hand_points(table), card == WILD
    if card != WILD:
        _describe_natural(move, context, view, card, held)
    if not view.me.laid:
        is_natural_held = held and card != WILD
        move.backing = 2 * backing(context.backers, card) if is_natural_held else 0.0
        if not (is_natural_held and context.backers.count and move.backing == 0):
            change, scale = -1 if held else 1, goal_scale(table)
            describe_card(move.change, context.now, context.appraisal, card, change, scale)
    if table.rules.boneyard:
        describe_demand(move.demand, view, context.unseen.of, card)
        if not view.me.laid:
            now = overlay(PositionFeatures, candidates.position).supply
            describe_change(move.supply, now, view, context.unseen.of, card, held)


@kernel
def unlike(view: View, first: int, cards: int) -> int:
    """One card of each kind but the first's, where cards of a number are all the same."""
    if colors_matter(view):
        return cards & ~(1 << max(first, 0) if first != NO_CARD else 0)
    found = cards & WILDS * (first != WILD)
    cards = cards & NATURALS & ~(same_number(first) if first >= 0 else 0)
    while cards:
        found, cards = found | 1 << highest(cards), cards & ~same_number(highest(cards))
    return found


@kernel
def _tempting(view: View) -> int:
    """The set of the offers that might be of some use."""
    hand, table, offers = view.hand, view.table, view.table.offers
    if hand.goal_count > 1:
        return offers & NATURALS
    cards = offers & (table.wanted | near_runs(table)) | helpful(hand, offers)
    cards |= next_outs_among(hand, offers ^ cards) if hand.missing else 0
    return cards if cards == offers else cards | offers & fitting_own_groups(hand)


@kernel
def _challengers(view: View, first: int) -> int:
    """The set of the other cards that are worth a thought."""
    table, hand = view.table, view.hand
    if view.choice == ASK_TAKE:
        cards = _tempting(view) if can_draw(table) else table.offers
        return 0 if table.offers & WILDS else unlike(view, first, cards)
    cards = hand.held & NATURALS if hand.goal_count > 1 else spare(hand, NATURALS)
    if table.meld_count:  # the round may end at any turn, and a needed card costs points too
        needed = hand.held & NATURALS & ~cards
        cards |= hand.held & WILDS | (1 << highest(needed) if needed else 0)
    return unlike(view, first, cards)


@kernel
def describe_cards(view: View, candidates: Candidates, context: Context, first: int) -> int:
    others = _challengers(view, first)
    may_draw = view.choice == ASK_TAKE and NO_MOVE < first < WILD and can_draw(view.table)
    if not (others or may_draw):
        return alone(candidates, first)
    set_context(context, view, candidates)
    set_card_context(context, view)
    card = first
    for _ in range(1 + popcount(others) + may_draw):
        _add_card(candidates, context, view, card)
        card = highest(others)  # and NO_MOVE once there is none
        others &= ~(1 << max(card, 0))
    return candidates.count
