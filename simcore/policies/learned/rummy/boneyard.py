"""Features that count where many tiles lie open: what they offer this hand, and the rivals."""

from simcore.cards import NATURALS, WILD
from simcore.engine.faces import count_alike, numbers_in, same_number
from simcore.games.rummy.state import View
from simcore.jit import (
    Float32,
    Int8,
    Span,
    Struct,
    count_among,
    each,
    highest,
    kernel,
    outlined,
    popcount,
    scratch,
)
from simcore.melds.card_lists import CardList, append
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful, spare
from simcore.melds.updates import add_card, remove_card
from simcore.policies.rummy.reading import fitting_own_groups, lead_of, likely_goal

_LONGEST_CHAIN = 4


class Supply(Struct):
    """Of a hand that has yet to be laid; or, of a move, the change in that."""

    outs: Float32  # the helpful numbers on offer
    chain: Float32  # the turns in a row in which it could take a helpful tile
    dead_wood: Float32  # the tiles that it could neither lay nor hit
    unseen_hits: Float32  # on its own groups, once they are laid
    offered_hits: Float32


class Demand(Struct):
    """For a tile, among all rivals who have yet to lay. A leader counts for more."""

    for_sets: Float32  # they have taken its number
    for_runs: Float32  # they have neither taken it nor left it lying
    hidden_sets: Float32  # they may be collecting it unseen


@kernel
def _chain(hand: Hand, offers: int) -> int:
    taken = scratch(CardList)
    taken.size, useful = 0, helpful(hand, offers) if hand.missing else 0
    while useful and taken.size < _LONGEST_CHAIN:
        append(taken, highest(useful))
        add_card(hand, highest(useful))
        offers ^= 1 << highest(useful)
        useful = helpful(hand, offers) if hand.missing else 0
    for place in range(taken.size):
        remove_card(hand, taken.cards[place])
    return taken.size


@outlined
def describe_supply(supply: Supply, view: View, unseen: Span[Int8], offers: int) -> None:
    hand, table, own = view.hand, view.table, fitting_own_groups(view.hand) & NATURALS
    outs = helpful(hand, offers & NATURALS) if hand.missing else 0
    supply.outs, supply.chain = popcount(numbers_in(outs)) / 8, _chain(hand, offers) / 2
    supply.dead_wood = count_among(hand.count, spare(hand, NATURALS) & ~(own | table.wanted)) / 2
    supply.unseen_hits = count_among(unseen, own) / 10
    supply.offered_hits = popcount(offers & own) / 2


@kernel
def describe_change(
    change: Supply, now: Supply, view: View, unseen: Span[Int8], card: int, is_held: bool
) -> None:
    """By discarding a tile that is held, or by taking one."""
    hand, table = view.hand, view.table
    offers = table.offers | 1 << card & table.rules.takeable
    remove_card(hand, card) if is_held else add_card(hand, card)
    describe_supply(
        change, view, unseen, offers ^ (not is_held and table.face_up[card] == 1) << card
    )
    add_card(hand, card) if is_held else remove_card(hand, card)
    change.outs, change.chain = change.outs - now.outs, change.chain - now.chain
    change.dead_wood -= now.dead_wood
    change.unseen_hits -= now.unseen_hits
    change.offered_hits -= now.offered_hits


@kernel
def describe_demand(demand: Demand, view: View, unseen: Span[Int8], card: int) -> None:
    table = view.table
    for seat in each(0 if card == WILD else table.playing ^ 1 << view.seat):
        rival = table.seats[seat]
        if not (rival.laid or rival.refused & same_number(card)):
            goal, has_some = likely_goal(table, rival), count_alike(rival.known, card) > 0
            weight = 0.5 + max(lead_of(view, rival) + 1, 0.0) / 2
            has_set, has_run = (goal.has_set or table.rules.quickplay), goal.has_run
            demand.for_sets += weight * (has_some and has_set)
            demand.for_runs += weight * (not has_some and (has_run or table.rules.quickplay)) / 2
            demand.hidden_sets += weight * has_set * count_alike(unseen, card) / 10
