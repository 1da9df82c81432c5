"""Rules that cannot work are refused with the reason, and odd ones that can say what to expect."""

import pytest

import analysis
from simcore import InputError, load_rules
from tests.support import tables_of


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"deck.numbers": 8}, "cannot make 'run 9'.*numbers 1-8"),
        ({"deal.cards": 8}, "9 cards in 'run 9'.*deal.cards"),
        ({"phases": ["yellow 3"], "deck.colors": 3}, "cannot make.*3 colours"),
        ({"phases": ["rainbow set 3"], "deck.colors": 2}, "cannot make.*2 colours"),
        ({"phases": ["natural color set 3"]}, "cannot make.*2 copies"),
        ({"phases": ["skip 5 + set 2"]}, "cannot make.*4 skips"),
        ({"phases": ["wild 2 + color set 3"], "deck.wilds": 2}, "cannot make.*2 wilds"),
        ({"phases": ["5 color sets of 3"], "deal.cards": 15, "deck.wilds": 4}, "cannot make"),
        (
            {"phases": ["natural red 3 + natural red run 10"], "deal.cards": 13, "deck.copies": 1},
            "cannot make",
        ),
        ({"phases": ["wild 2 + skip 1"]}, "needs a numbered card"),
        ({"phases": ["set 2"], "deck": {"numbers": 2, "copies": 1}}, "too small for 2 players"),
        ({"catch_up.move_on_after": 2, "game.rounds": 5}, "do not go together"),
        ({"catch_up.wild_when_behind": 2, "deck.wilds": 0}, "needs wilds"),
        ({"phases": [11]}, "phases 1 to 10"),
    ],
)
def test_rules_that_cannot_work_are_refused(changes, reason):
    with pytest.raises(InputError, match=reason):
        load_rules("phase10", changes)


def test_a_deck_seats_those_that_leave_ten_hidden_cards():
    rules = load_rules("phase10", {"deal.cards": 14})
    assert analysis.simulate(2, rules=rules, players=7).games == 2
    with pytest.raises(InputError, match="too small for 8 players: its 108 cards seat 7"):
        analysis.simulate(2, rules=rules, players=8)


def test_a_boneyard_never_runs_out_of_cards_to_take():
    changes = {"deck.numbers": 9, "deck.skips": 20, "play.take_wilds": False, "deal.cards": 12}
    rules = load_rules("tiles-classic", changes)
    assert analysis.simulate(50, rules=rules, players=5, policy="random", seed=1).games == 50
    with pytest.raises(InputError, match="free to take"):
        analysis.simulate(2, rules=rules, players=6)


def test_numbers_pick_phases_of_the_base_game():
    picked = load_rules({"phases": [2, "Phase 4", "even 6"]}).as_dict()["phases"]
    assert picked == ["set 3 + run 4", "run 7", "even 6"]


def test_the_summary_says_why_rounds_stall():
    rules = load_rules("phase10", {"phases": ["rainbow 4 + wild 1", "even run 6", "run 5"]})
    summary = analysis.simulate(5, rules=rules, seed=1)
    causes = [warning for warning in summary.warnings if "Nothing can be hit" in warning]
    assert "rarer kinds of group" in summary.as_dict()["caveat"]
    assert summary.stalled and [cause.split("'")[1] for cause in causes] == [
        "rainbow 4 + wild 1",
        "even run 6",
    ]


@pytest.mark.parametrize("players", [7, 8])
def test_a_large_table_shares_a_win_exactly(players):
    points = dict.fromkeys(["low", "high", "skip", "wild"], 0)
    rules = load_rules("phase10", {"game.rounds": 1, "points": points})
    assert set(tables_of(3, rules=rules, players=players)["players"].win) == {1 / players}
    summary = analysis.simulate(3, rules=rules, players=players)
    assert summary.players.win_share.tolist() == pytest.approx([1 / players] * players)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_new_keys_survive_an_editor(encoding, tmp_path):
    changes = {"deal.cards": 11, "deck.copies": 3, "catch_up.move_on_after": 2}
    changes |= {"game.score_limit": 200, "phases": ["set 3 of 7s + run 3", "run 3 of pairs"]}
    typed = (
        "Phases = [\u201c\u2022 Three 7\u2019s & a run of 3\u201d, "
        "\u201c3 consecutive pairs\u201d]\r\n"
        "[Deal]\r\nCards = 11\r\n[deck]\r\ncopies = 3\r\n[Catch-Up]\r\nmove-on-after = 2\r\n"
        "[game]\r\nscore_limit = 200\r\n"
    )
    (tmp_path / "phase10.toml").write_bytes(typed.encode(encoding))
    assert load_rules(tmp_path / "phase10.toml") == load_rules("phase10", changes)
