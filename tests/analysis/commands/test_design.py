"""Designs and handicaps, each checked on the rows of a simulation of its own."""

import shlex
from pathlib import Path

import pytest

import analysis
from simcore import load_rules
from tests.support import run, run_json, snapshot, write

FIVE_PHASES = {"phases": [1, 2, 3, 4, 7]}
FAMILY = ["greedy:mistakes=0.3", "greedy", "expert"]


def test_a_design_meets_its_goals_in_other_games():
    write("five.toml", analysis.rule_file(FIVE_PHASES | {"name": "<b>ours</b>"}))
    words = ["--rules=five.toml", "--minutes=35", "--at-most", "failed = 40%", "--games=3000"]
    found = run_json("design", *words, "--seed=1", "--out=new.toml")
    assert found["met"] and not found["before"]["met"]
    tables = analysis.simulate(4000, rules="new.toml", seed=2, record="rounds").tables
    minutes = (tables["games"].turns * 15 + tables["games"].rounds * 90).mean() / 60
    assert minutes == pytest.approx(35, rel=0.06) == found["after"]["minutes"]
    assert 1 - tables["rounds"].query("not tiebreak").laid.mean() < 0.405
    keys = [frozenset(side["changes"]) for side in [found["after"], *found["alternatives"]]]
    assert len(set(keys)) == len(keys) > 1
    page, before = Path("new.html").read_text(), snapshot(".")
    assert "<b>ours" not in page and "(assumed)" in page and "Play only the phases" in page
    assert run("design", *words, "--out=new.toml").exit_code == 2 and snapshot(".") == before


def test_of_the_rules_that_meet_the_goals_it_takes_the_least_change():
    vary = ["deal.cards=10..15", "deck.skips=0,2"]
    options = {"rules": FIVE_PHASES, "games": 4000, "seed": 1}
    grid = analysis.variants(vary=vary[0], **options).variants
    bound = (grid.failed[1] + grid.failed[2]) / 2
    found = analysis.design(at_most={"failed": bound}, vary=vary, **options)
    assert (found.met, found.rules.hand_size, found.rules.skips) == (True, 12, 4)
    assert run_json(*shlex.split(found.command)[1:])["text"] == found.text
    kept = analysis.design(at_most="failed=0.9", vary=vary, **options)
    assert kept.met and kept.after["changes"] == kept.before["changes"] and not kept.alternatives


def test_goals_that_cannot_be_met_get_the_nearest():
    found = analysis.design(minutes=5, vary="deal.cards=11,14", games=800, seed=1)
    assert not found.met and found.rules.hand_size == 11  # fourteen take long to shed
    assert "No rules that were tried" in found.answer[1] and "It misses minutes" in found.answer[2]


def test_a_goal_is_not_met_by_leaving_its_measure_no_room():
    vary = "catch_up.move_on_after=2,4"
    found = analysis.design(at_most="stuck=5%", vary=vary, games=800, seed=1)
    assert not found.met and found.after["stuck"] is not None


@pytest.mark.parametrize(("rules", "key"), [("tiles-quickplay", "target"), ("mahjong", "rounds")])
def test_the_other_games_are_made_shorter(rules, key):
    now = analysis.variants(rules, games=200, seed=1).variants.minutes[0]
    vary = f"game.{key}=1..3"
    found = analysis.design(rules=rules, at_most={"minutes": now * 0.6}, vary=vary, games=200)
    assert found.met and getattr(found.rules, key) < getattr(load_rules(rules), key)


def test_balance_evens_out_a_mixed_table():
    found = analysis.balance(rules=FIVE_PHASES, policy=FAMILY, games=4000, seed=1)
    before, after = (
        analysis.simulate(4000, rules=rules, policy=FAMILY, seed=2).players.win_share
        for rules in (FIVE_PHASES, found.rules)
    )
    assert found.rules.head_starts[0] > found.rules.head_starts[2] == 1
    assert after.std() < before.std() / 2
    shares = [player["win_share"] for player in found.after["by_player"]]
    assert shares == pytest.approx(after.tolist(), abs=0.04)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Name a goal"),
        ("--at-most stuk=1%", "'stuck'"),
        ("--at-most stuck=10", "0.1 or 10%"),
        ("--minutes 45 --at-most minutes=20", "Change one"),
        ("--minutes 45 --vary players=2,3", "--players"),
        ("--minutes 45 --vary deck.skips=400", "deck.skips"),
        ("--minutes 45 --vary handicap.phases=[2,1],[3,1]", "for 2 players"),
        ("--minutes 45 --set phase=[1]", "mean 'phases'"),
        ("--minutes 45 --out page.html", "rule file"),
    ],
)
def test_a_bad_wish_is_refused_before_any_game(words, message):
    result = run("design", *words.split(), "--games=1e12")
    assert result.exit_code == 2 and message in result.stderr
