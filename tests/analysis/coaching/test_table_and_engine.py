"""A real table takes just the moves that the engine takes, and any part of it can be corrected."""

import itertools
import shutil

import pytest

import analysis
from simcore import Game, InputError, load_rules
from simcore.cards import NAMES as CARDS
from simcore.simulation.game import seen_in
from tests.analysis.coaching.test_table import HAND, TABLES, table_after
from tests.house_rules import players_for
from tests.support import DATA
from tests.teller import NAMES, SILENT, told

pytestmark = pytest.mark.usefixtures("quick_hints")
CASES = ["phase10", "phase10-masters", "tiles-classic", "tiles-quickplay", "mahjong"]
CASES += [name for name in TABLES if load_rules(*TABLES[name]).floating]
START = [HAND, "top G8", "Y4 G11"]
RUN = load_rules("phase10", {"phases": ["run 4"]})


def engine_moves(game):
    """With those that follow a silent one."""
    for move in game.legal_moves():
        if move in SILENT:
            (later := game.copy()).play(move)
            yield from engine_moves(later)
        else:
            yield str(move)


def candidates(game, seen):
    """Moves of every kind, of which most are illegal. The legal ones add lays and wilds."""
    cards = [name for name, copies in zip(CARDS, game.rules.copies, strict=False) if copies]
    held = [*dict.fromkeys([*seen["hand"].split(), cards[0], cards[-1]])]
    if game.rules.is_mahjong:
        verbs = {
            "pass": ["pass", "set out"],
            "lucky": ["pass", "set out"],
            "throw": ["throw", "pass"],
        }
        yield from (f"{verb} {card}" for verb in verbs.get(game.choice, []) for card in held)
        yield from ["call"] * (game.choice != "swap")
        places = itertools.product(range(4), range(3)) if game.choice == "swap" else ()
        yield from (f"swap with seat {seat} tile {tile}" for seat, tile in places)
    elif game.choice == "declare":
        yield from (f"declare phase {n}" for n in range(1, len(game.rules.phases) + 1))
    elif game.choice in ("take", "retrieve"):
        yield from (f"{verb} {card}" for verb in ("take", "retrieve") for card in cards)
    else:
        yield from (
            f"{v} {c}" for v in ("discard", "save") for c in held if (v, c) != ("discard", "S")
        )
        yield from (f"skip seat {seat}" for seat in range(game.players))
        owners = [group["seat"] for group in seen["groups"]]
        places = [(seat, owners[:at].count(seat)) for at, seat in enumerate(owners)]
        yield from (f"hit {c} on seat {s} group {g}" for c in held if c != "W" for s, g in places)


def is_taken(history, line):
    try:
        history.after(line)
    except InputError:
        return False
    return True


@pytest.mark.thorough
@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("policy", ["expert", "random"])
def test_it_takes_just_the_moves_that_the_engine_takes(name, policy, scale):
    rules, checked = load_rules(*TABLES[name]), set()
    game = Game(rules, players_for(rules), seed=4)
    table = analysis.Table(NAMES[: game.players], me="Bo", rules=rules)
    for line in itertools.islice(told(game, 1, policy), scale(130)):
        if line:
            table.tap(line)
            continue
        true, seen, legal = seen_in(game, 1), table._pending(), set(engine_moves(game))
        for key in ("seats", "groups", "top", "out_of_play", "phase_cards", "dead", "turn"):
            assert getattr(seen, key, None) == getattr(true, key, None), key
        assert sorted(getattr(seen, "face_up", ())) == sorted(getattr(true, "face_up", ()))
        for move in {*candidates(game, game.observe(1)), *legal} - {"draw", "let go"}:
            assert is_taken(table.history, move) == (move in legal), (move, table.screen)
            checked.add(move in legal)
    assert checked == {True, False}


def test_a_floater_must_take_and_hit_what_fits():
    hand = "hand R3 B3 G3 Y3 R9 B9 G9 Y9 R9 B9"
    floats = [hand, "top G3", "takes", "lays R3 B3 G3 + R9 B9 G9", "hits Y3 G3 Y9 R9 B9", "R1"]
    table = table_after(
        *floats, "R2", "draws Y3", rules=load_rules("phase10", {"play.floating": True})
    )
    assert "is floating, and must play: hit Y3" in table.enter("discards Y3")
    for line in ["undo", "fix R2 G9"]:
        table.tell(line)
    assert "must play: take G9" in table.enter("draws Y3")


def test_a_record_with_a_move_that_is_now_refused_goes_on():
    table = analysis.Table(file=shutil.copy(DATA / "tables-1.5-unchecked/floating.toml", "t.toml"))
    assert "Ann 0, Bo 60" in table.tell("fix round 1 Bo 60")
    table.tell("undo")
    assert "discard Y3', is impossible" in table.tell("undo") and "impossible" in table.enter("R7")
    table.tell("undo")
    assert "floating" in table.tell("hits Y3") + table.screen


@pytest.mark.parametrize(
    ("options", "lines", "shown"),
    [
        ({}, [*START, "Ann's turn"], "Ann to play, with G11 face up"),
        ({}, [*START, "draws", "Cy's turn"], "Cy to play."),
        ({}, [*START, "Cy is skipped", "R1"], "Ann to play"),
        ({}, [*START, "Bo is skipped"], "Cy to play"),
        ({}, [*START, "S Ann", "Ann is not skipped", "R1"], "Ann to play"),
        ({"rules": RUN}, [*START, "lays R1 B2 G3 Y4", "Bo has 3 cards"], "laid, 3 cards"),
        ({"rules": RUN}, [*START, "lays R1 B2 G3 Y4", "Bo group 1 is R1 B2 G3 Y4 W"], "Y4 W=5"),
        ({"rules": "tiles-classic"}, [*START, "add R2 B2", "remove G8"], "Face up: R2 B2 G11"),
        (
            {"rules": "phase10-masters"},
            ["declares 4", "Bo declares 7", "Bo declares 6"],
            "phase 6 (run 9)",
        ),
        ({"rules": "phase10-masters"}, ["declares 4", "top G8", "declares 5"], "phase 5 (run 8)"),
        ({"rules": "mahjong"}, ["board Garden", "Bo board Garden", "board River"], "board Garden"),
        ({"rules": "mahjong"}, ["play", "throws R1", "Di's turn"], "Di to draw."),
        (
            {"rules": "mahjong"},
            ["throws R1", "Cy shows River: B1 B1 B2 B2 R4 R4 J"],
            "R4 R4 B1 B1 B2 B2 J",
        ),
    ],
)
def test_any_part_of_the_position_is_corrected_in_one_line(options, lines, shown):
    names = "Ann,Bo,Cy,Di" if options.get("rules") == "mahjong" else "Ann,Bo,Cy"
    table = table_after(*lines, names=names, file="t.toml", **options)
    assert shown in table.screen and analysis.Table(file="t.toml").screen == table.screen


def test_a_hit_that_was_missed_can_be_added():
    table = table_after("hand R6 B7 G8 Y9 R1 B2 G3 Y4 R12 B12", "top G1", "Y11 Y11", rules=RUN)
    for line in [
        "lays Y1 Y2 Y3 B4",
        "R10",
        "G10",
        "Bo group 1 is Y1 Y2 Y3 B4 G5",
        "Bo has 5 cards",
    ]:
        table.tell(line)
    table.tell("draws B11; lays R1 B2 G3 Y4")
    assert "hit R6 on Bo's group 1" in table.tell("hits 6 7 8 9")


@pytest.mark.parametrize("said", ["threw Y2", "discarded the yellow 2", "throws away 2 yellow"])
def test_there_is_one_grammar(said):
    match = analysis.play(seed=3, moves="draw")
    game = match.game.copy()
    match.enter(said)
    while game.choice != "discard":
        game.play(next(move for move in game.legal_moves() if move in ("wait", "hold skip")))
    assert game.legal_move(said) == "discard Y2" and (0, "discard Y2") in match.game.history
    assert table_after("top G8", said, me=None).history.lines[-1].endswith("discard Y2")
