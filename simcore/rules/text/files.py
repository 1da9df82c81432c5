"""Read a text file however an editor saved it, and TOML however it was typed."""

import io
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chardet
import lazy_loader
import tomli

from simcore.errors import InputError, quoted
from simcore.limits import MAX_FILE_BYTES

ftfy = lazy_loader.load("ftfy")

# A rule file has too few accents to tell code pages apart, so only the commonest one is tried.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_FLAG = re.compile(r"=\s*(true|false)(?=\s*(#|$))", re.IGNORECASE | re.MULTILINE)


def read_file(path: str | Path, named: str, most: int) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as stream:
            content = stream.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read {named}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > most:
        raise InputError(f"Cannot read {named}: it is past the limit of {most:,} bytes.")
    return content


def read_text_file(path: str | Path, what: str) -> str:
    content = read_file(path, named := f"the {what} {quoted(path, 200)}", MAX_FILE_BYTES)
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding["encoding"] or "utf-8").read()
    except UnicodeError:
        raise InputError(f"Cannot read {named}: it is not text. Save it as UTF-8.") from None
    accented = re.search(r"\S*[^\x00-\x7f]\S*", text)
    if accented and text.encode("cp1252", "replace") == content.replace(b"\r", b""):
        logging.getLogger("meldlab").warning(
            f"Read {named} as Windows-1252. If {quoted(accented[0])} looks wrong, save the file as "
            "UTF-8."
        )
    return text


def parse_toml(text: str, loads: Callable[[str], Any] = tomli.loads) -> Any:
    """Tomli limits the parts of a key, of which the standard library would take any number."""
    try:
        return loads(text)
    except ValueError:  # word processors curl quotes, harden spaces and capitalise true and false
        plain = ftfy.fix_text(text, normalization="NFKC", unescape_html=False, fix_encoding=False)
        return loads(_FLAG.sub(lambda flag: flag[0].lower(), plain))
