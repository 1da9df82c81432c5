"""Find the habits in which one policy departs from another, and write each as a tip.

A habit is a kind of disagreement, such as throwing the card with fewer copies. Its conditions are
chosen by how reliably the policy shows it, for counts are far steadier than playouts. Only then are
the habits ranked by their worth.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from analysis.experiments.situations import FIRST, OTHER, declines, move_fact, position_fact
from simcore.games import protocol_of
from simcore.rules.model import Rules
from simcore.tips.tip import facts_of
from simcore.tips.words import is_yes_or_no

DECLINES, ACTS, PREFERS = "declines", "acts", "prefers"
_MOST_HABITS, _MOST_BOUNDS = 8, 3
_KINDS_TRIED = 10  # of each choice
_MOST_ROWS = 40_000  # on which the conditions are chosen
_FEWEST_ROWS = 30
_FOCUS = 0.7  # how much a habit's regularity counts, against its frequency
_CLEARER = 1.1  # a condition must make the habit so much clearer
_LEAST_CONSISTENCY = 0.5
_MOST_VALUES = 24  # of a fact, that are tried as bounds


class Bound(NamedTuple):
    fact: str
    sign: str  # <= or >=
    number: int
    is_of_move: bool
    is_yes_or_no: bool

    def text(self, holds: bool = True) -> str:
        is_upper = (self.sign == "<=") == holds
        if self.is_yes_or_no:
            return f"{self.fact} == {int(not is_upper)}"
        number = self.number + (not holds) * (-1 if is_upper else 1)
        return f"{self.fact} {'<=' if is_upper else '>='} {number}"


class Cases(NamedTuple):
    """Sets of rows, or their sizes."""

    possible: Any  # where the habit might have been shown
    shown: Any
    opposed: Any  # where the two policies differ the other way round

    def counted(self) -> "Cases":
        return Cases(*(each.sum() for each in self))

    @property
    def consistency(self) -> Any:
        """From 0, if the habit is shown no more often than its opposite, to 1."""
        return np.maximum(self.shown - self.opposed, 0) / np.maximum(self.shown + self.opposed, 1)

    @property
    def clarity(self) -> Any:
        """High where it is shown many times, and in most of its chances."""
        return self.shown * self.consistency * (self.shown / np.maximum(self.possible, 1)) ** _FOCUS


@dataclass(frozen=True)
class Habit:
    choice: str
    kind: str  # the first policy declines, or acts where the other declines, or prefers other moves
    fact: str = ""  # by which it prefers them
    sign: int = 0
    bounds: tuple[Bound, ...] = ()
    among_spare: bool = False  # nearly all the cards that it then moves are spare

    @property
    def when(self) -> str:
        return " and ".join(bound.text() for bound in self.bounds if not bound.is_of_move)

    def do(self, rules: Rules) -> str:
        choice = protocol_of(rules).choice_named(self.choice)
        verb, bounds = choice.verb.text, [bound for bound in self.bounds if bound.is_of_move]
        if self.kind == DECLINES and bounds:
            return f"{verb} only where {' or '.join(bound.text(False) for bound in bounds)}"
        if self.kind == DECLINES:
            return choice.verbs[-1].text
        tests = ["spare == 1"] * self.among_spare + [bound.text() for bound in bounds]
        ranking = ""
        if self.fact and is_yes_or_no(self.fact, _subject_of(self.choice, rules), rules):
            tests.append(f"{self.fact} == {int(self.sign > 0)}")
        elif self.fact:
            ranking = f" {'most' if self.sign > 0 else 'least'} {self.fact}"
        return verb + f" where {' and '.join(dict.fromkeys(tests))}" * bool(tests) + ranking

    def values(self, rows: np.ndarray, fact: str, is_of_move: bool, rules: Rules) -> np.ndarray:
        if not is_of_move:
            return position_fact(rows, fact, rules)
        return move_fact(rows, OTHER if self.kind == DECLINES else FIRST, fact, self.choice, rules)

    def cases(self, rows: np.ndarray, rules: Rules) -> Cases:
        fits = rows["choice"] == protocol_of(rules).choice_names.index(self.choice)
        for bound in self.bounds:
            values = self.values(rows, bound.fact, bound.is_of_move, rules)
            fits &= values <= bound.number if bound.sign == "<=" else values >= bound.number
        first, other = declines(rows, FIRST), declines(rows, OTHER)
        if self.kind != PREFERS:
            fits &= other == (self.kind == ACTS)
            return Cases(fits, fits & (first != other), np.zeros_like(fits))
        own, usual = (
            move_fact(rows, each, self.fact, self.choice, rules) for each in (FIRST, OTHER)
        )
        gap, fits = self.sign * (own - usual), fits & ~first & ~other
        return Cases(fits, fits & (gap > 0), fits & (gap < 0))


def _subject_of(choice: str, rules: Rules) -> str:
    return next((each.noun for each in facts_of(rules).subjects if choice in each.choices), "")


def _kinds(choice: str, rules: Rules) -> Iterator[Habit]:
    if protocol_of(rules).choice_named(choice).decline:
        yield from (Habit(choice, kind) for kind in (DECLINES, ACTS))
    for fact in facts_of(rules).of_moves(choice):
        yield from (Habit(choice, PREFERS, fact, sign) for sign in (1, -1))


def _bounds(habit: Habit, rows: np.ndarray, rules: Rules) -> Iterator[tuple[float, Bound]]:
    """For each fact and side, the bound that makes the habit clearest, after its clarity."""
    facts, cases = facts_of(rules), habit.cases(rows, rules)
    named = [(name, "position") for name in facts.of_position]
    if habit.kind == DECLINES:
        named += [(name, _subject_of(habit.choice, rules)) for name in facts.of_moves(habit.choice)]
    for name, subject in named:
        values = habit.values(rows, name, subject != "position", rules)
        least, most = int(values.min()), int(values.max())
        step = max((most - least) // _MOST_VALUES, 1)
        up_to = [np.bincount((values - least) // step, each).cumsum() for each in cases]
        sides = {
            "<=": [each[:-1] for each in up_to],
            ">=": [each[-1] - each[:-1] for each in up_to],
        }
        for sign, inside in sides.items() if least < most else ():
            clarity = Cases(*inside).clarity
            number = least + step * (int(clarity.argmax()) + 1) - (sign == "<=")
            is_flag = is_yes_or_no(name, subject, rules)
            yield float(clarity.max()), Bound(name, sign, number, subject != "position", is_flag)


def _narrowed(habit: Habit, rows: np.ndarray, rules: Rules) -> Habit:
    for _ in range(_MOST_BOUNDS):
        some = rows[np.flatnonzero(habit.cases(rows, rules).possible)[:_MOST_ROWS]]
        if (now := habit.cases(some, rules).counted()).shown < _FEWEST_ROWS:
            break
        clarity, bound = max(
            _bounds(habit, some, rules), key=lambda each: each[0], default=(0, None)
        )
        if not bound or clarity <= _CLEARER * now.clarity:
            break
        habit = replace(habit, bounds=(*habit.bounds, bound))
    if habit.kind != DECLINES and "spare" in facts_of(rules).of_moves(habit.choice):
        spare = move_fact(rows, FIRST, "spare", habit.choice, rules)[habit.cases(rows, rules).shown]
        habit = replace(habit, among_spare=bool(spare.sum() > 0.9 * len(spare)))
    return habit


def _promise(habit: Habit, rows: np.ndarray, is_open: np.ndarray, rules: Rules) -> float:
    """Its worth in the rows that no other habit has taken, less its noise, if it is consistent."""
    cases = habit.cases(rows, rules)
    differences = rows["difference"][cases.shown & is_open].astype(float)
    if len(differences) < _FEWEST_ROWS:
        return 0.0
    noise = np.linalg.norm(differences)
    return float(max(abs(differences.sum()) - noise, noise / 10) * cases.counted().consistency)


def habits_in(rows: np.ndarray, rules: Rules) -> tuple[Habit, ...]:
    """From the rows of all decisions. The most promising is first, and no row counts for two."""
    names, by_choice, candidates = protocol_of(rules).choice_names, {}, []
    for choice in (names[place] for place in np.unique(rows["choice"])):
        own = rows[rows["choice"] == names.index(choice)]
        differing = own[own["differs"]]
        by_choice[choice] = differing, np.ones(len(differing), bool)
        by_kind = {
            kind: _promise(kind, *by_choice[choice], rules) for kind in _kinds(choice, rules)
        }
        for kind in sorted(filter(by_kind.get, by_kind), key=by_kind.__getitem__)[-_KINDS_TRIED:]:
            habit = _narrowed(kind, own, rules)
            if habit.cases(differing, rules).counted().consistency >= _LEAST_CONSISTENCY:
                candidates.append(habit)
    found: list[Habit] = []
    while candidates and len(found) < _MOST_HABITS:
        promises = [_promise(habit, *by_choice[habit.choice], rules) for habit in candidates]
        if not max(promises):
            break
        found.append(best := candidates.pop(int(np.argmax(promises))))
        own, is_open = by_choice[best.choice]
        is_open &= ~best.cases(own, rules).shown
    return tuple(found)
