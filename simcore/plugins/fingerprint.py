"""A digest of a policy's code, and of every value that it can read, so that any change is noticed.

It is that of a pickle, in which the user's own code stands by value and not by name.
"""

import hashlib
import io
import pickle
import random
import sys
from dataclasses import dataclass
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from simcore.plugins.neighbours import is_library
from simcore.plugins.policy import Policy

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)


@dataclass(frozen=True)
class Fingerprint:
    digest: str  # the same in any process; none if it reads something like an open file
    generators: tuple[bytes, ...]  # the states of its own, which differ between processes
    names: frozenset[str]  # all that the code mentions


@dataclass
class _Namespace:
    values: dict[str, Any]


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, names: set[str]) -> None:
        super().__init__(stream, 5)
        self.fast, self.names = True, names  # with no memo, equal values give equal bytes
        self.generators: list[bytes] = []
        self._met: dict[object, object] = {}

    def _is_new(self, owner: object, name: str = "") -> bool:
        is_new = (id(owner), name) not in self._met
        self._met[id(owner), name] = owner
        return is_new

    def persistent_id(self, value: Any) -> object:
        match value:
            case CodeType():
                self.names.update(
                    value.co_names, [c for c in value.co_consts if isinstance(c, str)]
                )
                return [value.co_code, value.co_names, value.co_consts]
            case _Namespace(values):
                named = sorted(name for name in self.names & values.keys() if name[:2] != "__")
                return [(name, values[name]) for name in named if self._is_new(values, name)]
            case ModuleType():
                return value.__name__ if is_library(value) else [_Namespace(vars(value))]
            case FunctionType() | type() if _is_installed(value) or not self._is_new(value):
                return value.__qualname__
            case FunctionType():
                cells = [
                    cell.cell_contents for cell in value.__closure__ or () if cell != CellType()
                ]
                given = value.__defaults__, value.__kwdefaults__, cells
                return [value.__code__, given, _Namespace(value.__globals__)]
            case type():
                members = sorted(vars(value).items())
                return [value.__bases__, [m for m in members if _is_own_member(*m)]]
            case set() | frozenset():
                return sorted(value, key=repr)
            case MethodType():
                return [value.__func__, value.__self__]
        if isinstance(value, _GENERATORS):
            self.generators.append(pickle.dumps(value))
            return "a random generator"
        for wrapped in ("py_func", "__wrapped__", "fget"):  # by njit, a decorator, or property
            if hasattr(type(value), wrapped) or wrapped in getattr(value, "__dict__", ()):
                return [getattr(value, wrapped)]
        return None


def _is_own_member(name: str, member: object) -> bool:
    return not name.startswith(("__", "_abc_")) or isinstance(member, FunctionType)


def _is_installed(definition: FunctionType | type) -> bool:
    module = sys.modules.get(definition.__module__)
    return module is not None and is_library(module)


def fingerprint(policy: Policy) -> Fingerprint:
    names: set[str] = set()
    try:
        for _ in range(2):  # a module may be met before the code that reads from it
            (pickler := _Pickler(stream := io.BytesIO(), names)).dump(policy.code)
    except Exception:
        return Fingerprint("", (), frozenset(names))
    digest = hashlib.sha256(stream.getvalue()).hexdigest()
    return Fingerprint(digest, tuple(pickler.generators), frozenset(names))
