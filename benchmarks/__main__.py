"""All speed and memory figures: python -m benchmarks. Run it on an idle machine."""

import os
import platform
from collections.abc import Callable

import click
import numba

from benchmarks import games, runs
from benchmarks.instructions import measure_instructions
from benchmarks.peers import measure_peers
from benchmarks.waits import measure_waits

# A child's peak memory starts from its parent's, so that comes while the parent is small.
_PARTS: dict[str, Callable[[], None]] = {
    "memory": runs.measure_memory,
    "games": games.measure_games,
    "instructions": measure_instructions,
    "phases": games.measure_other_phases,
    "search": games.measure_search,
    "environment": games.measure_environment,
    "melds": games.measure_meld_checks,
    "threads": runs.measure_threads_and_saving,
    "start": runs.measure_start,
    "waits": measure_waits,
    "peers": measure_peers,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option(
    "--long", is_flag=True, help="Also save ten million games, which takes 12 GB of disk."
)
def main(parts: tuple[str, ...], long: bool) -> None:
    versions = f"Python {platform.python_version()}, Numba {numba.__version__}"
    print(f"{platform.machine()}, {os.cpu_count()} cores, {versions}")
    if long:
        runs.measure_long_run()
    for part in parts or _PARTS:
        _PARTS[part]()


main()
