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
from simcore.jit.kernel import call, kernel
from simcore.jit.layout import Float32, Int8, Int16, Int32, Ref, Row, Struct, UInt64
from simcore.jit.memory import clear, copy, overlay, scratch, section

__all__ = [
    "Float32",
    "Int8",
    "Int16",
    "Int32",
    "Ref",
    "Row",
    "Struct",
    "UInt64",
    "call",
    "clear",
    "copy",
    "count_among",
    "each",
    "highest",
    "kernel",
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
