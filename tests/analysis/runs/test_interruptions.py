"""Real processes, killed and interrupted."""

import json
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

import analysis
from tests.support import MELDLAB, assert_same_tables, read_folders, tables_of, wait_for

# Small parts, so that many of the kills land among the writes.
IN_SMALL_PARTS = [
    *MELDLAB[:2],
    f"import analysis.runs.runner as r; r._PART_GAMES = 200; {MELDLAB[2]}",
]


def games_done():
    manifest = Path("run/manifest.json")
    return json.loads(manifest.read_text())["progress"]["games_done"] if manifest.exists() else 0


def start(command, *words):
    """A process that has saved at least one more part."""
    before = games_done()
    process = subprocess.Popen(
        [*command, *words, "--out", "run"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: games_done() > before or process.poll() is not None)
    return process


@pytest.mark.thorough
def test_a_run_killed_twenty_times_ends_like_an_unbroken_one():
    moments = random.Random(1)
    for _ in range(20):
        with start(IN_SMALL_PARTS, "simulate", "--games", "1e7") as process:
            time.sleep(moments.uniform(0, 0.05))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        saved = analysis.open_run("run")
        for name, table in read_folders("run").items():
            assert table.game.nunique() >= saved.table(name).game.nunique() == saved.games
    games = analysis.simulate(saved.games + 1000, out="run").games
    assert_same_tables(read_folders("run"), tables_of(games, seed=saved.seed, record="rounds"))


@pytest.mark.thorough
@pytest.mark.parametrize("command", [["simulate"], ["compare", "random"]])
def test_ctrl_c_keeps_finished_work_and_says_how_to_resume(command):
    process = start(MELDLAB, *command, "--games", "1e9", "--json")
    process.send_signal(signal.SIGINT)
    summary, notes = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "same command again" in notes and "Traceback" not in notes
    assert json.loads(summary)["games"] == games_done() == len(read_folders("run")["games"]) > 0
