"""`Lanes`: a layer of a small network as one value, which takes `+`, `-`, `*` and `/`.

Every operation is exactly specified, sums included, so machines get the same bits.
"""

import functools
import operator
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.registry import cpu_target
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from simcore.jit.primitive import BYTE, WORD, llvm_call, primitive, spread_over

WIDTH = 48
_PART = ir.VectorType(ir.FloatType(), 8)
_PARTS = ir.ArrayType(_PART, WIDTH // _PART.count)  # LLVM would take so odd a vector to pieces
_DOUBLES = ir.VectorType(ir.DoubleType(), _PART.count)
_INDEX = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _PARTS)


LANES = _LanesType()
Lanes = Annotated[Any, LANES]


def _parts(builder: Any, lanes: Any) -> list[Any]:
    return [builder.extract_value(lanes, part) for part in range(_PARTS.count)]


def _part_by_part(builder: Any, emit: Any, *operands: Any) -> Any:
    parts = zip(*(_parts(builder, lanes) for lanes in operands), strict=True)
    return cgutils.pack_array(builder, [emit(builder, *values) for values in parts])


def _define_operator(symbol: Any, emit: Any) -> None:
    @infer_global(symbol)
    class Template(ConcreteTemplate):
        cases = (LANES(LANES, LANES),)

    @lower_builtin(symbol, _LanesType, _LanesType)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _part_by_part(builder, emit, *values)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, ir.IRBuilder.fdiv)


def _picked(builder: Any, vector: Any, places: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(places))(list(places)))


def _row_pointers(context: Any, builder: Any, span: Any, row: Any) -> list[Any]:
    if config.BOUNDSCHECK:
        rows = builder.udiv(builder.extract_value(span, 1), WORD(WIDTH))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", row, rows)):
            context.call_conv.return_user_exc(builder, IndexError, ("row is out of bounds",))
    start = builder.gep(builder.extract_value(span, 0), [builder.mul(row, WORD(4 * WIDTH))])
    first = builder.bitcast(start, _PART.as_pointer())
    return [builder.gep(first, [WORD(part)]) for part in range(_PARTS.count)]


@intrinsic
def row_of(typing: Any, span: Any, row: Any) -> Any:
    """One row of a span of Float32 that holds rows of WIDTH."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _row_pointers(context, builder, *values)
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in pointers])

    return LANES(span, types.int64), generate


@intrinsic
def set_row(typing: Any, span: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _row_pointers(context, builder, *values[:2])
        for part, at in zip(_parts(builder, values[2]), pointers, strict=True):
            builder.store(part, at, align=4)
        return context.get_dummy_value()

    return types.void(span, types.int64, LANES), generate


def _intrinsic(name: str) -> Any:
    return lambda builder, *parts: llvm_call(builder, f"llvm.{name}.v8f32", _PART, *parts)


@primitive(LANES, types.float32)
def spread(builder: Any, value: Any) -> Any:
    return cgutils.pack_array(builder, [spread_over(builder, _PART, value)] * _PARTS.count)


def _has_fused_multiply_add() -> bool:
    triple, _, features = cpu_target.target_context.codegen().magic_tuple()
    return not triple.startswith("x86") or "+fma" in features.split(",")


def _in_doubles(builder: Any, *parts: Any) -> Any:
    """The product is exact, so the bits are those of a fused step, but once in 500 million."""
    left, right, added = (builder.fpext(part, _DOUBLES) for part in parts)
    return builder.fptrunc(builder.fadd(builder.fmul(left, right), added), _PART)


@primitive(LANES, LANES, LANES, LANES)
def times_plus(builder: Any, left: Any, right: Any, added: Any) -> Any:
    """On a processor with no such instruction, LLVM would call the C library for each lane."""
    emit = _intrinsic("fma") if _has_fused_multiply_add() else _in_doubles
    return _part_by_part(builder, emit, left, right, added)


@primitive(LANES, LANES)
def roots(builder: Any, lanes: Any) -> Any:
    return _part_by_part(builder, _intrinsic("sqrt"), lanes)


@primitive(LANES, LANES, LANES)
def where_positive(builder: Any, test: Any, lanes: Any) -> Any:
    """And zero elsewhere."""

    def emit(builder: Any, tested: Any, part: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", tested, _PART(None)), part, _PART(None))

    return _part_by_part(builder, emit, test, lanes)


@primitive(types.int64, LANES)
def nonzeros(builder: Any, lanes: Any) -> Any:
    """The set of such lanes."""
    found = WORD(0)
    for place, part in enumerate(_parts(builder, lanes)):
        flags = builder.bitcast(builder.fcmp_unordered("!=", part, _PART(None)), BYTE)
        found = builder.or_(found, builder.shl(builder.zext(flags, WORD), WORD(8 * place)))
    return found


@primitive(types.float64, LANES)
def total(builder: Any, lanes: Any) -> Any:
    sums = functools.reduce(builder.fadd, _parts(builder, lanes))
    for half in (4, 2, 1):
        low, high = (_picked(builder, sums, range(at, at + half)) for at in (0, half))
        sums = builder.fadd(low, high)
    return builder.fpext(builder.extract_element(sums, WORD(0)), ir.DoubleType())
