"""What a kernel's machine code depends on: its own code, and all that it names, at any depth."""

import functools
import hashlib
import inspect
import pickle
from collections.abc import Iterable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types

from simcore.jit.structs import SpanType, Struct, StructType


def digest_of(*roots: FunctionType | types.Type) -> str:
    """Of a kernel's function and the types that it is given."""
    found: dict[object, str] = {}
    waiting = list(roots)
    while waiting:
        if (part := waiting.pop()) not in found:
            found[part], named = _read(part)
            waiting += named
    return _hashed(sorted(found.values()))


def _hashed(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


@functools.cache
def _read(part: Any) -> tuple[str, list[Any]]:
    """Its own digest, and the functions and types that it leads to."""
    if isinstance(part, StructType):
        fields = part.struct.fields
        return _hashed((part, fields)), [kind.value for _, kind in fields.values()]
    if isinstance(part, SpanType):
        return _hashed((part, part.item)), [part.item.value]
    if isinstance(part, types.Type):
        return _hashed(part), list(part) if isinstance(part, types.BaseTuple) else []
    code, used = part.__code__, inspect.getclosurevars(part)
    named = [
        (name, _stand_in(member))
        for name, value in sorted({**used.globals, **used.nonlocals}.items())
        for member in _members(value, code.co_names)
    ]
    own = code.co_code, code.co_consts, code.co_names, code.co_varnames, part.__defaults__
    names = [(name, _name_of(value)) for name, value in named]
    leads_to = [value for _, value in named if isinstance(value, FunctionType | types.Type)]
    return _hashed((_name_of(part), vars(part), own, names)), leads_to


def _members(value: Any, attributes: Iterable[str]) -> list[Any]:
    """Of one of our modules, what the code may read from it."""
    if isinstance(value, ModuleType) and value.__name__.startswith("simcore."):
        return [vars(value)[name] for name in attributes if name in vars(value)]
    return [value]


def _stand_in(value: Any) -> object:
    if isinstance(value, type) and issubclass(value, Struct):
        return value._numba_type_
    if isinstance(getattr(value, "function", None), FunctionType):  # a kernel
        return value.function
    if isinstance(value, int | float | str | tuple | np.generic | np.ndarray):
        return pickle.dumps(value)
    # All else is part of the compiler, for which the cache has a folder of its own.
    return getattr(value, "__name__", type(value).__name__)


def _name_of(value: object) -> object:
    return f"{value.__module__}.{value.__name__}" if isinstance(value, FunctionType) else value
