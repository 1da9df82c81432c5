"""Read a text file however an editor saved it."""

import logging
import re
from pathlib import Path

import chardet

from simcore.errors import InputError, quoted
from simcore.limits import MAX_FILE_BYTES

# A rule file has too few accents to tell code pages apart, so only the commonest one is tried.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def read_text_file(path: str | Path, what: str) -> str:
    named = f"the {what} {quoted(path, 200)}"
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        with file.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read {named}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"Cannot read {named}: it is past the limit of {MAX_FILE_BYTES:,} bytes.")
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)
    try:
        text = content.decode(encoding["encoding"] or "utf-8")
    except UnicodeError:
        raise InputError(f"Cannot read {named}: it is not text. Save it as UTF-8.") from None
    text = re.sub("\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if not (text.isascii() or str(encoding["encoding"]).lower().startswith("utf")):
        doubtful = next(line.strip() for line in text.split("\n") if not line.isascii())
        logging.getLogger("meldlab").warning(
            f"Read {named} as {encoding['encoding']}, which gives {quoted(doubtful)}. "
            "If that looks wrong, save the file as UTF-8."
        )
    return text
