"""A weights file: JSON that holds numbers and runs no code. docs/learning.md has the format."""

import base64
import functools
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

import msgspec
import numpy as np

from simcore.errors import InputError, quoted
from simcore.jit import Struct
from simcore.jit.lanes import WIDTH
from simcore.limits import MAX_WEIGHTS_BYTES
from simcore.networks.network import HIDDEN_ROWS, IS_PLAIN, OPTION_ROWS, ROWS, SIZE
from simcore.policies.learned.choice import Features
from simcore.rules.model import Rules
from simcore.rules.text.files import read_file

FORMAT_VERSION = 2  # whose networks are gated; those of format 1 are plain
KIND = "meldlab weights"


def feature_names(struct: type[Struct], prefix: str = "") -> Iterator[str]:
    for name, (_, kind) in struct.fields.items():
        item = kind.value.item if kind.form == "array" else kind
        for place in [f"{name}.{n}" for n in range(kind.length)] or [name]:
            if item.form == "struct":
                yield from feature_names(item.value.struct, f"{prefix}{place}.")
            else:
                yield prefix + place


def _rows_of(features: Features, choice: str) -> dict[str, int]:
    rows = {name: row for row, name in enumerate(feature_names(features.position, "position."))}
    moves = enumerate(feature_names(features.choices[choice].move, "move."), OPTION_ROWS)
    return rows | {name: row for row, name in moves}


def packed(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<f4").tobytes()).decode()


def unpacked(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text, validate=True), "<f4")


Networks = dict[str, np.ndarray]  # by choice


def weights_text(features: Features, networks: Networks, header: dict[str, Any]) -> str:
    stored, version = {}, 1 if any(each[IS_PLAIN] for each in networks.values()) else FORMAT_VERSION
    for choice, network in networks.items():
        rows = _rows_of(features, choice)
        kept = network.reshape(-1, WIDTH)[[*rows.values(), *range(HIDDEN_ROWS, ROWS)]]
        stored[choice] = {"inputs": list(rows), "rows": packed(kept)}
    data = {"kind": KIND, "format_version": version} | header | {"networks": stored}
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


@dataclass(frozen=True)
class Weights:
    """A file's content, which travels with a job. Two are equal if their networks are."""

    place: str = field(compare=False)
    data: dict[str, Any] = field(compare=False, repr=False)
    digest: str

    @property
    def table_sizes(self) -> list[int]:
        """Those that it was trained at, if it says."""
        match self.data:
            case {"plan": {"players": list(sizes)}}:
                return sorted({size for size in sizes if isinstance(size, int)})
        return []

    def networks(self, features: Features) -> Networks:
        """A feature that the file does not know has no effect, and a choice is left to expert."""
        if not (stored := self.data["networks"].keys()) or stored - features.choices.keys():
            raise InputError(
                f"{self.place} were made for {quoted(self.data['rules'].get('base'))}, which "
                "has other choices. Name its --rules, or train for this game."
            )
        try:
            return {choice: self._network(features, choice) for choice in stored}
        except (KeyError, TypeError, ValueError):
            raise damaged(self.place) from None

    def _network(self, features: Features, choice: str) -> np.ndarray:
        stored, rows = self.data["networks"][choice], _rows_of(features, choice)
        places = [*(rows[name] for name in stored["inputs"]), *range(HIDDEN_ROWS, ROWS)]
        network = np.zeros(SIZE, np.float32).reshape(-1, WIDTH)
        network[places] = unpacked(stored["rows"]).reshape(len(places), WIDTH)
        if not (np.abs(network) < 1e6).all():
            raise ValueError
        network.flat[IS_PLAIN] = self.data["format_version"] == 1
        return network.ravel()


def damaged(place: str) -> InputError:
    return InputError(f"{place} are damaged, or are not from `meldlab train`. Train again.")


class _Version(msgspec.Struct):
    format_version: int


class _Shape(_Version):
    kind: str
    rules: dict[str, Any]
    networks: dict[str, Any]


def parse_weights(content: bytes, place: str) -> Weights:
    try:
        version = msgspec.convert(data := json.loads(content), _Version).format_version
        msgspec.convert(data, _Shape if version <= FORMAT_VERSION else _Version)
    except (ValueError, RecursionError):
        raise damaged(place) from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{place} have format {version}, and this meldlab reads up to format "
            f"{FORMAT_VERSION}. Install a newer meldlab."
        )
    digest = hashlib.sha256(json.dumps(data["networks"], sort_keys=True).encode()).hexdigest()
    return Weights(place, data, digest)


def read_weights(path: str | os.PathLike[str]) -> Weights:
    place = f"weights in {quoted(os.fspath(path), 200)}"
    content = read_file(os.fspath(path), f"the {place}", MAX_WEIGHTS_BYTES)
    return parse_weights(content, f"The {place}")


@functools.cache
def built_in_weights(rules: Rules) -> Weights:
    file = resources.files(__package__).joinpath("builtin", f"{rules.base}.json")
    return parse_weights(file.read_bytes(), "The built-in weights")
