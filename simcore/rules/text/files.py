"""Read a text file however an editor saved it, and TOML however it was typed."""

import io
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chardet
import tomli

from simcore.errors import InputError, quoted
from simcore.limits import MAX_FILE_BYTES

# A rule file has too few accents to tell code pages apart, so only the commonest one is tried.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# Word processors curl quotes, harden spaces and capitalise true and false. Strings and comments
# that are valid as they stand are kept.
_RETYPED = re.compile(
    r"""(?P<kept>#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
    r"""|[\u201c-\u201e][^\u201c-\u201e"\n]*.|[^\x00-\x7f]|(?i:\b(?:true|false)(?=\s*(?:#|$)))""",
    re.MULTILINE,
)
_STRAIGHT = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'', "\ufeff")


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
        return io.TextIOWrapper(io.BytesIO(content), encoding["encoding"] or "utf-8").read()
    except UnicodeError:
        raise InputError(f"Cannot read {named}: it is not text. Save it as UTF-8.") from None


def parse_toml(text: str, loads: Callable[[str], Any] = tomli.loads) -> Any:
    """Tomli limits the parts of a key, of which the standard library would take any number."""
    return loads(_RETYPED.sub(lambda found: found["kept"] or _as_typed(found[0]), text))


def _as_typed(text: str) -> str:
    return unicodedata.normalize(
        "NFKC", text.translate(_STRAIGHT) if text[0] > "z" else text.lower()
    )
