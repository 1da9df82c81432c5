"""What was written against a release, or saved by one, goes on working."""

import json
import runpy
import shutil

import pytest

import analysis
from simcore import InputError
from tests.oracle import check_game
from tests.support import (
    DATA,
    LATER_COLUMNS,
    TABLES,
    assert_same_tables,
    each_game,
    read_folders,
    released,
    snapshot,
    tables_of,
)

OLD_RUNS = [path.parent for path in sorted(DATA.glob("release-1.[01]/*/manifest.json"))]


def test_a_program_written_against_1_1_gets_the_same_answers():
    then = json.loads((DATA / "release-1.1" / "program.json").read_text())
    now = runpy.run_path(DATA / "release-1.1" / "program.py")["main"]()
    names = now.pop("names")
    for place, known in then.pop("names").items():
        assert set(known) <= set(names[place]), place
    assert now == then


@pytest.mark.parametrize("folder", OLD_RUNS, ids=lambda path: path.name)
def test_a_run_from_before_1_4_opens_whole_and_does_not_go_on(folder):
    saved = analysis.open_run(shutil.copytree(folder, "run"))
    tables, before = {name: saved.table(name) for name in saved.tables}, snapshot("run")
    assert_same_tables(tables, read_folders("run"))
    assert len(tables["games"]) == saved.games > 0
    for game in each_game(tables) if list(tables) == TABLES else ():
        check_game(saved.rules.as_dict(), *game, lacking=LATER_COLUMNS)
    with pytest.raises(InputError, match=r"before meldlab 1\.4.*name a new folder and --seed"):
        analysis.simulate(100, rules=saved.rules, out="run")
    assert snapshot("run") == before


def test_a_game_of_1_1_is_played_again_unless_its_policy_was_corrected():
    shutil.copy(DATA / "release-1.1" / "mine.py", ".")
    saved = analysis.open_run(DATA / "release-1.1" / "policy-file")
    again = analysis.replay(1, run=saved.folder)
    assert again.players.score.tolist() == saved.table("players").query("game == 1").score.tolist()
    with pytest.raises(InputError, match=r"'expert' has been corrected since meldlab '1\.1\.0'"):
        analysis.replay(0, run=DATA / "release-1.1" / "mahjong-expert")


@pytest.mark.parametrize(
    ("name", "policy"),
    [("three-players", ["greedy", "random", "greedy"]), ("mahjong-expert", "expert")],
)
def test_a_run_of_1_4_opens_and_resumes(name, policy):
    options = {"rules": analysis.open_run(released("1.4", name)).rules, "policy": policy}
    for games in (7, 9):
        resumed = analysis.simulate(games, out="run", **options)
    unbroken = analysis.simulate(9, seed=1, record="rounds", **options)
    assert_same_tables(read_folders("run"), tables_of(9, record="rounds", **options))
    assert resumed.as_dict() | {"games_per_second": 0} == unbroken.as_dict() | {
        "games_per_second": 0
    }


def test_a_comparison_of_1_4_resumes():
    options = {"rules": analysis.open_run(released("1.4", "comparison")).rules, "games": 80}
    resumed = analysis.compare(["random", "greedy:skip=leader"], out="run", **options)
    assert resumed == analysis.compare(["random", "greedy:skip=leader"], seed=1, **options)


def test_a_run_of_1_4_whose_policy_was_corrected_opens_but_does_not_go_on():
    saved, before = analysis.open_run(released("1.4", "expert")), snapshot("run")
    assert len(saved.table("games")) == 3
    with pytest.raises(InputError, match=r"'expert' has been corrected since meldlab '1\.4\.0'"):
        analysis.simulate(5, rules=saved.rules, policy="expert", out="run")
    assert snapshot("run") == before


def test_a_run_of_1_4_with_a_policy_file_opens_and_replays_but_does_not_go_on():
    shutil.copy(DATA / "release-1.1" / "mine.py", ".")
    saved, before = analysis.open_run(released("1.4", "policy-file")), snapshot("run")
    scores = saved.table("players").query("game == 1").score.tolist()
    assert analysis.replay(1, run="run").players.score.tolist() == scores
    with pytest.raises(InputError, match=r"an edit to it could go unnoticed.*new folder"):
        analysis.simulate(9, rules=saved.rules, policy="mine.py:careful", out="run")
    assert snapshot("run") == before


def test_least_useful_saves_the_numbers_that_it_reads():
    policy = "greedy:discard=least-useful"
    analysis.simulate(2, policy=policy, out="run")
    (saved, *_) = analysis.open_run("run").manifest["policies"]
    assert list(saved["numbers"]) == ["decay", "half_outs", "ambition"]
    usual, changed = (
        tables_of(40, rules="tiles-quickplay", policy=policy + more)
        for more in ("", ",ambition=-3")
    )
    assert not usual["events"].equals(changed["events"])
