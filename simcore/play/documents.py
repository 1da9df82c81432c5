"""Versioned TOML that carries its own rules: what positions and game records share."""

from collections.abc import Callable
from typing import TypeVar

import tomlkit

from simcore.errors import InputError
from simcore.limits import MAX_FILE_BYTES
from simcore.play.position import Data, Fields
from simcore.rules.caveats import caveat, differences_in
from simcore.rules.loader import load_rules, parse_toml
from simcore.rules.model import Rules
from simcore.rules.rule_file import comment_lines, inline

T = TypeVar("T")


def rules_table(rules: Rules) -> Data:
    return {
        key: inline(value) for key, value in ({"base": rules.base} | differences_in(rules)).items()
    }


def document_text(heading: str, rules: Rules, document: Data) -> str:
    return "\n".join([*comment_lines(f"{heading} {caveat(rules)}"), tomlkit.dumps(document)])


def read_document(text: str, what: str, newest: int, build: Callable[[Fields, Rules], T]) -> T:
    if not isinstance(text, str) or len(text) > MAX_FILE_BYTES:
        raise InputError(f"A {what} is text of at most {MAX_FILE_BYTES:,} characters.")
    try:
        data = parse_toml(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{error}. A {what} is TOML, as meldlab writes it.") from None
    try:
        fields = Fields(data)
        version = fields.number("format", 1, 10**6)
        reason = f"it has format {version}, and this meldlab reads {newest}. Install a newer one"
        fields.require(version <= newest, reason)
        fields.require(isinstance(fields.value("rules", {}), dict), "'rules' is a table of keys")
        fields.rules = load_rules(fields.value("rules", {}))
        built = build(fields, fields.rules)
        fields.require_all_read()
    except InputError as error:
        raise InputError(f"This {what} cannot be: {error}") from None
    return built
