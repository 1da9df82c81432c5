"""Read a group that lies on the table: "R3 B3 W", or "5 6 W 8" in the order of the run."""

from collections.abc import Sequence
from dataclasses import replace

from simcore import cards
from simcore.errors import InputError, quoted
from simcore.rules.goals import Goal, Group, TileGroup
from simcore.rules.options import Option, options_of
from simcore.rules.text.hands import read_cards

_USUAL = [Group("set", 1), Group("run", 1), Group("", 1, True), Group("even or odd", 1)]


def option_as(group: Group | TileGroup, laid: Sequence[int]) -> Option | None:
    """How these cards can be that group, with any hits on it."""
    if len(laid) < group.size or not isinstance(group, Group):
        return None
    orders = [laid, laid[::-1]] + [sorted(laid)] * (cards.WILD not in laid)
    for option in options_of(Goal((replace(group, size=len(laid)),)))[0]:
        for order in orders:
            pairs = zip(order, option.slots, strict=True)
            if all(card == cards.WILD or slot.accepts >> card & 1 for card, slot in pairs):
                return option
    return None


def option_for(typed: str, laid: Sequence[int], phases: Sequence[Goal]) -> Option:
    """What these cards were laid as, trying the groups of the phases in play first."""
    if set(laid) == {cards.WILD}:
        raise InputError(f"Write {quoted(typed.strip())} as the cards that the wilds stand for.")
    has_colors = max(read_cards(typed), default=cards.COLORLESS) < cards.COLORLESS
    for group in [*(group for phase in phases for group in phase.groups), *_USUAL]:
        if (has_colors or not getattr(group, "one_color", True)) and (
            option := option_as(group, laid)
        ):
            return option
    raise InputError(
        f"{quoted(typed.strip())} is no set, run or colour group. List a run in order, and put ';' "
        "between groups."
    )
