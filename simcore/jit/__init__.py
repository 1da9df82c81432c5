"""The small language that kernels are written in. All that is particular to Numba lives here."""

from simcore.jit.bits import (
    count_among,
    each,
    highest,
    lowest,
    popcount,
    present,
    rarely,
    subtract,
    tally_cards,
)
from simcore.jit.kernel import call, kernel, kernel_for
from simcore.jit.layout import Float32, Int8, Int16, Int32, Near, Ref, Span, Struct, UInt64
from simcore.jit.memory import bytes_of, clear, copy, copy_start, overlay, scratch, section

__all__ = [
    "Float32",
    "Int8",
    "Int16",
    "Int32",
    "Near",
    "Ref",
    "Span",
    "Struct",
    "UInt64",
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
    "overlay",
    "popcount",
    "present",
    "rarely",
    "scratch",
    "section",
    "subtract",
    "tally_cards",
]
