"""Compile a kernel for the usual values of some fields, so that it need never read them.

    boneyard: Annotated[bool, Usually(False)]

An outermost kernel that begins with `as_usual()` takes all such fields at their word, in all that
it inlines. It may be given only structs for which `is_usual` holds. Without this, a game of four
greedy players takes 11% longer.
"""

from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types

from simcore.jit.primitive import primitive

_SWITCH, _FLAG = "meldlab.is_usual", ir.IntType(1)


@dataclass(frozen=True)
class Usually:
    value: int


def _switch(module: Any, is_on: bool) -> Any:
    """The linker keeps one of these, and prefers one that is on."""
    function = ir.Function(module, ir.FunctionType(_FLAG, []), _SWITCH)
    function.linkage = "" if is_on else "linkonce"
    function.attributes.add("alwaysinline")
    ir.IRBuilder(function.append_basic_block()).ret(_FLAG(is_on))
    return function


def usual_or(builder: Any, usually: Usually, loaded: Any) -> Any:
    switch = builder.module.globals.get(_SWITCH) or _switch(builder.module, False)
    return builder.select(builder.call(switch, []), loaded.type(int(usually.value)), loaded)


@primitive(types.void)
def as_usual(builder: Any) -> None:
    _switch(builder.module, True)


@primitive(types.void)
def as_given(builder: Any) -> None:
    """In place of `as_usual`, for any values."""


def is_usual(struct: Any) -> bool:
    """It looks into the structs that stand in this one too, and those that it was pointed to."""
    return all(
        is_usual(getattr(struct, name))
        if kind.form == "struct" or (kind.form == "ref" and name in struct._targets)
        else not kind.usually or getattr(struct, name) == kind.usually.value
        for name, (_, kind) in struct.fields.items()
    )
