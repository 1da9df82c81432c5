"""Refuse a phase or row that the whole deck could not make."""

from collections.abc import Sequence

from simcore.errors import InputError
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import Option, Slot, options_of


def check_playable(rules: Rules) -> None:
    for goal in rules.goals:
        check_goal(goal, rules)


def check_goal(goal: Goal, rules: Rules) -> None:
    wilds = rules.jokers if rules.is_mahjong else rules.wilds
    # Groups with the least choice go first, so that a hopeless goal fails at once.
    groups = sorted(options_of(goal, rules.natural_in_every_group), key=len)
    supply = rules.natural_copies
    if not all(_can_fill([group], (), supply, wilds) for group in groups) or not _can_fill(
        groups, (), supply, wilds
    ):
        remedy = "mark a group with *" if rules.is_mahjong else "add wilds"
        raise InputError(
            f"The deck cannot make '{goal}': it has {supply} copies of each natural and "
            f"{wilds} {'jokers' if rules.is_mahjong else 'wilds'}. Shorten a group, or {remedy}."
        )


def _can_fill(
    groups: Sequence[tuple[Option, ...]], taken: tuple[Slot, ...], supply: int, wilds: int
) -> bool:
    if _shortage([slot for slot in taken if not slot.takes_wild], supply):
        return False
    if _shortage(taken, supply) > wilds:
        return False
    return not groups or any(
        _can_fill(groups[1:], taken + option.slots, supply, wilds) for option in groups[0]
    )


def _shortage(slots: Sequence[Slot], supply: int) -> int:
    """Slots beyond the deck's supply. With ten slots at most, only slots alike can run short."""
    wanted = [slot.accepts for slot in slots]
    return sum(max(wanted.count(kind) - supply * kind.bit_count(), 0) for kind in set(wanted))
