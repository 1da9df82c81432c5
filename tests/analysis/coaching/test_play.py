"""A game against bots, as a person types it."""

import contextlib
import json
import random
import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from click.testing import CliRunner

import analysis
from analysis.coaching.match import shortcuts
from analysis.coaching.match.match import formatter_of
from cli.main import meldlab
from simcore import Game, InputError
from simcore.prose import listed
from simcore.simulation.replays import read_game
from tests.support import GAMES, ROOT

CARD = r"\b(?:[RBGY](?:[0-9]+|D)|[WSJ])\b"


def moves_meant(text, game):
    return shortcuts.moves_meant(text, game, formatter_of(game.rules, game.players))


def typed(lines, *arguments):
    return CliRunner().invoke(meldlab, ["play", *map(str, arguments)], input=lines)


@pytest.mark.parametrize("rules", GAMES)
def test_a_whole_game_is_the_one_that_a_simulation_plays(rules):
    match, game = analysis.play(rules=rules, seed=3, policy="greedy"), Game(rules, seed=3)
    while not game.over:
        move = game.suggest("greedy")
        if game.seat == 0:
            place = f"#{match.moves.index(move) + 1}"
            shown = re.search(f"{place} (.*)", match.screen)[1]
            match.enter(random.choice([str(move).upper(), place, shown]))
        game.play(move)
    assert match.over and match.as_dict()["scores"] == game.scores
    names = listed([n for n, win in zip(["you", "Ann", "Bo", "Cy"], game.wins, strict=True) if win])
    assert re.search(f"game is over: {names} (wins?|share the win) (as|with) the", repr(match))


@pytest.mark.parametrize("rules", GAMES)
def test_it_shows_nothing_that_the_seat_cannot_see(rules):
    match = analysis.play(rules=rules, seed=5)
    for _ in range(20):
        game, news = match.game, match.enter("#1").partition("\nRound")[0]
        assert not re.search(f"(Ann|Bo|Cy) (draws|is dealt|sets out) {CARD}", news)
        assert not re.search(f"(Ann|Bo|Cy) passes .* to (Ann|Bo|Cy)|{CARD} moves", news)
        assert "seat" not in news
        screen, match.game = match.screen, game.redeal(0, 1)
        assert match.screen == screen and game.observe(0)["hand"].split()[0] in screen
        match.game = game


@pytest.mark.parametrize("policy", ["expert", "greedy:mistakes=0.3"])
def test_a_game_that_is_taken_up_again_goes_on_as_if_unbroken(policy):
    unbroken = typed("#1\n" * 30, "--seed", 2, "--policy", policy, "--out", "whole.toml")
    typed("#1\n" * 12 + "quit\n#1\n", "--seed", 2, "--policy", policy, "--out", "parts.toml")
    typed("#1\n" * 18, "--out", "parts.toml")
    assert (
        unbroken.exit_code == 0 and Path("parts.toml").read_text() == Path("whole.toml").read_text()
    )


def test_without_a_file_it_says_how_to_go_on_and_writes_nothing():
    first = typed("#2\n#1\n#1\n#3\n", "--rules", "tiles-classic", "--set", "deck.wilds=4", "--json")
    state = json.loads(first.stdout)
    again = typed("", *shlex.split(state["next_command"])[2:], "--json")
    assert json.loads(again.stdout) == state and not list(Path().iterdir())


@pytest.mark.thorough
def test_mistakes_and_undo_lose_nothing():
    match = analysis.play(seed=3, out="game.toml")
    saved, screen = Path("game.toml").read_text(), match.screen
    for wrong in ["99", "#99", "0", "discard R3", "\x1b[31m", "undo", "take Y9", "?", "hint"]:
        assert "\x1b" not in (reply := match.enter(wrong)) and reply
        assert (Path("game.toml").read_text(), match.screen) == (saved, screen)
    match.enter("draw; #1")
    assert read_game("game.toml").observe(0) == match.game.observe(0)
    match.enter("undo; undo")
    assert (Path("game.toml").read_text(), match.screen) == (saved, screen)


def test_an_interruption_while_the_bots_think_loses_nothing(monkeypatch):
    match, calm = analysis.play(seed=3, out="game.toml"), analysis.play(seed=3)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Game, "suggest", interrupt)
        match.enter("draw; #1")
    calm.enter("draw; #1")
    assert analysis.play(out="game.toml").screen == calm.screen


def test_auto_lets_useless_tiles_go_and_undo_goes_back_past_them():
    match, asked = analysis.play(rules="mahjong", seed=3), 0
    match.enter("auto")
    for _ in range(25):
        game, before = match.game, match.screen
        assert game.choice != "call" or "call" in map(game.suggest, ["greedy", "expert"])
        match.enter("#1; undo")
        assert match.screen == before
        asked += bool(match.enter("#1"))
    assert sum(seat == 0 for seat, _ in match.game.history) > asked + 5
    Path("game.toml").write_text(match.record.text())
    assert analysis.play(out="game.toml")._typed == match._typed


def test_files_that_are_not_this_game_are_left_alone():
    Path("notes.txt").write_text("mine")
    match = analysis.play(seed=1, out="game.toml")
    saved = Path("game.toml").read_text()
    for options in [{"out": "notes.txt"}, {"out": "game.toml", "seed": 2}, {"out": "."}]:
        with pytest.raises(InputError, match=r"exists|another game"):
            analysis.play(**options)
    assert (Path("notes.txt").read_text(), Path("game.toml").read_text()) == ("mine", saved)
    Path("game.toml").write_text("something else")
    with pytest.raises(InputError, match="Something else has written"):
        match.enter("#1")


def test_a_record_runs_no_code():
    Path("evil.py").write_text("open('ran', 'w')")
    analysis.play(seed=1, out="game.toml")
    Path("game.toml").write_text(Path("game.toml").read_text().replace('"expert"', '"evil.py:x"'))
    with pytest.raises(InputError, match="--policy"):
        analysis.play(out="game.toml")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "Install a newer"),
        ("seat 3: draw", "seat 2: draw", "Seat 3 is to move"),
        ("discard R12", "discard R1", "Move 7 .* not legal"),
        ("seat 3: ", "", "Write 'draw"),
    ],
)
def test_a_record_that_cannot_be_is_refused(old, new, message):
    analysis.play(seed=3, out="game.toml")
    Path("game.toml").write_text(text := Path("game.toml").read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        analysis.play(out="game.toml")
    assert Path("game.toml").read_text() == text


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/data/records-*/*.toml")), ids=lambda p: p.stem
)
def test_the_records_of_every_release_open(path):
    assert (
        read_game(path).scores == json.loads((path.parent / "scores.json").read_text())[path.stem]
    )


POSITION = """
format = 1
seat = 0
choice = "timing"
turn = 1
[[seats]]
phase = 7
hand = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W S"
[[seats]]
hand = "R1 R1 B2 G2 Y4 R8 B10 G10 R12 S"
[[seats]]
hand = "B1 B1 R2 Y2 G4 B8 R10 Y10 B12 S"
"""


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("#2", ["play skip"]),
        ("2", ["play skip"]),
        ("11", ["hold skip", "discard G11"]),
        ("9", "could be several"),
        ("4", "No move has the number 4"),
        ("discard joker", ["hold skip", "discard W"]),
        ("skip 2", ["play skip", "skip seat 2"]),
        ("Skip player 1", ["play skip", "skip seat 1"]),
        ("skip bo", ["play skip", "skip seat 2"]),
        ("s A", ["play skip", "skip seat 1"]),
        ("Ann", ["play skip", "skip seat 1"]),
        ("g11", ["hold skip", "discard G11"]),
        ("throw the 12", ["hold skip", "discard Y12"]),
        ("d 6 red", ["hold skip", "discard R6"]),
        ("discard wild", ["hold skip", "discard W"]),
        ("discard 3", "could be several"),
        ("discard R6 R7", "cannot play"),
        ("draw", "cannot play"),
    ],
)
def test_moves_as_people_type_them(text, meant):
    game = Game.from_text(POSITION)
    if isinstance(meant, str):
        with pytest.raises(InputError, match=meant):
            moves_meant(text, game)
    else:
        assert moves_meant(text, game) == meant


@pytest.mark.parametrize("rules", GAMES)
def test_a_bare_number_never_moves_a_card_of_another_number(rules):
    game, moved = Game(rules, seed=11), 0
    for _ in range(60):
        for number in range(14):
            with contextlib.suppress(InputError):
                meant = moves_meant(str(number), game)[-1]
                cards = re.findall(CARD, meant)
                assert [card[1:] for card in cards] in ([], [str(number)]), meant
                assert not meant.startswith("skip seat") or meant == f"skip seat {number}"
                moved += len(cards)
        game.play(game.suggest())
    assert moved > 30


def test_a_number_throws_the_card_that_has_it():
    match = analysis.play(seed=11, moves="take;skip 1;d")
    assert match.moves[10] == "discard W" and ", discard Y11" in match.enter("11")


def test_taking_from_the_deck_is_a_draw():
    for typed in ("take from the deck", "pick a card from deck", "1"):
        assert moves_meant(typed, Game(seed=3)) == ["draw"]


def test_a_record_keeps_its_comments_its_mode_and_its_link():
    analysis.play(seed=3, out="real.toml", moves="draw; discard Y2")
    real, link = Path("real.toml"), Path("link.toml")
    text = real.read_text().replace('Y2",', 'Y2", # bold!').replace("seed =", "# Sunday\nseed =")
    real.write_text(text)
    real.chmod(0o600)
    link.symlink_to(real)
    before = real.stat()
    match = analysis.play(out=link)
    match.enter("auto; auto; help")
    assert (real.stat().st_ino, real.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    match.enter("draw")
    assert link.is_symlink() and real.stat().st_mode == before.st_mode
    assert "# bold!" in real.read_text() and "# Sunday" in real.read_text()
    assert read_game(real).observe(0) == match.game.observe(0)
    match.enter("undo")
    assert real.read_text() == text and sorted(Path().iterdir()) == [link, real]


def test_a_pass_may_be_typed_at_once():
    game = Game("mahjong", seed=3)
    assert moves_meant("pass G1, R2, G9", game) == ["pass G1", "pass R2", "pass G9"]
    with pytest.raises(InputError, match="cannot play"):
        moves_meant("G1 R2 G9 B3", game)


def test_the_same_first_moves_take_the_game_up_again_and_others_do_not():
    options = {"seed": 3, "out": "game.toml"}
    match = analysis.play(moves="draw; discard Y2", **options)
    match.enter("draw")
    assert analysis.play(moves="draw; discard Y2", **options).screen == match.screen
    with pytest.raises(InputError, match="another game"):
        analysis.play(moves="take", **options)


def played_until(match, is_there):
    while not is_there(reply := match.enter(match.game.suggest())):
        assert not match.over
    return reply


def test_the_end_of_a_round_pauses_on_the_hands_and_the_points():
    match = analysis.play(seed=4)
    reply = played_until(match, lambda reply: "Round 1 is over" in reply)
    rows = re.findall(
        r"(\w+): \+(\d+), \d+ in all, (made|missed) phase 1(?:, holding (.*))?", reply
    )
    assert [name for name, *_ in rows] == ["You", "Ann", "Bo", "Cy"] and "Round 2" not in reply
    assert [int(points) for _, points, *_ in rows] == match.game.scores
    for (_, points, made, cards), seen in zip(rows, match.game.observe(0)["seats"], strict=True):
        worth = [{"W": 25, "S": 15}.get(c) or (5 if int(c[1:]) < 10 else 10) for c in cards.split()]
        assert sum(worth) == int(points) and seen["phase"] == 1 + (made == "made")
    assert match.enter("").startswith("Round 2: you deal, and Ann starts.")
    assert "phase 2 (set 3 + run 4)" in match.screen and "Round 1: you" in match.enter("scores")
    match.enter("undo")
    assert match.enter("scores") == "In all: you 0, Ann 0, Bo 0, Cy 0"


@pytest.mark.thorough
@pytest.mark.usefixtures("quick_hints")
@pytest.mark.parametrize("rules", GAMES)
def test_a_hint_is_played_by_a_word_or_as_it_is_shown(rules):
    match = analysis.play(rules=rules, seed=4)
    for turn in takewhile(lambda _: not match.over, range(14)):
        shown, before = (
            re.findall(r"\d\. (.*) \((?:best|fine|mis|blu)", match.enter("hint")),
            len(match.game.history),
        )
        assert "That is the best" in match.enter(f"why not {shown[0]}")
        match.enter("ok" if turn % 2 else shown[-1])
        made = [move for seat, move in match.game.history[before:] if seat == 0]
        cards = re.findall(
            CARD, re.sub(r" as '.*'|let .* go|call .*", "", shown[0 if turn % 2 else -1])
        )
        assert made and sorted(re.findall(CARD, re.sub("=[RBGY]", "", " ".join(made)))) == sorted(
            cards
        )


def test_hit_all_sort_and_discards():
    match = analysis.play(seed=4)
    played_until(match, lambda _: match.game.choice == "hit")
    assert "You hit" in match.enter("hit all") and match.game.choice != "hit"
    assert "can hit nothing" in match.enter("hit all")
    match = analysis.play(seed=3, moves="draw; discard Y2")
    hand = match.enter("sort").removeprefix("Your hand: ").split()
    assert [c[0] for c in hand] == sorted((c[0] for c in hand), key="RBGYWS".index)
    assert match.enter("discards").startswith("You threw Y2\n")


@pytest.mark.thorough
@pytest.mark.true_chances
def test_the_tutor_speaks_after_a_mistake_alone():
    match = analysis.play(seed=3)
    played_until(match, lambda _: "discard W" in match.moves and match.game.round > 3)
    moves = "; ".join(move for seat, move in match.game.history if seat == 0)
    match = analysis.play(seed=3, moves=moves, tutor=True)
    before, lesson = match.screen, match.enter("W; draw")
    assert (
        lesson.startswith("Tutor: 'discard W' is a") and "wild" in lesson and "draws" not in lesson
    )
    match.enter("undo")
    assert match.screen == before and "Tutor" not in match.enter(
        re.search(r"Better: (.*)\.", lesson)[1]
    )


@pytest.mark.parametrize("moves", ["1;4;2", "1, 4, 2", "#1; #4; #2"])
def test_moves_that_are_numbers_alone_are_places(moves):
    assert analysis.play(seed=3, moves=moves).moves == analysis.play(seed=3, moves="1,4,2").moves
