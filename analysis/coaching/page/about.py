"""What the page says about a game's rules."""

import functools
from typing import NamedTuple

from analysis.coaching import family_part
from analysis.coaching.page.wording import worded
from simcore.prose import capitalized
from simcore.rules.caveats import as_printed, assumptions, stand_ins
from simcore.rules.in_words import box_title, instructions
from simcore.rules.model import Rules


class About(NamedTuple):
    title: str
    how_to_play: list[str]
    phases: list[str]
    house_rules: list[str]
    stand_ins: str
    assumed: list[str]


@functools.lru_cache(maxsize=64)
def about(rules: Rules) -> About:
    goals = family_part(rules, "words").goals_to_ask(rules)[0] if rules.phases else {}
    return About(
        box_title(rules),
        family_part(rules, "how_to_play").how_to_play(rules),
        [worded(goal, rules) for goal in goals.values()],
        instructions(as_printed(rules), rules),
        stand_ins(rules),
        [f"{capitalized(rule)}." for rule in assumptions(rules)],
    )
