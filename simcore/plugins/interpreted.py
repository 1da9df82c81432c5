"""Let the compiled engine call a plug-in's function as plain Python."""

import ctypes
import functools
import operator
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from simcore.cards import members
from simcore.errors import suggestion
from simcore.jit import Struct
from simcore.plugins.compiled import METHODS
from simcore.plugins.questions import Members

# Numba's own calling convention: status = function(&result, &exception, arguments...).
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), *[ctypes.c_void_p] * 2)
_NO_SUCH_MOVE = -2

_failures = threading.local()
_callbacks: list[Any] = []  # the engine holds bare addresses


class _Handle:
    """Passes for a struct in a call to a kernel."""

    def __init__(self, struct: type[Struct], address: int) -> None:
        self._numba_type_, self._address = struct._numba_type_, address


def _view_on(handle: _Handle, methods: dict[str, Any]) -> Any:
    class View:
        __slots__ = ()

        def __getattr__(self, name: str) -> Any:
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


def interpreted_address(function: Callable[[Any], int], view: type[Struct]) -> int:
    function = getattr(function, "py_func", function)

    def choose(result: Any, exception: int, address: int) -> int:
        handle, result[0] = _Handle(view, address), _NO_SUCH_MOVE
        try:
            move = function(_view_on(handle, METHODS[view]))
            if not isinstance(move, int | np.integer | np.bool_) or abs(int(move)) >= 2**63:
                raise TypeError(f"it returned {move!r}, and a move is a whole number")
            result[0] = int(move)
        except BaseException as error:  # nothing can be raised through machine code
            _failures.last = error
        handle._address = 0
        return 0

    _callbacks.append(_CALLBACK(choose))
    return ctypes.cast(_callbacks[-1], ctypes.c_void_p).value or 0


def pop_failure() -> BaseException | None:
    """The exception behind the illegal move that this thread has just met, if there was one."""
    return vars(_failures).pop("last", None)
