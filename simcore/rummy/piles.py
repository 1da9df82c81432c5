"""Laid groups, and hits on them."""

from simcore.cards import WILD, WILDS
from simcore.engine.faces import number_of, with_number
from simcore.jit import kernel
from simcore.melds.book import Option
from simcore.rummy.state import Pile, Table, View


@kernel
def _reckon_wants(pile: Pile) -> None:
    ends = with_number(pile.low - 1) | with_number(pile.high + 1) if pile.is_run else -1
    naturals = pile.family & ends
    pile.wants = naturals | WILDS * (naturals != 0)


@kernel
def start_pile(pile: Pile, option: Option) -> None:
    pile.family, pile.is_run = option.family, option.is_run
    pile.low, pile.high = option.numbers[0], option.numbers[option.size - 1]
    _reckon_wants(pile)


@kernel
def extend(pile: Pile, card: int, at_low_end: bool) -> int:
    """Add a card that the pile wants, and return the number that it stands for.

    Only a wild on a run with both ends open has a choice of end.
    """
    if not pile.is_run:
        return pile.low
    if card == WILD:
        at_low_end = pile.high == 12 or (at_low_end and pile.low > 1)
    else:
        at_low_end = number_of(card) < pile.low
    pile.low -= at_low_end
    pile.high += 1 - at_low_end
    _reckon_wants(pile)
    return pile.low if at_low_end else pile.high


@kernel
def wanted_by_piles(table: Table) -> int:
    wanted = 0
    for index in range(table.pile_count):
        wanted |= table.piles[index].wants
    return wanted


@kernel
def hittable(view: View) -> int:
    """The set of cards that a seat which has laid may hit now."""
    keeps_last = not view.table.rules.go_out_by_hit
    return view.hand.held & view.table.wanted if view.hand.size > keeps_last else 0


@kernel
def first_pile_for(table: Table, card: int) -> int:
    pile = 0
    while not table.piles[pile].wants >> card & 1:
        pile += 1
    return pile


@kernel
def hit_move(card: int, pile: int, at_low_end: bool) -> int:
    return card | at_low_end << 7 | pile << 8


@kernel
def parts_of_hit(move: int) -> tuple[int, int, bool]:
    return move & 127, move >> 8, move & 128 != 0
