"""A saved run is what its manifest says, in any reader and on any disk."""

import errno
import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import fastparquet
import pyarrow.parquet as pq
import pytest

import analysis
from analysis.storage.disk import write_files
from simcore import InputError
from tests.support import GAMES, edit_manifest, read_folders, run, snapshot


@pytest.mark.parametrize("table", ["games", "players", "rounds"])
@pytest.mark.parametrize("other", [{"policy": "random"}, {"rules": {"deck": {"skips": 0}}}])
def test_a_part_of_another_run_on_the_same_seed_is_named(table, other):
    analysis.simulate(20, seed=1, out="run")
    analysis.simulate(20, seed=1, out="other", **other)
    shutil.copytree(f"other/{table}", f"run/{table}", dirs_exist_ok=True)
    with pytest.raises(InputError, match=f"{table}.*does not belong to this run"):
        analysis.open_run("run")


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["sums"]["moments"][4].__setitem__(0, 1000),
        lambda manifest: manifest["sums"].clear(),
        lambda manifest: manifest["rules"]["deck"].update(wilds=0),
    ],
)
def test_an_edited_manifest_is_refused(change):
    analysis.simulate(20, seed=1, out="run")
    edit_manifest(change)
    with pytest.raises(InputError, match="has been edited"):
        analysis.open_run("run")
    assert run("simulate", "--games", 20, "--out", "run").exit_code == 2


def test_resuming_notices_a_damaged_part():
    analysis.simulate(100, seed=1, out="run")
    (part,) = Path("run/rounds").iterdir()
    content = bytearray(part.read_bytes())
    content[pq.read_metadata(part).row_group(0).column(1).data_page_offset - 2] ^= 1
    part.write_bytes(content)
    before = snapshot("run")
    with pytest.raises(InputError, match="is damaged"):
        analysis.simulate(200, out="run")
    assert snapshot("run") == before


@pytest.mark.filterwarnings("ignore:The .future.infer_string")
@pytest.mark.parametrize("rules", GAMES)
def test_fastparquet_reads_what_arrow_reads(rules):
    analysis.simulate(400, rules=rules, seed=1, out="run", record="events")
    for name, table in read_folders("run").items():
        other = fastparquet.ParquetFile(f"run/{name}", pandas_nulls=False).to_pandas()
        for column in table:
            assert other[column].tolist() == table[column].tolist(), (name, column)


def test_tables_too_large_for_memory_are_refused_early(monkeypatch):
    analysis.simulate(2000, seed=1, out="run", record="events")
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=1e8))
    done = []
    with pytest.raises(InputError, match=r"GB of memory.*out="):
        analysis.simulate(20_000, record="events", progress=lambda games, _: done.append(games))
    assert done == [0]
    with pytest.raises(InputError, match=r"GB of memory.*batches"):
        analysis.open_run("run").table("events")
    assert len(analysis.open_run("run").table("events", "seat")) > 1e6


@pytest.mark.parametrize("name", ["desktop.ini", "Thumbs.db", "._run", ".directory", ".gitkeep"])
def test_what_a_file_manager_leaves_does_not_block_a_folder(name):
    Path("run").mkdir()
    Path("run", name).write_text("theirs")
    assert run("simulate", "--games", 5, "--out", "run").exit_code == 0
    assert Path("run", name).read_text() == "theirs"


def test_a_rename_is_tried_again_while_a_reader_holds_the_file(monkeypatch):
    real, refused = os.replace, set()

    def as_on_windows(source, target):
        if target not in refused:
            refused.add(target)
            raise PermissionError(errno.EACCES, "The process cannot access the file")
        real(source, target)

    report = analysis.skip_report(rules="mahjong")
    analysis.simulate(1)  # so that nothing is left to compile
    monkeypatch.setattr(os, "replace", as_on_windows)
    analysis.simulate(5, out="run")
    report.save("pages")
    assert analysis.open_run("run").games == 5 and Path("pages/skips.html").resolve() in refused


def test_a_file_system_that_cannot_flush_a_folder_will_do(monkeypatch):
    def files_only(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", files_only)
    assert analysis.simulate(5, out="run").games == analysis.open_run("run").games


def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch):
    commands = []
    monkeypatch.setattr(sys, "platform", "darwin")
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: commands.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    write_files({Path("file"): b"saved"})
    assert commands == [51, 51]  # the file, and its folder
