"""Read a group that lies on the table: "R3 B3 W", or "5 6 W 8" in the order of the run."""

from collections.abc import Sequence

from simcore import cards
from simcore.errors import InputError
from simcore.rules.goals import Goal, Group
from simcore.rules.options import Option, options_of

_KINDS = [("set", False), ("run", False), ("", True), ("even or odd", False)]


def option_for(laid: Sequence[int], has_colors: bool, likely: Sequence[Group]) -> Option:
    """What these cards were laid as, trying the kinds of group that the game uses first."""
    kinds = [(group.pattern, group.one_color) for group in likely] + _KINDS
    naturals = [card for card in laid if card < cards.WILD]
    orders = [laid, laid[::-1]] + [sorted(laid)] * (len(naturals) == len(laid))
    for pattern, one_color in kinds if naturals else []:
        if one_color and not has_colors:
            continue
        for option in options_of(Goal((Group(pattern, len(laid), one_color),)))[0]:
            for order in orders:
                pairs = zip(order, option.slots, strict=True)
                if all(card == cards.WILD or slot.accepts >> card & 1 for card, slot in pairs):
                    return option
    raise InputError(
        f"{' '.join(map(cards.name_of, laid))} is no set, run or colour group. List a "
        "run in order, "
        "with a natural in each group, and put ';' between groups."
    )
