"""`check`: does this hand complete a phase, how, or what does it lack?"""

from dataclasses import dataclass

from analysis.display.result import Blocks, Result
from analysis.display.table import ResultTable
from simcore import cards
from simcore.cards import names_in_brief
from simcore.errors import InputError
from simcore.limits import MAX_HAND
from simcore.melds.fit import best_fit, helpful_cards
from simcore.prose import counted
from simcore.rules.caveats import changes_in, changes_in_words
from simcore.rules.loader import Changes, RulesSource, read_rules
from simcore.rules.lookup import read_goal
from simcore.rules.text.hands import check_supply, read_cards, require_colors, with_colors


@dataclass(frozen=True, repr=False)
class Check(Result):
    """`groups` shows one nearest way to fill the phase, with `_` for each card that it lacks."""

    phase: str
    complete: bool
    missing: int
    groups: list[dict[str, str]]
    left_over: list[str]
    helpful: list[str]
    changes: dict[str, object]

    _json_keys = "phase complete missing groups left_over helpful changes"

    def _blocks(self) -> Blocks:
        lack = f"{counted(self.missing, 'more card')} needed"
        lines = [f"Left over: {' '.join(self.left_over) or 'nothing'}"]
        if self.helpful:
            lines.append(f"Any of these helps: {' '.join(self.helpful)}")
        if self.changes:
            lines.append(f"Rules: with {changes_in_words(self.changes)}")
        return [
            f"{self.phase}: {'complete' if self.complete else lack}.",
            ResultTable(self.groups),
            "\n".join(lines),
        ]


def check(
    hand: str, phase: str | int, *, rules: RulesSource = "phase10", changes: Changes = ()
) -> Check:
    """Check a typed hand against a phase, or under mahjong rules against a row."""
    rules = read_rules(rules, changes)
    goal, palette = read_goal(phase, rules), rules.palette
    typed = read_cards(palette.plain(hand), rules.wild_card)
    if not 1 <= len(typed) <= MAX_HAND:
        raise InputError(f"A hand has 1 to {MAX_HAND} cards, written like 'R3 B3 W'.")
    with palette.in_messages():
        check_supply(typed, rules.copies)
        if goal.needs_colors:
            require_colors(typed, goal)
    held = with_colors(typed, rules.copies)
    missing, filled = best_fit(held, goal, rules.meld_rules)
    left = list(zip(held, map(palette.shown, map(cards.name_of, typed)), strict=True))

    def named(card: int) -> str:
        return "_" if card == cards.NO_CARD else left.pop([c for c, _ in left].index(card))[1]

    groups = [
        {"group": name, "cards": " ".join(map(named, laid))}
        for name, laid in zip(goal.group_names, filled, strict=True)
    ]
    helpful = [c for c in helpful_cards(held, [goal], rules) if held.count(c) < rules.copies[c]]
    return Check(
        str(goal),
        missing == 0,
        missing,
        groups,
        [name for _, name in left],
        list(map(palette.shown, names_in_brief(helpful, goal.needs_colors))),
        changes_in(rules),
    )
