"""A real Dask scheduler and two worker processes, all on loopback."""

import contextlib
import os
import select
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
import time
from pathlib import Path

import distributed
import pytest

import analysis
from simcore import InputError, Policy, PolicyError
from tests.support import (
    EXAMPLE,
    MELDLAB,
    ROOT,
    assert_same_tables,
    read_folders,
    run,
    tables_of,
    wait_for,
    write,
)

pytestmark = pytest.mark.thorough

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
        2500,
        "--record",
        "events",
        "--seed",
        1,
    ]
    assert run("simulate", *options, "--out", "here").exit_code == 0
    assert (
        run("simulate", *options, "--out", "there", "--scheduler", cluster.address).exit_code == 0
    )
    assert_same_tables(read_folders("there"), read_folders("here"))


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (
            "compare",
            {"policies": ["random", Policy(timing=lambda view: view.turn() > 8)], "games": 2000},
        ),
        ("tune", {"only": "shed", "games": 40, "generations": 2}),
        ("whatif", {"do": "discard most points", "by": "missing", "games": 200}),
        ("explain", {"policy": "expert:tips=high", "games": 200}),
        ("skip_report", {"games": 60, "rules": {"phases": ["run 7"]}}),
        ("variants", {"vary": "deck.skips=0,4", "games": 300}),
    ],
)
@pytest.mark.true_chances
def test_a_client_gives_the_local_results(cluster, function, options):
    here, there = (
        getattr(analysis, function)(seed=1, scheduler=s, **options) for s in (None, cluster.client)
    )
    assert there.as_dict() == here.as_dict()


@pytest.mark.true_chances  # as the workers do
def test_training_gives_the_local_weights(cluster):
    for name, scheduler in {"here": None, "there": cluster.client}.items():
        analysis.train(rules={"phases": ["run 7"]}, games=40, seed=1, out=name, scheduler=scheduler)
    assert Path("here").read_text() == Path("there").read_text()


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


@pytest.mark.parametrize(
    ("file", "edit", "named"),
    [
        ("simcore/version.py", '__version__ = "0.0.1"', "meldlab 0.0.1"),
        ("analysis/stats/sums.py", "EDITED = True", "Install the same version"),
    ],
)
def test_a_worker_with_other_code_is_named(cluster, tmp_path, file, edit, named):
    package = file.partition("/")[0]
    shutil.copytree(ROOT / package, tmp_path / package)
    with (tmp_path / file).open("a") as source:
        source.write(f"\n{edit}\n")
    workers = len(cluster.client.nthreads())
    stranger = cluster.add_worker(PYTHONPATH=str(tmp_path))
    result = run("simulate", "--games", 10, "--scheduler", cluster.address, "--out", "run")
    stranger.kill()
    wait_for(lambda: len(cluster.client.nthreads()) == workers)
    assert result.exit_code == 2 and named in result.stderr
    assert not Path("run").exists()


def test_a_worker_that_reads_other_values_is_refused(cluster, monkeypatch):
    source = """
        import os, simcore
        TURNS = int(os.environ.get("PATIENCE", 0))
        p = simcore.Policy(timing=lambda view: view.turn() > TURNS)
    """
    monkeypatch.setenv("PATIENCE", "9")
    with pytest.raises(InputError, match="reads other code or values than here"):
        analysis.simulate(5, policy=write("own.py", source) + ":p", scheduler=cluster.client)


@contextlib.contextmanager
def slow_link(address, bytes_a_second):
    """A proxy on loopback, and its address."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as far:
                other = {far: self.request, self.request: far}
                with contextlib.suppress(OSError):
                    while data := (ready := select.select(other, [], [])[0][0]).recv(1 << 16):
                        time.sleep(len(data) / bytes_a_second)
                        other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"tcp://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


def test_a_run_advances_over_a_slow_link(cluster):
    with slow_link(cluster.address, 2e6) as address:
        command = [*MELDLAB, "simulate", "--games", "2e4", "--out", "run", "--scheduler", address]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert analysis.open_run("run").games == 20_000
    assert max(part.stat().st_size for part in Path("run").rglob("*.parquet")) > 2e6


def test_an_adaptive_cluster_with_no_workers_yet_starts():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **options) as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="100ms", wait_count=50)
        with distributed.Client(adaptive, set_as_default=False) as client:
            assert analysis.simulate(50, seed=1, scheduler=client).games == 50


@pytest.mark.parametrize("midway", [False, True])
def test_a_lost_scheduler_is_a_message(tmp_path, midway):
    doomed = Cluster(tmp_path)
    try:
        if midway:
            doomed.add_worker()
        command = [*MELDLAB, "simulate", "--games", "1e9", "--out", "run", "--scheduler"]
        with subprocess.Popen(
            [*command, doomed.address], stderr=subprocess.PIPE, text=True
        ) as child:
            if midway:
                wait_for(lambda: len(list(Path("run").glob("games/*"))) > 1)
            else:
                assert "Waiting for a worker" in child.stderr.readline()
            doomed.close()
            assert child.wait(90) == 2
            (line,) = child.stderr.readlines()
    finally:
        doomed.close()
    assert "The cluster failed" in line


def test_an_unreachable_scheduler_is_named():
    result = run("simulate", "--scheduler", f"127.0.0.1:{free_port()}")
    assert result.exit_code == 2 and "Cannot reach" in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("simulate", "--scheduler", f"127.0.0.1:{free_port()}")
    assert result.exit_code == 2 and "[cluster]" in result.stderr
