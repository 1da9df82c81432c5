"""`whatif` and `explain`: their playouts against whole games, and their rows against their sums."""

import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.experiments.forked import disagreement
from analysis.stats.estimate import GAIN, Estimate
from simcore import InputError, Policy, PolicyError, load_rules
from simcore.tips.tip import read_tip
from tests.support import GAMES, run, run_json

PLAIN = {"policy": "greedy", "field": "greedy", "seed": 1}


def test_the_rows_add_up_to_the_answer():
    words = ["discard", "W", "--when", "missing >= 2", "--by", "wilds,missing", "--games", 400]
    answer = run_json(
        "whatif", *words, "--policy=greedy", "--field=greedy", "--seed=1", "--out=pages"
    )
    rows = pd.read_parquet("pages/whatif/situations.parquet")
    assert (
        set(rows.move) == {"discard W"} and (rows.missing >= 2).all() and (rows.points == 25).all()
    )
    assert "discard W" not in set(rows.usual_move) and (rows.seat == rows.game % 4).all()
    assert answer["times"] == len(rows) / 400 and answer["each"] == pytest.approx(
        rows.difference.mean()
    )
    groups = pd.DataFrame(answer["groups"]).set_index(["wilds", "missing"])
    assert np.allclose(groups.each, rows.groupby(["wilds", "missing"]).difference.mean())
    assert answer["each_high"] < 0 and answer["ci_low"] < answer["gain"] < answer["ci_high"] < 0
    assert "it hurts where wilds is 1" in " ".join(answer["answer"])
    assert "Worth of one changed move" in Path("pages/whatif/common_groups.svg").read_text()
    assert not list(Path("pages").glob(".*"))
    assert "--replace" in run("whatif", "draw", "--out=pages").stderr


def test_threads_change_nothing():
    one, two = (
        analysis.whatif("wait", by="cards_left", games=200, threads=n, **PLAIN) for n in (1, 2)
    )
    assert one.as_dict() == two.as_dict() and one.groups.cards_left.max() > 2


def test_a_tip_that_changes_no_move_is_said_to_be_no_evidence():
    answer = analysis.whatif("lay", by="missing", games=40, **PLAIN)
    assert "never changed a move" in answer.answer[1] and answer.times == answer.gain == 0
    assert answer.as_dict()["each"] is None


@pytest.mark.parametrize(
    ("do", "options", "message"),
    [
        ("save W", {}, "nobody is asked"),
        ("draw", {"by": "mising"}, "Did you mean 'missing'"),
        ("draw", {"by": "missing,laid,phase"}, "one or two"),
        ("", {}, "begin with a move"),
    ],
)
def test_a_wrong_question_is_refused_before_anything_is_written(do, options, message):
    with pytest.raises(InputError, match=message):
        analysis.whatif(do, out="pages", **options)
    assert not Path("pages").exists()


def test_a_disagreement_with_whole_games_is_said():
    lead = Estimate(0.05, 0.04, 0.06, GAIN)
    assert disagreement(lead, Estimate(0.02, 0.01, 0.03, GAIN)) and not disagreement(lead, lead)


@pytest.mark.thorough
@pytest.mark.true_chances
@pytest.mark.parametrize("rules", GAMES)
def test_whatif_and_explain_agree_with_compare(rules):
    do, own = "let go", Policy("greedy", call=lambda view: 0)
    if rules != "mahjong":
        do, own = "skip most distance", "greedy:skip=previous"
    table = {"rules": rules, "field": "greedy", "games": 20_000, "seed": 1}
    (whole,) = analysis.compare([own, "greedy"], **table).differences.difference
    tip = analysis.whatif(do, policy="greedy", **table)
    assert tip.gain == pytest.approx(whole) and not tip.warnings
    found = analysis.explain("casual", against="greedy", **table).as_dict()
    (whole,) = analysis.compare(["casual", "greedy"], **table).differences.difference
    assert found["gain"] == pytest.approx(whole) and not found["warnings"]
    assert sum(row["worth"] for row in found["choices"]) == pytest.approx(found["lead"])


@pytest.mark.thorough
@pytest.mark.true_chances
def test_explain_finds_the_habit_that_was_planted():
    Path("own.toml").write_text("[[tips]]\nwhen = 'missing >= 3'\ndo = 'discard W'")
    found = analysis.explain(
        "greedy:tips=own.toml", against="greedy", field="greedy", games=8000, seed=1
    )
    habit = found.habits.iloc[0]
    assert "missing >= 3" in habit.when and habit.worth == pytest.approx(found.lead, rel=0.05)
    assert "own.toml: discard W" in habit.example and "Your hand" in habit.example
    assert read_tip(habit.do, habit.when, load_rules()).says == habit.habit
    assert set(found.choices.query("times > 0").choice) == {"discard"}


@pytest.mark.thorough
def test_either_policy_may_be_a_plug_in_or_an_agent():
    first = analysis.Agent(lambda seen, masks: masks.argmax(axis=1))
    table = {"rules": {"game.rounds": 1}, "field": "greedy", "games": 8, "seed": 1}
    for policy, against in [(first, "greedy"), ("greedy", first), ("search:budget=2", "greedy")]:
        assert analysis.explain(policy, against=against, **table).choices.times.sum() > 0
    with pytest.raises(PolicyError, match="failed in a playout"):
        analysis.explain("greedy", against=Policy(discard=lambda view: 49), **table)


@pytest.mark.thorough
def test_more_games_take_no_more_memory():
    peaks = []
    for games in (40, 12_000, 36_000):
        tracemalloc.start()
        analysis.whatif("discard least number", games=games, out=f"{games}", threads=1, **PLAIN)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]
