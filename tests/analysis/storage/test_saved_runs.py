"""Saved runs: reading them, resuming them, and refusing what would spoil them."""

import errno
import json
import os
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import analysis
from analysis.storage.columns import MEANINGS
from simcore import InputError, Policy
from tests.support import (
    EXAMPLE,
    GAMES,
    TABLES,
    assert_same_tables,
    read_folders,
    run,
    snapshot,
    tables_of,
)


def without_speed(summary):
    return summary.as_dict() | {"games_per_second": None}


@pytest.mark.thorough
@pytest.mark.parametrize("rules", GAMES)
def test_pandas_duckdb_and_polars_read_the_folders(rules):
    analysis.simulate(30, rules=rules, seed=1, out="run", record="events")
    analysis.simulate(50, rules=rules, out="run")
    tables = read_folders("run")
    assert_same_tables(tables, tables_of(50, rules=rules))
    for name, table in tables.items():
        assert (
            duckdb.sql(f"from 'run/{name}/*.parquet'").fetchall()
            == polars.read_parquet(f"run/{name}").rows()
        )
        assert polars.read_parquet(f"run/{name}").rows() == list(
            table.itertuples(index=False, name=None)
        )
        assert set(table) <= set(MEANINGS[name]) and not table.isna().any().any()
        assert not any(
            pa.types.is_unsigned_integer(kind) for kind in pq.read_table(f"run/{name}").schema.types
        )
    assert "`missing_dealt`" in Path("run/DICTIONARY.md").read_text()


@pytest.mark.parametrize(("record", "count"), [("games", 2), (None, 3), ("events", 4)])
def test_record_is_the_finest_table(record, count):
    analysis.simulate(5, out="run", record=record)
    assert list(read_folders("run")) == TABLES[:count]


def test_an_extended_run_equals_an_unbroken_one():
    first = analysis.simulate(700, out="run")
    assert without_speed(analysis.simulate(2000, out="run")) == without_speed(
        analysis.simulate(2000, seed=first.seed)
    )
    before = snapshot("run")
    assert analysis.simulate(2000, out="run").games_per_second is None
    assert snapshot("run") == before


def test_a_comparison_resumes_too():
    analysis.compare(["random", "greedy"], games=200, seed=1, out="run")
    resumed = analysis.compare(["random", "greedy"], games=600, out="run")
    assert resumed.as_dict() == analysis.compare(["random", "greedy"], games=600, seed=1).as_dict()
    assert analysis.replay(1, run="run").players.policy.tolist() == [
        "greedy",
        "random",
        "greedy",
        "greedy",
    ]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (["--seed", 2], "seed is '1' there and '2' here"),
        (["--set", "deck.skips=0"], "rules.deck.skips"),
        (["--rules", "mahjong"], "rules.base"),
        (["--policy", "random"], "policies[0].policy"),
        (["--policy", "search"], "policies[0].policy"),
        (["--players", 3], "players"),
        (["--record", "games"], "record"),
        (["--games", 5], "already has 20"),
    ],
)
def test_another_run_is_refused_and_nothing_is_touched(other, message):
    run("simulate", "--games", 20, "--seed", 1, "--out", "run")
    before = snapshot("run")
    result = run("simulate", "--games", 40, "--out", "run", *other)
    assert (result.exit_code, snapshot("run")) == (2, before)
    assert message in result.stderr


def test_an_edited_policy_file_is_refused():
    shutil.copy(EXAMPLE, "mine.py")
    analysis.simulate(5, policy="mine.py:careful", out="run")
    Path("mine.py").write_text(EXAMPLE.read_text().replace("not in wanted", "in wanted"))
    with pytest.raises(InputError, match="has been edited"):
        analysis.simulate(10, policy="mine.py:careful", out="run")


def edit_manifest(**changes):
    path = Path("run/manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_other_engine_behaviour_is_refused_but_still_opens():
    analysis.simulate(5, out="run")
    edit_manifest(engine_version=0)
    with pytest.raises(InputError, match="engine_version"):
        analysis.simulate(10, out="run")
    assert len(analysis.open_run("run").table("games")) == 5


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", ".hidden"])
def test_a_folder_that_holds_something_else_is_left_alone(name):
    Path("run").mkdir()
    Path("run", name).write_text("{}")
    before = snapshot(".")
    for out in ("run", f"run/{name}", f"run/{name}/deeper"):
        assert run("simulate", "--games", 5, "--out", out).exit_code == 2
    assert snapshot(".") == before


def test_a_second_writer_is_refused():
    refusals = []

    def write_meanwhile(done, total):
        with pytest.raises(InputError, match="Another process"):
            analysis.simulate(50, out="run")
        refusals.append(done)

    analysis.simulate(20, out="run", progress=write_meanwhile)
    assert refusals == [0, 20]


@pytest.mark.parametrize(
    ("function", "failing_call"),
    [("fsync", n) for n in (1, 4, 7, 11)] + [("replace", n) for n in (2, 10, 12, 15)],
)
def test_a_full_disk_leaves_a_run_that_resumes(function, failing_call, monkeypatch):
    monkeypatch.setattr("analysis.runs.runner._PART_GAMES", 100)
    unbroken, real, calls = tables_of(300, record="rounds"), getattr(os, function), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, function, failing)
    result = run("simulate", "--games", 300, "--seed", 1, "--out", "run")
    assert result.exit_code == 2 and "No space left" in result.stderr
    analysis.simulate(300, seed=1, out="run")
    assert_same_tables(read_folders("run"), unbroken)


@pytest.fixture
def slow_games(monkeypatch):
    monkeypatch.setattr("analysis.runs.runner._PART_SECONDS", 0)
    monkeypatch.setattr("analysis.runs.chunks._SCOUTING_SECONDS", 1e-9)


@pytest.mark.thorough
@pytest.mark.parametrize("record", ["rounds", "events", "decisions"])
def test_slow_games_are_saved_together(record, slow_games):
    analysis.simulate(9, seed=1, out="run", record=record)
    saved = analysis.open_run("run")
    assert [len(part) for part in saved.batches("games")] == [9]
    for name, whole in tables_of(9, record=record).items():
        pd.testing.assert_frame_equal(saved.table(name), whole, check_categorical=False)


def test_slow_games_are_saved_on_ctrl_c_and_as_time_goes_by(slow_games, monkeypatch):
    def press_ctrl_c(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analysis.simulate(8, seed=1, out="run", progress=press_ctrl_c)
    monkeypatch.setattr("analysis.runs.series._MOST_UNSAVED_SECONDS", -1)
    analysis.simulate(8, out="run")
    assert [len(part) for part in analysis.open_run("run").batches("games")] == [5, 1, 1, 1]


@pytest.fixture
def middle_part():
    for games in (100, 200, 300):
        analysis.simulate(games, seed=1, out="run")
    return sorted(Path("run/rounds").iterdir())[1]


def test_a_run_opens_whole_or_in_batches(middle_part):
    saved = analysis.open_run("run")
    assert (saved.games, saved.seed, saved.rules.name) == (300, 1, "phase10")
    assert [batch.game.nunique() for batch in saved.batches("rounds", ["game"])] == [100] * 3
    assert saved.table("rounds").equals(pd.read_parquet("run/rounds"))


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[300] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "missing": Path.unlink,
    "missing.": lambda path: [twin.unlink() for twin in Path("run").glob(f"*/{path.name}")],
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:-20]),
    "damaged.": flip_a_byte,
    "does not belong to this run": lambda path: shutil.copy(min(path.parent.iterdir()), path),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_missing_or_damaged_part_is_named(middle_part, damage):
    DAMAGE[damage](middle_part)
    with pytest.raises(InputError, match=f"{middle_part.name}' (is )?{damage}"):
        analysis.open_run("run").table("rounds")


def test_a_newer_format_is_named(middle_part):
    edit_manifest(format_version=2)
    with pytest.raises(InputError, match="format 2"):
        analysis.open_run("run")


@pytest.mark.parametrize("record", ["games", "events"])
def test_a_replay_shows_the_game_of_the_run(record):
    analysis.simulate(9, seed=4, players=3, policy="random", out="run", record=record)
    shown = run("replay", "run", "--game", 7).stdout
    assert (
        shown
        == run("replay", "--seed", 4, "--game", 7, "--players", 3, "--policy", "random").stdout
    )
    assert (
        shown.count(" draws ") + shown.count(" takes ")
        == analysis.open_run("run").table("games").turns[7]
    )


def test_a_policy_object_resumes_only_if_all_that_it_reads_is_the_same():
    def waiting(turns):
        return Policy(timing=lambda view: view.turn() > turns)

    analysis.simulate(3, policy=waiting(5), out="run")
    assert analysis.simulate(6, policy=waiting(5), out="run").games == 6
    with pytest.raises(InputError, match="has been edited"):
        analysis.simulate(9, policy=waiting(6), out="run")


@pytest.mark.parametrize("rules", GAMES)
def test_a_run_names_its_phases_cards_and_boards(rules):
    summary = analysis.simulate(50, rules=rules, out="run")
    saved, file = analysis.open_run("run"), pd.read_parquet("run/phases.parquet")
    assert file.to_dict("records") == saved.phases.to_dict("records")
    keys = [key for key in ("board", "phase") if key in file]
    laid = saved.table("rounds").query("laid").merge(saved.phases, on=keys, validate="m:1")
    made = laid.name.value_counts().reindex(saved.phases.name, fill_value=0)
    assert made.tolist() == (summary.phases.made.fillna(0) * summary.phases.tried).round().tolist()
    assert saved.phases.groups.tolist() == summary.phases.groups.tolist()
