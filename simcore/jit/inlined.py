"""Kernels that only other kernels call, kept as LLVM IR.

Numba would optimise each and make machine code of it, with all that it calls, at every level of
nesting. Here that is done once, in the outermost kernel, which halves the time to compile.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import compile_result


class InlinedLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def stand_in() -> Any:
    """For the entry point that it lacks, by which Numba tells compiled functions apart."""
    return [].copy  # it must be a built-in, and equal to no other


def reduced(result: Any) -> tuple[Any, ...]:
    result.fndesc.typemap = result.fndesc.calltypes = None
    bitcode = result.library._get_module_for_linking().as_bitcode()
    return bitcode, result.fndesc, result.signature


def rebuilt(context: Any, bitcode: bytes, fndesc: Any, signature: Any) -> Any:
    library = InlinedLibrary(context.codegen(), fndesc.qualname)
    library._final_module = library._shared_module = llvm.parse_bitcode(bitcode)
    library._finalize_final_module()
    return compile_result(
        typing_context=context.typing_context,
        target_context=context,
        entry_point=stand_in(),
        library=library,
        signature=signature,
        fndesc=fndesc,
        objectmode=False,
        lifted=(),
        reload_init=[],
    )
