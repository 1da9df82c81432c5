"""Refuse rules that cannot work: a goal that the deck cannot make, or too few cards."""

import functools
from collections.abc import Sequence

from simcore import cards
from simcore.errors import InputError
from simcore.limits import MAX_OPTION_BITS, MIN_PLAYERS
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import Option, Slot, options_of

_CLASHES = [
    ("any_order", "rounds", "play.any_order and game.rounds"),
    ("move_on_after", "any_order", "catch_up.move_on_after and play.any_order"),
    ("move_on_after", "rounds", "catch_up.move_on_after and game.rounds"),
    ("wild_when_behind", "rounds", "catch_up.wild_when_behind and game.rounds"),
    ("round_limit", "rounds", "game.round_limit and game.rounds"),
    ("head_starts", "rounds", "handicap.phases and game.rounds"),
]


@functools.lru_cache(maxsize=256)
def check_playable(rules: Rules) -> None:
    for one, other, keys in _CLASHES:
        if getattr(rules, one) and getattr(rules, other):
            raise InputError(f"{keys} do not go together. Keep one of them.")
    if rules.declare_phase and not rules.any_order:
        raise InputError(
            "A declared phase is any that has not been made, so play.declare_phase needs "
            "play.any_order. Make both true, or both false."
        )
    if rules.wild_when_behind and not rules.wilds:
        raise InputError("catch_up.wild_when_behind needs wilds. Raise deck.wilds, or set it to 0.")
    if len(rules.head_starts) == 1 or max(rules.head_starts, default=0) > len(rules.phases):
        raise InputError(
            f"handicap.phases takes a phase from 1 to {len(rules.phases)} for each player, "
            f"and not {list(rules.head_starts)}."
        )
    if not rules.is_mahjong:
        rules.read_players(None, MIN_PLAYERS)
    for label, goal in zip(rules.goal_labels, rules.goals, strict=True):
        try:
            check_goal(goal, rules)
        except InputError as error:
            word = "row" if goal.is_row else "phase"
            raise InputError(f"A game under these rules has the {word} {label}. {error}") from None


def check_goal(goal: Goal, rules: Rules) -> None:
    if not goal.is_row and goal.size > rules.hand_size:
        raise InputError(
            f"There are {goal.size} cards in '{goal}', and a hand holds {rules.hand_size}. "
            "Shorten the phase, or raise deal.cards."
        )
    # Groups with the least choice go first, so that a hopeless goal fails at once.
    groups = sorted(options_of(goal, rules.meld_rules), key=len)
    if len(groups[-1]) > 1 << MAX_OPTION_BITS // len(groups):
        raise InputError(
            f"'{goal}' has too many forms with a natural in every group. Drop a group."
        )
    wilds = rules.jokers if rules.is_mahjong else rules.wilds
    if not _can_make(groups, rules.copies, wilds):
        remedy = "mark a group with *" if rules.is_mahjong else "add to the deck"
        raise InputError(
            f"The deck cannot make '{goal}': it has {_deck_in_words(rules)}. Shorten a group, or "
            f"{remedy}."
        )


def _deck_in_words(rules: Rules) -> str:
    naturals = f"{counted(rules.natural_copies, 'copy', 'copies')} of each natural"
    if rules.is_mahjong:
        return f"{naturals} and {counted(rules.jokers, 'joker')}"
    faces = f"the numbers 1-{rules.numbers} in {counted(rules.colors, 'colour')}"
    return f"{faces}, {naturals}, {counted(rules.wilds, 'wild')} and {counted(rules.skips, 'skip')}"


def _can_make(groups: Sequence[tuple[Option, ...]], copies: Sequence[int], wilds: int) -> bool:
    if any(_is_hopeless(group, copies) for group in groups):
        return False
    # All the options of a set or run are equally hard to fill on their own.
    alone = [_shortage(g[0].slots, copies) if g[0].slots[0].number > 0 else 0 for g in groups]

    def can_fill(done: int, taken: tuple[Slot, ...], claimed: int) -> bool:
        if _shortage([slot for slot in taken if not slot.takes_wild], copies):
            return False
        if _shortage(taken, copies) + sum(alone[done:]) > wilds:
            return False
        return done == len(groups) or any(
            can_fill(done + 1, taken + option.slots, claimed | option.claims)
            for option in groups[done]
            if not option.claims & claimed
        )

    return _can_differ(groups) and can_fill(0, (), 0)


def _can_differ(groups: Sequence[tuple[Option, ...]]) -> bool:
    """Whether there are colours and numbers enough, which is quicker to ask first."""
    claimed = {0}
    for group in groups:
        claims = {option.claims for option in group}
        claimed = {before | own for before in claimed for own in claims if not before & own}
    return bool(claimed)


def _is_hopeless(group: tuple[Option, ...], copies: Sequence[int]) -> bool:
    strict = ([slot for slot in option.slots if not slot.takes_wild] for option in group)
    return all(_shortage(slots, copies) for slots in strict)


def _shortage(slots: Sequence[Slot], copies: Sequence[int]) -> int:
    """The slots that a maximum matching with the whole deck leaves empty."""
    holders: dict[int, list[int]] = {}

    def place(slot: int, tried: set[int]) -> bool:
        for card in cards.members(slots[slot].accepts):
            if card in tried:
                continue
            tried.add(card)
            held = holders.setdefault(card, [])
            if len(held) < copies[card]:
                held.append(slot)
                return True
            for at, other in enumerate(held):
                if place(other, tried):
                    held[at] = slot
                    return True
        return False

    return sum(not place(slot, set()) for slot in range(len(slots)))
