"""Sets of up to 256 layouts of a phase, and a small counter for each layout.

`LayoutSet` is one vector register and takes `&`, `|` and `~`. A `Tally` is four of them, one for
each binary digit, so that a card moves all 256 counters in a few instructions.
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

LAYOUTS_A_SET = 256
DIGITS = 4
_VECTOR = ir.VectorType(WORD, LAYOUTS_A_SET // 64)
_INTEGER = ir.IntType(LAYOUTS_A_SET)
_EMPTY, _FULL = _VECTOR(None), _VECTOR([-1] * _VECTOR.count)
_DIGIT_MASKS = ir.ArrayType(ir.ArrayType(_VECTOR, DIGITS), 1 << DIGITS)(
    [[_FULL if n >> place & 1 else _EMPTY for place in range(DIGITS)] for n in range(1 << DIGITS)]
)
_FROM_PLACE = ir.ArrayType(_INTEGER, LAYOUTS_A_SET)([-1 << first for first in range(LAYOUTS_A_SET)])


class VectorType(types.Type):
    """Numba's name for a `LayoutSet` (one vector) or a `Tally` (several)."""

    def __init__(self, vectors: int) -> None:
        self.vectors = vectors
        super().__init__(f"layouts{vectors}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: VectorType) -> None:
        count = numba_type.vectors
        stored = _VECTOR if count == 1 else ir.ArrayType(_VECTOR, count)
        super().__init__(manager, numba_type, stored)


LAYOUT_SET, TALLY = VectorType(1), VectorType(DIGITS)
LayoutSet = Annotated[Any, LAYOUT_SET]
Tally = Annotated[Any, TALLY]


def _define_operator(symbol: Any, operands: int, emit: Any) -> None:
    @infer_global(symbol)
    class Template(ConcreteTemplate):
        cases = (LAYOUT_SET(*[LAYOUT_SET] * operands),)

    @lower_builtin(symbol, *[VectorType] * operands)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)


def _others(builder: Any, layouts: Any) -> Any:
    return builder.xor(layouts, _FULL)


_define_operator(operator.and_, 2, ir.IRBuilder.and_)
_define_operator(operator.or_, 2, ir.IRBuilder.or_)
_define_operator(operator.invert, 1, _others)


def _any(builder: Any, layouts: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(layouts, _INTEGER), _INTEGER(0))


def _spread(builder: Any, word: Any) -> Any:
    return spread_over(builder, _VECTOR, word)


def _digits(builder: Any, tally: Any) -> list[Any]:
    return [builder.extract_value(tally, place) for place in range(DIGITS)]


any_layout = primitive(types.boolean, LAYOUT_SET)(_any)


@primitive(LAYOUT_SET, types.boolean)
def all_if(builder: Any, condition: Any) -> Any:
    return _spread(builder, builder.sext(condition, WORD))


@primitive(types.int64, LAYOUT_SET)
def first_place(builder: Any, layouts: Any) -> Any:
    """The lowest member; 256 for an empty set."""
    return builder.trunc(builder.cttz(builder.bitcast(layouts, _INTEGER), cgutils.false_bit), WORD)


@primitive(LAYOUT_SET, LAYOUT_SET)
def without_first(builder: Any, layouts: Any) -> Any:
    """All but the lowest member."""
    less_one = builder.sub(builder.bitcast(layouts, _INTEGER), _INTEGER(1))
    return builder.and_(layouts, builder.bitcast(less_one, _VECTOR))


@primitive(LAYOUT_SET, LAYOUT_SET, types.int64)
def from_place(builder: Any, layouts: Any, first: Any) -> Any:
    """The members from one of 0 to 255 on."""
    window = constant_table(builder, "from_place", _FROM_PLACE)
    mask = builder.bitcast(builder.gep(window, [WORD(0), first]), _VECTOR.as_pointer())
    return builder.and_(layouts, builder.load(mask, align=1))


@primitive(types.int64, LAYOUT_SET)
def count_layouts(builder: Any, layouts: Any) -> Any:
    return builder.trunc(builder.ctpop(builder.bitcast(layouts, _INTEGER)), WORD)


def _carry(builder: Any, tally: Any, layouts: Any, places: range) -> tuple[Any, Any]:
    for place in places:
        digit = builder.extract_value(tally, place)
        tally = builder.insert_value(tally, builder.xor(digit, layouts), place)
        layouts = builder.and_(layouts, digit)
    return tally, layouts


@primitive(TALLY, TALLY, LAYOUT_SET)
def count_up(builder: Any, tally: Any, layouts: Any) -> Any:
    """Add one to the counters of these layouts."""
    return _carry(builder, tally, layouts, range(DIGITS))[0]


@primitive(TALLY, TALLY, LAYOUT_SET, LAYOUT_SET)
def count_up_twice(builder: Any, tally: Any, layouts: Any, more: Any) -> Any:
    tally, carried = _carry(builder, tally, builder.xor(layouts, more), range(1))
    twos = builder.or_(carried, builder.and_(layouts, more))
    return _carry(builder, tally, twos, range(1, DIGITS))[0]


def _borrow(builder: Any, tally: Any, layouts: Any, places: range) -> tuple[Any, Any]:
    for place in places:
        digit = builder.extract_value(tally, place)
        tally = builder.insert_value(tally, builder.xor(digit, layouts), place)
        layouts = builder.and_(layouts, _others(builder, digit))
    return tally, layouts


@primitive(TALLY, TALLY, LAYOUT_SET)
def count_down(builder: Any, tally: Any, layouts: Any) -> Any:
    """Take one from the counters of these layouts."""
    return _borrow(builder, tally, layouts, range(DIGITS))[0]


@primitive(TALLY, TALLY, LAYOUT_SET, LAYOUT_SET)
def count_down_twice(builder: Any, tally: Any, layouts: Any, more: Any) -> Any:
    tally, borrowed = _borrow(builder, tally, builder.xor(layouts, more), range(1))
    twos = builder.or_(borrowed, builder.and_(layouts, more))
    return _borrow(builder, tally, twos, range(1, DIGITS))[0]


def _digits_of_number(builder: Any, number: Any) -> list[Any]:
    """A number from 0 to 15 in every counter. Looking it up is quicker than shifting it out."""
    table = constant_table(builder, "digit_masks", _DIGIT_MASKS)
    places = [builder.gep(table, [WORD(0), number, WORD(place)]) for place in range(DIGITS)]
    return list(map(builder.load, places))


@primitive(LAYOUT_SET, TALLY, types.int64)
def below(builder: Any, tally: Any, limit: Any) -> Any:
    """The layouts whose counter is less than a limit of 0 to 15."""
    found = _EMPTY
    for digit, one in zip(_digits(builder, tally), _digits_of_number(builder, limit), strict=True):
        zero = _others(builder, digit)
        found = builder.or_(builder.and_(zero, one), builder.and_(found, builder.or_(zero, one)))
    return found


@primitive(LAYOUT_SET, TALLY, types.int64)
def exactly(builder: Any, tally: Any, number: Any) -> Any:
    """The layouts whose counter is a number of 0 to 15."""
    differences = map(builder.xor, _digits(builder, tally), _digits_of_number(builder, number))
    return _others(builder, functools.reduce(builder.or_, differences))


@primitive(types.Tuple([types.int64, LAYOUT_SET]), TALLY, LAYOUT_SET)
def least(builder: Any, tally: Any, layouts: Any) -> Any:
    """The smallest counter among these layouts, and those that have it."""
    smallest, digits = WORD(0), _digits(builder, tally)
    # Two digits at a time, which halves the wait. No branch, for they are as good as random.
    for low, high in (digits[2:], digits[:2]):
        pair = WORD(0)
        for above in (builder.or_(high, low), high, builder.and_(high, low)):
            all_above = builder.not_(_any(builder, builder.and_(layouts, _others(builder, above))))
            pair = builder.add(pair, builder.zext(all_above, WORD))
        differences = map(builder.xor, (low, high), _digits_of_number(builder, pair))
        layouts = builder.and_(layouts, _others(builder, builder.or_(*differences)))
        smallest = builder.add(builder.shl(smallest, WORD(2)), pair)
    return cgutils.make_anonymous_struct(builder, [smallest, layouts])


@primitive(TALLY)
def no_counts(builder: Any) -> Any:
    return ir.ArrayType(_VECTOR, DIGITS)(None)


@primitive(LAYOUT_SET)
def no_layouts(builder: Any) -> Any:
    return _EMPTY


@primitive(LAYOUT_SET, LAYOUT_SET, LAYOUT_SET)
def marks(builder: Any, layouts: Any, mark: Any) -> Any:
    """The mark's words wherever a word has a layout. `|` gathers marks, and `union` reads them."""
    return builder.select(builder.icmp_unsigned("!=", layouts, _EMPTY), mark, _EMPTY)


@primitive(types.int64, LAYOUT_SET)
def union(builder: Any, marked: Any) -> Any:
    return llvm_call(builder, "llvm.vector.reduce.or.v4i64", WORD, marked)
