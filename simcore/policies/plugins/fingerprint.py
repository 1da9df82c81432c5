"""Describe a policy's code, and every value that it can read, so that any change is noticed."""

import hashlib
import io
import pickle
import random
import sys
from collections import defaultdict
from dataclasses import dataclass
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from simcore.policies.plugins.neighbours import is_library
from simcore.policies.plugins.policy import Policy

_SCALARS = (bool, int, float, str)
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)


@dataclass(frozen=True)
class Fingerprint:
    values: tuple[tuple[str, str], ...]  # a digest for each name, the same in any process
    code: str  # of the bytecode, and of what else belongs to one process or one Python
    names: frozenset[str]  # all that the code mentions
    is_whole: bool  # false if it reads something that cannot be described, such as an open file


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def fingerprint(policy: Policy) -> Fingerprint:
    walk = _Walk()
    walk.note("its choices", policy.choices)
    while walk.waiting or walk.read_modules():
        if walk.waiting:
            walk.enter(walk.waiting.pop())
    values = tuple((name, digest(found)) for name, found in sorted(walk.values.items()))
    return Fingerprint(values, digest(walk.code), frozenset(walk.names), walk.is_whole)


def _is_installed(definition: FunctionType | type) -> bool:
    module = sys.modules.get(definition.__module__)
    return module is not None and is_library(module)


class _Walk:
    """From the choices to all the functions, classes, modules and values that they lead to."""

    def __init__(self) -> None:
        self.values: dict[str, list[str]] = defaultdict(list)
        self.code: list[object] = []
        self.names: set[str] = set()
        self.is_whole = True
        self.waiting: list[FunctionType | type] = []
        self._met: dict[int, object] = {}
        self._unread: dict[ModuleType, set[str]] = {}

    def note(self, name: str, value: object) -> None:
        try:
            described = hashlib.sha256(self._pickled(value)).hexdigest()
        except Exception:
            described, self.is_whole = type(value).__name__, False
        self.values[name].append(described)

    def enter(self, definition: FunctionType | type) -> None:
        if isinstance(definition, type):
            self.note(definition.__qualname__, definition.__bases__)
            for name, member in sorted(vars(definition).items()):
                if not name.startswith(("__", "_abc_")) or isinstance(member, FunctionType):
                    self.note(f"{definition.__qualname__}.{name}", member)
            return
        cells = [cell.cell_contents for cell in definition.__closure__ or () if cell != CellType()]
        self.note(
            definition.__qualname__, (definition.__defaults__, definition.__kwdefaults__, cells)
        )
        for name in sorted(self._read_code(definition.__code__) & definition.__globals__.keys()):
            self.note(name, definition.__globals__[name])

    def read_modules(self) -> bool:
        """A module can be passed around, so any attribute that any code names may be read."""
        due = [(m, name) for m, left in self._unread.items() for name in sorted(left & self.names)]
        for module, name in due:
            self._unread[module].remove(name)
            if isinstance(vars(module)[name], _SCALARS) or not is_library(module):
                self.note(f"{module.__name__}.{name}", vars(module)[name])
        return bool(due)

    def _read_code(self, code: CodeType) -> set[str]:
        names = set(code.co_names)
        self.code += [code.co_code, code.co_names]
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names |= self._read_code(constant)
            else:
                self.code.append(self._pickled(constant))
                self.names |= {constant} if isinstance(constant, str) else set()  # for getattr
        self.names |= names
        return names

    def _pickled(self, value: object) -> bytes:
        stream = io.BytesIO()
        pickler: Any = _Pickler(stream, 5)
        pickler.stand_in, pickler.fast = self._stand_in, True  # equal values give equal bytes
        pickler.dump(value)
        return stream.getvalue()

    def _stand_in(self, value: Any) -> object:
        """For what a pickle would only name, or would write in an order of its own."""
        if isinstance(value, ModuleType):
            self._unread.setdefault(value, {name for name in vars(value) if name[:2] != "__"})
            return value.__name__
        if isinstance(value, FunctionType | type):
            if id(value) not in self._met and not _is_installed(value):
                self._met[id(value)] = value
                self.waiting.append(value)
            return f"{value.__qualname__} {value.__module__ * _is_installed(value)}"
        if isinstance(value, set | frozenset):
            return sorted(map(self._pickled, value))
        if isinstance(value, _GENERATORS):
            self.code.append(pickle.dumps(value))
            return "a random generator"
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        for wrapped in ("py_func", "__wrapped__", "fget"):  # by njit, a decorator, or property
            if hasattr(type(value), wrapped) or wrapped in getattr(value, "__dict__", ()):
                return [getattr(value, wrapped)]
        return None


class _Pickler(pickle.Pickler):
    stand_in: Any

    def persistent_id(self, value: object) -> object:
        return self.stand_in(value)
