"""Compile a plug-in's function against a sealed view, which leads to nothing hidden."""

import collections
import functools
import inspect
import operator
import re
import warnings
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload, overload_attribute, overload_method, register_model

from simcore.games.mahjong import state as mahjong
from simcore.games.rummy import state as rummy
from simcore.jit import Struct
from simcore.jit.kernel import native_address
from simcore.jit.memory import AddressModel
from simcore.jit.watch import WatchedPipeline, begin_watch, is_watched
from simcore.plugins.guard import guarded_of
from simcore.plugins.members import as_members
from simcore.plugins.methods.registry import MAHJONG_METHODS, RUMMY_METHODS, Members

METHODS: dict[type[Struct], dict[str, Any]] = {
    rummy.View: RUMMY_METHODS,
    mahjong.View: MAHJONG_METHODS,
}
_WHOLE = (types.Integer, types.Boolean)


class NotCompilable(Exception):
    """Says in a line why Numba cannot compile a function."""


class _SealedView(types.Type):
    def __init__(self, view: type[Struct], numbers: tuple[str, ...]) -> None:
        self.view, self.numbers = view, numbers
        super().__init__(f"view of {view.__module__} {' '.join(numbers)}")


@functools.cache
def numbers_type(names: tuple[str, ...]) -> Any:
    return collections.namedtuple("numbers", names)


register_model(_SealedView)(AddressModel)


@intrinsic
def _opened(typing: Any, sealed: Any) -> Any:
    return sealed.view._numba_type_(sealed), lambda context, builder, signature, values: values[0]


@intrinsic
def _as_is(typing: Any, value: Any) -> Any:
    return value(value), lambda context, builder, signature, values: values[0]


@intrinsic
def _as_numbers(typing: Any, sealed: Any, values: Any) -> Any:
    count = len(sealed.numbers)
    kind = types.NamedUniTuple(types.float64, count, numbers_type(sealed.numbers))

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        stored = context.get_value_type(kind).as_pointer()
        return builder.load(builder.bitcast(builder.extract_value(given[1], 0), stored))

    return kind(sealed, values), generate


@intrinsic
def _start_of(typing: Any, span: Any) -> Any:
    return types.voidptr(span), lambda _, builder, __, values: builder.extract_value(values[0], 0)


@overload_attribute(_SealedView, "numbers")
def _numbers(sealed):  # type: ignore[no-untyped-def]
    if sealed.numbers:
        return lambda sealed: _as_numbers(sealed, guarded_of(_opened(sealed)).numbers)


@overload_attribute(_SealedView, "memory")
def _memory(sealed):  # type: ignore[no-untyped-def]
    return lambda sealed: numba.carray(
        _start_of(_opened(sealed).memory), _opened(sealed).policy.memory, np.int64
    )


def _add_method(name: str) -> None:
    @overload_method(_SealedView, name, strict=False)
    def typer(sealed: _SealedView, *arguments: Any) -> Any:
        method = METHODS.get(sealed.view, {}).get(name)
        given = (
            arguments[0] if arguments and isinstance(arguments[0], types.BaseTuple) else arguments
        )
        if not method or not all(isinstance(kind, _WHOLE) for kind in given):
            return None
        wrap = as_members if inspect.signature(method).return_annotation is Members else _as_is
        return lambda sealed, *arguments: wrap(method(_opened(sealed), *arguments))


for _name in RUMMY_METHODS | MAHJONG_METHODS:
    _add_method(_name)


def _with_helpers(function: FunctionType, wrap: Callable[[Any], Any], **names: Any) -> Any:
    """Wrap a function together with the plain functions of its file, without touching the file."""
    namespace = names | function.__globals__

    def wrapped(plain: FunctionType) -> Any:
        twin = FunctionType(
            plain.__code__, namespace, plain.__name__, plain.__defaults__, plain.__closure__
        )
        twin.__kwdefaults__ = plain.__kwdefaults__
        return wrap(twin)

    for name, value in function.__globals__.items():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            namespace[name] = wrapped(value)
    return wrapped(function)


def silenced(function: Any) -> Callable[[Any], int]:
    """A function that compiles, in plain Python, but for printing what it prints a second time."""
    plain = getattr(function, "py_func", function)
    return _with_helpers(plain, lambda twin: twin, print=lambda *_: None)


_watched = numba.njit(
    boundscheck=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, pipeline_class=WatchedPipeline
)


def compiled_address(
    function: Callable[[Any], int], view: type[Struct], numbers: tuple[str, ...]
) -> int:
    function = getattr(function, "py_func", function)
    if not isinstance(function, FunctionType):
        raise NotCompilable("it is not a plain function")
    jitted, parameters = _with_helpers(function, _watched), (_SealedView(view, numbers),)
    try:
        with warnings.catch_warnings(action="ignore"):
            jitted.compile(parameters)
    except Exception as error:
        lines = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).splitlines()
        reasons = [
            line.strip() for line in lines if line.strip() and not line.startswith("Failed in")
        ]
        calls = [f"Numba has no {line[4:]}" for line in reasons if line.startswith(">>> ")]
        raise NotCompilable([*calls, *reasons, type(error).__name__][0][:150]) from None
    if not isinstance(jitted.nopython_signatures[0].return_type, _WHOLE):
        raise NotCompilable("it does not always return a whole number")

    may_not_end = is_watched(jitted)

    def choose(sealed: Any) -> int:
        if may_not_end:
            begin_watch(_opened(sealed).policy.stop)
        return int(jitted(sealed))

    return native_address(_watched(choose), parameters)


@overload(operator.matmul, strict=False)
def _mixed_product(left: Any, right: Any) -> Any:
    """Numba multiplies only floats of one width."""
    if not (isinstance(left, types.Array) and isinstance(right, types.Array)):
        return None
    if left.dtype == right.dtype and isinstance(left.dtype, types.Float):
        return None
    return lambda left, right: left.astype(np.float64) @ right.astype(np.float64)
