"""Compile a kernel for the usual values of some fields, so that it need never read them.

    boneyard: Annotated[bool, Usually(False)]

An outermost kernel that begins with `as_usual()` takes all such fields at their word, in all that
it inlines. It may be given only structs for which `is_usual` holds. With `as_simplest()` it also
takes those that are marked `at_simplest`. Without this, a game of greedy players takes 11% longer.
"""

from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types

from simcore.jit.primitive import WORD, primitive

_SWITCH = "meldlab.usual"


@dataclass(frozen=True)
class Usually:
    value: int
    at_simplest: bool = False


def _switch(module: Any, level: int) -> Any:
    """The linker keeps one of these, and prefers one that is on."""
    function = ir.Function(module, ir.FunctionType(WORD, []), _SWITCH)
    function.linkage = "" if level else "linkonce"
    function.attributes.add("alwaysinline")
    ir.IRBuilder(function.append_basic_block()).ret(WORD(level))
    return function


def usual_or(builder: Any, usually: Usually, loaded: Any) -> Any:
    level = builder.call(builder.module.globals.get(_SWITCH) or _switch(builder.module, 0), [])
    is_on = builder.icmp_signed(">", level, WORD(int(usually.at_simplest)))
    return builder.select(is_on, loaded.type(int(usually.value)), loaded)


@primitive(types.void)
def as_given(builder: Any) -> None:
    """In place of the next two, for any values."""


@primitive(types.void)
def as_usual(builder: Any) -> None:
    _switch(builder.module, 1)


@primitive(types.void)
def as_simplest(builder: Any) -> None:
    _switch(builder.module, 2)


def is_usual(struct: Any) -> bool:
    """It looks into the structs that stand in this one too, and those that it was pointed to."""
    return all(
        is_usual(getattr(struct, name))
        if kind.form == "struct" or (kind.form == "ref" and name in struct._targets)
        else not kind.usually
        or kind.usually.at_simplest
        or getattr(struct, name) == kind.usually.value
        for name, (_, kind) in struct.fields.items()
    )
