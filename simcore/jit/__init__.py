"""The small language that kernels are written in. Only this and `plugins` import Numba."""

import simcore.jit.platforms  # noqa: F401  Before anything imports Numba.
from simcore.jit.bits import (
    at_least,
    count_among,
    each,
    highest,
    lowest,
    popcount,
    present,
    rarely,
    subtract,
    sum_of_four,
    tally_cards,
)
from simcore.jit.kernel import CHECKS_BOUNDS, call, kernel, kernel_for, outlined
from simcore.jit.memory import bytes_of, clear, copy, copy_start, overlay, scratch, section
from simcore.jit.structs import (
    Float32,
    Int8,
    Int16,
    Int32,
    Near,
    Ref,
    Span,
    Struct,
    UInt64,
    aligned_zeros,
)
from simcore.jit.usual import Usually

__all__ = [
    "CHECKS_BOUNDS",
    "Float32",
    "Int8",
    "Int16",
    "Int32",
    "Near",
    "Ref",
    "Span",
    "Struct",
    "UInt64",
    "Usually",
    "aligned_zeros",
    "at_least",
    "bytes_of",
    "call",
    "clear",
    "copy",
    "copy_start",
    "count_among",
    "each",
    "highest",
    "kernel",
    "kernel_for",
    "lowest",
    "outlined",
    "overlay",
    "popcount",
    "present",
    "rarely",
    "scratch",
    "section",
    "subtract",
    "sum_of_four",
    "tally_cards",
]
