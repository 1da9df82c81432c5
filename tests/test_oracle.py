"""The oracle's search is the yardstick for the engine's, so it is held to known answers."""

import pytest

from tests.oracle import allowed_moves, brute_missing, brute_missing_row, check_position, form_of
from tests.oracle.cards import faces_of
from tests.oracle.conventions import NONE
from tests.oracle.edge_cases import MELDS
from tests.oracle.event_log import EventLog, Violation
from tests.oracle.laid_group import LaidGroup, keep_apart
from tests.oracle.phases import parse_phase

# The kinds of group that MELDS leaves out.
OTHER_KINDS = [
    ("R1 R2 B3 R4", "color run 4", 1),
    ("R2 B4 G6 Y7", "even 4", 1),
    ("R2 B4 G6 Y7", "odd 4", 3),
    ("R1 R1 B3 G6 Y8", "even or odd 4", 1),
    ("R2 R2 R3 B4 B5", "color even 3", 1),
    ("R2 R2 R3 B4 B5", "color odd 3", 2),
    ("R1 R3 R4 B5 W", "color even or odd 4", 1),
    ("R5 B5 G5", "run 3", 2),
    ("", "set 3 + run 4", 7),
    ("R2 B2 R3 B3 G3", "even set 3", 1),
    ("R2 B2 R3 B3 G3", "odd set 3", 0),
    ("R1 R2 R3 R4 B5", "even or odd run 3", 0),
    ("R1 R2 R3 R4 B5", "color even or odd run 3", 1),
    ("R4 R4 R5 B5", "color run 2 of pairs", 1),
    ("R12 B12 R1 B1", "run 2 of pairs", 2),
    ("R4 B4 G4 R5", "run 2 of pairs", 1),
    ("B1 B2 B3 B4 B5 R1", "red 5", 4),
    ("R1 R2 R3 B3 B5", "blue run 4", 2),
    ("R2 R3 B4 R12", "red even 3", 1),
    ("R7 B7 R8 R8", "red set 2 of 7s", 1),
    ("R6 R7 R12 B8 B9 G10", "color range 4 from 7 to 12", 2),
    ("R1 R2 R3 B9", "rainbow 3", 1),
    ("R1 W W W", "rainbow 4", 0),
    ("R2 R4 B6 G7", "rainbow even 3", 1),
    ("R1 R2 B3 G9", "rainbow range 3 from 1 to 6", 1),
    ("R1 R2 R3 R4", "rainbow run 4", 3),
    ("R2 B4 B6 G8", "rainbow even run 3", 1),
    ("R1 R2 R3 W W", "natural color 4", 1),
    ("R5 B5 W W W", "natural set 2 + run 3", 0),
    ("W W W W W", "natural set 2 + run 3", 2),
    ("W W W S", "wild 1 + skip 1 + set 2", 1),
    ("R4 B4 G4 Y4", "wild 2 + set 2", 2),
    ("S S S R4", "skip 2 + set 2", 1),
    ("R1 B1 R2 B2 R3 B3 R4 B4 R5 B5 R6", " + ".join(["set 2"] * 6), 1),
    ("R5 B5 G5 Y5", "set 2 + set 2 of another number", 2),
    ("R5 B5 G5 Y5 R6 B6", "set 2 + set 2 of another number + set 2", 0),
    ("R5 B5 G5 Y5 R6 B6", "set 2 + set 2 + set 2 of another number", 2),
    ("R1 R2 R3 R4", "color 2 + red 2 of another color", 2),
    ("RD RD RD R1 G5 G5 B5 B5", "4 x red + 4 x 5", 3),
    ("G7 G7 B7 BD BD RD RD RD", "3 x green 7 + 3 x blue dragon + 2 x dragon", 2),
    ("R2 R2 R2 R2 J J J J", "2 x red + 2 x 2 + 4 x blue*", 0),
    ("R2 R2 R2 G1 G1 G1 G1 J", "3 x red* + 1 x 2 + 4 x green", 0),
]


@pytest.mark.parametrize(("hand", "goal", "missing"), MELDS + OTHER_KINDS)
def test_known_hands(hand, goal, missing):
    search = brute_missing_row if " x " in goal else brute_missing
    assert search(hand.split(), goal) == missing


@pytest.mark.parametrize(
    ("hand", "missing"),
    [("R2 W W W W W", 1), ("R2 B2 W W W W", 0), ("W W W W W W", 2), ("R2 B2 G2 W W W", 0)],
)
def test_natural_in_every_group(hand, missing):
    assert brute_missing(hand.split(), "set 3 + set 3", natural_in_every_group=True) == missing


def test_wilds_and_skips_that_are_asked_for_need_no_natural():
    hand = ["W", "S", "R4", "W"]
    assert brute_missing(hand, "wild 1 + skip 1 + set 2", natural_in_every_group=True) == 0


@pytest.mark.parametrize(
    ("phase", "deck"),
    [("run 7", {"numbers": 6}), ("rainbow 3", {"colors": 2}), ("green 3", {"colors": 2})],
)
def test_a_phase_that_the_deck_cannot_make(phase, deck):
    with pytest.raises(ValueError, match="cannot make"):
        brute_missing([], phase, **deck)


def rules_with(phase, cards, **deck):
    return {
        "base": "phase10",
        "phases": [phase],
        "deal": {"cards": cards},
        "deck": {"wilds": 8, "skips": 4, "copies": 2, "numbers": 12, "colors": 4} | deck,
        "game": {"rounds": 0, "score_limit": 0},
        "catch_up": {"move_on_after": 0, "wild_when_behind": 0},
        "play": {
            "boneyard": False,
            "any_order": False,
            "go_out_by_hit": True,
            "natural_in_every_group": False,
        },
    }


def after_laying(phase, laid, hand, **deck):
    """The rules and position in which seat 0 has just laid, and holds `hand`."""
    cards = len(laid.replace("+", "").split()) + len(hand.split()) - 1
    position = {
        "choice": "hit",
        "seats": [{"hand": hand, "laid": 1}],
        "groups": [{"seat": 0, "cards": group} for group in laid.split(" + ")],
    }
    return rules_with(phase, cards, **deck), position


@pytest.mark.parametrize(
    ("phase", "laid", "hand", "taken"),
    [
        ("run 3", "R1 B2 G3", "R4 R12 W", "R4 W=4"),
        ("color run 3", "R4 W=R5 R6", "R3 B7 W", "R3 W=R3 W=R7"),
        ("even run 3", "R4 B6 G8", "R2 R9 B10 R6 W", "R2 B10 W=2 W=10"),
        ("odd run 6", "R1 R3 R5 R7 R9 R11", "R12 W", ""),
        ("color set 2", "R5 W=R5", "R5 B5 R6 W", "R5 W=R5"),
        ("color even or odd 2", "R3 W=red-odd", "R5 R6 B5 W", "R5 W=red-odd"),
        ("run 2 of pairs", "R4 B4 G5 W=5", "R3 G4 R5 R6 W", "G4 R5 W=4-5"),
        ("color run 2 of pairs", "R4 R4 R5 W=R5", "B4 R5 W", "R5 W=red-4-5"),
        ("range 2 from 1 to 6", "R1 W=1-6", "B6 B7 W", "B6 W=1-6"),
        ("rainbow set 2", "R7 W=7", "R7 B8 W", "R7 W=7"),
        ("rainbow run 2", "R7 B8", "R6 B9 G7", "R6 B9"),
        ("rainbow 2", "R7 W=any", "G1 W", ""),
        ("rainbow even 2", "R2 W=even", "G4 W", ""),
        ("natural set 2", "R7 B7", "G7 W", "G7 W=7"),
        ("wild 1 + skip 1 + rainbow 1", "W + S + R1", "W S R1", ""),
    ],
)
def test_known_hits(phase, laid, hand, taken):
    hits = {f"hit {card} on seat 0 group 0" for card in taken.split()}
    assert allowed_moves(*after_laying(phase, laid, hand)) == hits | {"stop hitting"}


def test_a_wild_in_a_small_deck():
    rules, position = after_laying("color run 2", "R5 W=6", "W", numbers=6, colors=1)
    hits = allowed_moves(rules, position) - {"stop hitting"}
    assert hits == {form_of(rules, position, "hit W=4 on seat 0 group 0")}


def about_to_lay(phase, hand):
    position = {"choice": "lay", "hidden": "...", "seats": [{"hand": hand}]}
    return rules_with(phase, len(hand.split()) - 1), position


@pytest.mark.parametrize(
    ("phase", "hand", "lays"),
    [
        ("set 2 + set 2", "R3 B3 R4 B4 G9", ["R4 B4 + R3 B3"]),
        ("run 3", "R11 B12 W S", ["W=10 R11 B12"]),
        ("even or odd 2", "R2 R3 W", ["R2 W=even", "R3 W=odd"]),
        ("rainbow run 2", "R1 R2 B3", ["R2 B3"]),
        ("natural set 2 + red 1", "R3 B3 W G9", ["R3 B3 + W=red"]),
        ("wild 1 + skip 1 + set 2", "W S R3 B3 R4", ["W + S + R3 B3"]),
    ],
)
def test_known_lays(phase, hand, lays):
    rules, position = about_to_lay(phase, hand)
    check_position(rules, position)
    forms = {form_of(rules, position, f"lay {cards}") for cards in lays}
    assert allowed_moves(rules, position) == forms | {"wait"}


@pytest.mark.parametrize(
    ("phase", "cards"),
    [
        ("set 2", "R3 R4"),
        ("set 2", "R3 W=4"),
        ("set 2", "R3 G3"),
        ("set 2", "W=3 W=3"),
        ("set 2", "R3 S"),
        ("set 2", "R3 B3 W=3"),
        ("natural set 2", "R3 W=3"),
        ("rainbow run 2", "R3 R4"),
        ("color run 2", "R3 W=4"),
        ("skip 1 + set 2", "W + R3 B3"),
    ],
)
def test_illegal_lays(phase, cards):
    with pytest.raises(AssertionError):
        form_of(*about_to_lay(phase, "R3 B3 R4 W W S"), f"lay {cards}")


def test_a_lay_that_shares_the_colour_is_rejected():
    phase = "color 2 + color 2 of another color"
    rules, position = about_to_lay(phase, "R1 R2 R3 R4 B5 W W")
    assert form_of(rules, position, "lay R1 R2 + B5 W=blue") in allowed_moves(rules, position)
    for cards in ["R1 R2 + R3 R4", "R1 R2 + W=red W=red"]:
        with pytest.raises(AssertionError, match="must differ"):
            form_of(rules, position, f"lay {cards}")
    log = EventLog(0, [])
    reds = [("R1", NONE), ("R2", NONE)]
    with pytest.raises(Violation, match="must differ"):
        keep_apart(log, [LaidGroup(log, g, faces_of(12, 4), reds) for g in parse_phase(phase)])


def floating(choice, hand="", **keys):
    """Seat 0 floats beside a set of 3s, and has a wild on its save pile."""
    rules = rules_with("set 2", 3)
    rules["play"] |= {"floating": True, "save_pile": True, "take_wilds": True}
    position = keys | {
        "choice": choice,
        "hidden": "...",
        "seats": [{"hand": hand, "laid": 1, "floating": True, "saved": "W"}, {"hand": "R1 R2 R4"}],
        "groups": [{"seat": 0, "cards": "R3 B3 G3 Y3"}],
    }
    return rules, position


@pytest.mark.parametrize(
    ("case", "move"),
    [
        (floating("take", top="R3"), "take R3"),
        (floating("take", top="R9"), "draw"),
        (floating("take"), "draw"),
        (floating("hit", "R3"), "hit R3 on seat 0 group 0"),
        (floating("discard", "R9"), "discard R9"),
    ],
)
def test_a_floater_has_one_move(case, move):
    check_position(*case)
    assert allowed_moves(*case) == {move}


@pytest.mark.parametrize(
    ("case", "complaint"),
    [
        (floating("discard", "R3"), "must hit"),
        (floating("save", "R9"), "nothing to save"),
        (floating("retrieve", top="R9"), "nothing to retrieve"),
        (floating("take", "R9", top="R8"), "floats with 0 cards"),
    ],
)
def test_a_floater_cannot_be_there(case, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_position(*case)
