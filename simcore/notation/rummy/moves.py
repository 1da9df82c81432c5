"""The moves of the Phase 10 games as text."""

import functools
from collections.abc import Callable
from typing import Any

from simcore import cards
from simcore.cards import NAMES, NATURALS, WILD
from simcore.engine.seat import NO_MOVE
from simcore.games.rummy.melds import parts_of_hit
from simcore.rules.model import Rules

OF_A_CARD = ("take", "discard", "retrieve", "save")
DECLINED = {"take": "draw", "lay": "wait", "hit": "stop hitting"}
DECLINED |= {"retrieve": "no retrieve", "save": "no save"}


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
def melded_name(card: int, eligible: int, number: int) -> str:
    """A wild says what it stands for."""
    if card != WILD:
        return NAMES[card]
    return f"W={stands_for(eligible & (cards.numbered(number) if number > 0 else NATURALS))}"


def _is_of_wilds(rules: Rules, table: Any, meld: Any) -> bool:
    return str(rules.goals[table.seats[meld.owner].goal].groups[meld.group]).startswith("wild")


def meld_texts(rules: Rules, table: Any, first: int = 0) -> dict[int, str]:
    """The cards of each meld in the order in which they came, from this one of all on."""
    rows, texts = table.as_array()[0], dict[int, list[str]]()
    melds = rows["melds"]["eligible"].tolist()
    for card, meld, number in rows["melded"][first : rows["melded_count"]].tolist():
        is_itself = not melds[meld] and _is_of_wilds(rules, table, table.melds[meld])
        name = NAMES[card] if is_itself else melded_name(card, melds[meld], number)
        texts.setdefault(meld, []).append(name)
    return {meld: " ".join(names) for meld, names in texts.items()}


def move_text(rules: Rules, choice: str, move: int, game: Any, after: Callable[[], Any]) -> str:
    if move == NO_MOVE:
        return DECLINED[choice]
    if choice == "timing":
        return "play skip" if move else "hold skip"
    if choice == "skip":
        return f"skip seat {move}"
    if choice == "declare":
        return f"declare phase {move}"
    if choice in OF_A_CARD:
        return f"{choice} {NAMES[move]}"
    table = after().table
    placed = " + ".join(meld_texts(rules, table, game.table.melded_count).values())
    if choice == "hit":
        meld = table.melds[parts_of_hit.function(move)[1]]  # type: ignore[attr-defined]
        return f"hit {placed} on seat {meld.owner} group {meld.group}"
    has_choice = game.views[game.seat].hand.goal_count > 1
    return (
        f"lay phase {table.seats[game.seat].goal + 1}: {placed}" if has_choice else f"lay {placed}"
    )
