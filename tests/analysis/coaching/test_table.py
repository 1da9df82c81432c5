"""A real table, told line by line."""

import functools
import itertools
import json
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
from simcore.errors import InputError
from simcore.notation.cards import Laid
from simcore.rules.loader import load_rules
from simcore.simulation.game import Game, seen_in
from tests.house_rules import HOUSE_RULES, SHORT, players_for
from tests.support import DATA, GAMES, MELDLAB, run, run_json, snapshot, tables_of, wait_for
from tests.teller import NAMES, told

pytestmark = pytest.mark.usefixtures("quick_hints")
HAND = "hand R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
TABLES = {name: (name,) for name in GAMES} | HOUSE_RULES
TABLES |= {name: (name, SHORT) for name in ("phase10", "phase10-masters", "tiles-classic")}
TABLES |= {
    "mahjong": ("mahjong", {"game.rounds": 2}),
    "large hands": ("phase10", {"phases": ["set 5"], "deal.cards": 15}),
}


def table_after(*lines, names="Ann,Bo,Cy", me="Ann", **options):
    table = analysis.Table(names, me=me, **options)
    for line in lines:
        table.tell(line)
    return table


def standing(table):
    return [(player["score"], player["phase"]) for player in table.as_dict()["players"]]


def advice_on(position):
    moves = analysis.advise(position=position, samples=3, seed=1, threads=1).moves
    return moves.drop(columns="reason").to_dict("list")


@pytest.mark.thorough
@pytest.mark.parametrize("name", TABLES)
def test_a_game_that_is_told_has_the_true_advice_scores_and_winner(name):
    rules, seed = load_rules(*TABLES[name]), len(name)
    players = players_for(rules)
    game, me, asked = Game(rules, players, seed=seed), seed % players, set()
    table = analysis.Table(NAMES[:players], me=NAMES[me], rules=rules)
    for line in told(game, me):
        if line:
            table.tell(line)
            continue
        true, seen = seen_in(game, me), table._pending()
        assert (seen.seats, getattr(seen, "groups", 0)) == (true.seats, getattr(true, "groups", 0))
        if name in GAMES and (moment := (game.choice, game.round > 0)) not in asked:
            asked.add(moment)
            Path("now.toml").write_text(table._record.text())
            assert advice_on("now.toml") == advice_on(game)
    answer = table.as_dict()
    assert [player["score"] for player in answer["players"]] == game.scores and answer["over"]
    assert answer["winners"] == [NAMES[seat] for seat, win in enumerate(game.wins) if win]


def test_a_reshuffle_is_followed():
    game, table = Game(load_rules("phase10", {"phases": ["run 10"], "deck.copies": 1}), 4, 1), None
    table = analysis.Table(NAMES[:4], me="Bo", rules=game.rules)
    for line in told(game, 1, "random"):
        if line:
            table.tell(line)
        elif game.observe(1)["reshuffled"]:
            assert table._pending().reshuffled == seen_in(game, 1).reshuffled
            return
    pytest.fail("no reshuffle")


def _garbled(lines, random):
    for line in lines:
        words, fate = line.split(), random.random()
        if fate < 0.2:
            spoilt = random.choice(
                [*NAMES[:4], *"R7 W S J 0 99 ? , ; + = on made undo fix end d".split(), "\x1b"]
            )
            words[random.randrange(len(words))] = spoilt
            yield " ".join(words)
        if fate < 0.05:
            yield random.choice(
                [line[: len(line) // 2], " ".join(words[1:]), f"fix {line}", "?", "a", ""]
            )
        yield from [line] * (0 if 0.2 < fate < 0.22 else 2 if fate > 0.9 else 1)


@functools.cache
def _lines_of(name):
    return list(
        itertools.islice(filter(None, told(Game(load_rules(*TABLES[name]), seed=2), 0)), 70)
    )


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_garbled_dropped_and_repeated_lines_do_no_harm(name, seed):
    table = analysis.Table(NAMES[:4], me="Ann", rules=load_rules(*TABLES[name]))
    for line in _garbled(_lines_of(name), Random(seed)):
        before = table.screen, table.as_dict(), table.history.lines
        try:
            assert "\x1b" not in table.tell(line)
        except InputError as refusal:
            assert (table.screen, table.as_dict(), table.history.lines) == before and str(refusal)
    Path(file := f"{seed}.toml").write_text(table._record.text())
    assert analysis.Table(file=file).screen == table.screen


@pytest.mark.parametrize(
    "line",
    [
        "end Ann 55, Bo 0 made, Cy R5 R12 W made",
        "END ann 15+3x5+25; bo 0; cy 40 made.",
        "end a 55, b 0, c 5 12 W made",
        "end Cy made 40 Ann 55 points Bo out",
        "end Ann: 55 failed, Bo: 0, Cy: red 5, red 12, wild made phase 1",
    ],
)
def test_a_score_sheet_as_people_type_it(line):
    table = table_after(line, me=None)
    assert standing(table) == [(55, 1), (0, 2), (40, 2)] and table.as_dict()["dealer"] == "Ann"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["end Ann 45, Bo 0"], "points of Cy"),
        (["end Ann 45, Bo 0, Ann 5"], "Ann is named twice"),
        (["end Ann -5, Bo 0, Cy 5"], "negative"),
        (["end Di 5"], "Nobody is called 'di'"),
        (["fix round 1 Ann 5"], "has not ended"),
        (["hand R3"], "You hold 10 cards"),
        ([HAND, "top G8", "Bo draws"], "Ann's turn, and not Bo's"),
        ([HAND, "top G8", "discard R3"], "which card you drew"),
        ([HAND, "top G8", "takes G9"], "No G9 lies face up"),
        ([HAND, "top G8", "Y4 R1"], "no R1"),
        ([HAND, "top G8", "Y4 3"], "R3 or B3"),
        ([HAND, "top S", "takes"], "Nobody may take a skip"),
        ([HAND, "top R3", "Y4 W", "R3"], "3 of R3, and there are 2"),
        ([HAND, "top G8", "Y4 W", "Bo draws R1"], "Only your own draw"),
        ([HAND, "top G8", "Y4 W", "hits R1"], "Bo has not laid"),
        ([HAND, "top G8", "Y4 W", "S"], "who is skipped: skip Ann; skip Cy"),
        ([HAND, "top G8", "Y4 W", "lays R1 B1 G2 + R2 B2 W"], r"do not make 'set 3 \+ set 3'"),
        ([HAND, "top G8", "Y4 W", "lays R1 B1 G1 + W W W"], "what the wilds"),
        ([HAND, "top G8", "Y4 W", "lays R1 B1 G1 R2 B2 W", "hits R5"], "No group takes R5"),
        ([HAND, "top G8", "Y4 W", "advise"], "Bo's turn"),
        (["end Ann 5, Bo 0, Cyy 5"], "Nobody is called 'cyy'"),
        (["top G8", "Bo went out"], "Type end"),
        (["top G8", "Ann fumbles R7"], "Cannot read 'fumbles'"),
        (["advise"], "enter your cards"),
    ],
)
def test_a_line_that_cannot_be_is_refused_with_the_reason(lines, reason):
    table = table_after(*lines[:-1], file="t.toml")
    saved = Path("t.toml").read_text()
    with pytest.raises(InputError, match=reason):
        table.tell(lines[-1])
    assert Path("t.toml").read_text() == saved


def test_turns_in_a_familys_own_words():
    plain = table_after("top G7", "takes", "R2", "takes", "B2", "S Ann", me=None)
    spoken = ["the top card is G7", "Ann picked up the 7, R2", "Bo takes it and threw away B2"]
    assert table_after(*spoken, "Cy threw a skip at Ann", me=None).screen == plain.screen


def test_a_target_is_asked_for_only_where_it_matters():
    rules = load_rules("phase10", {"phases": ["set 3 + run 4"]})
    table = table_after("top G8", "lays Y4 Y5 W Y7 + R8 B8 W", me=None, rules=rules)
    assert "Ann's group 1; hit G8 on Ann's group 2" in table.enter("hits G8")
    table.tell("hits W=3 on Ann 2")
    table.tell("hits G2, and hits G8 on the 8s")
    assert "1: R8 B8 W=8 G8\n  2: G2 W=3 Y4 Y5 W=6 Y7" in table.screen


def test_a_mistake_is_mended_in_one_line():
    start = [HAND, "top G8", "Y4 G11"]
    right = table_after(*start, "R8", "takes", "B1")
    assert table_after(*start, "R7", "takes", "B1", "fix R7 R8 in Bo").screen == right.screen
    assert table_after(*start, "R8", "B2", "undo", "t, B1").screen == right.screen
    assert "Face up: B1" in table_after(*start, "?", "B2", "top B1").screen
    late = table_after(*start, "?", "B1", "Bo laid R1 B1 G1 Y1 + R2 B2 W")
    assert "laid, 3 cards" in late.screen and "Best" in late.tell("a")
    late.tell("end Ann 55, Bo 0, Cy 55")
    late.tell("end Ann 10 made, Bo 0, Cy 55")
    late.tell("fix Cy round 1 50 made")
    assert standing(late) == [(65, 2), (0, 3), (105, 2)]
    late.tell("undo")
    assert standing(late) == [(65, 2), (0, 3), (110, 1)]


def test_a_card_that_was_told_twice_is_asked_about():
    start = [HAND.replace("G5", "R1"), "top G8", "Y4 G11", "R1", "t, B2", "Y5 R1"]
    table = table_after(*start)
    assert "in Ann's hand; fix R1 B1 in Bo's discard." in table.enter("fix R1 B1")
    assert "Changed 'Ann: draw Y5; discard R1' to" in table.tell("fix R1 B1 in hand")
    right = table_after(start[0].replace("R1", "B1"), *start[1:-1], "Y5 B1")
    assert table.history.lines == right.history.lines
    table.tell("fix R1 G1")
    assert table.history.lines[3:5] == ["seat 1: draw; discard G1", "seat 2: take G1; discard B2"]


@pytest.mark.parametrize("rules", ["phase10", "tiles-classic"])
def test_no_advice_is_given_on_discards_that_are_not_known(rules):
    table = table_after(HAND, "top G8", "Y4 G11", "R1", "?", rules=rules)
    assert "face up" in table.enter("a") and "Best" not in table.enter("a")
    table.tell("top G3")
    assert "take G3" in table.tell("a")


def test_advice_is_worked_out_again_when_only_unseen_cards_change():
    table = table_after(HAND, "top G8", "declares 1", rules="phase10-masters")
    first = table._advice()
    assert table._advice() is first
    table.tell("Bo pile 3")
    assert table._advice() is not first
    assert Laid.read("W=4 R5 R6", table.rules) != Laid.read("W=7 R5 R6", table.rules)


def test_a_tie_break_and_the_chances():
    table = table_after(rules=load_rules("phase10", {"phases": ["set 3"]}))
    reply = table.tell("end Ann 5 made, Bo 5 made, Cy 50")
    assert "missed phase 1, 0% to win" in reply and "Ann and Bo are tied" in reply
    assert "who went out" in table.enter("end Ann 0, Bo 0")
    assert "Ann wins by going out in the tie-break" in table.tell("end Ann 0, Bo 35")
    assert [score for score, _ in standing(table)] == [5, 5, 50]
    assert "game is over" in table.enter("R7") and table.as_dict()["winners"] == ["Ann"]
    table.tell("fix round 2 Bo out")
    assert table.as_dict()["winners"] == ["Bo"]


def test_a_name_may_end_in_a_full_stop():
    table = table_after(HAND, "top G8", "Y4 Y12", "S Ann B.", "R1", names="Ann B.,Bo", me="Ann B.")
    table.tell("end Ann B. 60, Bo 0")
    assert standing(table) == [(60, 1), (0, 2)]
    with pytest.raises(InputError, match="same name"):
        analysis.Table("Ann B.,Ann B")


def test_each_reading_of_a_missed_lay_names_its_player():
    table = table_after(
        HAND, "top G8", "Y4 Y12", rules=load_rules("phase10", {"phases": ["run 4"]})
    )
    with pytest.raises(InputError) as refusal:
        table.tap("Cy laid R3 R5 R4 W")
    table.tell(refusal.value.readings[0])
    assert [bool(seat.laid) for seat in table._position.seats] == [False, False, True]


def test_advise_chances_and_review_take_the_record():
    table = table_after(
        "end Ann 0, Bo 50, Cy 80", file="t.toml", rules=load_rules("phase10", SHORT)
    )
    played_on, board = (
        analysis.chances(games=500, seed=1, **options).players
        for options in (
            {"position": "t.toml"},
            {"phases": "2,1,1", "scores": "0,50,80", "round": 1, "rules": table.rules},
        )
    )
    assert played_on.drop(columns="name").equals(board)
    for line in ["hand R1 R2 R3 R4 R5 R6 B7 B8 G9 G10", "top B1", "Y1", "R8"]:
        table.tell(line)
    assert (
        analysis.advise(position="t.toml", samples=200, seed=1).why
        == "The R8 completes your red group."
    )
    assert analysis.chances(position="t.toml", games=200).players.win_share[0] > 0.9
    table.tell("takes, discards R1")
    made = analysis.review("t.toml", seed=1).decisions.sort_values("decision")
    assert list(made.move) == ["take R8", "discard R1"] and made.grade.iloc[-1] == "blunder"


def test_it_survives_a_kill_and_exports_names_as_text():
    words = [*MELDLAB, "table", "t.toml", "--names", "=Ann(),Zoë"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as running:
        running.stdin.write(b"top G8\nR7\nend =ann() 55, zo 0\n")
        running.stdin.flush()
        wait_for(
            lambda: (
                Path("t.toml").exists() and "end" in Path("t.toml").read_text().split("lines")[1]
            )
        )
        running.kill()
    answer = run_json("table", "t.toml", "--csv", "t.csv")
    assert answer["players"][1] == {"name": "Zoë", "score": 0, "phase": 2} and answer["round"] == 1
    assert Path("t.csv").read_text().splitlines()[1:] == [
        "0,'=Ann(),1,False,55,55,False",
        "0,Zoë,1,True,0,0,False",
    ]
    assert "exists already" in run("table", "t.toml", "--csv", "t.csv").output


def test_other_files_and_other_tables_are_left_alone():
    table_after("top G8", file="t.toml")
    analysis.play(seed=1, out="game.toml")
    before = snapshot(".")
    for options, message in [
        ({"file": "t.toml", "names": "Ann,Bo"}, "another table"),
        ({"file": "t.toml", "me": "Bo"}, "another table"),
        ({"file": "game.toml"}, "meldlab play"),
        ({"file": "new.toml"}, "Name the players"),
        ({"file": "new.toml", "names": "Ann,ann"}, "same name"),
        ({"file": "new.toml", "names": "Ann,R7"}, "misread"),
        ({"file": "new.toml", "names": "Ann,Bo", "me": "Cy"}, "Name Ann or Bo"),
    ]:
        with pytest.raises(InputError, match=message):
            analysis.Table(**options)
    assert snapshot(".") == before


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("tables-*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_the_tables_of_every_release_open(path):
    answer = run_json("table", shutil.copy(path, "t.toml"))
    assert answer["players"] == json.loads((path.parent / "players.json").read_text())[path.stem]
    assert Path("t.toml").read_text() == path.read_text()


def test_a_deck_with_other_colours_is_typed_and_shown_in_them():
    assert "deck.color_names" in run("check", "1Y,2R,4G,3P", "--phase", "run 4").output
    rules = load_rules(
        {"deck.color_names": "Yellow, Purple, White, Red", "phases": ["purple run 3"]}
    )
    assert load_rules(rules.as_dict()) == rules and str(rules.phases[0]) == "purple run 3"
    answer = analysis.check("1P, purple 2, wh3, Y3", 1, rules=rules)
    assert (answer.left_over, answer.helpful) == (["Wh3", "Y3"], ["P3", "W"])
    hand = "P1 P2 Wh3 Y3 R1 R2 R3 R9 R9 Y12"
    assert "take P3" in set(analysis.advise(hand, 1, top="3P", rules=rules, samples=2).moves.move)
    table = table_after(
        f"hand {hand}", "top p3", "t", "lay p1 p2 p3", "wh3", rules=rules, file="t.toml"
    )
    assert "Face up: Wh3" in table.screen and "lay B1 B2 B3" in Path("t.toml").read_text()
    assert "no such colour as 'b'" in table.enter("B7").lower() and "3 of R9" in table.enter("R9")
    match = analysis.play(rules=rules, seed=1, moves="draw; wait")
    shown = re.search(r"#1 (discard (\S+))", match.screen)
    assert f"discard {shown[2]}" in match.enter(shown[1]) and not re.search(
        "[BG][0-9]", match.screen
    )
    assert set(tables_of(1, rules=rules)["events"].card.str[:1]) >= set("RBGY")
