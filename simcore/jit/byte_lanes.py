"""A `LayoutSet` read as 32 small numbers, one in each byte."""

from typing import Any

from llvmlite import ir
from numba import types

from simcore.jit.layout_sets import LAYOUT_SET
from simcore.jit.primitive import BYTE, WORD, llvm_call, primitive, spread_over

LANES = 32
_BYTES, _WORDS = ir.VectorType(BYTE, LANES), ir.VectorType(WORD, LANES // 8)


def _bytewise(builder: Any, name: str, *vectors: Any) -> Any:
    given = [builder.bitcast(vector, _BYTES) for vector in vectors]
    return builder.bitcast(llvm_call(builder, f"llvm.{name}.v32i8", _BYTES, *given), _WORDS)


@primitive(LAYOUT_SET, types.int64)
def in_each_byte(builder: Any, number: Any) -> Any:
    return builder.bitcast(spread_over(builder, _BYTES, builder.trunc(number, BYTE)), _WORDS)


@primitive(LAYOUT_SET, LAYOUT_SET)
def count_by_byte(builder: Any, members: Any) -> Any:
    return _bytewise(builder, "ctpop", members)


@primitive(LAYOUT_SET, LAYOUT_SET, LAYOUT_SET)
def add_bytes(builder: Any, left: Any, right: Any) -> Any:
    """Up to 255."""
    return _bytewise(builder, "uadd.sat", left, right)


@primitive(LAYOUT_SET, LAYOUT_SET, LAYOUT_SET)
def subtract_bytes(builder: Any, left: Any, right: Any) -> Any:
    """Down to 0."""
    return _bytewise(builder, "usub.sat", left, right)


@primitive(types.int64, LAYOUT_SET)
def least_byte(builder: Any, numbers: Any) -> Any:
    least = llvm_call(
        builder, "llvm.vector.reduce.umin.v32i8", BYTE, builder.bitcast(numbers, _BYTES)
    )
    return builder.zext(least, WORD)


@primitive(LAYOUT_SET, LAYOUT_SET)
def zero_bytes(builder: Any, numbers: Any) -> Any:
    """All the bits of those that are 0."""
    is_zero = builder.icmp_unsigned("==", builder.bitcast(numbers, _BYTES), _BYTES(None))
    return builder.bitcast(builder.sext(is_zero, _BYTES), _WORDS)
