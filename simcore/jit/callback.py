"""A Python function that kernels can `call` by its address."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

from simcore.jit.structs import Struct

# Numba's own calling convention: status = function(&result, &exception, arguments...).
_SHAPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), *[ctypes.c_void_p] * 2)

_failures = threading.local()


class Callback:
    """Nothing can be raised through machine code, so a failure answers with `on_failure`."""

    def __init__(self, function: Callable[[Any], int], struct: type[Struct], on_failure: int):
        def enter(result: Any, exception: int, address: int) -> int:
            result[0] = on_failure
            try:
                result[0] = function(struct.from_address(address))
            except BaseException as error:
                _failures.last = error
            return 0

        self._entry = _SHAPE(enter)
        self.address = ctypes.cast(self._entry, ctypes.c_void_p).value or 0


def pop_failure() -> BaseException | None:
    """What a callback has raised on this thread since the last look."""
    return vars(_failures).pop("last", None)
