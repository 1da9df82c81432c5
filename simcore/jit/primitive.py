"""Functions that are a few LLVM instructions, emitted in place."""

import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic

BYTE, WORD = ir.IntType(8), ir.IntType(64)
POINTER = BYTE.as_pointer()


def primitive(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *values)` into a function that kernels can call.

    A parameter of None accepts any type; the others are converted to.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            value = emit(builder, *values)
            return context.get_dummy_value() if result is types.void else value

        def typer(context: Any, *given: Any) -> Any:
            wanted = [want or got for want, got in zip(parameters, given, strict=True)]
            return signature(result, *wanted), generate

        typer.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
        typer.__name__ = emit.__name__
        return intrinsic(typer)

    return define


def llvm_call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call one of LLVM's own portable intrinsics."""
    shape = ir.FunctionType(result, [value.type for value in values])
    function = builder.module.globals.get(name) or ir.Function(builder.module, shape, name)
    return builder.call(function, values)


def constant_table(builder: Any, name: str, values: Any) -> Any:
    """An empty instruction hides its address, or each entry's would be loaded apart: up to 4%."""
    table = builder.module.globals.get(name) or cgutils.global_constant(builder, name, values)
    table.align = 64
    hidden = builder.asm(ir.FunctionType(table.type, [table.type]), "", "=r,0", [table], False)
    hidden.attributes.add("readnone")
    hidden.attributes.add("nounwind")
    return hidden


def spread_over(builder: Any, vector: Any, value: Any) -> Any:
    """A vector of this type with the value in every place."""
    single = builder.insert_element(vector(None), value, WORD(0))
    return builder.shuffle_vector(single, single, ir.VectorType(ir.IntType(32), vector.count)(None))
