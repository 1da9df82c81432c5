"""Call a plug-in's function as plain Python, on a view that has methods and no fields."""

import ctypes
import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from simcore.cards import members
from simcore.engine.view import BaseView
from simcore.errors import suggestion
from simcore.jit import Struct, kernel
from simcore.jit.kernel import entry_of
from simcore.plugins.compiled import METHODS
from simcore.plugins.methods.registry import Members


class _Handle:
    """Passes for a struct in a call to a kernel."""

    def __init__(self, view: Struct) -> None:
        self._numba_type_, self._address = view._numba_type_, view._address


def _view_on(handle: _Handle, methods: dict[str, Any], fields: dict[str, Any]) -> Any:
    class View:
        __slots__ = ()

        def __getattr__(self, name: str) -> Any:
            if name in fields:
                return fields[name]
            if name not in methods:
                raise AttributeError(f"a view has no method '{name}'. {suggestion(name, methods)}")
            return functools.partial(_answer, methods[name], handle)

    return View()


def _answer(method: Any, handle: _Handle, *arguments: Any) -> Any:
    if not handle._address:
        raise RuntimeError("a view is valid only during the choice that it was given for")
    answer = method(handle, *map(_whole, arguments))
    return (
        tuple(members(answer)) if method.function.__annotations__["return"] is Members else answer
    )


def _whole(value: Any) -> int:
    return int(operator.index(bool(value) if isinstance(value, np.bool_) else value))


@kernel
def _memory_size(view: BaseView) -> int:
    return view.policy.memory


def memory_of(view: BaseView) -> np.ndarray:
    address, _ = view.as_array()["memory"][0].tolist()
    if not (size := address and entry_of(_memory_size, BaseView)(view)):
        return np.zeros(0, np.int64)
    return np.frombuffer(
        memoryview((ctypes.c_int64 * size).from_address(address)).cast("B"), np.int64
    )


def plain_move(function: Callable[[Any], int], view: BaseView, numbers: Any) -> int:
    handle, memory = _Handle(view), memory_of(view)
    fields = {"numbers": numbers, "memory": memory.copy()}  # the code might keep hold of it
    try:
        move = getattr(function, "py_func", function)(
            _view_on(handle, METHODS.get(type(view), {}), fields)
        )
    finally:
        handle._address, memory[:] = 0, fields["memory"]
    if not isinstance(move, int | np.integer | np.bool_) or abs(int(move)) >= 2**63:
        raise TypeError(f"it returned {move!r}, and a move is a whole number")
    return int(move)
