"""The ledger only speeds the search up, so no game may depend on whether there is one."""

import pytest

from simcore import load_rules
from simcore.melds import goal_compiler
from simcore.play.families import family_of
from tests.house_rules import EVERY_KIND, OTHER_KINDS
from tests.support import assert_same_tables, tables_of

pytestmark = pytest.mark.kernels

MANY_WAYS = ["4 sets of 2", "3 color runs of 3", "run 3 + 3 sets of 2"]
CASES = {
    "mixed": {"phases": EVERY_KIND + OTHER_KINDS},
    "many ways": {"phases": MANY_WAYS},
    "any order": {
        "phases": [*OTHER_KINDS[1:3], "run 7", "color 4 + set 5"],
        "play.any_order": True,
    },
    "anchored": {"phases": EVERY_KIND, "play.natural_in_every_group": True},
    "many wilds": {"phases": ["color 2 + set 2", "skip 1 + even 2 + run 2"], "deck.wilds": 32},
    "large hands": {"phases": ["run 9 + set 5", "color 8 + run 6"], "deal.cards": 14},
}


def lines_in(rules):
    return family_of(rules).new_game(4).table.rules.tables.goals["lines"].sum()


@pytest.mark.parametrize("changes", CASES.values(), ids=CASES)
def test_games_are_the_same_without_a_ledger(changes, monkeypatch, request):
    rules, seated = load_rules("phase10", changes), ["greedy", "random", "expert", "greedy"]
    assert lines_in(rules)
    with_ledger = tables_of(25, rules=rules, policy=seated)
    monkeypatch.setattr(goal_compiler, "compile_ledger", lambda *_: None)
    goal_compiler.compile_goals.cache_clear()
    request.addfinalizer(goal_compiler.compile_goals.cache_clear)
    assert not lines_in(rules)
    assert_same_tables(with_ledger, tables_of(25, rules=rules, policy=seated))
