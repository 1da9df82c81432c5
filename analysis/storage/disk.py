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

import lazy_loader
import tenacity

from simcore.errors import InputError, quoted

fcntl = lazy_loader.load("fcntl")  # which Windows lacks
Folder = str | os.PathLike[str]

# What file managers, disks and version control leave in a folder that its owner sees as empty.
_LITTER = re.compile(
    r"desktop\.ini|(eh)?thumbs\.db|\.ds_store|\._.*|\.localized|icon\r|\.directory|lost\+found"
    r"|\$recycle\.bin|system volume information|\.trash(es|-\d+)|\.fseventsd|\.spotlight-v100"
    r"|@eadir|\.(git)?keep|\.gitignore|\.ipynb_checkpoints|\.stfolder|\.dropbox(\..*)?",
    re.IGNORECASE,
)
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
def _move_into_place(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    os.replace(source, target)


def _unused_name(folder: Path) -> Path:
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
            staged[path] = _unused_name(folder)
            _write_through(staged[path], content)
            if target.exists():
                shutil.copymode(target, staged[path])
        for batch in batches:
            for path in batch:
                _move_into_place(staged[path], path.resolve())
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
    (probe := _unused_name(existing)).touch()
    probe.unlink()


def check_new_file(given: Folder) -> Path:
    """Refuse, before any work, a file that cannot be written or would replace another."""
    path = folder_of(given)
    with writing_to(path):
        if os.path.lexists(path):
            raise InputError(f"{quoted(path, 200)} exists already. Name a new file.")
        check_writable(path.parent)
    return path


def write_whole(path: Path, content: bytes) -> None:
    """The file is never seen half written."""
    with writing_to(path):
        write_files({path: content})


class OwnFile:
    """It replaces nothing but what it has itself written, or was begun from."""

    def __init__(self, path: Path, is_ours: bool) -> None:
        self.path, self._content = path, path.read_bytes() if is_ours else None

    def save(self, text: str) -> None:
        with writing_to(self.path):
            if self.path.exists() and self.path.read_bytes() != self._content:
                raise InputError(
                    f"Something else has written to {quoted(self.path, 200)}, and that was left "
                    "as it is. Name a new file."
                )
        write_whole(self.path, content := text.encode())
        self._content = content
