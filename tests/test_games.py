"""Every game that the kernels play is followed, move by move, by the plain oracle."""

import copy

import pytest

from simcore import load_rules
from simcore.engine.records import ACTIONS
from tests.oracle import Violation, check_game
from tests.support import GAMES, each_game, tables_of

pytestmark = pytest.mark.kernels

SHORT = {"phases": ["set 3 + run 4", "color 7"]}  # short games give many endings for their cost
EVERY_KIND = [
    "color 4 + set 5",
    "color run 4 + even 3",
    "even or odd 8",
    "color odd 4 + run 2 + set 1",
]
AWKWARD_ROWS = [
    {"row": "1 x red + 1 x red + 1 x green* + 1 x blue + 2 x 5* + 2 x dragon", "points": 5},
    {"row": "3 x red* + 3 x 5* + 2 x red dragon", "points": 20},
]
HOUSE_RULES = {
    "even phases": ("phase10", {"phases": ["set 3 + run 4", "run 7", "run 9"]}),
    "fixed rounds": ("phase10", SHORT | {"game.rounds": 3}),
    "any order": ("phase10", {"phases": ["set 4", "run 7", "color 7"], "play.any_order": True}),
    "skip next only": ("phase10", SHORT | {"play.skip_next_only": True, "deck.skips": 12}),
    "no taking of wilds": ("tiles-classic", SHORT | {"play.take_wilds": False}),
    "natural in every group": (
        "phase10",
        {"phases": ["set 2 + set 3", "set 2 + run 4"], "play.natural_in_every_group": True},
    ),
    "no going out by a hit": ("phase10", SHORT | {"play.go_out_by_hit": False}),
    "no wilds or skips": ("phase10", SHORT | {"deck.wilds": 0, "deck.skips": 0}),
    "many wilds and skips": ("phase10", SHORT | {"deck.wilds": 32, "deck.skips": 32}),
    "other points": ("phase10", SHORT | {"points": {"low": 0, "high": 1, "skip": 7, "wild": 50}}),
    "every kind of group": ("phase10", {"phases": EVERY_KIND}),
    "four phase cards": (
        "tiles-quickplay",
        {"phase_cards": [{"phase": p, "points": 1 + n % 2} for n, p in enumerate(EVERY_KIND)]},
    ),
    "own boards": (
        "mahjong",
        {"boards": [{"rows": AWKWARD_ROWS}] * 5, "deck.jokers": 16, "game.rounds": 1},
    ),
}


def follow(rules, games, policy, greedy_seats=(), **options):
    rules = load_rules(rules)
    tables, described = tables_of(games, rules=rules, policy=policy, **options), rules.as_dict()
    followed = 0
    for game in each_game(tables):
        check_game(described, *game, greedy_seats=greedy_seats)
        followed += 1
    assert followed == games
    return tables


@pytest.mark.parametrize("policy", ["greedy", "random"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_phase10_for_each_number_of_players(players, policy, scale):
    follow("phase10", scale(150 if policy == "greedy" else 50), policy, players=players)


@pytest.mark.parametrize("policy", ["greedy", "random", "expert", "expert:mistakes=0.3"])
@pytest.mark.parametrize("rules", GAMES)
def test_each_game(rules, policy, scale):
    follow(rules, scale(200 if policy == "greedy" else 60), policy)


@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_search_plays_legally(name):
    rules = load_rules(*HOUSE_RULES.get(name, (name,)))
    follow(rules, 1 if rules.is_mahjong else 2, ["search:budget=24", "expert:mistakes=0.2"] * 2)


@pytest.mark.parametrize("policy", ["greedy", "random", "expert"])
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_house_rule(name, policy, scale):
    follow(load_rules(*HOUSE_RULES[name]), scale(120 if policy == "greedy" else 40), policy)


@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_greedy_makes_the_choices_that_define_it(name):
    follow(load_rules(*HOUSE_RULES.get(name, (name,))), 8, "greedy", greedy_seats=range(4))


def test_the_games_use_every_action():
    played = [follow(rules, 20, policy) for rules in GAMES for policy in ("greedy", "random")]
    assert {action for tables in played for action in tables["events"]["action"]} == set(ACTIONS)


def change_first(rows, wanted, **changes):
    next(row for row in rows if wanted(row)).update(changes)


DOCTORINGS = {
    "score": lambda game, players, rounds, events: players[0].update(score=players[0]["score"] + 5),
    "winner": lambda game, players, rounds, events: change_first(
        players, lambda p: not p["win"], win=1.0
    ),
    "points": lambda game, players, rounds, events: change_first(
        rounds, lambda r: r["points"], points=0
    ),
    "laid skip": lambda game, players, rounds, events: change_first(
        events, lambda e: e["action"] == "lay", card="S"
    ),
    "hit number": lambda game, players, rounds, events: change_first(
        events, lambda e: e["action"] == "hit", value=13
    ),
    "own skip": lambda game, players, rounds, events: change_first(
        events, lambda e: e["action"] == "skip" and e["seat"] == 0, target=0
    ),
    "lost move": lambda game, players, rounds, events: events.pop(60),
}


@pytest.mark.parametrize("doctoring", DOCTORINGS)
def test_the_oracle_catches_a_doctored_game(doctoring):
    rules, honest = load_rules().as_dict(), next(each_game(tables_of(1)))
    check_game(rules, *honest)
    doctored = copy.deepcopy(honest)
    DOCTORINGS[doctoring](*doctored)
    with pytest.raises(Violation):
        check_game(rules, *doctored)
