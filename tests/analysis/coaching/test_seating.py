"""People join, leave, move and are renamed at a real table."""

import pytest

import analysis
from simcore import InputError, load_rules
from tests.teller import NAMES

FIRST = "end Ann 0, Bo 15, Cy 60"
HAND = "hand R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"


def table_after(*lines, names="Ann,Bo,Cy", **options):
    table = analysis.Table(names, **options)
    for line in lines:
        table.tap(line)
    return table


def players(table):
    return [tuple(player.values()) for player in table.as_dict()["players"]]


@pytest.mark.parametrize(
    ("line", "place", "newcomer"),
    [
        ("Di joins", 3, ("Di", 60, 1)),
        ("Mary Lou joins on phase 3 with 120", 3, ("Mary Lou", 120, 3)),
        ("Zoë JOINS after Bo, with 5 points.", 2, ("Zoë", 5, 1)),
        ("Di joins with 0 after me on phase 2", 1, ("Di", 0, 2)),
    ],
)
def test_a_newcomer_begins_last_unless_told_otherwise(line, place, newcomer):
    table = table_after(FIRST, line, me="Ann", file="t.toml")
    assert players(table)[place] == newcomer and table.as_dict()["dealer"] == "Ann"
    assert analysis.Table(file="t.toml").as_dict() == table.as_dict()


def test_the_rounds_of_somebody_who_has_left_stay_and_can_be_corrected():
    table = table_after(FIRST, "Di joins", "Bo leaves", "end Ann 55, Cy 0, Di 10", "rename Cy Cyd")
    assert table.sheet[["round", "name", "score"]].values.tolist() == [
        *([0, "Ann", 0], [0, "Bo", 15], [0, "Cyd", 60]),
        *([1, "Ann", 55], [1, "Cyd", 60], [1, "Di", 70]),
    ]
    assert "changed Bo from 15 made phase 1 to 20" in table.tell("fix round 1 Bo 20")
    table.tell("fix round 1 Cyd 80")
    assert players(table) == [("Ann", 55, 2), ("Cyd", 80, 2), ("Di", 90, 2)]
    assert "Round 1: Ann 0 made phase 1, Bo 20" in table.tell("scores")


def test_the_dealer_stays_when_seats_change_and_undo_brings_them_back():
    table = table_after(FIRST, "order Cy, Bo, Ann", me="Ann")
    assert "Ann deals, and Cy starts" in table.screen
    assert "Cy deals, and Bo starts" in table.tell("Ann leaves")
    assert "Taken back: Ann leaves" in table.tell("undo")
    assert "Bo deals, and Ann starts" in table.tell("Bo deals")
    assert "Best:" in table_after(FIRST, "Di joins", "Di deals", HAND, "top G8", me="Ann").tell("a")


def test_somebody_who_comes_back_is_the_same_person():
    table = table_after(FIRST, "Ann leaves", "end Bo 0, Cy 60", me="Ann")
    assert "is called 'ann' already" in table.enter("rename Bo ann")
    table.tell("Ann joins")
    assert "Ann (you)" in table.screen and table.history.sheet.people == ("Ann", "Bo", "Cy")


def test_a_board_may_have_the_name_of_a_change():
    rules = load_rules("mahjong").as_dict()
    rules["boards"][0]["name"] = "Leaves"
    table_after("board Leaves", names=NAMES[:4], me="Ann", rules=rules, file="t.toml")
    assert "board Leaves" in analysis.Table(file="t.toml").screen


def test_a_misdeal_forgets_the_round_and_keeps_the_save_piles():
    table = table_after(
        "pile W", "end Ann 60, Bo 0 made 4, Cy 60", me="Ann", rules="phase10-masters"
    )
    before = table.screen
    for line in (HAND, "top G8", "declares 1"):
        table.tell(line)
    assert "between two rounds" in table.enter("Di joins")
    table.tell("misdeal")
    assert table.screen == before
    table.tell("order Cy, Ann, Bo")
    assert "Your saved cards: W" in table.screen


def test_a_review_covers_the_rounds_before_and_after_a_change(monkeypatch):
    for name in ("_SKILL_TURNS", "_GAME_TURNS"):
        monkeypatch.setattr(f"analysis.coaching.advice.made_moves.{name}", 2000)
    turn = [HAND, "top G8", "Y4 Y12"]
    table_after(*turn, FIRST, "Di joins after Cy", "Di deals", *turn, me="Ann", file="t.toml")
    assert sorted(analysis.review("t.toml", effort=1).decisions["round"]) == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("options", "line", "reason"),
    [
        ({}, "bo joins", "same name"),
        ({}, "R7 joins", "misread"),
        ({}, "Di joins on phase 11", "limit of 10"),
        ({}, "Di joins tomorrow", "Cannot read 'tomorrow'"),
        ({}, "order Ann, Bo", "each player once"),
        ({}, "rename Ed Eddy", "old name"),
        ({}, "rename Bo to", "new name"),
        ({}, "ended joins", "misread"),
        ({}, "misdeal", "No card has been entered"),
        ({"names": "Ann,Bo"}, "Bo leaves", "2 to 8 players"),
        ({"names": NAMES}, "Di joins", "2 to 8 players"),
        ({"names": NAMES[:4], "rules": "mahjong"}, "Bo leaves", "for 4 players"),
        ({"rules": "tiles-quickplay"}, "Di joins on phase 2", "nobody has a phase"),
        ({"rules": "tiles-quickplay"}, "Di joins with 10", "already won"),
        (
            {"rules": load_rules("phase10", {"handicap.phases": [1, 2, 1]})},
            "Bo leaves",
            "head starts",
        ),
    ],
)
def test_an_impossible_change_is_refused(options, line, reason):
    table = table_after(**options)
    with pytest.raises(InputError, match=reason):
        table.tell(line)
    assert not table.history.lines


def test_a_round_limit_ends_the_game_by_phases_and_then_by_score():
    rules = load_rules("phase10", {"game.round_limit": 2})
    table = table_after(FIRST, "end Ann 55, Bo 75 made, Cy 0", rules=rules)
    assert table.as_dict()["winners"] == ["Bo"]
    chances = analysis.chances(phases=[2, 1, 1], scores=[0, 0, 0], round=1, rules=rules, games=300)
    assert chances.rounds_left == 1 and chances.players.win_share[0] > 0.5
