"""Advice on one position."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
from simcore import Game, InputError, load_rules
from simcore.cards import NAMES
from tests.support import GAMES, run_json

HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"


def advise(hand, phase, **options):
    return analysis.advise(hand, phase, **{"samples": 1500, "seed": 1} | options)


def test_a_card_that_completes_the_phase_is_taken():
    answer = run_json("advise", HAND, "--phase", 2, "--top", "G8", "--samples", 500)
    take, draw = answer["moves"]
    assert (take["move"], take["value"], draw["move"]) == ("take G8", 1, "draw")
    assert draw["ci_low"] < draw["value"] < draw["ci_high"] < 1
    assert answer["unit"].startswith("chance to lay")
    assert "4 players" in answer["assumed"]


def test_the_card_just_drawn_counts():
    moves = advise(f"{HAND} G8", 2).moves.move
    firsts = {move.partition(",")[0] for move in moves}
    # With the threes, a run from 5 and one from 6 come to the same once the other end is hit.
    assert firsts == {"wait", "lay B3 R3 W + R6 R7 G8 Y9", "lay Y9 B9 W + G5 R6 R7 G8"}


def test_helpful_cards_are_counted_less_those_seen():
    moves = advise(f"{HAND} G8", 1, seen="G3 G3 W").moves.set_index("move")
    assert (moves.helpful["discard Y12"], moves.outs["discard Y12"]) == ("3 9 W", 4 + 6 + 6)
    assert moves.index[-1] == "discard W"


def test_moves_that_are_alike_are_tied():
    moves = advise(f"{HAND} G8", 1).moves.set_index("move")
    assert moves["rank"]["discard R3"] == moves["rank"]["discard B3"] > 1
    assert moves.tied["discard R3"]


def test_a_target_whose_cards_are_all_dead_is_given_up():
    rules = load_rules("phase10", {"deck.wilds": 0})
    hand, phase = "7 7 7 7 2 2 2 9 9 9 4", "set 5 + set 5"
    assert advise(hand, phase, rules=rules).moves.move[0] != "discard 7"
    dead = advise(hand, phase, rules=rules, seen="7 7 7 7").moves.set_index("move")
    assert dead["rank"]["discard 7"] == 1 < dead["rank"]["discard 9"]
    assert dead.value["discard 4"] > 0.8 * dead.value["discard 7"]  # expert drops the sevens later


def test_a_discard_that_the_next_player_can_hit_is_avoided():
    moves = advise(
        "1 1 1 2 2 2 5 8 9 10 11", 7, table="5 5 5; 12 12 12", their_cards="2,10,10"
    ).moves
    assert moves.set_index("move")["rank"]["discard 5"] > 1


def test_opponents_who_are_nearly_out_are_a_danger_though_their_groups_are_not_given():
    calm, pressed = (advise(HAND, 7, their_cards=cards) for cards in ("10", "1,1,1"))
    assert pressed.moves.ci_high[0] < calm.moves.ci_low[0]
    assert any("guessed" in line for line in pressed.assumed)


def test_lists_of_cards_leave_the_table_as_it_is():
    plain, trailing = (
        run_json(
            "advise", HAND, "--phase", 2, "--their-discards", told, "--samples", 9, "--seed", 1
        )
        for told in ("R1; R2; R4", "R1; R2; R4;")
    )
    assert plain == trailing and plain["players"] == 4


def test_the_answer_shows_the_position_as_it_was_understood():
    answer = advise("6 12 5", 1, table="3s; 9 9 9; 4-7; 888", score=35, samples=2)
    assert answer.position == [
        "You: 35 points, phase 1 (set 3 + set 3), laid",
        "  1: 3 3 3",
        "  2: 9 9 9",
        "Opponent 1: 35 points, phase 1 (set 3 + set 3), 10 cards",
        "Opponent 2: 35 points, phase 1 (set 3 + set 3), 10 cards",
        "Opponent 3: 35 points, phase 2 (set 3 + run 4), laid, 3 cards",
        "  1: 8 8 8",
        "  2: 4 5 6 7",
        "Your hand: 5 6 12",
    ]
    assert "with 4 players" in repr(answer) and answer.position[-1] in repr(answer)
    assert "opponent 3 is on phase 2, to fit the table" in answer.assumed
    assert not answer.moves.move.str.contains("hit").any()


def test_groups_that_must_differ_do_so_on_the_table():
    with pytest.raises(InputError, match="your own groups"):
        advise("R1 R2", "2 different sets of 3", table="5 5 5; 5 5 5")
    assert len(advise("R1 R2", "2 different sets of 3", table="5 5 5; 6 6 6", samples=2).moves) == 2


def test_after_laying():
    assert advise("R5 B9", 1, table="5 5 5; 7 7 7", top="G7").moves.move[0] == "take G7"
    out, *_ = advise("R5 G7", 1, table="5 5 5; 7 7 7").moves.itertuples()
    assert (out.move, out.value) == ("hit G7 R5, and go out", 1)


def test_the_tile_games():
    assert advise(HAND, 2, rules="tiles-classic", top="R1 G8 B12").moves.move[0] == "take G8"
    quick = advise(HAND, ["run 9", "set 3 + run 4", "color 7"], rules="tiles-quickplay", top="G8")
    assert quick.unit.startswith("points") and len(quick.moves) == 2


def test_mahjong():
    row, options = "4 x red* + 4 x green*", {"rules": "mahjong", "samples": 300}
    assert advise("R1 R1 R1 G2 G2 G2 J B9", row, **options).moves.move[0] == "throw B9"
    exposed = "left: River: B1 B1 B1 B1 R5 R5 R5"
    assert (
        advise("R1 R1 R1 G2 G2 G2 J", "Garden", top="R1", table=exposed, **options).moves.move[0]
        == "call R1"
    )
    assert advise("R1 R1 R1 G2 G2 G2 J J", 1, **options).moves.move[0] == f"mahjong with {row}"


def test_a_seed_gives_the_same_advice_on_any_threads():
    assert (
        advise(HAND, 3, top="R9", threads=1).as_dict()
        == advise(HAND, 3, top="R9", threads=2).as_dict()
    )


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("R1 R2", {}, "--table"),
        (f"{HAND} R1 R2", {}, "10 cards"),
        ("R1 R2", {"table": "3 3 3; 5 5 5"}, "your own groups"),
        (HAND, {"top": "R1 R2"}, "Only one card"),
        (HAND, {"seen": "R3 R3"}, "deck has 2"),
        (HAND, {"table": "R1 B5 G9 Y2"}, "could have laid the group 'R1 B5 G9 Y2'"),
        (HAND, {"table": "8 8 8, 4 4 4"}, "could have laid the group '8 8 8, 4 4 4'"),
        (HAND, {"table": "5 5 1"}, "could have laid the group '5 5 1'"),
        (HAND, {"table": "R1 R4 R8"}, "could have laid"),
        (HAND, {"table": "1 2 3"}, "could have laid"),
        (HAND, {"table": "5 5 5", "their_phases": "4,4,4"}, "could have laid"),
        (HAND, {"table": "5 5 5", "their_cards": "10"}, "more groups"),
        (HAND, {"table": "1-7; 2-8", "their_cards": "2,10,10"}, "more groups"),
        (HAND, {"their_cards": "3,10,10", "their_phases": "6"}, "cannot be left with 3 cards"),
        ("1 2 3 4 9 9", {"table": "5 5 5; 5-8"}, "cannot be left with 5 cards"),
        (HAND, {"their_takes": "R1; R2"}, "2 opponents, and the table has 3"),
        (HAND, {"their_discards": "R1; R2; R4; R5"}, "4 opponents, and the table has 3"),
        (HAND, {"score": 5, "their_scores": "1,000"}, "no comma inside"),
        (HAND, {"their_phases": "2,,3"}, "a number for each"),
        (HAND, {"their_cards": "3,4", "players": 4}, "each of the 3"),
        (HAND, {"their_takes": "R1", "players": 4}, "the table has 3"),
        (HAND, {"their_takes": "R3 R3;;"}, "deck has 2"),
        (HAND, {"their_takes": "S;;"}, "take a skip"),
        (HAND, {"their_scores": "5,5,5"}, "your own score"),
        (HAND, {"score": 99, "rules": "tiles-quickplay"}, "already won"),
        (HAND, {"passing": 1}, "for mahjong"),
        (HAND, {"goal": "life"}, "'game' or 'round'"),
        (HAND, {"position": Game(seed=1)}, "its own cards"),
        ("", {}, "Give a hand"),
    ],
)
def test_an_impossible_position_is_refused(hand, options, message):
    with pytest.raises(InputError, match=message):
        advise(hand, 2, **options)


@pytest.mark.thorough
@settings(max_examples=150)
@given(st.sampled_from(GAMES), st.randoms(use_true_random=False), st.booleans(), st.integers(0, 30))
def test_any_possible_position_gets_its_legal_moves_ranked(name, random, has_drawn, seen):
    rules = load_rules(name)
    deck = [NAMES[card] for card, copies in enumerate(rules.copies) for _ in range(copies)]
    random.shuffle(deck)
    hand = [deck.pop() for _ in range(rules.hand_size + has_drawn)]
    top = [] if has_drawn else [deck.pop(deck.index(next(c for c in deck if c not in "SJ")))]
    goal = "4 x red + 4 x green" if rules.is_mahjong else "color run 10"  # which nobody is dealt
    given = {"top": " ".join(top), "seen": " ".join(deck[:seen]), "rules": rules, "samples": 10}
    aim = random.choice(["game", "round"])
    answer = advise(" ".join(hand), goal, goal=aim, **given)
    moves, ranked_by = answer.moves, "win" if answer.goal == "game" else "value"
    if rules.is_mahjong:
        calls = [f"let {tile} go" for tile in top] + [f"call {t}" for t in top if t[0] in "RG"]
        expected = calls or [f"throw {tile}" for tile in hand]
    else:
        skips = [f"skip opponent {n}" for n in (1, 2, 3) if "S" in hand]
        partings = [f"discard {card}" for card in hand if card != "S"] + skips
        partings += [f"save {card}" for card in hand if rules.save_pile]
        expected = ["draw", f"take {top[0]}"] if top else partings
    assert sorted(moves.move) == sorted(set(expected))
    assert moves["rank"][moves[ranked_by].idxmax()] == moves["rank"][0] == 1
    others = moves[moves.grade != "best"]  # which is the plainest of those that are tied
    assert all(
        tied[ranked_by].round(12).is_monotonic_decreasing for _, tied in others.groupby("rank")
    )
    assert ((moves.ci_low <= moves.value) & (moves.value <= moves.ci_high)).all()
    assert ((moves.win_low <= moves.win) & (moves.win <= moves.win_high)).all()


@settings(max_examples=100)
@given(
    st.sampled_from(GAMES),
    st.randoms(use_true_random=False),
    st.integers(1, 12),
    st.integers(0, 80),
)
def test_any_other_position_gives_advice_or_a_clear_error(name, random, size, seen):
    rules = load_rules(name)
    deck = [NAMES[card] for card, copies in enumerate(rules.copies) for _ in range(copies)]
    random.shuffle(deck)
    hand, top, gone = (" ".join(deck.pop() for _ in range(n)) for n in (size, seen % 3, seen))
    table = "" if rules.is_mahjong else random.choice(["", "4 5 6 W; 9 9 9"])
    given = {"rules": rules, "top": top, "seen": gone, "table": table, "samples": 10}
    try:
        assert advise(hand, random.randint(1, 4), **given).moves.value.notna().all()
    except InputError as error:
        assert str(error).endswith(".") and len(str(error).split()) > 6


def every(numbers, between):
    return between.join(f"{n} {n} {n} {n} {n} {n} {n} {n}" for n in numbers)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"players": 6, "seen": every([5, 6, 7, 8, 9], " ") + " 10 10 10 10 10 10 10 10"},
            "too few",
        ),
        (
            {
                "players": 6,
                "rules": "tiles-classic",
                "seen": every([5, 6, 7, 8, 9], " ") + " W W W W W",
            },
            "too few",
        ),
        ({"table": "; ".join(f"{n} {n}" for n in [5, 6, 7, 8, 9, 10] * 4)}, "more groups"),
    ],
)
def test_a_position_that_could_not_be_played_on_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        advise("1 1 2 2 3 3 4 4 12 S", 1, their_cards="10", **options)
