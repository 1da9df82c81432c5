"""Put the groups of a position's text back on the table."""

import itertools
from dataclasses import replace
from typing import Any

from simcore.cards import NAMES, WILD
from simcore.errors import quoted
from simcore.games.rummy.legal import ends_for
from simcore.games.rummy.melds import extend, start_meld
from simcore.games.rummy.state import Meld
from simcore.melds import goal_tables
from simcore.melds.goal_compiler import write_option
from simcore.play.position import Fields, counts_of
from simcore.play.rummy.notation import melded_name
from simcore.rules.model import Rules
from simcore.rules.options import Option, options_of

Typed = list[tuple[int, str]]  # each card, and what a wild is said to stand for


def restore_melds(rules: Rules, table: Any, fields: Fields) -> list[list[int]]:
    """Returns, by seat, the cards that it laid as its phase."""
    laid: list[list[int]] = [[] for _ in fields.seats]
    counts, any_wilds = [0] * len(laid), replace(rules.meld_rules, natural_in_every_group=False)
    claimed = [0] * len(laid)
    for given in fields.tables("groups", "group"):
        seat = given.number("seat", 0, len(laid) - 1)
        player = table.seats[seat]
        groups = options_of(rules.phases[player.goal], any_wilds) if player.laid else []
        given.require(counts[seat] < len(groups), f"seat {seat} has not 'laid' so many groups")
        name = rules.phases[player.goal].groups[counts[seat]]
        typed = _read(given)
        option = _option_for(given, typed, groups[counts[seat]], str(name))
        own = [card for card, _ in typed[: name.size]]
        needs_natural = rules.natural_in_every_group and option.slots[0].accepts
        given.require(set(own) != {WILD} or not needs_natural, "every group needs a natural")
        given.require(not option.claims & claimed[seat], "it must differ from the groups before")
        claimed[seat] |= option.claims
        _place(table, given, typed, option, seat, counts[seat])
        laid[seat], counts[seat] = laid[seat] + own, counts[seat] + 1
    for seat, given in enumerate(fields.seats):
        player = table.seats[seat]
        due = len(rules.phases[player.goal].groups) * player.laid
        given.require(counts[seat] == due, f"it has laid, so {due} 'groups' must be its own")
        given.require(min(laid[seat], default=0) < WILD, "a phase needs a natural")
    return laid


def _read(given: Fields) -> Typed:
    words = [word.partition("=") for word in str(given.value("cards")).replace(",", " ").split()]
    cards = given.cards_in("cards", " ".join(name for name, _, _ in words))
    given.require(len(cards) == len(words), "write each card as one word, like R7 or W=7")
    return [(card, meaning.lower()) for card, (*_, meaning) in zip(cards, words, strict=True)]


def _means(meaning: str, family: int, number: int) -> bool:
    return meaning in ("", melded_name(WILD, family, number).lower().removeprefix("w="))


def _option_for(given: Fields, typed: Typed, options: tuple[Option, ...], name: str) -> Option:
    own = typed[: len(options[0].slots)]
    is_unordered = name.startswith(("rainbow", "natural rainbow")) and not options[0].step
    # The colours that a rainbow's wilds stand for make no difference to it.
    fitting = {
        (option.family, option.slots[0].number): option
        for option in options
        for order in (itertools.permutations(own) if is_unordered else [own])
        if len(own) == len(option.slots)
        and all(
            slot.takes_wild and _means(meaning, option.family, slot.number)
            if card == WILD
            else slot.accepts >> card & 1
            for (card, meaning), slot in zip(order, option.slots, strict=True)
        )
    }
    cards = quoted(given.value("cards"))
    given.require(fitting, f"{cards} does not begin with '{name}', lowest number first")
    given.require(len(fitting) == 1, f"say what the wilds of {cards} stand for, as in W=7 or W=red")
    return fitting.popitem()[1]


def _place(table: Any, given: Fields, typed: Typed, option: Option, seat: int, group: int) -> None:
    meld, numbers = table.melds[table.meld_count], [slot.number for slot in option.slots]
    write_option(written := goal_tables.Option(), option)
    start_meld(meld, written)
    meld.owner, meld.group = seat, group
    for card, meaning in typed[len(option.slots) :]:
        given.require(meld.wants >> card & 1, f"{NAMES[card]} cannot be hit on it at that point")
        ends = [
            end
            for end in (False, True)[: ends_for(meld, card)]
            if _means(meaning, meld.family, extend(Meld.at(meld.as_array().copy()), card, end))
        ]
        given.require(len(ends) == 1, "say which of its ends each wild was hit on, as in W=7")
        numbers.append(extend(meld, card, ends[0]))
    room = len(table.melded) - table.melded_count
    given.require(len(typed) <= room, "more cards lie in groups than were dealt")
    for (card, _), number in zip(typed, numbers, strict=True):
        entry = table.melded[table.melded_count]
        entry.card, entry.meld, entry.number = card, table.meld_count, number
        table.melded_count += 1
    table.spent = table.spent + counts_of([card for card, _ in typed])
    table.meld_count += 1
