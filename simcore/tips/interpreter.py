"""The one kernel that follows tips. A tip is only numbers to it, so a new one compiles nothing."""

import functools
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from simcore.engine.streams import pick
from simcore.engine.view import BaseView, Closure, run_closure
from simcore.jit import Ref, Span, Struct, call, each, kernel, lowest, overlay, scratch, section
from simcore.jit.kernel import address_of
from simcore.tips.facts import (
    DECLINING,
    OF_ITEM,
    OF_POSITION,
    CompiledFact,
    Fact,
    Facts,
    FactsByName,
    Options,
    item_at,
    value_of,
)
from simcore.tips.language import Action, Condition
from simcore.tips.tip import Tip

_LEAST = -(1 << 62)
_MOST_FACTS = 63


class _Test(CompiledFact):
    place: int  # of its fact, among those that are remembered
    low: int
    high: int
    is_within: bool
    ends_clause: bool


class _Rule(Struct):
    """One action of a tip. Its tests follow those of the rule before."""

    when_tests: int
    where_tests: int
    among: int  # the options that it may narrow to
    otherwise: int  # and those that it narrows to if none of them fits
    ranked_by: CompiledFact
    sign: int


class _Follower(Struct):
    base: Ref[Closure]
    rules: Span[_Rule]
    tests: Span[_Test]
    list_options: int
    move_for: int


class _Decision(Options):
    """Many tips ask for the same facts, which are worked out once."""

    known: int  # the set of places
    values: Annotated[Span[int], _MOST_FACTS]


@kernel
def _passes(test: _Test, value: int) -> bool:
    return ((test.low <= value) & (value <= test.high)) == test.is_within


@kernel
def _passing(test: _Test, view: BaseView, options: _Decision, among: int) -> int:
    if test.form == OF_ITEM:
        found = 0
        for member in each(among):
            found |= _passes(test, call(test.kernel, view, item_at(options, member))) << member
        return found
    if not options.known >> test.place & 1:
        options.values[test.place] = call(test.kernel, view)
        options.known |= 1 << test.place
    value = options.values[test.place]
    if test.form == OF_POSITION:
        return among * _passes(test, value)
    return among & (value << 1) * _passes(test, 1) | among & ~(value << 1) * _passes(test, 0)


@kernel
def _fitting(tests: Span[_Test], view: BaseView, options: _Decision, among: int) -> int:
    """Those that pass all the tests of some clause."""
    found, left = 0, among
    for index in range(len(tests)):
        left = _passing(tests[index], view, options, left) if left else 0
        if tests[index].ends_clause:
            found |= left
            left = among & ~found
    return found if len(tests) else among


@kernel
def _foremost(rule: _Rule, view: BaseView, options: Options, among: int) -> int:
    found, most = 0, _LEAST
    for member in each(among):
        value = rule.sign * value_of(rule.ranked_by, view, item_at(options, member))
        found = found * (value <= most) | (value >= most) << member
        most = max(most, value)
    return found


@kernel
def follow_tips(view: BaseView) -> int:
    own, options, left, first = overlay(_Follower, view.own), scratch(_Decision), 0, 0
    usual, options.known = run_closure(view, own.base), 0
    for index in range(len(own.rules)):
        rule = own.rules[index]
        when = section(own.tests, first, rule.when_tests)
        where = section(own.tests, first + rule.when_tests, rule.where_tests)
        first += rule.when_tests + rule.where_tests
        if not _fitting(when, view, options, 1):
            continue
        if not left:
            call(own.list_options, view, usual, options)
            left = options.legal
        fitting = _fitting(where, view, options, left & rule.among)
        if rule.sign and fitting & (fitting - 1):
            fitting = _foremost(rule, view, options, fitting)
        left = fitting or left & rule.otherwise or left
        if not left & (left - 1):
            break
    if not left or left & options.usual:
        return usual
    is_plain = options.are_listed or not left & (left - 1)
    return call(
        own.move_for, view, item_at(options, lowest(left) if is_plain else pick(view.stream, left))
    )


@functools.cache
def compile_facts(facts: Facts) -> dict[Fact, CompiledFact]:
    """All at once, so that no later tip has to wait."""
    groups = [facts.of_position, *(subject.facts for subject in facts.subjects)]
    return {fact: facts.compiled(fact) for group in groups for fact in group.values()}


@functools.cache
def _remembered(facts: Facts) -> dict[Fact, int]:
    """The place of each fact that has one value in a decision."""
    found = [fact for fact in compile_facts(facts) if fact.form != OF_ITEM]
    assert len(found) <= _MOST_FACTS
    return {fact: place for place, fact in enumerate(found)}


def _tests_of(condition: Condition, known: FactsByName, facts: Facts) -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for clause in condition:
        for number, test in enumerate(clause, 1):
            fact = compile_facts(facts)[known[test.fact]]
            place, is_last = _remembered(facts).get(known[test.fact], 0), number == len(clause)
            rows.append((fact.kernel, fact.form, place, *test[1:], is_last))
    return rows


def _rule_for(action: Action, when_tests: int, where_tests: int, facts: Facts) -> _Rule:
    rule = _Rule(when_tests=when_tests, where_tests=where_tests, sign=action.sign)
    rule.among = DECLINING if action.declines else action.cards << 1
    rule.otherwise = DECLINING * action.or_declines
    if action.sign:
        rule.ranked_by = compile_facts(facts)[facts.of_moves(action.choice)[action.ranked_by]]
    return rule


def following(tips: Sequence[Tip], choice: str, base: Closure, facts: Facts) -> Closure:
    """The base, with its move changed where these tips say so."""
    rules, tests, known = [], [], {**facts.of_position, **facts.of_moves(choice)}
    for tip in tips:
        for action in (action for action in tip.actions if action.choice == choice):
            when = _tests_of(tip.condition, facts.of_position, facts)
            where = _tests_of(action.where, known, facts)
            rules.append(_rule_for(action, len(when), len(where), facts).as_array())
            tests += when + where
    if not rules:
        return base
    follower = _Follower(
        base=base,
        rules=np.concatenate(rules, dtype=_Rule.dtype),
        tests=np.array(tests, _Test.dtype),
        list_options=address_of(facts.list_options, facts.view, int, Options),
        move_for=address_of(facts.move_for, facts.view, int),
    )
    compile_facts(facts)
    return Closure(kernel=address_of(follow_tips, facts.view), own=follower)
