"""Say a tip in a sentence, from each family's words.toml."""

import functools
import re
from importlib import resources
from typing import Any

import tomli

from simcore.cards import WILD, members, names_in_brief
from simcore.games import protocol_of
from simcore.prose import capitalized, listed
from simcore.rules.model import Rules
from simcore.tips.facts import Facts
from simcore.tips.language import ALWAYS, FAR, Action, Condition, Test


@functools.cache
def _words_of(family: str) -> dict[str, Any]:
    return tomli.loads(
        resources.files(__package__).joinpath(family, "words.toml").read_text("utf-8")
    )


def is_yes_or_no(fact: str, subject: str, rules: Rules) -> bool:
    words = _words_of(rules.family)[subject][fact]
    return isinstance(words, list) and len(words) == 2


def _test_in_words(test: Test, words: str | list[str] | dict[str, str]) -> str:
    _, low, high, is_within = test
    if isinstance(words, list) and len(words) == 2:
        return words[(low <= 1 <= high) == is_within]
    if not is_within and (low == -FAR or high == FAR):
        low, high, is_within = (high + 1, FAR, True) if low == -FAR else (-FAR, low - 1, True)
    if isinstance(words, dict):
        is_negative = high <= 0 or -FAR < low < 0
        low, high = (-high, -low) if is_negative else (low, high)
        words = words["negative" if is_negative else "positive"]
    number = high if low == -FAR else low
    bound = "at most " * (low == -FAR and number != 0) + "at least " * (high == FAR)
    phrase = words if isinstance(words, str) else words[-1]
    text = phrase.format(
        n=f"{bound if is_within else 'not '}{number}",
        s="s" * (number != 1),
        has="has" if number == 1 else "have",
    )
    return re.sub(r"\b1 time\b", "once" if is_within else "exactly once", text)


def _condition_in_words(condition: Condition, own: dict[str, Any], position: dict[str, Any]) -> str:
    def said(test: Test) -> str:
        if test.fact in own:
            return _test_in_words(test, own[test.fact])
        return "if " * bool(own) + _test_in_words(test, position[test.fact])

    return ", or ".join(" and ".join(map(said, clause)) for clause in condition)


def _action_in_words(action: Action, facts: Facts, rules: Rules) -> str:
    words, choice = _words_of(rules.family), protocol_of(rules).choice_named(action.choice)
    verb = choice.verbs[action.declines].text
    own: dict[str, Any] = next(
        (words[each.noun] for each in facts.subjects if choice.name in each.choices), {}
    )
    parts = [words["verbs"].get(verb, verb)]
    if action.cards != -1:
        cards = members(action.cards)
        names = names_in_brief(cards, len(cards) == 1)
        parts = [verb, "a wild" if cards == [WILD] else listed(names, joint="or")]
    parts += [_condition_in_words(action.where, own, words["position"])] * (action.where != ALWAYS)
    if action.ranked_by:
        ranked = own[action.ranked_by][action.sign > 0]
        parts += [f"and of those one {ranked}" if action.where != ALWAYS else ranked]
    text = " ".join(parts).replace(" and of those", ", and of those")
    return f"{text}, and no other" if action.or_declines else text


def tip_in_words(
    condition: Condition, actions: tuple[Action, ...], facts: Facts, rules: Rules
) -> str:
    does = "; ".join(_action_in_words(action, facts, rules) for action in actions)
    when = _condition_in_words(condition, {}, _words_of(rules.family)["position"])
    sentence = f"When {when}, {does}." if when else f"{capitalized(does)}."
    return re.sub(r"(?<!phase )\bcard(s?)\b", r"tile\1", sentence) if rules.boneyard else sentence
