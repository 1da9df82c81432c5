"""Versioned TOML that carries its own rules: what positions and game records share."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar

import msgspec
import tomlkit

from simcore.errors import InputError
from simcore.limits import MAX_FILE_BYTES
from simcore.prose import printable
from simcore.rules.caveats import caveat, differences_in
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules
from simcore.rules.rule_file import comment_lines, inline
from simcore.rules.text.files import parse_toml
from simcore.rules.validation import key_form

POSITION_FORMAT, GAME_FORMAT, TABLE_FORMAT = 1, 1, 3  # the newest of each, which is written

Data = dict[str, Any]
T = TypeVar("T")
S = TypeVar("S", bound="Shape")


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    """A table of a document. A field of a class with `read` is text in the file."""

    def require_unset(self, *keys: str) -> None:
        """For keys that other rules, or another moment, would give a meaning."""
        unset = type(self)()
        for key in (key for key in keys if getattr(self, key) != getattr(unset, key)):
            raise InputError(f"The key '{key}' has no meaning here.")


class _Header(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]
    rules: Data = {}


def require(possible: object, reason: str) -> None:
    if not possible:
        raise InputError(f"{reason[0].upper()}{reason[1:]}.")


@contextlib.contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _plain_keys(data: Any) -> Any:
    if isinstance(data, dict):
        return {key_form(key): _plain_keys(value) for key, value in data.items()}
    return list(map(_plain_keys, data)) if isinstance(data, list) else data


def shaped(data: Data, shape: type[T], rules: Rules | None = None) -> T:
    def read(kind: Any, text: object) -> Any:
        if not isinstance(text, str):
            raise InputError("It is text in quotes.")
        return kind.read(text, rules)

    try:
        return msgspec.convert(data, shape, strict=False, dec_hook=read)
    except msgspec.ValidationError as error:
        reason, _, place = printable(error).partition(" - at `$.")
        raise InputError(
            f"{f'In `{place}: ' if place else ''}{reason[:300].rstrip('.')}."
        ) from None


def rules_table(rules: Rules) -> Data:
    return {
        key: inline(value) for key, value in ({"base": rules.base} | differences_in(rules)).items()
    }


def document_text(heading: str, rules: Rules, document: Data) -> str:
    return "\n".join([*comment_lines(f"{heading} {caveat(rules)}"), tomlkit.dumps(document)])


def read_document(text: str, what: str, build: Callable[[Data, Rules], T]) -> T:
    """`build` gets all but the format and the rules."""
    if not isinstance(text, str) or len(text) > MAX_FILE_BYTES:
        raise InputError(f"A {what} is text of at most {MAX_FILE_BYTES:,} characters.")
    try:
        data = _plain_keys(parse_toml(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{error}. A {what} is TOML, as meldlab writes it.") from None
    with at_place(f"This {what} is not valid"):
        header = shaped(data, _Header)
        newest = (
            TABLE_FORMAT if "lines" in data else GAME_FORMAT if "moves" in data else POSITION_FORMAT
        )
        reason = (
            f"it has format {header.format}, and this meldlab reads {newest}. Install a newer one"
        )
        require(header.format <= newest, reason)
        body = {key: value for key, value in data.items() if key not in ("format", "rules")}
        return build(body, load_rules(header.rules))
