"""Read a text file however an editor saved it."""

import codecs
import re
from pathlib import Path

from simcore.errors import InputError, quoted
from simcore.limits import MAX_FILE_BYTES

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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
    for encoding in _likely_encodings(content):
        try:
            return re.sub("\r+\n?", "\n", content.decode(encoding).lstrip("\ufeff").rstrip("\x1a"))
        except UnicodeError:
            continue
    raise InputError(f"Cannot read {named}: it is not text. Save it as UTF-8.")


def _likely_encodings(content: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS.items() if content.startswith(mark)]:
        return marked
    if b"\0" in content[:2]:
        return ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
