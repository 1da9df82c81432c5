"""Put the groups of a position on the table."""

import functools
from typing import Any

from simcore.cards import WILD
from simcore.errors import quoted
from simcore.games.rummy.melds import reckon_wants
from simcore.notation.cards import Laid, counts_of, names_of
from simcore.notation.documents import at_place, require
from simcore.notation.rummy.groups import Reading, readings_of
from simcore.notation.rummy.position import RummyPosition
from simcore.rules.goals import Group, TileGroup
from simcore.rules.model import Rules


def complete_melds(rules: Rules, position: RummyPosition, table: Any) -> int:
    """Returns the number of cards in the groups that it leaves out."""
    owned: list[list[Laid]] = [[] for _ in position.seats]
    claimed, unnamed = [0] * len(owned), 0
    for index, given in enumerate(position.groups):
        with at_place(f"Group {index}"):
            seat = given.seat
            require(seat < len(owned), f"there is no seat {seat}")
            groups = rules.goals[table.seats[seat].goal].groups if table.seats[seat].laid else ()
            require(len(owned[seat]) < len(groups), f"seat {seat} has not 'laid' so many groups")
            group, meld = groups[len(owned[seat])], table.melds[index]
            meld.owner, meld.group, table.meld_count = seat, len(owned[seat]), index + 1
            owned[seat].append(given.cards)
            if position.seats[seat].hand.unseen and not given.cards:
                table.unlisted[table.unlisted_count] = index
                table.unlisted_count, unnamed = table.unlisted_count + 1, unnamed + group.size
                continue
            reading = _only_reading(given.cards, group, rules)
            require(
                not reading.option.claims & claimed[seat], "it must differ from the groups before"
            )
            claimed[seat] |= reading.option.claims
            _place(table, index, given.cards, reading)
    for seat, laid in enumerate(owned):
        player = table.seats[seat]
        due = len(rules.goals[player.goal].groups) if player.laid else 0
        require(len(laid) == due, f"seat {seat} has laid, so {due} 'groups' must be its own")
        has_natural = any(min(cards, default=0) < WILD for cards in laid)
        require(has_natural or not laid, f"the phase of seat {seat} needs a natural")
    return unnamed


@functools.lru_cache(maxsize=1024)  # a real table completes its position again after each move
def _only_reading(laid: Laid, group: Group | TileGroup, rules: Rules) -> Reading:
    found, cards = readings_of(laid, group, rules.meld_rules), quoted(names_of(laid))
    require(found, f"the cards {cards} are no '{group}', with or without hits")
    require(len(found) == 1, f"say what the wilds of {cards} stand for, as in W=7 or W=red")
    needs_natural = rules.natural_in_every_group and found[0].option.slots[0].accepts
    require(set(laid) != {WILD} or not needs_natural, "every group needs a natural")
    return found[0]


def _place(table: Any, index: int, laid: Laid, reading: Reading) -> None:
    meld, option = table.melds[index], reading.option
    meld.eligible, meld.step = option.eligible, option.step
    meld.low, meld.high = option.slots[0].number, option.slots[-1].number
    reckon_wants(meld)
    melded = table.as_array()[0]["melded"]  # as structs, they take far longer to reach
    room = len(melded) - table.melded_count
    require(len(laid) <= room, "more cards lie in groups than were dealt")
    entries = [(card, index, number) for card, number in zip(laid, reading.numbers, strict=True)]
    melded[table.melded_count : table.melded_count + len(laid)] = entries
    table.melded_count += len(laid)
    table.spent, table.wanted = table.spent + counts_of(laid), table.wanted | meld.wants
