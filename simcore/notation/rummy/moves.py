"""Read the groups on the table, and the cards of a lay or a hit, off the game."""

import functools
from collections.abc import Callable
from typing import Any

from simcore import cards
from simcore.cards import NAMES, NATURALS, WILD
from simcore.engine.choices import Argument, Choice
from simcore.engine.view import NO_MOVE
from simcore.notation.cards import Laid
from simcore.notation.moves import Move, plain_move
from simcore.rules.model import Rules


def stands_for(accepted: int) -> str:
    """A set of naturals in brief: 5, R5, red, even, red-odd, 1-6."""
    members = cards.members(accepted or NATURALS)
    if len(members) == 1:
        return NAMES[members[0]]
    colors, numbers = {card & 3 for card in members}, sorted({card // 4 + 1 for card in members})
    words = [cards.COLORS[min(colors)]] if len(colors) == 1 else []
    if len(numbers) == 1:
        words.append(str(numbers[0]))
    else:
        has_parity = len({number % 2 for number in numbers}) == 1
        if has_parity:
            words.append("odd" if numbers[0] % 2 else "even")
        if len(numbers) < cards.HIGHEST_NUMBER // (1 + has_parity):
            words.append(f"{numbers[0]}-{numbers[-1]}")
    return "-".join(words) or "any"


@functools.cache
def meaning_of(card: int, eligible: int, number: int) -> str:
    """What a wild stands for in a group. Other cards stand for themselves."""
    accepted = eligible & (cards.numbered(number) if number > 0 else NATURALS)
    return stands_for(accepted).lower() if card == WILD else ""


def _is_of_wilds(rules: Rules, table: Any, meld: Any) -> bool:
    return str(rules.goals[table.seats[meld.owner].goal].groups[meld.group]).startswith("wild")


def melds_on(rules: Rules, table: Any, first: int = 0) -> dict[int, Laid]:
    """The cards of each meld in the order in which they came, from this one of all on."""
    placed: dict[int, list[tuple[int, int]]] = {}
    for card, index, number in table.melded.rows[first : table.melded_count].tolist():
        placed.setdefault(index, []).append((card, number))
    found = {}
    for index, numbered in placed.items():
        eligible = table.melds[index].eligible
        is_itself = not eligible and _is_of_wilds(rules, table, table.melds[index])
        found[index] = _laid(-1 if is_itself else eligible, *numbered)
    return found


@functools.lru_cache(maxsize=8192)
def _laid(eligible: int, *numbered: tuple[int, int]) -> Laid:
    """From the set that the group takes (-1 for a group of wilds), and each card's number."""
    meanings = [meaning_of(card, eligible, n) if eligible >= 0 else "" for card, n in numbered]
    return Laid.of([card for card, _ in numbered], meanings)


def move_of(rules: Rules, choice: Choice, code: int, game: Any, after: Callable[[], Any]) -> Move:
    if code == NO_MOVE or not choice.is_situational:
        return plain_move(choice, code)
    table = after().table
    placed = melds_on(rules, table, game.table.melded_count)
    if choice.argument is Argument.CARD_ON_GROUP:
        ((index, cards),) = placed.items()
        meld = table.melds[index]
        return Move.of(choice, choice.verb, [cards], seat=meld.owner, place=meld.group)
    has_choice = game.views[game.seat].hand.goal_count > 1
    phase = table.seats[game.seat].goal + 1 if has_choice else None
    return Move.of(choice, choice.verb, list(placed.values()), phase)
