"""Sets of up to 256 ways to fill a phase, and a small counter for each way.

`Ways` is one vector register and takes `&`, `|` and `~`. A `Tally` is four of them, one for each
binary digit, so that a card moves all 256 counters in a few instructions.
"""

import operator
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simcore.jit.primitive import WORD, primitive

WAYS_PER_SET = 256
DIGITS = 4
_VECTOR = ir.VectorType(WORD, WAYS_PER_SET // 64)
_INTEGER = ir.IntType(WAYS_PER_SET)
_EMPTY, _FULL = _VECTOR(None), _VECTOR([-1] * _VECTOR.count)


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
    single = builder.insert_element(_EMPTY, word, WORD(0))
    firsts = ir.VectorType(ir.IntType(32), _VECTOR.count)(None)
    return builder.shuffle_vector(single, single, firsts)


def _digits(builder: Any, tally: Any) -> list[Any]:
    return [builder.extract_value(tally, place) for place in range(DIGITS)]


any_way = primitive(types.boolean, WAYS)(_any)


@primitive(WAYS, types.boolean)
def all_ways_if(builder: Any, condition: Any) -> Any:
    return _spread(builder, builder.sext(condition, WORD))


@primitive(types.int64, WAYS, types.int64)
def word_of(builder: Any, ways: Any, index: Any) -> Any:
    """Ways 64 * index and up, as an ordinary mask."""
    return builder.extract_element(ways, index)


@primitive(types.int64, WAYS)
def count_ways(builder: Any, ways: Any) -> Any:
    return builder.trunc(builder.ctpop(builder.bitcast(ways, _INTEGER)), WORD)


@primitive(TALLY, TALLY, WAYS)
def count_up(builder: Any, tally: Any, ways: Any) -> Any:
    """Add one to the counters of these ways."""
    for place, digit in enumerate(_digits(builder, tally)):
        tally = builder.insert_value(tally, builder.xor(digit, ways), place)
        ways = builder.and_(ways, digit)
    return tally


@primitive(TALLY, TALLY, WAYS)
def count_down(builder: Any, tally: Any, ways: Any) -> Any:
    """Take one from the counters of these ways."""
    for place, digit in enumerate(_digits(builder, tally)):
        tally = builder.insert_value(tally, builder.xor(digit, ways), place)
        ways = builder.and_(ways, _others(builder, digit))
    return tally


@primitive(WAYS, TALLY, types.int64)
def below(builder: Any, tally: Any, limit: Any) -> Any:
    """The ways whose counter is less than a limit of 0 to 15."""
    limits, found = _spread(builder, limit), _EMPTY
    for place, digit in enumerate(_digits(builder, tally)):
        at_top = builder.shl(limits, _VECTOR([63 - place] * _VECTOR.count))
        one = builder.ashr(at_top, _VECTOR([63] * _VECTOR.count))
        zero = _others(builder, digit)
        found = builder.or_(builder.and_(zero, one), builder.and_(found, builder.or_(zero, one)))
    return found


@primitive(types.int64, TALLY, WAYS)
def least(builder: Any, tally: Any, ways: Any) -> Any:
    """The smallest counter among these ways."""
    smallest = WORD(0)
    for digit in reversed(_digits(builder, tally)):
        zeros = builder.and_(ways, _others(builder, digit))
        all_ones = builder.not_(_any(builder, zeros))
        # A mask and not a branch: the digits are as good as random.
        kept = builder.and_(ways, _spread(builder, builder.sext(all_ones, WORD)))
        ways = builder.or_(zeros, kept)
        smallest = builder.add(builder.shl(smallest, WORD(1)), builder.zext(all_ones, WORD))
    return smallest


@primitive(TALLY)
def no_counts(builder: Any) -> Any:
    return ir.ArrayType(_VECTOR, DIGITS)(None)
