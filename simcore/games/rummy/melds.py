"""Laid groups, and hits on them."""

from simcore.cards import HIGHEST_NUMBER, WILD, WILDS
from simcore.engine.faces import number_of, with_number
from simcore.games.rummy.state import Meld, Table
from simcore.jit import kernel
from simcore.melds.goal_tables import Option

_TOO_HIGH = HIGHEST_NUMBER + 1


@kernel
def beyond_ends(eligible: int, low: int, high: int, gap: int) -> int:
    """Those of a run's eligible naturals that lie this far below or above it."""
    return eligible & (with_number(max(low - gap, 0)) | with_number(min(high + gap, _TOO_HIGH)))


@kernel
def ends_open(meld: Meld) -> tuple[bool, bool]:
    """Whether a run can grow at its low end, and at its high end."""
    return meld.low > meld.step, meld.eligible & with_number(meld.high + meld.step) != 0


@kernel
def reckon_wants(meld: Meld) -> None:
    naturals = (
        beyond_ends(meld.eligible, meld.low, meld.high, meld.step) if meld.step else meld.eligible
    )
    meld.wants = naturals | WILDS * (naturals != 0)


@kernel
def start_meld(meld: Meld, option: Option) -> None:
    meld.eligible, meld.step = option.eligible, option.step
    meld.low, meld.high = option.numbers[0], option.numbers[option.size - 1]
    reckon_wants(meld)


@kernel
def extend(meld: Meld, card: int, at_low_end: bool) -> int:
    """Add a card that the meld wants, and return the number that it stands for.

    Only a wild on a run with both ends open has a choice of end. On pairs it stands for no one
    number.
    """
    if not meld.step:
        return meld.low if meld.low == meld.high else -1 if card == WILD else number_of(card)
    if card == WILD:
        is_low_open, is_high_open = ends_open(meld)
        at_low_end = not is_high_open or (at_low_end and is_low_open)
    else:
        at_low_end = number_of(card) < meld.low
    meld.low -= meld.step * at_low_end
    meld.high += meld.step * (1 - at_low_end)
    reckon_wants(meld)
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
