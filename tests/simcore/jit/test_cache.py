"""The folder in which compiled code is kept."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from simcore.jit.cache import cache_folder, recall, remember
from tests.support import write


@pytest.fixture
def root(monkeypatch):
    monkeypatch.setenv("MELDLAB_CACHE", str(Path("cache").absolute()))
    cache_folder.cache_clear()
    yield Path("cache")
    cache_folder.cache_clear()


def folder_under(**settings):
    code = "from simcore.jit.cache import cache_folder; print(cache_folder())"
    usual = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    return subprocess.check_output([sys.executable, "-c", code], env=usual | settings)


def test_each_setting_that_changes_code_has_a_folder_of_its_own(root):
    settings = {"OPT": "0", "LOOP_VECTORIZE": "0", "CPU_NAME": "generic", "BOUNDSCHECK": "1"}
    others = {folder_under(**{f"NUMBA_{name}": value}) for name, value in settings.items()}
    usual = folder_under()
    assert len(others | {usual}) == len(settings) + 1
    assert folder_under(NUMBA_NUM_THREADS="1") == usual


def aged(name, file, days):
    write(f"cache/{name}/{file}", "")
    os.utime(f"cache/{name}", (time.time() - days * 86400,) * 2)


def test_old_folders_are_removed_and_nothing_of_the_users(root):
    aged("0" * 16, "simcore.kernel", 40)
    aged("1" * 16, "simcore.kernel", 1)
    aged("2" * 16, "thesis.txt", 40)
    aged("holiday", "simcore.kernel", 40)
    ours = cache_folder().name
    assert set(os.listdir(root)) == {ours, "1" * 16, "2" * 16, "holiday"}


def test_only_the_latest_folders_are_kept(root):
    for age in range(1, 13):
        aged(f"{age:016x}", "simcore.kernel", age)
    ours = cache_folder().name
    assert set(os.listdir(root)) == {ours, *(f"{age:016x}" for age in range(1, 8))}


def test_a_damaged_entry_is_as_good_as_none(root):
    remember("simcore.entry", b"machine code")
    assert recall("simcore.entry") == b"machine code"
    entry = cache_folder() / "simcore.entry"
    entry.write_bytes(entry.read_bytes()[:-1])
    assert recall("simcore.entry") is None and recall("simcore.absent") is None
