"""A hand's answers follow from its cards and goals, whichever method works them out."""

import itertools

import numpy as np
import pytest

from simcore import Game, cards, load_rules
from simcore.games import protocol_of
from simcore.games.rummy.state import settings_of
from simcore.melds.goal_tables import BY_CASES, BY_CLASSES
from simcore.melds.tables import goals
from simcore.melds.tables.hall import add_hall
from tests.house_rules import DIFFERING, EVERY_KIND, OTHER_KINDS
from tests.support import assert_same_tables, tables_of

pytestmark = pytest.mark.kernels

METHODS = {"hall": (add_hall,), "search": ()}
CARDS = [{"phase": p, "points": n} for n, p in enumerate(["set 4", "run 5", "color 5", "run 6"], 1)]
CASES = {
    "usual": ("phase10", {"phases": ["set 3 + run 4", "run 8", "color 7"]}),
    "mixed": ("phase10", {"phases": EVERY_KIND}),
    "other kinds": ("phase10", {"phases": OTHER_KINDS}),
    "differing": ("phase10", {"phases": DIFFERING[:3]}),
    "many layouts": ("phase10", {"phases": ["4 sets of 2"], "deal.cards": 9}),
    "any order": ("phase10", {"phases": ["run 7", *OTHER_KINDS[1:3]], "play.any_order": True}),
    "anchored": ("phase10", {"phases": EVERY_KIND[:2], "play.natural_in_every_group": True}),
    "many wilds": ("phase10", {"phases": ["set 2 + set 2", "skip 1 + even 3"], "deck.wilds": 32}),
    "dead cards": (
        "tiles-classic",
        {"phases": ["set 3 + run 3", "color run 4"], "deck.copies": 1, "deal.cards": 7},
    ),
    "large hands": ("phase10", {"phases": ["run 9 + set 5", "color 8 + run 6"], "deal.cards": 14}),
    "phase cards": ("tiles-quickplay", {"phase_cards": CARDS, "game.target": 5}),
    "mahjong": ("mahjong", {"game.rounds": 1}),
}
TABLES = [
    (["greedy", "random", "expert", "casual:tips=aim"], 12),
    (["learned", "greedy:discard=least-useful", "expert", "learned"], 2),
    (["search:budget=2", "greedy", "greedy", "greedy"], 1),
]


def methods_under(rules):
    compiled = np.asarray(protocol_of(rules).new_game(rules, 4).table.rules.tables.goals)
    names = {BY_CLASSES: "classes", BY_CASES: "cases"}
    return {names.get(g["method"], "hall" if g["counts"] else "search") for g in compiled}


def games_under(rules):
    for seated, games in TABLES:
        if rules.base == "mahjong":
            seated = [name.replace("discard=least-useful", "throw=deadest") for name in seated]
        yield tables_of(games, rules=rules, policy=seated)


@pytest.fixture
def force(monkeypatch):
    def forget():
        goals.compile_goals.cache_clear()
        settings_of.cache_clear()

    def use_only(method):
        monkeypatch.setattr(goals, "_QUICKER_METHODS", METHODS[method])
        forget()

    yield use_only
    forget()


@pytest.mark.thorough
@pytest.mark.parametrize("case", CASES)
def test_every_policy_plays_the_same_games_by_any_method(case, force):
    rules = load_rules(*CASES[case])
    quickest, due = methods_under(rules), list(games_under(rules))
    assert "search" not in quickest
    for method in METHODS if "classes" in quickest else ["search"]:
        force(method)
        assert methods_under(rules) == {method}
        for played, tables in zip(games_under(rules), due, strict=True):
            assert_same_tables(played, tables)


def test_lays_come_in_one_order_however_the_hand_came_about():
    """Even after it has held wilds for all but one card of its phase."""
    rules = load_rules("phase10", {"phases": ["set 2 + run 2"], "deck.wilds": 32})
    game, checked = Game(rules, seed=1), 0
    for waits in itertools.islice(itertools.cycle([True] * 9 + [False]), 1000):
        game = Game(rules, seed=checked) if game.over else game
        if game.choice == "lay":
            assert game.legal_moves() == Game.from_text(game.to_text()).legal_moves()
            checked += game.observe(game.seat)["hand"].split().count(cards.NAMES[cards.WILD]) < 3
        is_wild = game.choice == "discard" and "discard W" in game.legal_moves()
        move = "wait" if game.choice == "lay" and waits else "discard W" if is_wild else None
        game.play(move or game.suggest("greedy"))
    assert checked > 3
