"""A balanced rule file is judged here by plain counts from a saved run on yet another seed."""

import re
from pathlib import Path

import pytest

import analysis
from simcore import load_rules
from simcore.rules.caveats import caveat
from tests.support import run, run_json, write


def rounds_of(rules, games, **options):
    return analysis.simulate(games, rules=rules, seed=99, record="rounds", **options).tables[
        "rounds"
    ]


def test_phases_are_put_in_order():
    answer = run_json("balance", "--set", "phases=[7,1,6,2]", "--games", 1000, "--out", "new.toml")
    assert load_rules("new.toml").phases == load_rules({"phases": [2, 1, 6, 7]}).phases
    assert (answer["before"]["out_of_order"], answer["after"]["out_of_order"]) == (5, 0)
    assert answer["fresh_seed"] != answer["seed"] and "order 4, 2, 3, 1" in answer["answer"][0]


def test_cards_are_priced_and_the_game_keeps_its_length():
    def yields_and_rounds(rules):
        summary = analysis.simulate(10_000, rules=rules, seed=99)
        return summary.phases.points * summary.phases.made, summary.rounds

    balanced = analysis.balance(rules="tiles-quickplay", games=4000, seed=1)
    (old, old_rounds), (new, new_rounds) = map(
        yields_and_rounds, ["tiles-quickplay", balanced.rules]
    )
    assert old.max() / old.min() > 20 and new.max() / new.min() < 7
    assert new.drop([29, 31]).max() / new.drop([29, 31]).min() < 2.5
    assert "better replaced: card 30 and card 32" in " ".join(balanced.answer)
    assert new_rounds == pytest.approx(old_rounds, rel=0.1)
    assert "phase cards" in caveat(balanced.rules)


@pytest.mark.thorough
def test_a_fifth_board_is_evened_at_the_first_try():
    rules = load_rules("mahjong").as_dict()
    rows = [{"row": "4 x red* + 4 x green*", "points": 3}, {"row": "4 x 5* + 4 x 6*", "points": 7}]
    rules["boards"].append({"name": "Mine", "rows": rows})
    balanced = analysis.balance(rules=rules, games=8000, seed=1, out="new.toml")
    assert load_rules("new.toml") == balanced.rules and "boards" in caveat(balanced.rules)
    earned = rounds_of("new.toml", 20_000).groupby("board").points.mean()
    assert balanced.before["spread"] > 2 and earned.max() / earned.min() < 1.08


def test_a_file_is_never_overwritten_and_none_is_written_unasked():
    write("mine.toml", "phases = [2, 1]")
    refused = run("balance", "--rules", "mine.toml", "--out", "mine.toml", "--games", "1e12")
    assert refused.exit_code == 2 and "exists already" in refused.stderr
    assert 'name = "mine, balanced"' in run("balance", "--rules", "mine.toml", "--games", 1).stdout
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]
    assert Path("mine.toml").read_text() == "phases = [2, 1]"


def test_a_short_game_keeps_its_length_and_only_the_dearest_cards_are_given_up():
    rules = load_rules("tiles-quickplay", {"game.target": 3})
    balanced = analysis.balance(rules=rules, games=1500, seed=1)
    assert balanced.after["turns"] == pytest.approx(balanced.before["turns"], rel=0.2)
    assert balanced.after["spread_low"] >= 1
    named = re.findall(r"card (\d+)", " ".join(balanced.answer))
    assert {balanced.rules.goals[int(card) - 1].points for card in named} == {6}


def test_a_game_of_few_rounds_keeps_the_phases_that_it_plays():
    balanced = analysis.balance(rules={"phases": [7, 8, 2, 4], "game.rounds": 2}, games=500, seed=1)
    assert balanced.rules.phases == load_rules({"phases": [8, 7, 2, 4]}).phases


def test_a_handicap_is_found_though_the_first_steps_change_nothing():
    result = analysis.balance(policy=["random", "expert"], games=800, seed=1)
    assert result.rules.head_starts == (10, 1)
