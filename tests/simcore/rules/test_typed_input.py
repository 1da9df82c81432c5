"""Phases, rows, hands and counts, as people type them."""

import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import simcore
from analysis.runs.settings import read_games
from simcore import InputError
from simcore.cards import name_of
from simcore.catalog.spec import read_policy
from simcore.rules.lookup import read_goal
from simcore.rules.text.hands import read_cards
from simcore.rules.text.phases import read_phase
from simcore.rules.text.rows import read_row
from tests.support import data, run, run_json

TYPED, WORDINGS = data("typed-input.json"), data("wordings.json")
MORE_PHASES = {
    "set 3 + run 4": [
        "SET OF THREE PLUS RUN OF FOUR.",
        "2) set 3; run 4",
        "three-of-a-kind and a 4-card run",
    ],
    "set 3 + set 3": [
        "2\u00d7set 3",
        "two\u00a0sets of 3 cards",
        "Phase 1 - 2 sets of 3",
        "2 sets of 3.",
    ],
    "color 7": [
        "7 cards of the same colour",
        "seven of a color",
        "7 cards in one color",
        "7 cards all one color",
    ],
    "run 7": ["Phase 4: 1 run of 7", "a straight of 7", "4. run of 7"],
    "even or odd 8": ["8 odd or even", "even/odd 8", "8 evens or odds"],
    "color run 4": ["run of 4, one color", "run of 4, same colour", "run of 4 and all one color"],
    "set 4 + set 4": [
        "4 of a kind x2",
        "4 cards of one number\n4 cards in a set",
        "#7 2 sets of 4",
    ],
    "set 3 + set 3 + set 3": ["3 triples"],
    "set 5 + set 2": ["set of 5 and a pair"],
    "set 6": ["6 matching cards"],
    "color 4 + color 4 of another color": [
        "4 of one color + 4 of another color",
        "4 of one colour and 4 of another",
        "4 cards of one color, 4 of a different color",
    ],
    "color run 3 + color run 3 of another color": ["2 colour runs of 3 in different colours"],
    "set 3 + set 3 of another number": [
        "2 sets of 3 of different numbers",
        "2 sets of 3 (different numbers)",
        "two different sets of 3",
        "3 of one number and 3 of another",
    ],
    "set 2 + set 2 of another number + set 2 of another number + run 3": [
        "3 different pairs and a run of 3"
    ],
    "color run 3 + color run 3": ["a color run of 3 and another color run of 3"],
    "set 3 + rainbow 4": ["a set of 3 + 4 cards of a different color"],
    "rainbow set 3 + rainbow set 3": ["2 sets of 3, all different colors"],
}
ROWS = {
    "3 x red* + 3 x 5* + 2 x dragon": [
        "3x red*, 3x5*, 2 dragons",
        "three reds* & 3 x 5s* and a pair of dragons",
        "3xRED*+3\u00d75*+2xdragon",
    ],
    "2 x green 7 + 2 x blue dragon + 4 x red": [
        "2 x G7 + 2 x BD + 4 x R",
        "green 7 x 2 + blue dragon x2 + red x 4",
        "2 green 7s, 2 blue dragons, 4 red",
    ],
}
MORE_HANDS = {
    "R1 B12 W S": [
        "1 red 12 blue wild skip",
        "1 red, 12 blue, W, S",
        "Red-1 Blue-12 W S",
        "[R1, B12, W, S]",
        "R1 B12 1 wilds S",
    ],
    "3 4 5 6 7 8 9": ["3-9", "3 to 9", "3..9", "3-4-5-6-7-8-9", "3 4-8 9", "3456789"],
    "8 8 8": ["three 8s", "888", "3 8s", "three eights", "3 x 8s", "8 and a pair of 8s"],
    "10 10 W W": ["1010 ww", "two 10s, 2 wilds", "1010ww"],
    "R1 R2 R5 R7 R9": ["red 1 2 5 7 9", "1 2 5 7 9 red", "reds 1, 2, 5, 7, 9", "R1-2 red 5 7 9"],
    "R3 R4 R5 B1": ["R3-5 B1", "R3-R5 blue 1", "red 3-5 blue 1"],
}
CAUSES = {
    "run 13": "1-12",
    "set 6 + set 6": "holds 10.*deal.cards",
    "2 - sets of 3": "ambiguous",
    "set of 7s": "No size",
    "rainbow run 5": "four colours",
    "run of 5 (red ones count double)": "remark 'red ones count double'",
    "set 0": "empty group",
    "2 sets of": "No size",
    "1 rnu of 7": "'run'",
    "R13": "No such number",
    "R1 R1 R1": "deck has 2",
    "P5": "No such colour",
    "0": "nothing to play",
    "-5": "negative",
    "1.5": "whole",
    "1e30": "limit",
    "nan": "not a number",
}


def pairs(*tables):
    return [
        (meant, typed)
        for table in tables
        for meant, forms in table.items()
        for typed in [meant, *forms]
    ]


@pytest.mark.parametrize(("meant", "typed"), pairs(TYPED["phases"], MORE_PHASES))
def test_phases(meant, typed):
    assert str(read_phase(typed)) == meant


@pytest.mark.parametrize(("meant", "typed"), pairs(ROWS))
def test_rows(meant, typed):
    assert str(read_row(typed)) == meant


@pytest.mark.parametrize(("meant", "typed"), pairs(TYPED["hands"], MORE_HANDS))
def test_hands(meant, typed):
    assert " ".join(map(name_of, read_cards(typed))) == meant


def test_wordings_that_were_written_blind():
    for meant, typed in pairs(WORDINGS["phases"]):
        assert str(read_phase(typed)) == meant, typed
    for meant, typed in pairs(WORDINGS["hands"]):
        assert " ".join(map(name_of, read_cards(typed))) == meant, typed
    for kind, texts in WORDINGS["refused"].items():
        for typed in texts:
            with pytest.raises(InputError):
                READERS[kind](typed)


@pytest.mark.parametrize(
    ("meant", "typed"), pairs(TYPED["counts"], {"250000": ["2.5e5", "250 000", ".25M", 2.5e5]})
)
def test_counts(meant, typed):
    assert read_games(typed) == int(meant)


@pytest.mark.parametrize("typed", ["4", "phase 4", "Phase #4", "phase four", 4])
def test_a_number_is_a_phase_of_the_rules_in_use(typed):
    assert analysis.check("3 3 4 W 6", typed).phase == "run 7"


def test_hands_without_colours_are_refused_where_colour_matters():
    assert analysis.check("3 3 4 W 6", "run 4").complete
    with pytest.raises(InputError, match="Colour matters"):
        analysis.check("3 3 4 W 6", "color 4")


READERS = {
    "phases": lambda typed: read_goal(typed, simcore.load_rules()),
    "hands": simcore.encode,
    "counts": read_games,
}


@pytest.mark.parametrize(
    ("kind", "typed"), [(kind, t) for kind, texts in TYPED["refused"].items() for t in texts]
)
def test_a_refusal_names_the_cause(kind, typed):
    with pytest.raises(InputError, match=CAUSES[typed]):
        READERS[kind](typed)


WORDS = (
    "set run color of a kind pair even odd or x * + , : = . - _ 0 1 2 3 7 12 99 1e3 k "
    "R1 W J RD red "
)
WORDS += "( ) 7s wild skip rainbow natural under to pairs consecutive different , and "
WORDS += "dragon phase expert greedy discard mistakes decay budget nan \u00b2 \u0663 { } \\"
TEXTS = st.text(max_size=40) | st.builds(
    str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(WORDS.split()), max_size=9)
)


@pytest.mark.thorough
@settings(max_examples=1500)
@given(TEXTS)
def test_any_text_gives_a_result_or_a_clear_error(text):
    rules = simcore.load_rules()
    readers = [
        *READERS.values(),
        read_row,
        lambda typed: read_policy(typed, rules),
        lambda typed: read_policy(f"expert:{typed}", rules),
        lambda typed: simcore.load_rules("phase10", [typed]),
        lambda typed: simcore.missing(simcore.encode(typed), "set 3 + run 4"),
        lambda typed: analysis.check("R1 R2 W", typed),
        lambda typed: analysis.check("R1 R2 J", typed, rules="mahjong"),
    ]
    for read in readers:
        with contextlib.suppress(InputError):
            assert read(text) is not None


@pytest.mark.parametrize(
    ("hand", "phase", "rules", "message"),
    [
        ("R1", "set of 3, run of 4, all one color", "phase10", "which cards are of one colour"),
        ("1 skip, 2 wild, R3", "1", "phase10", "count or two cards"),
        ("R1", "Gardn 9", "mahjong", "'Garden 1' to 5"),
        ("R1", "Garden", "phase10", "--rules mahjong"),
    ],
)
def test_what_could_be_misread_is_refused(hand, phase, rules, message):
    with pytest.raises(InputError, match=message):
        analysis.check(hand, phase, rules=rules)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("R3 B3 G3 R7 B7 and 1 wild", "R3 B3 G3 R7 B7 W"),
        ("R3 B3 1 wild 1 skip", "R3 B3 W S"),
        ("R1, B12, 1 wild and 1 skip", "R1 B12 W S"),
        ("3 3 3 & 1 wild", "3 3 3 W"),
        ("R1 R1 + 1 joker", "R1 R1 J"),
        ("blue 2 red 1 wild", "B2 R1 W"),
        ("1 red 1 wild", "R1 W"),
        ("3 3 4 wild", "3 3 4 W"),
        ("R3 10 wilds", "R3" + " W" * 10),
    ],
)
def test_a_number_before_a_wild_counts_it_where_it_can_be_no_card(typed, meant):
    assert read_cards(typed) == read_cards(meant)


@pytest.mark.parametrize("typed", ["3 3 3 1 wild", "R3 B3 2 wild", "R3 and 2 skip"])
def test_and_is_refused_where_it_could_be_either(typed):
    with pytest.raises(InputError, match="count or two cards"):
        read_cards(typed)


@pytest.mark.parametrize(
    "typed",
    ["2 - sets of 3", "2. sets of 3", "2) runs of 4", "Phase 2 sets of 3", "3 - pairs", "2 - pair"],
)
def test_a_number_that_may_be_a_label_or_a_count_is_refused(typed):
    with pytest.raises(InputError, match="ambiguous"):
        read_phase(typed)


@pytest.mark.parametrize(
    "typed", ["set of 3 + 3", "run of 4 and evens", "2 sets of 2 x 2", "5 red ones", "3 colors"]
)
def test_a_phase_is_never_guessed(typed):
    with pytest.raises(InputError):
        read_phase(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2 runs of 4 of different colors", "ambiguous"),
        ("2 runs of 4, both the same color", "cannot be made to share"),
        ("4 of one color + 4 of the same color", "cannot be made to share"),
        ("2 identical sets of 3", "Cannot read"),
        ("2 consecutive runs of 3", "Cannot read"),
        ("run of 7, only 1 wild", "No limit"),
        ("either a set of 3 / a run of 4", "ambiguous"),
        ("4 evens / 4 odds", "ambiguous"),
        ("natural run 5 (wilds allowed)", "remark"),
        ("set 3 + 4 cards of different numbers", "does not say what the cards share"),
        ("set 3 + 4 cards, each a different number", "Say which cards"),
        ("run 4 + set 3 of another number", "which groups differ"),
        ("set 3 + 2 different pairs", "which groups differ"),
        ("5 color runs of 2 in different colors", "cannot make"),
    ],
)
def test_no_word_that_matters_is_dropped(typed, message):
    with pytest.raises(InputError, match=message):
        READERS["phases"](typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3 red 5", "ambiguous"),
        ("8s", "how many 8s"),
        ("5 6 7 8s", "how many 8s"),
        ("111", "ambiguous"),
        ("13", "No such number"),
        ("3 - 9", "a run or single cards"),
        ("9-3", "a run or single cards"),
        ("R3-B9", "a run or single cards"),
        ("red 1 2 blue", "has no number"),
    ],
)
def test_no_hand_is_guessed(typed, message):
    with pytest.raises(InputError, match=message):
        read_cards(typed)


def test_a_joker_is_the_games_own_wild():
    assert analysis.check("8 8 joker", "set 3").groups[0]["cards"] == "8 8 W"
    tiles = analysis.check("R1 R1 R1 wild", "4 x red* + 4 x green*", rules="mahjong")
    assert tiles.groups[0]["cards"] == "R1 R1 R1 J"


def test_a_question_about_one_phase_ignores_the_others():
    small = ["--set", "deal.cards=7", "--set", "deck.numbers=6"]
    assert run_json("check", "3 3 W", "--phase", "set 3", *small)["complete"]
    assert run_json("odds", "set 3", *small)["all_hands"] == math.comb(60, 7)
    assert simcore.missing(simcore.encode("3 3"), "set 3", {"deal.cards": 7}).tolist() == [1]
    assert "holds 7" in run("odds", "6", *small[:2]).stderr
    assert "has the phase 3" in run("simulate", *small[:2]).stderr


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("play.twist_board", "Choose from: play.boneyard, play.any_order"),
        ("play.wilds", "Did you mean 'deck.wilds'"),
        ("deck.wlids", "Did you mean 'deck.wilds'"),
        ("skips", "Did you mean 'deck.skips'"),
    ],
)
def test_an_unknown_key_gets_a_hint_that_fits(key, hint):
    with pytest.raises(InputError, match=hint):
        simcore.load_rules("phase10", {key: 1})
