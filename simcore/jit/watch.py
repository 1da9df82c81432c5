"""Keep watch on compiled code of the user's, so that endless loops and recursion can be ended.

A call leaves the address of its stop flag on the stack, where thread-local storage finds it. How
far the stack has grown from there is the depth of a recursion.
"""

import ctypes
import functools
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, lowering
from numba.core.analysis import compute_cfg_from_blocks

from simcore.errors import Stopped
from simcore.jit.bits import MemberIterator
from simcore.jit.pipeline import pipeline_with
from simcore.jit.primitive import BYTE, POINTER, WORD, primitive

_STACK_BYTES = 1 << 18  # over a thousand calls, and well within any thread's stack


@functools.cache
def _storage_key() -> int:
    key = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
    ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(key))
    return int(key)


def _storage(builder: Any, verb: str, result: Any, *values: Any) -> Any:
    """Python's own thread-local storage, which needs no GIL."""
    shape = ir.FunctionType(result, [POINTER] * (len(values) + 1))
    function = cgutils.get_or_insert_function(builder.module, shape, f"PyThread_tss_{verb}")
    return builder.call(function, [WORD(_storage_key()).inttoptr(POINTER), *values])


@primitive(types.void, None)
def begin_watch(builder: Any, stop: Any) -> None:
    """Call this first, from a function that lasts for as long as the watched ones run."""
    watch = cgutils.alloca_once_value(builder, builder.extract_value(stop, 0))
    _storage(builder, "set", ir.IntType(32), builder.bitcast(watch, POINTER))


class _WatchedLower(lowering.Lower):
    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if block is self.blocks[self.firstblk] and self._recurses():
            self._check_depth()
            self._check_stop()
        elif any(block is self.blocks[header] for header in self._loops):
            self._check_stop()

    def _recurses(self) -> bool:
        return any(isinstance(kind, types.RecursiveCall) for kind in self.fndesc.typemap.values())

    @functools.cached_property
    def _loops(self) -> list[int]:
        """The first block of each loop, but of those over a set of cards, which are short."""

        def is_short(header: int) -> bool:
            steps = self.blocks[header].find_exprs("iternext")
            return any(isinstance(self.typeof(step.value.name), MemberIterator) for step in steps)

        return [at for at in compute_cfg_from_blocks(self.blocks).loops() if not is_short(at)]

    @functools.cached_property
    def _watch(self) -> Any:
        with self.builder.goto_entry_block():
            return _storage(self.builder, "get", POINTER)

    def _check_stop(self) -> None:
        builder = self.builder
        flag = builder.load(builder.bitcast(self._watch, POINTER.as_pointer()))
        stopped = builder.load_atomic(flag, "monotonic", 1)
        with cgutils.if_unlikely(builder, cgutils.as_bool_bit(builder, stopped)):
            self.call_conv.return_user_exc(builder, Stopped)

    def _check_depth(self) -> None:
        builder = self.builder
        places = self._watch, cgutils.alloca_once(builder, BYTE)
        top, here = (builder.ptrtoint(place, WORD) for place in places)
        too_deep = builder.icmp_signed(">", builder.sub(top, here), WORD(_STACK_BYTES))
        with cgutils.if_unlikely(builder, too_deep):
            message = "maximum recursion depth exceeded"
            self.call_conv.return_user_exc(builder, RecursionError, (message,))


WatchedPipeline = pipeline_with(_WatchedLower)


def is_watched(function: Any) -> bool:
    """Whether a compiled function, or one that it calls, needs `begin_watch`."""
    code = [compiled.library.get_llvm_str() for compiled in function.overloads.values()]
    return "PyThread_tss_get" in "".join(code)
