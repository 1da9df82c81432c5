"""Read a tip's `when` and `do`. They are parsed, and never run as Python."""

import functools
import itertools
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import lark

from simcore.cards import COLORLESS, numbered
from simcore.engine.choices import Argument, Choice
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_TIP_TESTS
from simcore.rules.model import Rules
from simcore.rules.text.hands import read_cards
from simcore.rules.text.words import normalized
from simcore.tips.facts import Facts, FactsByName

_GRAMMAR = r"""
    action: [CARD] [ONLY] ["where" either] [ORDER NAME]
    either: both ("or" both)*
    both: _single ("and" _single)*
    _single: negation | "(" either ")" | comparison
    negation: "not" _single
    comparison: [NUMBER SIGN] NAME [SIGN NUMBER]
    ONLY.2: /only\b/
    ORDER.2: /(most|least)\b/
    CARD: /(?!where\b)[a-z0-9]+/
    NAME: /[a-z_][a-z_0-9]*/
    SIGN: /[<>=!]=|[<>=]/
    NUMBER: /-?[0-9]{1,9}(?![\w.])/
    %ignore " "
"""
_SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2260": "!="})
_MIRRORED = str.maketrans("<>", "><")
FAR = 1 << 40
_EXAMPLES = {
    "either": "missing >= 3 and rival_cards == 1",
    "action": "discard W, or: discard where needed == 0 most points",
}


class Test(NamedTuple):
    """A fact lies within a range, or outside it."""

    fact: str
    low: int
    high: int
    is_within: bool = True


Condition = tuple[tuple[Test, ...], ...]  # all the tests of any one clause must hold
ALWAYS: Condition = ((),)


class Action(NamedTuple):
    """It narrows the legal moves of one choice."""

    choice: str
    declines: bool = False
    cards: int = -1  # the set of those that it names
    where: Condition = ALWAYS
    ranked_by: str = ""
    sign: int = 0  # 1 for the most of that fact, and -1 for the least
    or_declines: bool = False  # if no move fits


@functools.cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", start=list(_EXAMPLES))


def _plain(text: str) -> str:
    return normalized(str(text).translate(_SIGNS), "tip").rstrip(".")


def _parsed(text: str, start: str, typed: str) -> Any:
    try:
        return _parser().parse(text, start)
    except lark.UnexpectedInput as error:
        is_cut = getattr(getattr(error, "token", None), "type", "") == "$END"
        place = "it ends too soon" if is_cut else f"at {quoted(text[error.pos_in_stream :], 20)}"
        raise InputError(
            f"Cannot read {quoted(typed, 200)}: {place}. Write it like: {_EXAMPLES[start]}."
        ) from None


def _test(fact: str, sign: str, number: int) -> Test:
    low = {"<": -FAR, "<=": -FAR, ">": number + 1}.get(sign, number)
    high = {">": FAR, ">=": FAR, "<": number - 1}.get(sign, number)
    return Test(fact, low, high, sign != "!=")


def _all_of(parts: Iterable[Condition]) -> Condition:
    whole = ALWAYS
    for part in parts:
        whole = _limited(tuple(a + b for a, b in itertools.product(whole, part)))
    return whole


def _any_of(parts: Iterable[Condition]) -> Condition:
    return _limited(tuple(itertools.chain(*parts)))


def _limited(condition: Condition) -> Condition:
    if sum(map(len, condition)) > MAX_TIP_TESTS:
        raise InputError(
            f"That is past the limit of {MAX_TIP_TESTS} comparisons, once its brackets are "
            "multiplied out. Split it into several tips."
        )
    return condition


def _condition(tree: Any, holds: bool = True) -> Condition:
    """With `not` moved inward, as far as the tests."""
    if tree.data == "negation":
        return _condition(tree.children[0], not holds)
    if tree.data == "comparison":
        left, left_sign, fact, sign, right = (each and str(each) for each in tree.children)
        tests = [_test(fact, left_sign.translate(_MIRRORED), int(left))] if left else []
        tests += [_test(fact, sign, int(right))] if sign else []
        tests = tests or [_test(fact, "!=", 0)]
        parts: list[Condition] = [((t._replace(is_within=t.is_within == holds),),) for t in tests]
    else:
        parts = [_condition(child, holds) for child in tree.children]
    return _any_of(parts) if (tree.data == "either") == holds else _all_of(parts)


def facts_in(condition: Condition) -> list[str]:
    return [test.fact for clause in condition for test in clause]


def require_facts(names: Iterable[str], known: FactsByName, facts: Facts, typed: str) -> None:
    for name in (name for name in names if name not in known):
        owners = [each for each in facts.subjects if name in each.facts]
        hint = f"{suggestion(name, known)} `meldlab policies` says what each means."
        if owners:
            example = f"{owners[0].choices[0]} where {name} > 0"
            hint = f"It is a fact of a {owners[0].noun}, so use it as in: {example}."
        raise InputError(f"In {quoted(typed, 200)}: there is no fact {quoted(name)} here. {hint}")


def read_when(typed: str, facts: Facts) -> Condition:
    if (text := _plain(typed)) in ("", "always"):
        return ALWAYS
    condition = _condition(_parsed(text, "either", typed))
    require_facts(facts_in(condition), facts.of_position, facts, typed)
    return condition


def _verb_in(text: str, choices: tuple[Choice, ...], typed: str) -> tuple[Choice, bool, str]:
    """The choice, whether it is declined, and the rest of the text."""
    verbs = {choice.name: (choice, False) for choice in choices if not choice.verb.is_silent}
    verbs |= {v.text: (c, v is c.decline) for c in choices for v in c.verbs}
    synonyms = {c.verb.synonyms: (c, False) for c in choices if c.verb.synonyms}
    for pattern, meant in [*verbs.items(), *synonyms.items()]:
        if found := re.match(rf"(?:{pattern})\b ?(.*)", text):
            return *meant, found[1]
    hint = suggestion(text.partition(" ")[0], verbs)
    raise InputError(f"Cannot read {quoted(typed, 200)}: it must begin with a move. {hint}")


def _cards_named(word: str, choice: Choice, rules: Rules, typed: str) -> int:
    if choice.argument not in (Argument.CARD, Argument.CARD_ON_GROUP):
        raise InputError(
            f"Cannot read {quoted(typed, 200)}: after '{choice.verb.text}' only where, most or "
            "least may follow, with a fact."
        )
    codes = read_cards(rules.palette.plain(word), rules.wild_card)
    return sum(numbered(c - COLORLESS + 1) if c >= COLORLESS else 1 << c for c in set(codes))


def read_action(typed: str, choices: tuple[Choice, ...], facts: Facts, rules: Rules) -> Action:
    choice, declines, rest = _verb_in(_plain(typed), choices, typed)
    card, only, where, order, ranked_by = _parsed(rest, "action", typed).children
    of_moves = facts.of_moves(choice.name)
    if rest and (declines or not of_moves):
        raise InputError(
            f"Cannot read {quoted(typed, 200)}: leave out {quoted(rest)}, or put it in `when`."
        )
    if only and not choice.decline:
        raise InputError(
            f"In {quoted(typed, 200)}: a player must {choice.verb.text}, so leave out 'only'."
        )
    condition = _condition(where) if where else ALWAYS
    require_facts(facts_in(condition), {**facts.of_position, **of_moves}, facts, typed)
    require_facts([str(ranked_by)] if order else [], of_moves, facts, typed)
    return Action(
        choice.name,
        declines,
        cards=_cards_named(card, choice, rules, typed) if card else -1,
        where=condition,
        ranked_by=str(ranked_by or ""),
        sign={"most": 1, "least": -1}.get(order, 0),
        or_declines=bool(only),
    )
