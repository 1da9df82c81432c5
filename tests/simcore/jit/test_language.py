"""The kernels' language, each part against plain Python."""

from typing import Annotated

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simcore import jit
from simcore.jit import (
    Int8,
    Int16,
    Near,
    Ref,
    Span,
    Struct,
    Usually,
    call,
    kernel,
    kernel_for,
    layout_sets,
    outlined,
)
from simcore.jit.callback import Callback, pop_failure
from simcore.jit.kernel import address_of, entry_of
from simcore.jit.layout_sets import LayoutSet, Tally
from simcore.jit.usual import as_given, as_usual, is_usual

pytestmark = pytest.mark.kernels

MASKS = st.integers(0, 2**63 - 1)


class Inner(Struct):
    small: Int8
    flag: bool
    wide: Int16


class Outer(Struct):
    counts: Annotated[Span[Int8], 64]
    inner: Inner
    near: Near[Inner]
    far: Ref[Inner]
    items: Span[int]
    share: float


@kernel
def mix(outer):
    outer.near = outer.inner
    outer.near.small, outer.far.wide = 200, outer.items[2]
    outer.inner.flag, outer.share = outer.inner.small < 0, len(outer.items) / 4


def test_python_and_kernels_see_the_same_fields():
    outer = Outer(far=Inner(), items=np.array([1, 2, -300]))
    mix(outer)
    assert (outer.inner.small, outer.inner.flag, outer.share) == (-56, True, 0.75)
    assert (outer.far.wide, outer.near.small) == (-300, -56)
    with pytest.raises(TypeError, match="contiguous array of int64"):
        outer.items = np.zeros(3, np.int8)


def test_a_copy_takes_its_near_pointers_along_and_shares_the_others():
    outer = Outer(far=Inner(), items=np.array([0, 0, 5]))
    mix(outer)
    twin = Outer.at(outer.as_array().copy())
    twin.near.wide = 9
    assert (twin.inner.wide, outer.inner.wide, twin.as_array()["far"]) == (9, 0, outer.far._address)


@kernel
def about(mask, outer):
    total = 0
    for member in jit.each(mask):
        total = total * 3 % 1000 + member
    among = jit.count_among(outer.counts, mask)
    return jit.popcount(mask), jit.lowest(mask), jit.highest(mask), total, among


@given(MASKS, st.lists(st.integers(0, 3), min_size=64, max_size=64))
def test_sets_as_masks(mask, counts):
    members, total = [n for n in range(63) if mask >> n & 1], 0
    for member in members:
        total = total * 3 % 1000 + member
    ends = min(members, default=64), max(members, default=-1)
    among = sum(counts[member] for member in members)
    assert about(mask, Outer(counts=counts)) == (len(members), *ends, total, among)


@kernel
def tallied(outer, codes, size):
    jit.tally_cards(outer.counts, jit.section(codes.counts, 0, size))
    return jit.present(outer.counts)


@given(st.lists(st.integers(0, 62), max_size=20))
def test_cards_are_tallied(codes):
    outer = Outer(counts=[9] * 64)
    assert tallied(outer, Outer(counts=codes), len(codes)) == sum({1 << code for code in codes})
    assert outer.counts.tolist() == [codes.count(code) for code in range(64)]


class Counters(Struct):
    tally: Tally
    chosen: LayoutSet
    below: LayoutSet
    exactly: LayoutSet


@kernel
def counted(counters, limit):
    tally = layout_sets.count_down(
        layout_sets.count_up(counters.tally, counters.chosen), ~counters.chosen
    )
    counters.below, counters.exactly = (
        layout_sets.below(tally, limit),
        layout_sets.exactly(tally, limit),
    )
    chosen = counters.chosen
    return (
        layout_sets.least(tally, chosen)[0],
        layout_sets.count_layouts(chosen),
        layout_sets.first_place(chosen),
    )


def packed(flags):
    return np.packbits(flags, axis=-1, bitorder="little")


@given(st.integers(0, 2**32), st.integers(0, 15))
def test_256_counters_move_at_once(seed, limit):
    chance = np.random.default_rng(seed)
    values, chosen = chance.integers(1, 15, 256), np.arange(256) == seed % 256
    chosen |= chance.random(256) < 0.02
    counters = Counters(tally=packed(values >> np.arange(4)[:, None] & 1), chosen=packed(chosen))
    after = values + np.where(chosen, 1, -1)
    assert counted(counters, limit) == (after[chosen].min(), chosen.sum(), chosen.argmax())
    assert (counters.below[0] == packed(after < limit)).all()
    assert (counters.exactly[0] == packed(after == limit)).all()


@kernel
def doubled(inner):
    if inner.flag:
        raise KeyError("flagged")
    return 2 * inner.wide


@kernel
def negated(inner):
    return -inner.wide


@kernel
def through(address, inner):
    return call(address, inner) + 1


def test_a_call_by_address_returns_and_raises():
    address, quickly = address_of(doubled, Inner), entry_of(through, int, Inner)
    assert through(address, Inner(wide=20)) == quickly(address, Inner(wide=20)) == 41
    with pytest.raises(KeyError, match="flagged"):
        through(address, Inner(flag=True))


def test_python_is_just_another_address():
    callback = Callback(lambda inner: 100 // inner.wide, Inner, on_failure=-8)
    assert (through(callback.address, Inner(wide=5)), pop_failure()) == (21, None)
    assert through(callback.address, Inner()) == -7
    assert isinstance(pop_failure(), ZeroDivisionError) and pop_failure() is None


def test_a_kernel_is_made_once_for_each_of_its_parts():
    def plus_one(part):
        return kernel_for(part)(lambda inner: part(inner) + 1)

    assert [plus_one(part)(Inner(wide=3)) for part in (doubled, negated)] == [7, -2]


class Flagged(Struct):
    size: Annotated[int, Usually(10)]


class Holder(Struct):
    flagged: Flagged
    seen: int


@outlined
def read_size(holder):
    holder.seen = holder.flagged.size


def test_usual_values_are_assumed_only_where_that_is_asked_for():
    def sizer(take):
        @kernel_for(take)
        def size(holder):
            take()
            read_size(holder)
            return holder.seen

        return size

    odd, usual = (Holder(flagged=Flagged(size=size)) for size in (3, 10))
    assert [sizer(take)(odd) for take in (as_given, as_usual, as_given)] == [3, 10, 3]
    assert is_usual(usual) and not is_usual(odd)


def test_code_that_is_no_kernel_never_runs_what_was_compiled_for_usual_values():
    @kernel
    def as_the_engine(holder):
        as_usual()
        read_size(holder)

    @numba.njit
    def as_a_plug_in(holder):
        read_size(holder)

    odd, seen = Holder(flagged=Flagged(size=3)), []
    for caller in (as_the_engine, as_a_plug_in):
        caller(odd)
        seen.append(odd.seen)
    assert seen == [10, 3]


def test_a_kernel_cannot_allocate():
    with pytest.raises(Exception, match="NRT"):
        kernel(lambda size: np.zeros(size)[0])(3)


@kernel
def count_at(outer, place):
    return outer.counts[place]


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
@pytest.mark.parametrize("place", [-1, 64])
def test_bounds_checking_reaches_our_arrays(place):
    with pytest.raises(IndexError):
        count_at(Outer(), place)
