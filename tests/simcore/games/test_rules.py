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


@pytest.mark.thorough
@pytest.mark.parametrize("policy", ["greedy", "random"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_phase10_for_each_number_of_players(players, policy, scale):
    follow("phase10", scale(150 if policy == "greedy" else 50), policy, players=players)


@pytest.mark.parametrize("policy", ["greedy", "random", "expert", "expert:mistakes=0.3"])
@pytest.mark.parametrize("rules", GAMES)
def test_each_game(rules, policy, scale):
    follow(rules, scale(200 if policy == "greedy" else 60), policy)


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
    follow(load_rules(*HOUSE_RULES[name]), scale(120 if policy == "greedy" else 40), policy)


@pytest.mark.thorough
@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_greedy_makes_the_choices_that_define_it(name):
    follow(load_rules(*HOUSE_RULES.get(name, (name,))), 8, "greedy", greedy_seats=range(4))


def test_the_largest_phases():
    phases = ["run 12 + wild 2", "color 9 + set 4", "6 sets of 2"]
    follow(load_rules({"phases": phases, "deal.cards": 15}), 3, ["greedy", "expert"])


@pytest.mark.thorough
def test_the_games_use_every_action():
    played = [follow(rules, 20, policy) for rules in GAMES for policy in ("greedy", "random")]
    played.append(follow(load_rules(*HOUSE_RULES["floating in a small boneyard"]), 20, "greedy"))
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


def rows_that(events, action, **fields):
    return [e for e in events if e["action"] == action and fields.items() <= e.items()]


def later_moves(events, action):
    """For each row of this action, the rows of the same seat that follow it in its round."""
    for first in rows_that(events, action):
        own = [e for e in events if (e["round"], e["seat"]) == (first["round"], first["seat"])]
        yield own[own.index(first) + 1 :]


def discards_after_a_save(events):
    return [row for moves in later_moves(events, "save") for row in rows_that(moves, "discard")]


def floaters_rows(action):
    return lambda events: [
        row for moves in later_moves(events, "float") for row in rows_that(moves, action)
    ]


def floaters_takes_with_a_hidden_twin(events):
    seen = [(e["round"], e["card"]) for e in events if e["action"] in ("deal", "flip", "draw")]
    return [e for e in floaters_rows("take")(events) if seen.count((e["round"], e["card"])) == 1]


def first_rounds(action, **fields):
    return lambda events: rows_that(events, action, round=0, **fields)


def declarations_after_a_lay(events):
    made = {e["seat"] for e in rows_that(events, "phase", round=0, value=1)}
    return [e for e in rows_that(events, "declare", round=1) if e["seat"] in made]


UNUSED = {"target": -1, "group": -1, "value": -1}
# The complaint, the rows of which the first is doctored, and how.
HOUSE_DOCTORINGS = [
    ("one save a round", discards_after_a_save, {"action": "save"}),
    ("not on the seat's save pile", first_rounds("draw"), {"action": "retrieve"}),
    ("phase 2 is laid", first_rounds("phase", value=1), {"value": 2}),
    ("phase 1 is declared", declarations_after_a_lay, {"value": 1}),
    ("`declare` row with seat 0", first_rounds("declare"), {"seat": 1}),
    ("`float` row with action", first_rounds("float"), {"action": "out"}),
    ("a floater must take", floaters_takes_with_a_hidden_twin, {"action": "draw"}),
    ("a floater must hit", floaters_rows("hit"), {"action": "discard", **UNUSED}),
]


@pytest.mark.parametrize(("complaint", "pick", "changes"), HOUSE_DOCTORINGS)
def test_the_oracle_catches_a_broken_house_rule(complaint, pick, changes):
    rules = load_rules(*HOUSE_RULES["floating with a save pile"])
    games = each_game(tables_of(100, rules=rules, policy=["random", "greedy"] * 2))
    game = next(game for game in games if pick(game[-1]))
    check_game(rules.as_dict(), *game)
    pick(game[-1])[0].update(changes)
    with pytest.raises(Violation, match=complaint):
        check_game(rules.as_dict(), *game)
