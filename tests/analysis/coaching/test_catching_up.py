"""Missed turns at a real table, and the words in which the page shows them."""

import pytest

from analysis.coaching.page.graph import graph_of
from analysis.coaching.page.wording import as_typed, without_commands, worded
from simcore import InputError, load_rules
from tests.analysis.coaching.test_seating import HAND, table_after

START = [HAND, "top G8", "Y4 Y12"]
FOUR = {"names": "Ann,Bo,Cy,Di", "me": "Ann"}
TILES = ["board Garden", "hand R1 R1 G5 G5 J B2 B3", "play", "GD GD"]
CALL = "Bo calls River: GD GD B1 B1 B4 B4 R5 R6"
SHORT = load_rules("phase10", {"phases": [2, 4, 10]})


def position_of(table):
    return table.history.round.position


@pytest.mark.parametrize("rules", ["phase10", "tiles-classic"])
def test_catching_up_is_a_missed_turn_for_each_rival(rules):
    caught_up = table_after(*START, "catch up to Di; top B4", rules=rules, **FOUR)
    assert position_of(caught_up) == position_of(
        table_after(*START, "?", "?", "top B4", rules=rules, **FOUR)
    )


def test_catching_up_past_my_own_turn_keeps_my_hand():
    table = table_after(*START, "R1", **FOUR)
    hand = position_of(table).seats[0].hand
    assert "One of those turns was yours" in table.tell("catch up to Bo")
    assert (position_of(table).seat, position_of(table).seats[0].hand) == (1, hand)


def test_a_rival_who_has_called_keeps_a_rack_when_the_throw_is_missed():
    table = table_after(*TILES, CALL, "catch up to Di; top G5", rules="mahjong", **FOUR)
    rival = position_of(table).seats[1]
    assert rival.exposed and len(rival.hand) == 7 and "Just thrown: G5" in table.screen
    assert table.history.with_lines([]).with_lines(
        table.history.lines
    ).round.position == position_of(table)


def test_a_line_is_corrected_or_taken_back_by_its_number():
    table = table_after(*START, "R1", "R1", "fix line 5 R1 G1", **FOUR)
    assert [line[-2:] for line in table.history.lines[3:]] == ["R1", "G1"]
    with pytest.raises(InputError, match="That line has no R1"):
        table.tell("fix line 2 R1 G1")
    table.tell("fix line 2 G8 B8")
    table.tell("undo line 4")
    assert table.history.lines[1:] == ["top B8", "seat 0: draw Y4; discard Y12"]
    for line, length in [("undo", 5), ("redo", 3), ("R2", 4), ("undo", 3), ("undo", 5)]:
        table.tell(line)
        assert len(table.history.lines) == length


def test_catching_up_to_a_rival_who_has_drawn_goes_round_the_table():
    table = table_after(*START, "takes", "catch up to Bo; top Y11", **FOUR)
    assert (position_of(table).seat, position_of(table).turn) == (1, 5)
    tiles = table_after(*TILES[:3], "catch up to Bo; top R7", rules="mahjong", **FOUR)
    assert "Just thrown: R7" in tiles.screen and len(position_of(tiles).seats[0].hand) == 7


def test_a_skip_stays_on_top_after_a_draw():
    now = table_after(*START, "R1", "G2", "S Bo", "B4", **FOUR).snapshot()
    assert [card.text for card in now.screen.piles["Face up"]] == ["S"]


def test_the_page_has_sentences_and_keeps_the_top_card_after_a_draw():
    table = table_after(*START, "S Di", "?", "top G2", "B4", **FOUR)
    table.show_on_page(None)
    now = table.snapshot()
    assert [turn.sentence for turn in now.turns[:4]] == [
        "Ann draws B4",
        "Face up: G2",
        "Cy had a turn that was missed",
        "Bo draws and skips Di",
    ]
    assert [card.text for card in now.screen.piles["Face up"]] == ["G2"]


def test_the_page_words_phases_as_the_box_does():
    assert (
        worded("Phase 2 (run 7), made phases 1 3", SHORT)
        == "Phase 4 (1 run of 7), made phases 2 10"
    )
    assert worded("phase 1 (set 3 + set 3)", load_rules()) == "phase 1 (2 sets of 3)"
    assert as_typed("Bo declares 10", SHORT) == "Bo declares 3"
    assert (
        as_typed("end Jess made 10, Bo 15 made 4", SHORT) == "end Jess made 10, Bo 15 made phase 2"
    )


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Bo has not laid. If you missed that, type Bo laid.", "Bo has not laid."),
        ("Say which card, as in: discard R7.", "Say which card."),
        ("Give the others with --seen.", "Give the others with \u201cGone\u201d."),
        ("The deck is too small. Raise deck.copies.", "The deck is too small."),
    ],
)
def test_the_page_leaves_out_how_to_type(message, shown):
    assert without_commands(message, {"seen": "Gone"}) == shown


@pytest.mark.parametrize(
    ("chances", "scale"),
    [((0.243, 0.262), (0.24, 0.28)), ((0.25, 1), (0.2, 1)), ((1, 1), (0.98, 1))],
)
def test_a_graph_is_scaled_to_its_chances(chances, scale):
    graph = graph_of([list(enumerate(chances))], 0, 1)
    assert (graph.low, graph.high) == scale
