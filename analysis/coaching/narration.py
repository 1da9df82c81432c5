"""A round's events in words, one line for each turn."""

import itertools
import re
from typing import Any

from analysis.coaching import family_part
from simcore.cards import NAMES, WILD
from simcore.rules.model import Rules

# Actions that begin a line, and those that go on with it. Like events share their {cards}.
_OPENINGS = {
    "show": "phase card {value} is face up: {named}",
    "board": "seat {seat} has the board {named}",
    "deal": "seat {seat} is dealt {cards}",
    "flip": "{cards} is turned up",
    "pass": "seat {seat} passes {cards} to seat {target}",
    "lucky": "seat {seat} sets out {cards}",
    "swap": "{cards} moves from seat {seat} to seat {target}",
    "reshuffle": "the discards are shuffled",
    "draw": "seat {seat} draws {cards}",
    "take": "seat {seat} takes {cards}",
    "declare": "seat {seat} declares phase {value} ({named})",
    "retrieve": "seat {seat} retrieves {cards}",
    "call": "seat {seat} calls {cards}",
    "skipped": "seat {seat} loses a turn",
    "stall": "the round stalls",
    "bonus": "seat {seat} scores phase card {value} as a bonus: {named}",
}
_SEQUELS = {
    "phase": ", lays phase {value} ({named}):",
    "lay": " [{cards}]",
    "hit": ", hits {cards} on seat {target} group {group}",
    "discard": ", discards {cards}",
    "skip": ", skips seat {target}",
    "save": ", saves {cards}",
    "float": ", and floats",
    "out": ", and is out",
    "mahjong": ": mahjong with row {value}",
}
VERBS = set(re.findall(r"(?:\{seat\}|,|and) (\w+s)\b", " ".join((_OPENINGS | _SEQUELS).values())))


def words_of(rules: Rules) -> Any:
    return family_part(rules, "words")


def _likeness(event: Any) -> tuple[Any, ...]:
    merges = event.action in ("deal", "pass", "lucky", "lay", "hit")
    return event.action, event.seat, event.target, event.group, None if merges else event.step


def _card(event: Any) -> str:
    stands_in = event.card == NAMES[WILD] and event.action in ("lay", "hit") and event.value > 0
    return f"W={event.value}" if stands_in else event.card


def _phrase(rules: Rules, events: list[Any]) -> str:
    first, cards = events[0], list(map(_card, events))
    words = first._asdict() | {"cards": " ".join(cards)}
    if first.action == "deal":
        words["cards"] = " ".join(sorted(cards, key=NAMES.index))
    words["cards"] = rules.palette.shown(words["cards"])
    words["named"] = words_of(rules).naming(rules, first.action, first.value)
    template = _SEQUELS.get(first.action) or f"\n  {_OPENINGS[first.action]}"
    return template.format(**words)


def in_words(rules: Rules, events: list[Any]) -> str:
    return "".join(_phrase(rules, list(run)) for _, run in itertools.groupby(events, _likeness))


def narrate(rules: Rules, events: list[Any], seats: list[Any]) -> str:
    """From one round's rows of the tables `events` and `rounds`, as named tuples."""
    kind = " (tie-break)" if seats[0].tiebreak else ""
    heading = f"Round {seats[0].round}{kind}{words_of(rules).heading(rules, seats)}"
    scores = (f"seat {s.seat} {s.score_before + s.points} (+{s.points})" for s in seats)
    return f"{heading}{in_words(rules, events)}\n  scores: {', '.join(scores)}"
