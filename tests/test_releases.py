"""What was written against a release, or saved by one, goes on working."""

import json
import runpy
import shutil
import sys

import pytest

import analysis
from simcore import InputError, Policy
from tests.support import (
    RELEASE,
    as_before_1_3,
    assert_same_tables,
    edit_manifest,
    read_folders,
    released,
    snapshot,
    tables_of,
)

PROGRAM = runpy.run_path(RELEASE / "program.py")
MIXED = ["greedy", "expert", "greedy:discard=least-useful", "search:budget=16"]


def test_a_program_written_against_1_1_gets_the_same_answers():
    then, now = json.loads((RELEASE / "program.json").read_text()), PROGRAM["main"]()
    names = now.pop("names")
    for place, known in then.pop("names").items():
        assert set(known) <= set(names[place]), place
    assert now == then


@pytest.mark.parametrize(
    ("name", "policy"),
    [
        ("mahjong-passes", "greedy:pass=expert"),
        ("policy-file", "mine.py:careful"),
        pytest.param(
            "policy-object",
            Policy(take=PROGRAM["wary_take"]),
            marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="saved as 3.11 bytecode"),
        ),
    ],
)
def test_a_run_of_1_1_opens_and_resumes(name, policy):
    shutil.copy(RELEASE / "mine.py", ".")
    saved = analysis.open_run(released(name))
    options = {"rules": saved.rules, "policy": policy}
    for games in (7, 9):
        resumed = analysis.simulate(games, out="run", **options)
    unbroken = analysis.simulate(9, seed=1, record=saved.manifest["record"], **options)
    saved = analysis.open_run("run")
    tables = {table: saved.table(table) for table in saved.tables}
    due = as_before_1_3(unbroken.tables)
    assert_same_tables(tables, due)
    assert_same_tables(read_folders("run"), due)
    assert resumed.as_dict() | {"games_per_second": 0} == unbroken.as_dict() | {
        "games_per_second": 0
    }


def test_a_comparison_of_1_1_resumes():
    options = {"rules": analysis.open_run(released("comparison")).rules, "games": 80}
    resumed = analysis.compare(["random", "expert"], out="run", **options)
    assert resumed == analysis.compare(["random", "expert"], seed=1, **options)


def test_a_run_of_the_search_of_1_1_opens_but_does_not_go_on():
    saved = analysis.open_run(released("mixed"))
    assert all(len(saved.table(table)) for table in saved.tables)
    with pytest.raises(InputError, match=r"the search of meldlab '1\.1\.0'"):
        analysis.simulate(9, rules=saved.rules, policy=MIXED, out="run")


def test_a_run_whose_policy_was_corrected_opens_but_does_not_go_on():
    assert len(analysis.open_run(released("mahjong-expert")).table("games")) == 3
    before = snapshot("run")
    with pytest.raises(InputError, match=r"'expert' has been corrected since meldlab '1\.1\.0'"):
        analysis.simulate(5, rules="mahjong", policy="expert", out="run")
    with pytest.raises(InputError, match="has been corrected"):
        analysis.replay(0, run="run")
    assert snapshot("run") == before


@pytest.mark.parametrize(
    ("name", "sums"), [("mixed", lambda s: s["moments"][4]), ("comparison", lambda s: s["wins"])]
)
def test_edited_sums_of_1_1_are_noticed(name, sums):
    released(name)
    edit_manifest(lambda manifest: sums(manifest["sums"]).__setitem__(0, 600))
    with pytest.raises(InputError, match="has been edited"):
        analysis.open_run("run")


def test_a_part_of_another_run_of_1_1_is_noticed():
    released("policy-file")
    shutil.copytree(RELEASE / "policy-object" / "players", "run/players", dirs_exist_ok=True)
    with pytest.raises(InputError, match=r"players.*is not of this run"):
        analysis.open_run("run")


def test_least_useful_saves_the_numbers_that_it_reads():
    policy = "greedy:discard=least-useful"
    analysis.simulate(2, policy=policy, out="run")
    assert list(analysis.open_run("run").manifest["policies"][0]["numbers"]) == [
        "decay",
        "half_outs",
        "ambition",
    ]
    usual, changed = (
        tables_of(40, rules="tiles-quickplay", policy=policy + more)
        for more in ("", ",ambition=-3")
    )
    assert not usual["events"].equals(changed["events"])
