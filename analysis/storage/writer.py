"""Save a run so that it survives a kill, a full disk and a second process.

Files are written whole in a staging folder and then renamed into place, the manifest last. What the
manifest does not count is dropped when the run resumes.
"""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import filelock

from analysis import storage
from analysis.stats.sums import Sums
from analysis.storage import manifest as manifests
from analysis.storage.columns import NAMES_FILE, dictionary, layout_of
from analysis.storage.disk import contents_of, write_files
from analysis.storage.manifest import Manifest
from analysis.storage.parts import PartEncoder, names_file
from analysis.storage.run import Run, part_name, parts_in
from simcore.errors import InputError, quoted
from simcore.prose import counted
from simcore.simulation.simulator import Job, Played

_LOCK, _STAGING, _DICTIONARY = ".lock", ".staging", "DICTIONARY.md"
_NO_GAMES = range(0)


@contextlib.contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"Cannot write to {quoted(folder, 200)}: {getattr(error, 'strerror', None) or error}. "
            "Finished parts are safe. Make room or repair the folder, and the same command resumes."
        ) from None


def saved_manifest(folder: Path) -> Manifest | None:
    """The manifest of the run in a folder, or None if the folder is free for a new one."""
    with _explaining(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{quoted(folder, 200)} is a file. Name a new or empty folder.")
        names = contents_of(folder) - {_LOCK, _STAGING} if folder.exists() else set()
    if names and manifests.FILE_NAME not in names:
        raise InputError(
            f"{quoted(folder, 200)} holds something else ({quoted(min(names))}), and was left "
            "untouched. Name a new or empty folder."
        )
    return manifests.read_manifest(folder) if names else None


def _as_lists(sums: Sums) -> dict[str, list[int]]:
    return {name: counted.tolist() for name, counted in sums.items()}


class RunWriter:
    def __init__(self, folder: Path, job: Job, wanted: Manifest) -> None:
        self._folder, self._job, self._manifest = folder, job, wanted
        self._layout = layout_of(wanted["record"], job.rules)
        self._lock = filelock.FileLock(folder / _LOCK, blocking=False)
        self.sums: Sums = {}
        self._take_over_progress()

    @property
    def games(self) -> int:
        return int(self._manifest["progress"]["games_done"])

    @property
    def run_id(self) -> str:
        return manifests.run_id(self._manifest)

    def _take_over_progress(self) -> None:
        """Refuse a folder that this job cannot continue."""
        if not (saved := saved_manifest(self._folder)):
            return
        place = f"The run in {quoted(self._folder, 200)}"
        if obstacle := manifests.obstacle_to_going_on(saved):
            raise InputError(
                f"{place} {obstacle}. It can be read, but not extended. Nothing was changed. "
                f"For more games, name a new folder and --seed {saved['seed']}."
            )
        if differing := manifests.differences(saved, self._manifest):
            raise InputError(
                f"{place} is a different run: {'; '.join(differing[:3])}. Nothing was changed. "
                "Resume it with its own options and version, or name a new folder."
            )
        done, progress = saved["progress"]["games_done"], self._manifest["progress"]
        if done > progress["games_wanted"]:
            raise InputError(
                f"{place} already has {counted(done, 'game')}. Ask for at least that many."
            )
        self._manifest = manifests.continued(saved, self._manifest)

    def __enter__(self) -> Self:
        with _explaining(self._folder), contextlib.ExitStack() as on_failure:
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise InputError(
                    f"Another process is writing to {quoted(self._folder, 200)}. "
                    "Wait for it, or name a new folder."
                ) from None
            on_failure.callback(self._lock.release)
            self._take_over_progress()
            if self.games:
                Run(self._folder)._check_pages()
                self.sums = manifests.sums_in(self._manifest)
                self._manifest["sums"] = _as_lists(self.sums)
            on_failure.push(self)
            self._begin()
            on_failure.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        shutil.rmtree(self._folder / _STAGING, ignore_errors=True)
        self._lock.release()

    def _layout_of_decisions(self) -> str:
        if "decisions" not in self._layout:
            return ""
        return storage.decisions.layout_in_words(self._job.rules, self._job.players)

    def _begin(self) -> None:
        files = {manifests.FILE_NAME: manifests.encoded(self._manifest)}
        if not (self._folder / _DICTIONARY).exists():
            heading = f"# Data dictionary\n\n{self._manifest['caveat']}\n\n"
            files[_DICTIONARY] = (heading + dictionary() + self._layout_of_decisions()).encode()
        if not (self._folder / NAMES_FILE).exists():
            files[NAMES_FILE] = names_file(self._job.rules)
        if not self.games:  # parts with no rows, so that every table reads from the start
            encoder = PartEncoder(self._job, self._layout, self.run_id)
            encoder.add(Played.nothing())
            files |= self._paths(_NO_GAMES, encoder.finish(_NO_GAMES))
        self._write(files)
        for table in self._layout:
            for part in parts_in(self._folder / table):
                if part.stop > self.games or (self.games and not part):
                    (self._folder / table / part_name(part)).unlink()

    def add(self, games: range, pieces: list[dict[str, Any]], sums: Sums) -> None:
        """Append one part to each table: ready Parquet, or pieces. `sums` cover the run so far."""
        parts, per_deal = pieces[0], len(self._job.seatings)
        if not isinstance(parts["games"], bytes):
            encoder = PartEncoder(self._job, self._layout, self.run_id)
            encoder.add_pieces(pieces)
            parts = encoder.finish(range(games.start // per_deal, games.stop // per_deal))
        progress = self._manifest["progress"] | {"games_done": games.stop}
        manifest = self._manifest | {"progress": progress, "sums": _as_lists(sums)}
        with _explaining(self._folder):
            # After a power cut, the manifest must not count a part that never reached the disk.
            self._write(
                self._paths(games, parts), {manifests.FILE_NAME: manifests.encoded(manifest)}
            )
            self._manifest = manifest
            for table in self._layout if games.start == 0 else ():
                (self._folder / table / part_name(_NO_GAMES)).unlink(missing_ok=True)

    @staticmethod
    def _paths(games: range, parts: dict[str, bytes]) -> dict[str, bytes]:
        return {f"{table}/{part_name(games)}": content for table, content in parts.items()}

    def _write(self, *batches: dict[str, bytes]) -> None:
        placed = ({self._folder / path: content for path, content in b.items()} for b in batches)
        write_files(*placed, staging=self._folder / _STAGING)
