"""A real Dask scheduler and two worker processes, all on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import pytest

import analysis
from simcore import Policy, PolicyError
from tests.support import EXAMPLE, ROOT, assert_same_tables, read_folders, run, tables_of, wait_for

DASK = [sys.executable, "-m", "dask"]
QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, port = folder, free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.processes = [self._start("scheduler", "--port", str(port))]
        self.client = distributed.Client(self.address, timeout=60, set_as_default=False)

    def _start(self, *words, **environment):
        # In a folder of their own, workers can find none of the test's files.
        return subprocess.Popen(
            [*DASK, *words, *QUIET],
            cwd=self.folder,
            env=os.environ | environment,
            stderr=subprocess.DEVNULL,
        )

    def add_worker(self, **environment):
        count = len(self.client.nthreads())
        self.processes.append(
            self._start("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)
        )
        wait_for(lambda: len(self.client.nthreads()) > count)
        return self.processes[-1]

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        started.add_worker()
        started.add_worker()
        yield started
    finally:
        started.close()


def test_own_rules_and_policy_travel_with_the_job(cluster):
    shutil.copy(EXAMPLE, "mine.py")
    Path("short.toml").write_text('phases = ["run 7", "set 4"]')
    options = [
        "--rules",
        "short.toml",
        "--policy",
        "mine.py:careful",
        "--games",
        5000,
        "--record",
        "events",
        "--seed",
        1,
    ]
    assert (
        run("simulate", *options, "--out", "there", "--scheduler", cluster.address).exit_code == 0
    )
    assert run("simulate", *options, "--out", "here").exit_code == 0
    assert_same_tables(read_folders("there"), read_folders("here"))


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (
            "compare",
            {"policies": ["random", Policy(timing=lambda view: view.turn() > 8)], "games": 2000},
        ),
        ("tune", {"only": "shed", "games": 40, "generations": 2}),
        ("skip_report", {"games": 60}),
    ],
)
def test_a_client_gives_the_local_results(cluster, function, options):
    there, here = (
        getattr(analysis, function)(seed=1, scheduler=s, **options) for s in (cluster.client, None)
    )
    assert there.as_dict() == here.as_dict()


def test_a_policy_fault_comes_back_from_a_worker(cluster):
    with pytest.raises(PolicyError, match="seed 3, game 0"):
        analysis.simulate(
            10, policy=Policy(discard=lambda view: 49), seed=3, scheduler=cluster.client
        )


def test_a_worker_is_killed_midway(cluster, monkeypatch):
    monkeypatch.setattr("analysis.runs.runner._PART_GAMES", 2000)
    victim = cluster.processes[-1]

    def kill_midway(done, total):
        if done > total / 4:
            victim.kill()

    analysis.simulate(40_000, seed=1, out="run", scheduler=cluster.address, progress=kill_midway)
    assert victim.poll() is not None
    assert_same_tables(read_folders("run"), tables_of(40_000, record="rounds"))


def test_a_worker_of_another_version_is_named(cluster, tmp_path):
    shutil.copytree(ROOT / "simcore", tmp_path / "simcore")
    with (tmp_path / "simcore" / "version.py").open("a") as version:
        version.write('\n__version__ = "0.0.1"\n')
    stranger = cluster.add_worker(PYTHONPATH=str(tmp_path))
    result = run("simulate", "--games", 10, "--scheduler", cluster.address, "--out", "run")
    stranger.kill()
    assert result.exit_code == 2 and "meldlab 0.0.1" in result.stderr
    assert not Path("run").exists()


def test_an_unreachable_scheduler_is_named():
    result = run("simulate", "--scheduler", f"127.0.0.1:{free_port()}")
    assert result.exit_code == 2 and "Cannot reach" in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("simulate", "--scheduler", f"127.0.0.1:{free_port()}")
    assert result.exit_code == 2 and "[cluster]" in result.stderr
