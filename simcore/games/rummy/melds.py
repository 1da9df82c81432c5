"""Laid groups, and hits on them."""

from simcore.cards import HIGHEST_NUMBER, WILD, WILDS
from simcore.engine.faces import number_of, with_number
from simcore.games.rummy.state import Meld, Table
from simcore.jit import kernel
from simcore.melds.goal_tables import Option


@kernel
def _reckon_wants(meld: Meld) -> None:
    ends = with_number(meld.low - 1) | with_number(meld.high + 1) if meld.is_run else -1
    naturals = meld.family & ends
    meld.wants = naturals | WILDS * (naturals != 0)


@kernel
def start_meld(meld: Meld, option: Option) -> None:
    meld.family, meld.is_run = option.family, option.is_run
    meld.low, meld.high = option.numbers[0], option.numbers[option.size - 1]
    _reckon_wants(meld)


@kernel
def extend(meld: Meld, card: int, at_low_end: bool) -> int:
    """Add a card that the meld wants, and return the number that it stands for.

    Only a wild on a run with both ends open has a choice of end.
    """
    if not meld.is_run:
        return meld.low
    if card == WILD:
        at_low_end = meld.high == HIGHEST_NUMBER or (at_low_end and meld.low > 1)
    else:
        at_low_end = number_of(card) < meld.low
    meld.low -= at_low_end
    meld.high += 1 - at_low_end
    _reckon_wants(meld)
    return meld.low if at_low_end else meld.high


@kernel
def wanted_by_melds(table: Table) -> int:
    wanted = 0
    for index in range(table.meld_count):
        wanted |= table.melds[index].wants
    return wanted


@kernel
def first_meld_for(table: Table, card: int) -> int:
    meld = 0
    while not table.melds[meld].wants >> card & 1:
        meld += 1
    return meld


@kernel
def hit_move(card: int, meld: int, at_low_end: bool) -> int:
    return card | at_low_end << 7 | meld << 8


@kernel
def parts_of_hit(move: int) -> tuple[int, int, bool]:
    return move & 127, move >> 8, move & 128 != 0
