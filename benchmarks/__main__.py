"""All speed and memory figures: python -m benchmarks. Run it on an idle machine."""

import functools
import os
import platform
from collections.abc import Callable

import click
import numba

from benchmarks import games, runs
from benchmarks.calls import measure_calls
from benchmarks.coach import measure_coach, measure_page
from benchmarks.forks import measure_explain, measure_whatif
from benchmarks.instructions import measure_instructions
from benchmarks.peers import measure_peers
from benchmarks.waits import measure_design, measure_waits

# A child's peak memory starts from its parent's, so that comes while the parent is small.
_PARTS: dict[str, Callable[[], None]] = {
    "memory": runs.measure_memory,
    "games": games.measure_games,
    "others": functools.partial(games.measure_games, targets=False),
    "instructions": measure_instructions,
    "phases": games.measure_other_phases,
    "search": games.measure_search,
    "environment": games.measure_environment,
    "agent": games.measure_agent,
    "melds": games.measure_meld_checks,
    "calls": measure_calls,
    "records": runs.measure_records,
    "threads": runs.measure_threads_and_saving,
    "start": runs.measure_start,
    "waits": measure_waits,
    "design": measure_design,
    "coach": measure_coach,
    "page": measure_page,
    "whatif": measure_whatif,
    "explain": measure_explain,
    "peers": measure_peers,
}


_TARGETS = ("memory", "games", "phases", "calls", "records", "threads", "start")


@click.command(help="Measure the PARTS, or with none the figures that have a target.")
@click.argument("parts", nargs=-1, type=click.Choice([*_PARTS, "all"]))
@click.option(
    "--long", is_flag=True, help="Also save ten million games, which takes 3.5 GB of disk."
)
def main(parts: tuple[str, ...], long: bool) -> None:
    versions = f"Python {platform.python_version()}, Numba {numba.__version__}"
    print(f"{platform.machine()}, {os.cpu_count()} cores, {versions}")
    if long:
        runs.measure_long_run()
    for part in _PARTS if "all" in parts else parts or _TARGETS:
        _PARTS[part]()


main()
