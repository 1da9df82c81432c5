"""What the page asks about a position in the Phase 10 games."""

from typing import Any

from analysis.coaching.ask_form import SCORES, Field
from analysis.coaching.rummy.words import card_word
from simcore.limits import MAX_PLAYERS
from simcore.rules.in_words import box_numbers
from simcore.rules.model import Rules
from simcore.rules.text.counts import numbers_in_list


def fields(rules: Rules) -> list[Field]:
    cards = f"{card_word(rules)}s"
    sizes = {str(n): str(n) for n in range(MAX_PLAYERS + 1) if rules.seats(n)}
    found = [Field("hand", "Your hand", is_main=True)]
    if rules.save_pile:
        found.append(Field("saved", f"Your saved {cards}", is_main=True))
        found.append(Field("has_saved", "You have saved one in this round", "tick", is_main=True))
    found += [
        Field("top", "Face up, if you have not drawn", is_main=True),
        Field("table", "Groups on the table", "groups"),
        Field("seen", f"Other {cards} that are gone"),
        Field("players", "Players", "choice", {"": "As usual"} | sizes),
        Field("their_cards", f"How many {cards} they hold", "text", example="10, 3, 10"),
    ]
    if not rules.is_quickplay:
        found.append(Field("their_phases", "Their phases", "text", example="2, 3, 2"))
    return [*found, *SCORES]


def arguments(told: dict[str, str], rules: Rules) -> dict[str, Any]:
    """The page calls the phases by their numbers on the box."""
    places = {str(number): place for place, number in enumerate(box_numbers(rules), 1)}
    numbers = numbers_in_list(told.get("their_phases", ""))
    is_known = numbers and set(numbers) <= places.keys()
    return told | ({"their_phases": [places[n] for n in numbers]} if is_known else {})
