"""Every game that the kernels play is followed, move by move, by the plain oracle."""

import copy

import pytest

from simcore import load_rules
from simcore.engine.log import ACTIONS
from tests.house_rules import HOUSE_RULES, players_for
from tests.oracle import Violation, check_game
from tests.support import GAMES, each_game, tables_of


def follow(rules, games, policy, greedy_seats=(), **options):
    rules = load_rules(rules)
    if isinstance(policy, str):
        options.setdefault("players", players_for(rules))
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
    follow("phase10", scale(60 if policy == "greedy" else 20), policy, players=players)


@pytest.mark.parametrize("policy", ["greedy", "random", "expert", "expert:mistakes=0.3"])
@pytest.mark.parametrize("rules", GAMES)
def test_each_game(rules, policy, scale):
    follow(rules, scale(80 if policy == "greedy" else 30), policy)


@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_search_and_learned_play_legally(name):
    rules = load_rules(*HOUSE_RULES.get(name, (name,)))
    follow(
        rules,
        1 if rules.is_mahjong else 2,
        ["search:budget=24", "learned", "expert:mistakes=0.2", "learned"],
    )


@pytest.mark.parametrize("policy", ["greedy", "random", "expert"])
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_house_rule(name, policy, scale):
    follow(load_rules(*HOUSE_RULES[name]), scale(60 if policy == "greedy" else 15), policy)


@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_greedy_makes_the_choices_that_define_it(name):
    games = 3 if name in GAMES else 6  # the whole games are the longest
    follow(load_rules(*HOUSE_RULES.get(name, (name,))), games, "greedy", greedy_seats=range(4))


def test_the_largest_phases():
    phases = ["run 12 + wild 2", "color 9 + set 4", "6 sets of 2"]
    follow(load_rules({"phases": phases, "deal.cards": 15}), 3, ["greedy", "expert"])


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
    "rank": lambda game, players, rounds, events: change_first(
        players, lambda p: p["rank"] == 2, rank=3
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
