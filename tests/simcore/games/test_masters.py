"""Declared phases, save piles and floaters, in positions that were set by hand."""

import pytest

import analysis
from simcore import NO_MOVE, WILD, Game, InputError, Policy, load_rules
from simcore.catalog.spec import read_policy
from tests.support import assert_same_tables, tables_of

HOUSE_KEYS = ("play.declare_phase", "play.save_pile")
PILES = """
format = 1
seat = 0
choice = "retrieve"
turn = 6
top = "G8"
face_up = "B5 Y1"
hidden = "Y3 ..."
rules = {base = "phase10-masters"}

[[seats]]
declared = 1
hand = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
saved = "W R2"

[[seats]]
declared = 4
hand = "R1 R1 B2 G2 Y4 R8 B10 G10 R12 S"
saved = "G7"
"""
FLOATER = """
format = 1
seat = 0
choice = "take"
turn = 6
top = "G3"
face_up = "B5"
hidden = "Y1 Y3 ..."
groups = [{seat = 0, cards = "R3 B3 Y3 W W"}, {seat = 0, cards = "R9 B9 G9 Y9 W"}]
rules = {play.floating = true}

[[seats]]
laid = 1
floating = true

[[seats]]
hand = "R1 R1 B2 G2 Y4 R8 B10 G10 R12 S"
"""


def after(text, *moves):
    game = Game.from_text(text)
    for move in moves:
        game.play(move)
    return game


def test_a_save_leaves_the_top_discard_and_hides_the_card():
    game = after(PILES, "no retrieve", "draw", "wait", "save Y12")
    mine, theirs = game.observe(0), game.observe(1)
    assert (theirs["top"], theirs["saved"], theirs["saved_counts"]) == ("G8", "G7", [3, 1])
    assert mine["saved"] == "R2 Y12 W" and "Y12" not in str(theirs)
    assert len({game.redeal(1, seed).observe(0)["saved"] for seed in range(5)}) > 1


def test_a_take_and_a_save_uncover_the_card_below():
    game = after(PILES, "no retrieve", "take G8", "save G8", "no retrieve")
    assert game.legal_moves() == ["draw", "take B5"]
    assert not game.observe(1)["seats"][0]["known"]


def test_a_floater_must_take_and_hit_what_fits_and_goes_out_with_what_does_not():
    assert after(FLOATER).legal_moves() == ["take G3"]
    assert after(FLOATER, "take").legal_moves() == ["hit G3 on seat 0 group 0"]
    game = after(FLOATER, "take", "hit", "take B5", "hold skip", "discard B2")
    assert game.legal_moves() == ["draw"]
    assert after(game.to_text(), "draw", "discard Y1").scores == [0, 75]


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        (PILES, "declared = 4", "", "1 must say what it has 'declared'"),
        (PILES, "declared = 4", "declared = 4\nmade = [4]", "not open to it"),
        (PILES, '"G7"', '"G7 G6 G4 G3 G1 B1"', "more than 5 cards"),
        (PILES, '"G7"', '"R1"', "R1 is there 3 times"),
        (PILES, '"retrieve"', '"declare"', "before the first turn"),
        (PILES, "phase10-masters", "phase10", "no choice 'retrieve'"),
        (FLOATER, "laid = 1", 'laid = 1\nhand = "Y7"', "keeps no card"),
        (FLOATER, "play.floating = true", "", "floating"),
    ],
)
def test_an_impossible_position_is_refused(text, old, new, reason):
    with pytest.raises(InputError, match=reason):
        Game.from_text(text.replace(old, new))


def test_declaring_brings_any_order_along_unless_that_is_ruled_out():
    assert load_rules("phase10", ["play.declare_phase=yes"]).any_order
    with pytest.raises(InputError, match="Make both true, or both false"):
        load_rules("phase10-masters", {"play.any_order": False})


def test_the_deck_must_have_room_for_the_piles():
    with pytest.raises(InputError, match="seat 6, with 15 each in hand or saved"):
        Game("phase10-masters", players=7)


def lowest_phase(view):
    return view.open_goal(0)


def hoard(view):
    return WILD if view.count(WILD) and view.saved_size(view.seat()) < 2 else NO_MOVE


def spend(view):
    return max(view.saved()) if view.declared_by(view.seat()) > 2 else NO_MOVE


def test_a_plug_in_makes_all_three_choices():
    policy = Policy("greedy", declare=lowest_phase, save=hoard, retrieve=spend)
    run = analysis.simulate(20, rules="phase10-masters", policy=policy, record="events", seed=1)
    events, rounds = run.tables["events"], run.tables["rounds"].query("~tiebreak")
    assert set(events.query("action in ('save', 'retrieve')").card) == {"W"}
    made = rounds.groupby(["game", "seat"]).laid.cumsum() - rounds.laid
    assert (rounds.phase == made + 1).all()
    assert events.query("action == 'retrieve'")["round"].min() >= 2


@pytest.mark.parametrize("plainer", ["declare=greedy", "save=greedy"])
def test_expert_gains_by_each_choice(plainer):
    rules, policy = "phase10-masters", f"expert:{plainer}"
    found = analysis.compare(policy, field="expert", rules=rules, games=3000, seed=1)
    assert found.results.ci_high[0] < 0.25


@pytest.mark.parametrize(
    "policy", ["greedy", "expert", analysis.Agent(lambda _, masks: masks.argmax(1))]
)
@pytest.mark.parametrize("base", ["phase10", "phase10-masters"])
def test_a_policy_follows_the_rules_into_a_variant_with_other_choices(base, policy):
    rules, seated = load_rules(base, {"phases": [1, 2]}), [policy, "greedy"]
    other = load_rules(rules, dict.fromkeys(HOUSE_KEYS, not rules.save_pile))
    read = [read_policy(each, rules) for each in seated]
    assert_same_tables(
        tables_of(5, rules=other, policy=read), tables_of(5, rules=other, policy=seated)
    )
