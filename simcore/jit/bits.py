"""Sets as 63-bit masks: one instruction each, on every processor."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simcore.jit.primitive import BYTE, WORD, constant_table, llvm_call, primitive, spread_over

_FALSE = cgutils.false_bit
_COUNTS = ir.VectorType(BYTE, 64)
_FLAGS = ir.VectorType(ir.IntType(1), 64)


@primitive(types.int64, types.int64)
def popcount(builder: Any, mask: Any) -> Any:
    return builder.ctpop(mask)


@primitive(types.int64, types.int64)
def lowest(builder: Any, mask: Any) -> Any:
    """The lowest member; 64 for an empty set."""
    return builder.cttz(mask, _FALSE)


@primitive(types.int64, types.int64)
def highest(builder: Any, mask: Any) -> Any:
    """The highest member; -1 for an empty set."""
    return builder.sub(WORD(63), builder.ctlz(mask, _FALSE))


@primitive(types.boolean, types.boolean)
def rarely(builder: Any, condition: Any) -> Any:
    """The condition, with a hint to keep its branch out of the way."""
    return llvm_call(builder, "llvm.expect.i1", condition.type, condition, _FALSE)


@primitive(types.UniTuple(types.uint64, 2), types.uint64, types.uint64)
def wide_product(builder: Any, left: Any, right: Any) -> Any:
    """The high and the low word of a 128-bit product."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    words = [builder.trunc(half, WORD) for half in (builder.lshr(product, wide(64)), product)]
    return cgutils.pack_array(builder, words)


def _counts_pointer(builder: Any, row: Any) -> Any:
    return builder.bitcast(builder.extract_value(row, 0), _COUNTS.as_pointer())


def _load_counts(builder: Any, row: Any) -> Any:
    return builder.load(_counts_pointer(builder, row), align=1)


@primitive(types.int64, None, types.int64)
def count_among(builder: Any, counts: Any, mask: Any) -> Any:
    """The sum, up to 255, of those of 64 one-byte counts whose index is in the mask."""
    flags = builder.bitcast(mask, _FLAGS)
    chosen = builder.select(flags, _load_counts(builder, counts), _COUNTS(None))
    return builder.zext(llvm_call(builder, "llvm.vector.reduce.add.v64i8", BYTE, chosen), WORD)


@primitive(types.int64, None)
def sum_of_four(builder: Any, counts: Any) -> Any:
    """Of one-byte counts, up to 255. One product adds them all into its highest byte."""
    four = ir.IntType(32)
    packed = builder.load(
        builder.bitcast(builder.extract_value(counts, 0), four.as_pointer()), align=1
    )
    return builder.zext(builder.lshr(builder.mul(packed, four(0x01010101)), four(24)), WORD)


@primitive(types.int64, None)
def present(builder: Any, counts: Any) -> Any:
    """The set of indices at which 64 one-byte counts are positive."""
    positive = builder.icmp_signed(">", _load_counts(builder, counts), _COUNTS(None))
    return builder.bitcast(positive, WORD)


@primitive(types.int64, None, types.int64)
def at_least(builder: Any, counts: Any, least: Any) -> Any:
    """The set of indices at which 64 one-byte counts reach a number."""
    spread = spread_over(builder, _COUNTS, builder.trunc(least, BYTE))
    return builder.bitcast(builder.icmp_signed(">=", _load_counts(builder, counts), spread), WORD)


@primitive(types.void, None, None)
def subtract(builder: Any, counts: Any, others: Any) -> None:
    """Take 64 one-byte counts from 64 others, in place."""
    left = builder.sub(_load_counts(builder, counts), _load_counts(builder, others))
    builder.store(left, _counts_pointer(builder, counts), align=1)


@primitive(types.void, None, None)
def tally_cards(builder: Any, counts: Any, codes: Any) -> None:
    """Set 64 one-byte counts to how often each code occurs."""
    # Sliding a window over a lone 1 gives each code's counts, to be summed in registers.
    window = constant_table(builder, "lone_one", ir.ArrayType(BYTE, 128)([0] * 64 + [1] + [0] * 63))
    total = cgutils.alloca_once_value(builder, _COUNTS(None))
    with cgutils.for_range(builder, builder.extract_value(codes, 1)) as loop:
        code = builder.load(builder.gep(builder.extract_value(codes, 0), [loop.index]))
        start = builder.gep(window, [WORD(0), builder.sub(WORD(64), builder.zext(code, WORD))])
        one = builder.load(builder.bitcast(start, _COUNTS.as_pointer()), align=1)
        builder.store(builder.add(builder.load(total), one), total)
    builder.store(builder.load(total), _counts_pointer(builder, counts), align=1)


class MemberIterator(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(MemberIterator)
class _MemberIteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, WORD.as_pointer())


@primitive(MemberIterator(), types.int64)
def each(builder: Any, mask: Any) -> Any:
    """Iterate over the members of a set, lowest first."""
    return cgutils.alloca_once_value(builder, mask)


@lower_builtin("iternext", MemberIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", left, WORD(0)))
    result.yield_(builder.cttz(left, _FALSE))
    builder.store(builder.and_(left, builder.sub(left, WORD(1))), values[0])
