"""The choices of the form that begins a game, and the rules that they give."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from analysis.coaching import family_part
from analysis.coaching.page.wording import worded
from simcore.errors import InputError
from simcore.limits import MAX_PLAYERS
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules
from simcore.rules.validation import flattened

_WILDS = (0, 4, 6, 8, 10, 12, 16)
_ROUND_LIMITS = (0, *range(1, 11), 12, 15, 20)


class Setup(NamedTuple):
    """What is empty cannot be chosen under these rules."""

    players: list[int]
    phases: dict[str, str]  # by their numbers in the rules
    menus: dict[str, tuple[str, dict[int, str], int]]  # by key: a label, the choices, the usual one
    has_colors: bool


def setup_of(rules: Rules) -> Setup:
    now, menus = flattened(rules.as_dict()), {}
    if "game.round_limit" in now and not rules.rounds:
        limits = sorted({*_ROUND_LIMITS, rules.round_limit})
        words = {n: f"After round {n}" if n else "No, play to the end" for n in limits}
        menus["round_limit"] = "Stop early?", words, rules.round_limit
    if "deck.wilds" in now:
        counts = sorted({*_WILDS, rules.wilds})
        menus["wilds"] = "Wilds in the deck", {n: str(n) for n in counts}, rules.wilds
    goals = family_part(rules, "words").goals_to_ask(rules)[0]
    has_ladder = "phases" in now and not rules.head_starts
    return Setup(
        [count for count in range(MAX_PLAYERS + 1) if rules.seats(count)],
        {number: worded(goal, rules) for number, goal in goals.items() if has_ladder},
        menus,
        "deck.color_names" in now,
    )


def rules_chosen(rules: Rules, chosen: Mapping[str, str], phases: Sequence[str] | None) -> Rules:
    keys = {"round_limit": "game.round_limit", "wilds": "deck.wilds", "colors": "deck.color_names"}
    changes: dict[str, Any] = {
        key: chosen[name] for name, key in keys.items() if chosen.get(name, "").strip()
    }
    if phases is not None:
        changes["phases"] = [str(g) for n, g in enumerate(rules.phases, 1) if str(n) in phases]
        if not changes["phases"]:
            raise InputError("Choose at least one phase.")
    return load_rules(rules, changes)
