"""`Game` as its users meet it: moves as they type them, and positions as they edit them."""

import contextlib
import functools
import gc
import re
from random import Random

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

import analysis
from simcore import Game, InputError, Policy, PolicyError, load_rules
from simcore.simulation.game import stepper_of
from tests.support import EXAMPLE, GAMES, ROOT

POSITION = """
format = 1
seat = 0
choice = "hit"
face_up = "G8"
groups = [{seat = 0, cards = "R3 B3 W=3"}, {seat = 0, cards = "G5 R6 R7 W"}]

[[seats]]
phase = 2
laid = true
hand = "Y9 B4 W S"

[[seats]]
hand = "R1 R1 B2 G2 Y4 R8 B10 G10 R12 S"
"""


def test_a_position_written_by_hand_is_played_on():
    game = Game.from_text(POSITION)
    assert sorted(game.legal_moves()) == [
        "hit B4 on seat 0 group 1",
        "hit W=3 on seat 0 group 0",
        "hit W=4 on seat 0 group 1",
        "hit W=9 on seat 0 group 1",
        "hit Y9 on seat 0 group 1",
        "stop hitting",
    ]
    for move in ("Hit blue 4", " hit y9 on seat 0 ", "hit W=10", "skip"):
        game.play(move)
    assert (game.round, game.scores, game.observe(0)["seats"][0]["phase"]) == (1, [0, 75], 3)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("hit W", "several moves"), ("draw", "not legal"), ("", "not legal"), (3, "not legal")],
)
def test_a_wrong_move_is_refused_with_the_right_ones(typed, message):
    with pytest.raises(InputError, match=f"{message}.*hit W=3 on seat 0 group 0"):
        Game.from_text(POSITION).play(typed)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("format = 1", "format = 2", "Install a newer"),
        ("Y9 B4", "R1 B4", "R1 is there 3 times"),
        ("Y9 B4", "B4", "must have 21"),
        ("R12 S", "R12", "Seat 1: It holds 9 cards"),
        ('"hit"', '"lay"', "cannot be facing the choice 'lay'"),
        ('"hit"', '"hti"', "no choice 'hti'"),
        ("R6 R7 W", "R6 R9 W", "are no 'run 4'"),
        ("R3 B3 W=3", "W W W", "what the wilds"),
        ("laid = true", "", "has not 'laid'"),
        ("laid = true", "laid = 3", "not open to it"),
        ("phase = 2", "phase = 11", "phases 1 to 10"),
        ("phase = 2", "phase = 2\nskipped = true", "has no turn"),
        ("phase = 2", "phase = 2\nscroe = 5", r"seats\[0\].*unknown field `scroe`"),
        ("phase = 2", "phase = 2\nfailed = 1", "'failed' has no meaning"),
        ("phase = 2", "phase = 2\ngoal = 11", "'goal' has no meaning"),
        ('hand = "R1 R1 B2 G2 Y4 R8 B10 G10 R12 S"', "", "holds 0 cards"),
        ('"G5 R6 R7 W"', '""', "are no 'run 4'"),
        ('"G8"', '"G8"\nhidden = "Y1"', "nobody holds"),
        ('"G8"', '"8"', "needs its colour"),
        ("seat = 0\n", "seat = 2\n", "no seat 2"),
        ("]]\nphase", "]\nphase", "TOML"),
        ('"G8"', f'"G8"\nreshuffled = "{"W " * 150}"', "W is there 150 times"),
        ("phase = 2", 'phase = 2\nknown = "S"', "nobody may take S"),
        ("phase = 2", 'phase = 2\ntaken = "RD"', "no RD in this game"),
        ("phase = 2", 'phase = 2\nunhit = "J"', "only naturals and wilds"),
        ("phase = 2", 'phase = 2\nrefused = "S"', "never 'refused'"),
        ("format = 1", f"format = 1\na{'.a' * 20_000} = 1", "parts"),
    ],
)
def test_a_position_that_cannot_be_is_refused(old, new, reason):
    with pytest.raises(InputError, match=f"(?i){reason}"):
        Game.from_text(POSITION.replace(old, new))


@pytest.mark.parametrize(
    ("rules", "winners", "scores", "is_possible"),
    [
        ('base = "mahjong"', [0], [10, 20, 0, 0], False),
        ('base = "mahjong"', [1], [20, 20, 0, 0], False),
        ('base = "mahjong"', [0, 1], [20, 20, 0, 0], True),
        ('base = "tiles-quickplay"', [0], [9, 3], False),
        ('base = "tiles-quickplay"', [0], [11, 10], False),
        ('base = "tiles-quickplay"', [1], [9, 10], True),
        ("game.rounds = 3", [1], [10, 20], False),
        ("game.rounds = 3", [], [10, 20], False),
        ("game.score_limit = 50", [0, 1], [10, 60], False),
        ('base = "phase10"', [0, 1], [10, 10], False),
        ('base = "phase10"', [1], [10, 500], True),
    ],
)
def test_the_winners_go_with_the_scores(rules, winners, scores, is_possible):
    seats = "".join(f"[[seats]]\nscore = {score}\n" for score in scores)
    with contextlib.nullcontext() if is_possible else pytest.raises(InputError, match="winners"):
        game = Game.from_text(f"format = 1\nwinners = {winners}\n{seats}[rules]\n{rules}")
        assert [seat for seat, win in enumerate(game.wins) if win] == winners


EXTREMES = {
    "deal.cards": [3, 15],
    "deck.copies": [1, 4],
    "deck.numbers": [3, 7],
    "deck.colors": [1, 3],
    "deck.wilds": [0, 32],
    "deck.skips": [0, 32],
    "play.boneyard": [True],
    "play.any_order": [True],
    "play.skip_next_only": [True],
    "play.take_wilds": [False],
    "play.go_out_by_hit": [False],
    "game.rounds": [1, 30],
    "game.round_limit": [1, 30],
    "game.score_limit": [1, 100_000],
    "catch_up.move_on_after": [1, 2],
    "catch_up.wild_when_behind": [1],
    "points": [dict.fromkeys(["low", "high", "skip", "wild"], n) for n in (0, 1000)],
}
EXTREME_RULES = st.lists(st.sampled_from(list(EXTREMES)), max_size=5, unique=True).flatmap(
    lambda keys: st.fixed_dictionaries({key: st.sampled_from(EXTREMES[key]) for key in keys})
)


@pytest.mark.thorough
@settings(max_examples=80)
@given(EXTREME_RULES, st.integers(2, 8), st.randoms(use_true_random=True))
@example({"game.rounds": 30, "points": EXTREMES["points"][1], "deal.cards": 15}, 4, Random(1))
def test_every_position_that_play_reaches_is_read_back(changes, players, chance):
    try:
        rules = load_rules("phase10", {"phases": ["set 3", "run 2 + color 1"]} | changes)
        game = Game(rules, players, seed=chance.randrange(99))
    except InputError:
        reject()
    for step in range(6000):
        if game.over or chance.random() < 3 / (20 + step):
            text = game.to_text()
            assert Game.from_text(text).to_text() == text
        if game.over:
            break
        game.play(game.suggest("greedy" if chance.random() < 0.8 else "random"))


def played(name, moves):
    game = Game(name, seed=3)
    for _ in range(moves):
        game.play(game.suggest("random"))
    return game


@functools.cache
def lines_of(name, moves):
    return played(name, moves).to_text().splitlines()


TOKENS = st.sampled_from(
    [*'0 1 3 7 400 true [] [1] "" "W" "S" "J" "R1" "call" "take" "swap"'.split(), f'"{"W " * 150}"']
)
SELDOM_THERE = "reshuffled known taken refused unhit out_of_play winners tiebreak passed failed"


@pytest.mark.thorough
@settings(max_examples=400)
@given(
    st.sampled_from(GAMES),
    st.integers(0, 70),
    st.integers(0, 999),
    TOKENS | st.none(),
    st.none() | st.sampled_from(SELDOM_THERE.split()),
)
def test_an_edited_position_is_refused_or_plays_on_soundly(name, moves, place, value, added):
    lines = list(lines_of(name, moves))
    places = [at for at, line in enumerate(lines) if re.match(r"\w+ = ", line)]
    at = places[place % len(places)]
    edited = f"{added or lines[at].partition(' = ')[0]} = {value}" if value else ""
    lines[at : at + (not added)] = [edited]
    try:
        game = Game.from_text("\n".join(lines))
    except InputError:
        return
    assert game.redeal(0, 1).observe(0) == game.observe(0)
    for _ in range(40):
        if not game.over:
            game.play(game.suggest("expert"))
    assert Game.from_text(text := game.to_text()).to_text() == text


@pytest.mark.parametrize("name", GAMES)
def test_a_position_of_format_1_plays_on_as_it_did(name):
    text = (ROOT / "tests" / "data" / "positions-format-1" / f"{name}.toml").read_text()
    game = Game.from_text(text.replace("\n", "\r\n"))
    while not game.over:
        game.play(game.suggest("random" if game.seat == 1 else "greedy"))
    assert f"# It ends {game.scores}." in text


@pytest.mark.parametrize(
    ("cards", "run"),
    [
        ("G5 R6 R7 W", "5-8"),
        ("W R7 R6 G5", "5-8"),
        ("R6 W G5 R8", "5-8"),
        ("R7 R6 G5 W=4", "4-7"),
        ("wild=8, red 6, G5, R7", "5-8"),
    ],
)
def test_a_file_and_a_question_read_a_group_alike(cards, run):
    text = POSITION.replace("G5 R6 R7 W", cards).replace("R8 B10", "B8 B10")
    asked = {"hand": "Y9 B4 W S", "phase": 2, "table": ["R3 B3 W", cards], "players": 2}
    for question in ({"position": Game.from_text(text)}, asked):
        shown = analysis.advise(**question, samples=2).position
        first, last = map(int, run.split("-"))
        assert shown[1] == "  1: R3 B3 W=3"
        assert re.findall("[0-9]+", shown[2])[1:] == list(map(str, range(first, last + 1)))


def test_a_move_and_its_text_lead_to_the_same_position():
    by_move, by_text = Game(seed=1), Game(seed=1)
    for step in range(200):
        move = by_move.suggest(["greedy", "random", "expert"][step % 3])
        by_move.play(move)
        by_text.play(str(move))
    assert by_move.to_text() == by_text.to_text()


def test_the_users_policies_suggest_too():
    game = played("phase10", 1)
    while game.choice != "discard":
        game.play(game.suggest("greedy"))
    assert game.suggest(Policy(discard=lambda view: min(view.hand()))) == game.legal_moves()[0]
    assert game.suggest(f"{EXAMPLE}:careful") == game.suggest("greedy")
    with pytest.raises(PolicyError, match=r"illegal move discard = S.*Legal were: discard"):
        game.suggest(Policy(discard=lambda view: 49))


def test_an_observation_hides_what_another_seat_is_asked():
    game = played("mahjong", 0)
    while game.choice != "call":
        game.play(game.suggest("greedy"))
    assert [game.observe(seat)["choice"] for seat in range(4)].count(None) == 3


@pytest.mark.parametrize("rules", ["phase10", "mahjong"])
def test_a_copy_outlives_its_original_and_plays_on_alike(rules):
    def played_out(game):
        while not game.over:
            game.play(game.suggest("greedy"))
        return game.scores

    original = Game(rules, seed=5)
    twin, views = original.copy(), stepper_of(original.copy()).game.views
    hand = views[0].hand.count.tolist()
    scores = played_out(original)
    del original
    gc.collect()
    others = [Game(rules, seed=seed) for seed in range(50)]  # which take up the freed memory
    assert views[0].hand.count.tolist() == hand and others
    assert played_out(twin) == scores
