"""Sets of up to 256 ways to fill a phase, and a small counter for each way.

`Ways` is one vector register and takes `&`, `|` and `~`. A `Tally` is four of them, one for each
binary digit, so that a card moves all 256 counters in a few instructions.
"""

import functools
import operator
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simcore.jit.primitive import WORD, constant_table, llvm_call, primitive, spread_over

WAYS_PER_SET = 256
DIGITS = 4
_VECTOR = ir.VectorType(WORD, WAYS_PER_SET // 64)
_INTEGER = ir.IntType(WAYS_PER_SET)
_EMPTY, _FULL = _VECTOR(None), _VECTOR([-1] * _VECTOR.count)
_DIGIT_MASKS = ir.ArrayType(ir.ArrayType(WORD, DIGITS), 1 << DIGITS)(
    [[-(number >> place & 1) for place in range(DIGITS)] for number in range(1 << DIGITS)]
)
_WAYS_FROM = ir.ArrayType(_INTEGER, WAYS_PER_SET)([-1 << first for first in range(WAYS_PER_SET)])


class VectorType(types.Type):
    """Numba's name for a `Ways` (one vector) or a `Tally` (several)."""

    def __init__(self, vectors: int) -> None:
        self.vectors = vectors
        super().__init__(f"ways{vectors}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: VectorType) -> None:
        count = numba_type.vectors
        stored = _VECTOR if count == 1 else ir.ArrayType(_VECTOR, count)
        super().__init__(manager, numba_type, stored)


WAYS, TALLY = VectorType(1), VectorType(DIGITS)
Ways = Annotated[Any, WAYS]
Tally = Annotated[Any, TALLY]


def _define_operator(symbol: Any, operands: int, emit: Any) -> None:
    @infer_global(symbol)
    class Template(ConcreteTemplate):
        cases = (WAYS(*[WAYS] * operands),)

    @lower_builtin(symbol, *[VectorType] * operands)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)


def _others(builder: Any, ways: Any) -> Any:
    return builder.xor(ways, _FULL)


_define_operator(operator.and_, 2, ir.IRBuilder.and_)
_define_operator(operator.or_, 2, ir.IRBuilder.or_)
_define_operator(operator.invert, 1, _others)


def _any(builder: Any, ways: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(ways, _INTEGER), _INTEGER(0))


def _spread(builder: Any, word: Any) -> Any:
    return spread_over(builder, _VECTOR, word)


def _digits(builder: Any, tally: Any) -> list[Any]:
    return [builder.extract_value(tally, place) for place in range(DIGITS)]


any_way = primitive(types.boolean, WAYS)(_any)


@primitive(WAYS, types.boolean)
def all_ways_if(builder: Any, condition: Any) -> Any:
    return _spread(builder, builder.sext(condition, WORD))


@primitive(types.int64, WAYS)
def first_way(builder: Any, ways: Any) -> Any:
    """The lowest member; 256 for an empty set."""
    return builder.trunc(builder.cttz(builder.bitcast(ways, _INTEGER), cgutils.false_bit), WORD)


@primitive(WAYS, WAYS)
def later_ways(builder: Any, ways: Any) -> Any:
    """All but the lowest member."""
    less_one = builder.sub(builder.bitcast(ways, _INTEGER), _INTEGER(1))
    return builder.and_(ways, builder.bitcast(less_one, _VECTOR))


@primitive(WAYS, WAYS, types.int64)
def ways_from(builder: Any, ways: Any, first: Any) -> Any:
    """The members from one of 0 to 255 on."""
    window = constant_table(builder, "ways_from", _WAYS_FROM)
    mask = builder.bitcast(builder.gep(window, [WORD(0), first]), _VECTOR.as_pointer())
    return builder.and_(ways, builder.load(mask, align=1))


@primitive(types.int64, WAYS)
def count_ways(builder: Any, ways: Any) -> Any:
    return builder.trunc(builder.ctpop(builder.bitcast(ways, _INTEGER)), WORD)


def _carry(builder: Any, tally: Any, ways: Any, places: range) -> tuple[Any, Any]:
    for place in places:
        digit = builder.extract_value(tally, place)
        tally = builder.insert_value(tally, builder.xor(digit, ways), place)
        ways = builder.and_(ways, digit)
    return tally, ways


@primitive(TALLY, TALLY, WAYS)
def count_up(builder: Any, tally: Any, ways: Any) -> Any:
    """Add one to the counters of these ways."""
    return _carry(builder, tally, ways, range(DIGITS))[0]


@primitive(TALLY, TALLY, WAYS, WAYS)
def count_up_twice(builder: Any, tally: Any, ways: Any, more: Any) -> Any:
    tally, carried = _carry(builder, tally, builder.xor(ways, more), range(1))
    twos = builder.or_(carried, builder.and_(ways, more))
    return _carry(builder, tally, twos, range(1, DIGITS))[0]


def _borrow(builder: Any, tally: Any, ways: Any, places: range) -> tuple[Any, Any]:
    for place in places:
        digit = builder.extract_value(tally, place)
        tally = builder.insert_value(tally, builder.xor(digit, ways), place)
        ways = builder.and_(ways, _others(builder, digit))
    return tally, ways


@primitive(TALLY, TALLY, WAYS)
def count_down(builder: Any, tally: Any, ways: Any) -> Any:
    """Take one from the counters of these ways."""
    return _borrow(builder, tally, ways, range(DIGITS))[0]


@primitive(TALLY, TALLY, WAYS, WAYS)
def count_down_twice(builder: Any, tally: Any, ways: Any, more: Any) -> Any:
    tally, borrowed = _borrow(builder, tally, builder.xor(ways, more), range(1))
    twos = builder.or_(borrowed, builder.and_(ways, more))
    return _borrow(builder, tally, twos, range(1, DIGITS))[0]


def _digits_of_number(builder: Any, number: Any) -> list[Any]:
    """A number from 0 to 15 in every counter. Looking it up is quicker than shifting it out."""
    table = constant_table(builder, "digit_masks", _DIGIT_MASKS)
    places = [builder.gep(table, [WORD(0), number, WORD(place)]) for place in range(DIGITS)]
    return [_spread(builder, builder.load(place)) for place in places]


@primitive(WAYS, TALLY, types.int64)
def below(builder: Any, tally: Any, limit: Any) -> Any:
    """The ways whose counter is less than a limit of 0 to 15."""
    found = _EMPTY
    for digit, one in zip(_digits(builder, tally), _digits_of_number(builder, limit), strict=True):
        zero = _others(builder, digit)
        found = builder.or_(builder.and_(zero, one), builder.and_(found, builder.or_(zero, one)))
    return found


@primitive(WAYS, TALLY, types.int64)
def exactly(builder: Any, tally: Any, number: Any) -> Any:
    """The ways whose counter is a number of 0 to 15."""
    differences = map(builder.xor, _digits(builder, tally), _digits_of_number(builder, number))
    return _others(builder, functools.reduce(builder.or_, differences))


@primitive(types.int64, TALLY, WAYS)
def least(builder: Any, tally: Any, ways: Any) -> Any:
    """The smallest counter among these ways."""
    smallest, digits = WORD(0), _digits(builder, tally)
    # Two digits at a time, which halves the wait. No branch, for they are as good as random.
    for low, high in (digits[2:], digits[:2]):
        pair = WORD(0)
        for above in (builder.or_(high, low), high, builder.and_(high, low)):
            all_above = builder.not_(_any(builder, builder.and_(ways, _others(builder, above))))
            pair = builder.add(pair, builder.zext(all_above, WORD))
        differences = map(builder.xor, (low, high), _digits_of_number(builder, pair))
        ways = builder.and_(ways, _others(builder, builder.or_(*differences)))
        smallest = builder.add(builder.shl(smallest, WORD(2)), pair)
    return smallest


@primitive(TALLY)
def no_counts(builder: Any) -> Any:
    return ir.ArrayType(_VECTOR, DIGITS)(None)


@primitive(WAYS)
def no_ways(builder: Any) -> Any:
    return _EMPTY


@primitive(WAYS, WAYS, WAYS)
def marks(builder: Any, ways: Any, mark: Any) -> Any:
    """The mark's words wherever a word has a way. `|` gathers marks, and `union` reads them."""
    return builder.select(builder.icmp_unsigned("!=", ways, _EMPTY), mark, _EMPTY)


@primitive(types.int64, WAYS)
def union(builder: Any, marked: Any) -> Any:
    return llvm_call(builder, "llvm.vector.reduce.or.v4i64", WORD, marked)
