"""Masters and floating, as a person meets them."""

import re

import pytest

import analysis
from simcore.errors import InputError

pytestmark = pytest.mark.usefixtures("quick_hints")
MASTERS = "phase10-masters"
HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"


def advised(hand, phase, **options):
    return analysis.advise(hand, phase, rules=MASTERS, samples=200, seed=1, **options).moves


def test_several_phases_ask_which_to_declare():
    moves = advised(HAND, "1,4,7", top="G8").set_index("move")
    assert set(moves.index) == {f"declare phase {n}" for n in (1, 4, 7)}
    assert moves.helpful["declare phase 1"] == "3 9 W"
    assert moves.lay_in_1["declare phase 4"] == 1 > 0.5 > moves.lay_in_5["declare phase 7"]
    moves = advised(HAND, "1,4,7", top="G8", policy="expert").set_index("move")  # who lays at once
    assert moves.value["declare phase 4"] == 1 > 0.5 > moves.value["declare phase 7"]
    with pytest.raises(InputError, match="name only the phase that you declared"):
        advised(f"{HAND} G1", "1,4,7")


def test_the_save_pile_is_among_the_moves():
    assert set(advised(HAND, 2, top="G1", saved="W").move) == {"draw", "take G1", "retrieve W"}
    assert "save W" in set(advised(f"{HAND} G1", 7).move)
    assert not advised(f"{HAND} G1", 7, has_saved=True).move.str.contains("save").any()
    with pytest.raises(InputError, match="no save pile"):
        analysis.advise(HAND, 2, saved="W")


@pytest.mark.parametrize("typed", ["R12", "12", "discard 12"])
def test_a_card_alone_is_discarded_and_not_saved(typed):
    match = analysis.play(rules=MASTERS, seed=1)
    match.enter("declare 7; draw")
    assert "save R12" in match.moves
    assert "You discard R12" in match.enter(typed)


def test_the_bots_saved_cards_stay_hidden():
    match, heard = analysis.play(rules=MASTERS, seed=1), ""
    for _ in range(60):
        heard += match.enter("#1") + match.enter("")
    told = re.findall(r"\b(saves|retrieves) (\w+)", heard)
    assert set(told) == {("saves", "a"), ("retrieves", "a")}


def test_a_real_table_carries_the_piles_into_the_next_round():
    table = analysis.Table("Ann,Bo", me="Ann", rules=MASTERS)
    for line in [f"hand {HAND}", "top S", "Bo declares run 7"]:
        table.tell(line)
    with pytest.raises(InputError, match="which phase you declare"):
        table.tell("R1")
    for line in ["declares 1", "Bo saves", "draws G1", "saves W"]:
        table.tell(line)
    with pytest.raises(InputError, match="has saved a card in this round"):
        table.tell("Bo saves")
    table.tell("end Ann 65, Bo 0")
    assert "Your saved cards: W" in table.screen
    assert "made phase 4, 10 cards, 1 saved" in table.screen
    table.tell("Bo pile 3; pile R5 W")
    assert "3 saved" in table.screen and "Your saved cards: R5 W" in table.screen


def test_a_floater_and_whoever_went_out_have_both_made_their_phase():
    table = analysis.Table("Ann,Bo,Cy", rules={"play.floating": True})
    assert "Check them" not in table.tell("end Ann 0, Bo 0, Cy 55")
    assert [player["phase"] for player in table.as_dict()["players"]] == [2, 2, 1]


def test_a_save_uncovers_no_card_from_under_a_missed_one():
    table = analysis.Table("Ann,Bo,Cy", rules=MASTERS)
    assert "with R7 face up" in table.tell("top G8; R7; saves")
    assert "face up" not in table.tell("?; saves")
