"""The end of a real round: what is inferred, what is refused, corrections, undo and redo."""

import itertools
import shutil
import threading
from pathlib import Path

import pandas as pd
import pytest

import analysis
from simcore import Game, InputError, load_rules
from tests.analysis.coaching.test_table import standing, table_after
from tests.house_rules import SHORT
from tests.support import DATA, GAMES, run, tables_of
from tests.teller import NAMES, told

pytestmark = pytest.mark.usefixtures("quick_hints")
LAID = ["hand R1 B3 G3 R3 R7 Y9 B9 G9 Y12 W", "top G8", "draws Y4", "lays B3 G3 R3 + Y9 B9 G9"]
FOUR = "Ann,Bo,Cy,Di"


@pytest.mark.parametrize(
    ("said", "changes", "has_made"),
    [
        ("15", {}, True),
        ("45", {}, True),
        ("50", {}, False),
        ("R5 R7", {}, True),
        ("W W W", {}, True),
        ("1 1 2 2 3 3 4 4 5 5", {}, False),
        ("35", {"deal.cards": 7, "phases": ["set 3", "run 4"]}, False),
        ("30", {"deal.cards": 7, "phases": ["set 3", "run 4"]}, True),
        ("19", {"points.low": 1}, False),
        ("15", {"points.low": 1}, True),
    ],
)
def test_points_that_no_unlaid_hand_counts_prove_the_phase(said, changes, has_made):
    table = table_after(rules=load_rules("phase10", changes))
    reply = table.tell(f"end Ann 0, Bo {said}, Cy 60")
    assert [phase for _, phase in standing(table)] == [2, 1 + has_made, 1]
    assert ("Bo must have laid" in reply) == has_made


@pytest.mark.parametrize(
    ("rules", "before", "points", "reason"),
    [
        ("phase10", [], "Ann 0, Bo 55, Cy 900, Di 50", "at most 230"),
        ("phase10", [], "Ann 0, Bo 15 failed, Cy 60, Di 50", "counts 50 to 230"),
        ("phase10", [], "Ann 0, Bo 12, Cy 60, Di 50", "5, 10, 15 or 25"),
        ("phase10", [], "Ann 0, Bo 105 made, Cy 60, Di 50", "at most 4 cards, or 100"),
        ("phase10", [], "Ann 0, Bo 0, Cy 60, Di 50", "Only one player goes out"),
        ("phase10", [], "Ann 50 out, Bo 55, Cy 60, Di 50", "went out, and so has 0"),
        ("phase10", [], "Ann 0, Bo 1 2 3 4 5 6, Cy 60, Di 50", "holds 10 before laying"),
        ("phase10", [], "Ann 0, Bo R5 R5, Cy R5, Di 50", "R5 is there 3 times"),
        ("phase10", [], "Ann 0, Bo 220, Cy 220, Di 50", "too few high cards"),
        ("phase10", LAID, "Ann 55 failed, Bo 0, Cy 60, Di 50", "Ann laid phase 1"),
        ("phase10-masters", [], "Ann 0 made 1, Bo 55 made 6, Cy 60, Di 50", "at most 1 card"),
        (
            "phase10-masters",
            ["Bo declares 7"],
            "Ann 0 made 1, Bo 5 made 6, Cy 60, Di 50",
            "declared phase 7",
        ),
        ("mahjong", [], "Bo 250", "10, 15, 20, 25, 30 or 35"),
        ("mahjong", [], "Cy 27", "10, 15, 20, 25, 30 or 35"),
        ("mahjong", ["board Garden"], "Ann 25", "10, 15, 20 or 35"),
        ("tiles-quickplay", [], "Ann 32 out", "only 2, 3, 4, 5 or 6"),
        ("tiles-quickplay", [], "Ann 1 out", "only 2, 3, 4, 5 or 6"),
        ("tiles-quickplay", [], "Ann 2+2 out, Bo 4", "without going out"),
        ("tiles-quickplay", ["cards 1 2 3"], "Ann 2 out, Bo 3", "only 0 or 1"),
    ],
)
def test_an_impossible_round_is_refused_unless_one_insists(rules, before, points, reason):
    possible = {"mahjong": "Bo 10", "tiles-quickplay": "Di 1+1 out"}.get(rules)
    possible = possible or "Ann 0 made 1, Bo 55, Cy 60, Di 50"
    table = table_after(*before, names=FOUR, rules=rules)
    with pytest.raises(InputError, match=f"{reason}.*anyway"):
        table.tell(f"end {points}")
    table.tell(f"end {possible}")
    with pytest.raises(InputError, match=f"{reason}.*anyway"):
        table.tell(f"fix round 1 end {points}")
    table.tell(f"fix round 1 end {points} anyway")
    insisted = table_after(*before, f"end {points}, anyway", names=FOUR, rules=rules)
    assert standing(table) == standing(insisted) and len(table.sheet) == 4


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_every_round_of_played_games_is_possible_and_no_lay_is_invented(name):
    rules = load_rules(name)
    for _, rounds in tables_of(12, rules=name, policy="expert", record="rounds")["rounds"].groupby(
        "game"
    ):
        table = analysis.Table(NAMES[:4], rules=rules)
        for _, rows in rounds[~rounds.tiebreak].groupby("round"):
            entries = []
            for row in rows.itertuples():
                is_said = row.laid and (rules.any_order or row.points >= 50)
                marks = f" made {row.phase}" * is_said + " out" * (row.out and name != "mahjong")
                entries.append(f"{NAMES[row.seat]} {row.points}{marks}")
            table.tap(f"end {', '.join(entries)}")
        sheet, played = table.sheet, rounds[~rounds.tiebreak]
        assert list(sheet.points) == list(played.points)
        assert sheet.made.isna().all() or list(sheet.made) == list(played.laid)


@pytest.mark.parametrize(
    ("fix", "expected"),
    [
        ("Ann 0, Bo 50", [(0, 2), (50, 1), (20, 2), (15, 2)]),
        ("Cy 55", [(50, 1), (0, 2), (55, 2), (15, 2)]),
        ("Di 55", [(50, 1), (0, 2), (20, 2), (55, 1)]),
        ("Ann 5", [(5, 2), (0, 2), (20, 2), (15, 2)]),
        ("Ann made", [(50, 2), (0, 2), (20, 2), (15, 2)]),
    ],
)
def test_a_correction_keeps_what_was_told_and_infers_the_rest_again(fix, expected):
    table_after("end Ann 50, Bo 0, Cy 20 made, Di 15", names=FOUR, file="t.toml")
    (table := analysis.Table(file="t.toml")).tell(f"fix round 1 {fix}")
    assert standing(table) == expected


def test_corrections_in_the_other_games():
    quick = table_after("end Ann 5, Bo 1", rules="tiles-quickplay")
    assert quick.as_dict()["dealer"] == "Cy"  # Ann must have gone out, so she starts
    quick.tell("fix round 1 Ann 1, Bo 5")
    assert quick.as_dict()["dealer"] == "Ann"
    tiles = table_after("end Bo 20", "fix round 1 Cy 20", names=FOUR, rules="mahjong")
    assert [score for score, _ in standing(tiles)] == [0, 0, 20, 0]


def test_a_round_that_is_impossible_already_can_be_corrected_elsewhere():
    table = table_after("end Ann 0, Bo 55, Cy 900 anyway", "fix round 1 Bo 60")
    old = analysis.Table(file=shutil.copy(DATA / "tables-1.5-unchecked/phase10.toml", "t.toml"))
    old.tell("fix round 1 Bo 15")
    assert standing(table)[1:] == [(60, 1), (900, 1)] and standing(old)[1] == (15, 3)
    assert "format = 3" in Path("t.toml").read_text()


def test_a_correction_that_ends_the_game_earlier_says_what_to_undo():
    table = table_after(
        "end Ann 3+3 out", "end Ann 1, Bo 1+1 out", "end Cy 2+2 out", rules="tiles-quickplay"
    )
    assert "ends with round 2. First undo" in table.enter("fix round 2 end Ann 2+2 out")


def test_a_quickplay_win_adds_no_round():
    table = table_after("end Ann 3+2 out, Cy 1", rules="tiles-quickplay")
    assert "Round 2 is over" in table.tell("end Ann 3+2 out, Bo 2")
    assert list(table.sheet["round"]) == [0, 0, 0, 1, 1, 1] and table.as_dict()["round"] == 2


def test_masters_asks_for_the_phase_and_shows_it():
    table = table_after(rules="phase10-masters")
    assert "Say which phase Ann made" in table.enter("end Ann 0, Bo 60, Cy 60")
    table.tell("end Ann 0 made 4, Bo 60, Cy 60")
    assert "Ann 0 made phase 4, Bo 60" in table.tell("scores")


def test_chances_between_rounds_count_the_save_piles():
    table = table_after("end Ann 0 made 4, Bo 60, Cy 60", rules="phase10-masters", file="t.toml")

    def chances():
        return analysis.chances(position="t.toml", games=3000, seed=1).players

    without = chances()
    table.tell("pile W W W")
    with_wilds = chances()
    table.tell("Bo pile 5")
    assert with_wilds.ci_low[0] > without.ci_high[0]
    assert chances().ci_low[1] > with_wilds.ci_high[1]


def test_undo_and_redo_reverse_the_last_action_across_restarts():
    actions = ["end Ann 55, Bo 0, Cy 5", "end Ann 0, Bo 50, Cy 5", "fix round 1 Ann 65", *LAID[:2]]
    actions += ["fix G8 G9", "fix round 2 Cy 10", "Cy takes"]
    states = [analysis.Table("Ann,Bo,Cy", me="Ann", file="t.toml").screen]
    for line in actions:
        (table := analysis.Table(file="t.toml")).tell(line)
        states.append(table.screen)
    for line, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            reply = analysis.Table(file="t.toml").tell(line)
            assert analysis.Table(file="t.toml").screen == state
            assert reply.startswith("Taken back: " if line == "undo" else "Put back: ")
    table = analysis.Table(file="t.toml")
    assert "Taken back: Cy: take G9" in table.tell("undo")
    assert "changed Cy from 10 made phase 2 to 5 made phase 2." in table.tell("undo")
    table.tell("R2")
    assert "nothing to put back" in table.enter("redo")


def test_undo_ignores_a_correction_that_was_edited_away():
    table_after("end Ann 55, Bo 0, Cy 5", "fix round 1 Ann 65", file="t.toml")
    Path("t.toml").write_text(Path("t.toml").read_text().replace("0 65", "0 70", 1))
    assert "Taken back: end Ann 70" in analysis.Table(file="t.toml").tell("undo")


def test_redo_against_bots_brings_the_same_game_back():
    match = analysis.play(seed=3, moves="draw", policy="casual")
    match.enter("#1")
    after = match.game.history
    assert "You take back" in match.enter("undo") and match.game.history != after
    assert "You put back" in match.enter("redo") and match.game.history == after
    assert "nothing to put back" in match.enter("redo")


@pytest.mark.parametrize("attempt", range(10))
def test_of_two_writers_at_once_one_is_told_that_its_line_was_not_saved(attempt):
    table_after(file="t.toml")
    start, refused = threading.Barrier(2), []

    def write(table, points):
        start.wait()
        try:
            table.tap(f"end Ann 0, Bo {points}, Cy 50")
        except InputError as refusal:
            refused.append((table, str(refusal)))

    writers = [
        threading.Thread(target=write, args=(analysis.Table(file="t.toml"), n)) for n in (55, 60)
    ]
    for step, writer in itertools.product(("start", "join"), writers):
        getattr(writer, step)()
    ((table, message),) = refused
    assert "changed somewhere else" in message and len(table.sheet) == 3
    table.tell("end Ann 0, Bo 70, Cy 50")
    assert len(analysis.Table(file="t.toml").sheet) == 6 and [*Path().iterdir()] == [Path("t.toml")]


def test_the_csv_opens_in_a_spreadsheet_names_the_winner_and_asks_nothing():
    rules = load_rules("phase10", {"phases": ["set 3"]})
    table_after(
        "end Zoë 5, Bo 5, Cy 60",
        "end Bo out",
        names="Zoë,Bo,Cy",
        me=None,
        rules=rules,
        file="t.toml",
    )
    before = Path("t.toml").read_text()
    assert not run("table", "t.toml", "--csv", "t.csv", typed="undo\n").output
    assert Path("t.csv").read_bytes().startswith(b"\xef\xbb\xbfround,")
    sheet = pd.read_csv("t.csv")
    assert list(sheet.name[sheet.won]) == ["Bo"] and list(sheet.made[-2:]) == [False, True]
    assert sheet.name[0] == "Zoë" and Path("t.toml").read_text() == before


@pytest.mark.parametrize(
    "names", [["Skip", "Made", "Drew", "Red"], ["José", "Smith, Ann", "Out", "Wild"]]
)
def test_names_that_are_also_words_follow_a_whole_game(names):
    game = Game(load_rules("phase10", SHORT), 4, seed=3)
    table = analysis.Table(names, me=names[1], rules=game.rules)
    for line in filter(None, told(game, 1)):
        for plain, name in zip(NAMES, ["\1", "\2", "\3", "\4"], strict=False):
            line = line.replace(plain, name)
        table.tap(line.translate(dict(enumerate(names, 1))).replace("é", "e"))
    assert [score for score, _ in standing(table)] == game.scores and table.over


def test_a_player_called_skip_can_be_skipped():
    table = table_after("top G8", "S Skip", names="Ann,Skip,Cy,Di", me=None)
    assert "Cy to play" in table.screen
    assert "misread" in run("table", "--names", "Ann,Take").output
