"""The page's words. The rest of the program words things for a terminal, where people type."""

import functools
import re
from collections.abc import Mapping

from simcore.rules.in_words import as_on_the_box, box_numbers
from simcore.rules.model import Rules

BOTS = {"Easy": "greedy:mistakes=0.2", "Casual": "casual", "Expert": "expert", "Master": "learned"}
_LEVELS = {policy: name.lower() for name, policy in BOTS.items()}
_PHASES = re.compile(
    r"\b(phase |declares? |made phases )((?<=phases )[0-9]+(?: [0-9]+)*|[0-9]+)\b", re.I
)
_MADE = re.compile(r"(?:(?<=[0-9] )|(?<= [ws] ))made (?=[0-9])", re.I)  # after points or cards
_EXAMPLE = re.compile(r"(?:, as in\b|: top )(?:(?!\. [A-Z]).)*?(?=\. [A-Z]|\.?$)")
_COMMAND = re.compile(r"\b(?:[Tt]ype|meldlab)\b|--[a-z]|`|docs/|\b(?:deck|deal|play|game)\.[a-z]")


def level_of(policy: str) -> str:
    return _LEVELS.get(policy, policy)


@functools.lru_cache(maxsize=64)
def _phases_of(rules: Rules) -> tuple[re.Pattern[str], dict[str, str], dict[str, str]]:
    """What finds them in a sentence, their words on the box, and their numbers there."""
    words = {str(goal): as_on_the_box(goal) for goal in rules.phases}
    names = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    numbers = {str(place): str(number) for place, number in enumerate(box_numbers(rules), 1)}
    return re.compile(rf"\b(?:{names})\b"), words, numbers


def _renumbered(text: str, numbers: Mapping[str, str]) -> str:
    def renumbered(found: re.Match[str]) -> str:
        return found[1] + " ".join(numbers.get(number, number) for number in found[2].split())

    return _PHASES.sub(renumbered, text)


def worded(text: str, rules: Rules) -> str:
    """With the phases as on the box, and the bots by their levels."""
    pattern, words, numbers = _phases_of(rules)
    text = text.replace(BOTS["Easy"], level_of(BOTS["Easy"]))
    return pattern.sub(lambda goal: words[goal[0]], _renumbered(text, numbers))


def as_typed(line: str, rules: Rules) -> str:
    """A line that is typed on the page has the phases' numbers as they are shown there."""
    line = _MADE.sub("made phase ", line)
    return _renumbered(line, {box: place for place, box in _phases_of(rules)[2].items()})


def without_commands(message: str, labels: Mapping[str, str] = {}) -> str:
    """Leave out what says how to type something. An option becomes the label of its field."""
    message = _EXAMPLE.sub("", message)
    for name, label in labels.items():
        message = re.sub(
            rf"--{name.replace('_', '-')}\b", f"\u201c{label.split(',')[0]}\u201d", message
        )
    sentences = re.split(r"(?<=\.) ", message)
    return " ".join(each for each in sentences if not _COMMAND.search(each))
