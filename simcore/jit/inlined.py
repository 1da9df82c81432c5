"""Kernels that only other kernels call, kept as LLVM IR.

Numba would link each with all that it calls, optimise that and make machine code of it, at every
level of nesting. Here that is done once, in the outermost kernel. Without this, a first run takes
1.7 times as long.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import compile_result


class InlinedLibrary(JITCodeLibrary):
    pieces: dict[str, bytes]  # by name: its own bitcode and its callees', each after those it calls
    _shared_module: Any

    def finalize(self) -> None:
        self.pieces, module = {}, self._final_module
        (name,) = (f.name for f in module.functions if _is_exported(f))
        for library in dict.fromkeys(self._linking_libraries):
            if isinstance(library, InlinedLibrary):
                self.pieces |= library.pieces
            else:
                module.link_in(library._get_module_for_linking(), preserve=True)
        self.pieces[name], self._finalized = module.as_bitcode(), True

    def _get_module_for_linking(self) -> Any:
        self._ensure_finalized()
        if self._shared_module is None:
            module, *others = map(llvm.parse_bitcode, self.pieces.values())
            for other in others:
                module.link_in(other)
            for name in self.pieces:
                module.get_function(name).linkage = "linkonce_odr"
            self._shared_module = module
        return self._shared_module


class OutermostLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Outlined kernels stay its own, for each copy is compiled for its caller's values.

        An internal function still has a symbol, which the JIT hands to later code that names it.
        A private one has none.
        """
        inlined = (each for each in self._linking_libraries if isinstance(each, InlinedLibrary))
        names = {name for library in inlined for name in library.pieces}
        for function in self._final_module.functions:
            if function.name in names:
                function.linkage = "private"
        super()._optimize_final_module()


def _is_exported(function: Any) -> bool:
    return not function.is_declaration and function.linkage == llvm.Linkage.external


def stand_in() -> Any:
    """For the entry point that it lacks, by which Numba tells compiled functions apart."""
    return [].copy  # it must be a built-in, and equal to no other


def reduced(result: Any) -> tuple[Any, ...]:
    result.fndesc.typemap = result.fndesc.calltypes = None
    result.library._ensure_finalized()
    return result.library.pieces, result.fndesc, result.signature


def rebuilt(context: Any, pieces: dict[str, bytes], fndesc: Any, signature: Any) -> Any:
    library = InlinedLibrary(context.codegen(), fndesc.qualname)
    library.pieces, library._finalized = pieces, True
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
