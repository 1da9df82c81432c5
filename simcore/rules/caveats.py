"""What a result must say about its rules: what was changed, what is assumed, what is a stand-in."""

import json
import re
from collections.abc import Iterable

from simcore.rules.goals import Goal, Group
from simcore.rules.loader import read_rules
from simcore.rules.model import SAVED_CARDS, Rules
from simcore.rules.options import options_of
from simcore.rules.schema import BASES
from simcore.rules.validation import flattened


def caveat(rules: Rules) -> str:
    """One line on the stand-ins and assumptions that results under these rules rest on."""
    assumed = f"Assumed rules: {'; '.join(assumptions(rules))} (all in docs/rules.md)."
    return f"{stand_ins(rules)} {assumed}".strip()


def stand_ins(rules: Rules) -> str:
    """A sentence on the components that we made up, if there are any."""
    built_in, ours = as_printed(rules), ["tile set"] if BASES[rules.base].has_stand_in_tiles else []
    if rules.is_quickplay and _shapes(rules.phases) == _shapes(built_in.phases):
        ours.append("phase cards")
    if {_shapes(b.rows) for b in rules.boards} & {_shapes(b.rows) for b in built_in.boards}:
        ours.append("boards")
    return f"Stand-ins, not the publisher's: the {' and '.join(ours)}." if ours else ""


def assumptions(rules: Rules) -> list[str]:
    groups = [group for phase in rules.phases for group in phase.groups if isinstance(group, Group)]
    assumed = dict.fromkeys(BASES[rules.base].assumed.split("; "), True) | {
        "what the rarer kinds of group take as a hit": any(map(_is_rare, groups)),
        f"a save pile holds {SAVED_CARDS} cards, which cost no points": rules.save_pile,
        "a round stalls once floaters have hit all that could be drawn": rules.floating,
    }
    return [rule for rule, holds in assumed.items() if holds]


def _shapes(goals: Iterable[Goal]) -> frozenset[str]:
    """Our cards and boards are still stand-ins once they have other points."""
    return frozenset(map(str, goals))


def _is_rare(group: Group) -> bool:
    """Whether it is of a kind whose hits we have had to settle."""
    kind = str(group).rstrip("0123456789 ")
    return not re.fullmatch("set|color|(color )?(run|even|odd|even or odd)", kind)


def as_printed(rules: Rules) -> Rules:
    """The built-in game that these rules began from."""
    return read_rules(rules.base)


def differences_in(rules: Rules) -> dict[str, object]:
    """The keys of a rule file that it needs beside its base."""
    if rules is as_printed(rules):
        return {}
    own, built_in = (flattened(given.as_dict()) for given in (rules, as_printed(rules)))
    return {key: value for key, value in own.items() if value != built_in[key]}


def changes_in(rules: Rules) -> dict[str, object]:
    """Each rule that differs from the built-in game, by its key."""
    return {key: value for key, value in differences_in(rules).items() if key != "name"}


def changes_in_words(changes: dict[str, object]) -> str:
    return ", ".join(
        f"its own {key}"
        if isinstance(value, list) and not all(isinstance(item, int) for item in value)
        else f"{key}={json.dumps(value)}"
        for key, value in changes.items()
    )


def title_of(rules: Rules) -> str:
    """The name, and all that sets these rules apart from the built-in game."""
    game = " with ".join(filter(None, [rules.base, changes_in_words(changes_in(rules))]))
    return game if rules.name == rules.base else f"{rules.name} ({game})"


def causes_of_stalls(rules: Rules) -> list[str]:
    """A sentence for each thing in these rules that makes rounds stall."""
    return [
        f"Nothing can be hit on {name}, '{goal}', so whoever lays it is left with cards, and "
        "the round stalls unless a rival lays groups that take hits."
        for name, goal in zip(rules.goal_names, rules.phases, strict=False)
        if goal.size < rules.hand_size and not _takes_hits(goal, rules)
    ]


def _takes_hits(goal: Goal, rules: Rules) -> bool:
    """A run that spans all the numbers takes none either."""
    return any(
        option.eligible & ~sum(slot.accepts for slot in option.slots)
        if option.step
        else option.eligible
        for group in options_of(goal, rules.meld_rules)
        for option in group
    )
