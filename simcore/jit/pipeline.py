"""Numba's compiler, told that our loops are short.

Loops here run over a few cards, seats or goals. Unrolled and vectorised as LLVM would have
them, they make a game 3% slower.
"""

from typing import Any

from llvmlite import ir
from numba.core import compiler, lowering, typed_passes, untyped_passes
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import register_pass

from simcore.jit.inlined import InlinedLibrary, OutermostLibrary, stand_in

# For what no kernel has: closures, `with`, array expressions, literals, counted references.
# With them a first run takes 17% more instructions.
_IDLE_STEPS = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
    typed_passes.IRLegalization,
)


def _keep_rolled(module: Any, jump: Any) -> None:
    hints = [
        module.add_metadata(["llvm.loop.unroll.runtime.disable"]),
        module.add_metadata(["llvm.loop.isvectorized", ir.IntType(32)(1)]),
    ]
    loop = ir.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, *hints)  # LLVM tells loops apart by a node that names itself
    jump.set_metadata("llvm.loop", loop)


class _Lower(lowering.Lower):
    def post_lower(self) -> None:
        super().post_lower()
        if hasattr(self.func_ir.func_id.func, "is_outlined"):
            self.function.attributes.discard("alwaysinline")
            self.function.attributes.add("noinline")
        for loop in compute_cfg_from_blocks(self.blocks).loops().values():
            header = self.blkmap[loop.header]
            for block in self.function.blocks:
                if block.is_terminated and header in block.terminator.operands:
                    _keep_rolled(self.module, block.terminator)


def pipeline_with(lower: type, without: tuple[type, ...] = ()) -> type:
    """Numba's usual compiler, with its last step in the hands of this class."""

    @register_pass(mutates_CFG=True, analysis_only=False)
    class Lowering(typed_passes.NativeLowering):
        _name = f"meldlab{lower.__name__}"

        @property
        def lowering_class(self) -> type:
            return lower

        def run_pass(self, state: Any) -> bool:
            place = state.targetctx.codegen(), state.func_id.func_qualname
            if not state.flags.forceinline:
                state.library = OutermostLibrary(*place)
                state.library.enable_object_caching()
                return bool(super().run_pass(state))
            state.library = InlinedLibrary(*place)
            state.flags.no_compile = True
            super().run_pass(state)
            state.cr = state.cr._replace(cfunc=stand_in())
            state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc, [state.library])
            return True

    class Compiler(compiler.CompilerBase):
        def define_pipelines(self) -> list[Any]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.passes = [
                (Lowering if step is typed_passes.NativeLowering else step, purpose)
                for step, purpose in manager.passes
                if step not in without
            ]
            manager.finalize()
            return [manager]

    return Compiler


Pipeline = pipeline_with(_Lower, _IDLE_STEPS)
