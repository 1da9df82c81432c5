"""Files that are whole or absent after a power cut, on any system."""

import contextlib
import errno
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path

import tenacity

from simcore.errors import InputError, quoted
from simcore.limits import MAX_WEIGHTS_BYTES
from simcore.rules.text.files import read_file

Folder = str | os.PathLike[str]

# What file managers, disks and version control leave in a folder that its owner sees as empty.
_LITTER = re.compile(
    r"desktop\.ini|(eh)?thumbs\.db|\.ds_store|\._.*|\.localized|icon\r|\.directory|lost\+found"
    r"|\$recycle\.bin|system volume information|\.trash(es|-\d+)|\.fseventsd|\.spotlight-v100"
    r"|@eadir|\.(git)?keep|\.gitignore|\.ipynb_checkpoints|\.stfolder|\.dropbox(\..*)?",
    re.IGNORECASE,
)
_LOCK_SECONDS = 10
_UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EBADF, errno.EACCES, errno.EPERM)


def folder_of(given: Folder) -> Path:
    name = os.fspath(given) if isinstance(given, str | os.PathLike) else ""
    if not name.strip() or "\0" in name:
        raise InputError(f"The folder {quoted(given)} has no usable name. Give a path as text.")
    return Path(os.path.expanduser(name))


def contents_of(folder: Path) -> set[str]:
    return {name for name in os.listdir(folder) if not _LITTER.fullmatch(name)}


def _flush(handle: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl  # which Windows lacks

        with contextlib.suppress(OSError):  # not every file system knows this
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _write_through(path: Path, content: bytes) -> None:
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        _flush(stream.fileno())


def _flush_folder(folder: Path) -> None:
    """Make renames last, where a folder can be flushed at all."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


# Windows refuses while a reader, an indexer or a virus scanner has the file open.
@tenacity.retry(
    retry=tenacity.retry_if_exception_type(PermissionError),
    wait=tenacity.wait_exponential(0.01, max=0.5),
    stop=tenacity.stop_after_delay(5),
    reraise=True,
)
def move_into_place(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    os.replace(source, target)


def unused_name(folder: Path) -> Path:
    """`tempfile` tries two billion names in a folder that Windows will not let it write to."""
    return folder / f".staging-{uuid.uuid4().hex}"


def write_files(*batches: Mapping[Path, bytes], staging: Path | None = None) -> None:
    """All are on the disk before any is put in place, and each batch is there before the next.

    A file that is replaced keeps its mode, and a link goes on leading to it. They are staged beside
    their targets, unless a folder is named.
    """
    staged: dict[Path, Path] = {}
    try:
        for path, content in (entry for batch in batches for entry in batch.items()):
            target = path.resolve()
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            folder = staging if staging and not path.is_symlink() else target.parent
            folder.mkdir(parents=True, exist_ok=True)
            staged[path] = unused_name(folder)
            _write_through(staged[path], content)
            if target.exists():
                shutil.copymode(target, staged[path])
        for batch in batches:
            for path in batch:
                move_into_place(staged[path], path.resolve())
            for folder in {path.resolve().parent for path in batch}:
                _flush_folder(folder)
    finally:
        for left_over in staged.values():
            left_over.unlink(missing_ok=True)


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write to {quoted(path, 200)}: {error.strerror}. Name another place."
        ) from None


def check_writable(folder: Path) -> None:
    """The folder need not exist yet."""
    existing = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    (probe := unused_name(existing)).touch()
    probe.unlink()


def check_new_file(given: Folder) -> Path:
    """Refuse, before any work, a file that cannot be written or would replace another."""
    path = folder_of(given)
    with writing_to(path):
        if os.path.lexists(path):
            raise InputError(f"{quoted(path, 200)} exists already. Name a new file.")
        check_writable(path.parent)
    return path


@contextlib.contextmanager
def _as_only_writer(path: Path) -> Iterator[None]:
    """So that no other process writes between our look at a file and our write."""
    import filelock  # which most commands start without

    target = path.resolve()
    lock = target.with_name(f".{target.name[:200]}.lock")
    with writing_to(path):
        try:
            with filelock.SoftFileLock(lock, _LOCK_SECONDS):  # unlike FileLock, it leaves no file
                yield
        except filelock.Timeout:
            raise InputError(
                f"Another program is writing to {quoted(path, 200)}. If none is, delete "
                f"{quoted(lock, 200)}."
            ) from None


def write_new(files: Mapping[Path, bytes]) -> None:
    """Files that belong together, of which none may exist yet."""
    with _as_only_writer(next(iter(files))):
        write_files({check_new_file(path): content for path, content in files.items()})


class ChangedElsewhere(InputError):
    """Another program has written to a file since we read it."""


class OwnFile:
    """It replaces nothing but what it has itself written, or found there when it was made.

    So make it before the file is read for anything else.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = self._on_disk()

    def _on_disk(self) -> bytes | None:
        if not os.path.isfile(self.path):
            return None
        return read_file(self.path, quoted(self.path, 200), MAX_WEIGHTS_BYTES)

    def save(self, text: str) -> None:
        with _as_only_writer(self.path):
            if self._on_disk() not in (None, self._content):
                raise ChangedElsewhere(
                    f"Something else has written to {quoted(self.path, 200)}, and that was left "
                    "as it is. Run the command again to go on from there, or name a new file."
                )
            write_files({self.path: (content := text.encode())})
        self._content = content
