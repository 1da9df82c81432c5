"""Small helpers that several test files share."""

import json
import logging
import os
import shutil
import subprocess
import sys
import textwrap
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import analysis
from analysis.coaching.advice.decision import decision_in
from analysis.coaching.advice.playing_on import playing_on
from cli.main import meldlab

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "docs" / "examples" / "mine.py"
DATA = ROOT / "tests" / "data"
GAMES = ["phase10", "phase10-masters", "tiles-classic", "tiles-quickplay", "mahjong"]
TABLES = ["games", "players", "rounds", "events"]
LATER_COLUMNS = ["phases_made", "rank", "cards_left"]  # which the runs of 1.0 and 1.1 lack
MELDLAB = [sys.executable, "-c", "from cli.main import meldlab; meldlab()"]


def data(name):
    return json.loads((ROOT / "tests" / "data" / name).read_text())


def run(*words, typed=None):
    """The command line, in this process."""
    notes = logging.getLogger("meldlab")
    try:
        return CliRunner().invoke(meldlab, list(map(str, words)), typed, catch_exceptions=False)
    finally:
        notes.handlers, notes.propagate = [], True


def run_json(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def tables_of(games, **options):
    return analysis.simulate(games, **{"seed": 1, "record": "events"} | options).tables


def evaluator_of(game, policy=None):
    playing = playing_on(game.rules, game.players, policy)
    return playing.evaluator(decision_in(game), np.zeros(1, bool))


def each_game(tables):
    """For each game its row of `games`, and its rows of the other three tables."""
    rows = {name: defaultdict(list) for name in TABLES}
    for name in TABLES:
        columns = list(tables[name])
        for values in zip(*(tables[name][column].tolist() for column in columns), strict=True):
            rows[name][values[0]].append(dict(zip(columns, values, strict=True)))
    for number, (game,) in rows["games"].items():
        yield game, *(rows[name][number] for name in TABLES[1:])


def assert_same_tables(left, right):
    assert left.keys() == right.keys()
    assert left
    for name in left:
        pd.testing.assert_frame_equal(left[name], right[name])


def read_folders(folder):
    names = [name for name in TABLES if Path(folder, name).exists()]
    return {name: pd.read_parquet(Path(folder, name)) for name in names}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(text))
    return str(path)


def process(*words, **environment):
    """The command line, in a process of its own."""
    command = [*MELDLAB, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def released(version, name):
    """A copy of a run that a release saved."""
    return shutil.copytree(DATA / f"release-{version}" / name, "run")


def edit_manifest(change, folder="run"):
    path = Path(folder, "manifest.json")
    manifest = json.loads(path.read_text())
    change(manifest)
    path.write_text(json.dumps(manifest))


def make_env(*arguments, **options):
    if sys.version_info >= (3, 15):
        pytest.importorskip("pettingzoo", reason="PettingZoo does not support this Python")
    return analysis.make_env(*arguments, **options)
