"""All speed and memory figures: python -m benchmarks. Run it on an idle machine."""

import os
import platform

import click
import numba

from benchmarks.games import (
    measure_environment,
    measure_games,
    measure_meld_checks,
    measure_other_phases,
    measure_search,
)
from benchmarks.peers import measure_peers, measure_stepping
from benchmarks.runs import measure_memory, measure_start, measure_threads_and_saving


@click.command()
@click.option("--long", is_flag=True, help="Also save ten million games, which takes 6 GB of disk.")
def main(long: bool) -> None:
    versions = f"Python {platform.python_version()}, Numba {numba.__version__}"
    print(f"{platform.machine()}, {os.cpu_count()} cores, {versions}")
    # A child's peak memory starts from its parent's, so this comes while the parent is small.
    measure_memory(long)
    measure_games()
    measure_other_phases()
    measure_search()
    measure_environment()
    measure_meld_checks()
    measure_threads_and_saving()
    measure_start()
    measure_stepping()
    measure_peers()


main()
