"""The folder in which compiled code is kept."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from simcore.jit.cache import cache_folder, recall, remember
from tests.support import ROOT, write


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


@pytest.mark.thorough
def test_an_edit_compiles_just_the_kernels_that_it_changes(root):
    shutil.copytree(ROOT / "simcore", "simcore", ignore=shutil.ignore_patterns("*.json", "*.pyc"))
    code = (
        "from simcore.engine import deck, streams; from simcore.rules.text import hands;"
        "pile = deck.Deck(); deck.put_back(pile, 7); print(streams.key_of(1, 2), pile.left)"
    )

    def after(file="cards.py", old="", new=""):
        """What is printed, and the kernels that had to be compiled."""
        source, before = Path("simcore", file), set(root.rglob("simcore.*"))
        assert old in source.read_text()
        source.write_text(source.read_text().replace(old, new))
        printed = subprocess.check_output([sys.executable, "-B", "-c", code], text=True).split()
        return printed, {path.name.split(".")[3] for path in set(root.rglob("simcore.*")) - before}

    first, compiled = after()
    assert compiled == {"put_back", "key_of", "_mix"}
    assert after("rules/text/hands.py", "Cannot read", "Could not read") == (first, set())
    assert after("engine/deck.py", "import Annotated", "import Annotated\n\n") == (first, set())
    second, compiled = after("engine/streams.py", "(27, 30, 31)", "(27, 30, 32)")
    assert second[0] != first[0] and compiled == {"key_of", "_mix"}
    wider = "    spare: int\n    state: UInt64"
    assert after("engine/streams.py", "    state: UInt64", wider) == (second, {"put_back"})
    third, compiled = after("engine/deck.py", "= deck.left + 1", "= deck.left + 2")
    assert third[1] == "2" and compiled == {"put_back"}
