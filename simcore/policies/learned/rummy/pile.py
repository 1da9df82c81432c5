"""The cards that might be saved or retrieved, with their features."""

from simcore.cards import NATURALS, NO_CARD, SKIPS, WILD, WILDS
from simcore.engine.faces import count_alike, number_of, numbers_in, same_number
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import ASK_SAVE
from simcore.games.rummy.legal import discardable
from simcore.games.rummy.saving import saved_cards, saved_copies
from simcore.games.rummy.state import View
from simcore.jit import Float32, Struct, highest, kernel, overlay, popcount
from simcore.melds.prospects import backing, find_backers
from simcore.melds.queries import helpful, spare
from simcore.networks.network import Candidates, add_option, alone
from simcore.policies.learned.outlook import Outlook, describe_card
from simcore.policies.learned.rummy.cards import unlike
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.learned.rummy.position import goal_scale, hand_points
from simcore.policies.rummy import expert
from simcore.policies.rummy.reading import danger_of, next_player, size_up


class PileMove(Struct):
    """To save nothing has the features of the card that would then be discarded."""

    experts: Float32
    declines: Float32
    change: Outlook
    wild: Float32
    points: Float32
    middle: Float32
    alike: Float32  # others of its number in hand
    saved_alike: Float32  # and on the pile
    backing: Float32
    fits_table: Float32
    danger: Float32  # of the discard, if there is one
    they_hit: Float32
    plays_skip: Float32
    # These are the same for every move.
    saved_wilds: Float32
    saved_others: Float32
    pile_is_nearly_full: Float32
    has_saved: Float32
    saved_outs: Float32  # the numbers on the pile that would help
    lacks_after_pile: Float32
    pile_completes: Float32
    offer_helps: Float32
    last_card: Float32


@kernel
def _useful(view: View, cards: int) -> int:
    if view.me.laid:
        return cards & view.table.wanted
    return helpful(view.hand, cards & (NATURALS | WILDS)) if view.hand.missing else 0


@kernel
def _describe_pile(move: PileMove, view: View) -> None:
    hand, wilds = view.hand, saved_copies(view, WILD)
    outs = popcount(numbers_in(_useful(view, saved_cards(view)) & NATURALS)) // 4
    move.saved_wilds, move.saved_others = wilds, (view.me.saved - wilds) / 2
    move.pile_is_nearly_full, move.has_saved = max(view.me.saved - 2, 0) / 2, view.me.has_saved
    move.saved_outs, move.lacks_after_pile = outs, max(hand.missing - wilds - outs, 0) / 2
    move.pile_completes, move.last_card = 0 < hand.missing <= wilds + outs, hand.size == 1
    move.offer_helps = view.choice != ASK_SAVE and _useful(view, view.table.offers) != 0


@kernel
def _describe_card(move: PileMove, context: Context, view: View, card: int) -> None:
    table, held = view.table, view.choice == ASK_SAVE
    move.wild, move.points = card == WILD, 6 * table.rules.points[card] / hand_points(table)
    move.fits_table = table.wanted >> card & 1
    if card < WILD:
        move.middle = min(number_of(card), 13 - number_of(card)) / 4
        move.alike = (count_alike(view.hand.count, card) - held) / 2
        move.saved_alike = popcount(saved_cards(view) & same_number(card))
        move.backing = 2 * backing(context.backers, card) if held and not view.me.laid else 0.0
    if not view.me.laid and card <= WILD:
        change = -1 if held else 1
        describe_card(move.change, context.now, context.appraisal, card, change, goal_scale(table))


@kernel
def _add_move(candidates: Candidates, context: Context, view: View, card: int, thrown: int) -> None:
    move = overlay(PileMove, add_option(candidates, card))
    move.experts, move.declines = candidates.count == 1, card == NO_MOVE
    _describe_pile(move, view)
    shown = thrown if card == NO_MOVE else card
    if shown != NO_CARD:
        _describe_card(move, context, view, shown)
    if card == NO_MOVE and view.choice == ASK_SAVE:
        move.plays_skip = thrown == NO_CARD
        if NO_CARD < thrown < WILD:
            move.danger = 8 * danger_of(context.threat, thrown, context.unseen.of)
            move.they_hit = next_player(view).laid and view.table.wanted >> thrown & 1


@kernel
def describe_pile_moves(view: View, candidates: Candidates, context: Context, first: int) -> int:
    """Of the hand: a wild, the discard, and two spare cards. Of the pile: all that would help."""
    hand, thrown = view.hand, NO_CARD
    if view.choice == ASK_SAVE:
        thrown = NO_CARD if hand.held & SKIPS or not discardable(view) else expert.discard(view)
        cards, loose = hand.held & WILDS, spare(hand, NATURALS)
        cards |= 1 << thrown if thrown != NO_CARD else 0
        fresh = loose & ~numbers_in((saved_cards(view) | cards) & NATURALS)
        cards |= 1 << highest(fresh) | fresh & -fresh if fresh else 0
    else:
        cards = _useful(view, saved_cards(view))
    others = unlike(view, first, cards)
    if first == NO_MOVE and not others:
        return alone(candidates, first)
    set_context(context, view, candidates)
    size_up(context.threat, view)
    find_backers(context.backers, hand)
    card = first
    for _ in range(1 + popcount(others) + (first != NO_MOVE)):
        _add_move(candidates, context, view, card, thrown)
        card = highest(others)  # and NO_MOVE once there is none
        others &= ~(1 << max(card, 0))
    return candidates.count
