"""The one jit decorator of the project, and calls through an address."""

import functools
import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from numba import types
from numba.core import cgutils, config
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

from simcore.errors import InputError
from simcore.jit.cache import CacheEntry, KernelCache
from simcore.jit.pipeline import Pipeline
from simcore.jit.structs import UInt64

Function = TypeVar("Function", bound=Callable[..., Any])

CHECKS_BOUNDS = bool(config.BOUNDSCHECK)

# Without Numba's runtime a kernel cannot allocate: trying to is a compile error.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Dispatcher(CPUDispatcher):
    def get_call_template(self, args: Any, keywords: Any) -> Any:
        # Numba would compile one more copy for each constant that is passed: 23% more work.
        return super().get_call_template(tuple(map(types.unliteral, args)), keywords)

    def compile(self, signature: Any) -> Any:
        if not isinstance(self._cache, KernelCache) or self.targetoptions.get("forceinline"):
            return super().compile(signature)
        with self._cache.entry(signature, self.targetctx.codegen()).claimed():
            return super().compile(signature)


class Kernel:
    """A function that is compiled when first needed, by other kernels or by Python."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        functools.update_wrapper(self, function)
        if function.__module__.startswith("simcore."):
            _KERNELS[function.__module__, function.__name__] = self

    def __reduce__(self) -> tuple[Any, ...]:
        return _kernel_named, (self.function.__module__, self.function.__name__)

    def _dispatcher(self, variant: str, **options: bool) -> Any:
        if config.DISABLE_JIT:
            raise InputError(
                "The games cannot run without Numba's compiler, so unset NUMBA_DISABLE_JIT. "
                "To debug a policy of your own, add compile=no to it, as in mine.py:p:compile=no."
            )
        dispatcher = _Dispatcher(
            self.function, targetoptions=_OPTIONS | options, pipeline_class=Pipeline
        )
        if self.function.__module__.startswith("simcore."):  # the cache watches no other sources
            dispatcher._cache = KernelCache(self.function, variant)
        return dispatcher

    @functools.cached_property
    def _for_kernels(self) -> Any:
        return self._dispatcher("inner", no_cpython_wrapper=True, forceinline=True)

    @functools.cached_property
    def _for_calls(self) -> Any:
        return self._dispatcher("address", no_cpython_wrapper=True)

    @functools.cached_property
    def _for_python(self) -> Any:
        return self._dispatcher("entry", nogil=True)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._for_kernels)

    def __call__(self, *arguments: Any) -> Any:
        return self._for_python(*arguments)


_KERNELS: dict[tuple[str, str], Kernel] = {}


def _kernel_named(module: str, name: str) -> Kernel:
    return _KERNELS[module, name]


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def in_python(function: Function) -> Function:
    """A kernel's own source, for a call that is too small to be worth compiling."""
    return cast(Function, cast(Kernel, function).function)


def outlined(function: Function) -> Function:
    """A kernel that is called and not inlined: a large one, which would be compiled many times."""
    vars(function)["is_outlined"] = True
    return kernel(function)


def kernel_for(*parts: Callable[..., Any]) -> Callable[[Function], Function]:
    """For a kernel that is made inside a function, once for each choice of the kernels it calls."""

    def specialise(function: Function) -> Function:
        names = [f"{part.__module__}.{part.__name__}" for part in parts]
        suffix = hashlib.sha256(" ".join(names).encode()).hexdigest()[:8]
        function.__name__ = function.__qualname__ = f"{function.__name__}_{suffix}"
        for part in parts:  # it is cached only if they all are
            if not part.__module__.startswith("simcore."):
                function.__module__ = part.__module__
        return kernel(function)

    return specialise


def native_address(dispatcher: Any, parameters: tuple[Any, ...]) -> int:
    """The machine code of a Numba function that returns an integer, for `call`."""
    dispatcher.compile(types.int64(*parameters))
    compiled = dispatcher.overloads[parameters]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def _signature(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    numbers = {int: types.int64, UInt64: types.uint64}
    return tuple(numbers.get(p) or getattr(p, "_numba_type_", p) for p in parameters)


@functools.cache
def address_of(function: Callable[..., int], *parameters: Any) -> int:
    """Compile a kernel for these structs, `int` and `UInt64`, and give its address for `call`."""
    return native_address(cast(Kernel, function)._for_calls, _signature(parameters))


@functools.cache
def entry_of(function: Function, *parameters: Any) -> Function:
    """A kernel compiled likewise, for Python to call quickly, with no look at the types."""
    return cast(Function, cast(Kernel, function)._for_python.compile(_signature(parameters)))


class Build(NamedTuple):
    """A kernel as `address_of` compiles it, or as `entry_of` and a call from Python do."""

    function: Any
    parameters: tuple[Any, ...]
    is_entry: bool = False

    def compiled(self) -> object:
        return (entry_of if self.is_entry else address_of)(self.function, *self.parameters)

    def _in_cache(self) -> CacheEntry:
        dispatcher = self.function._for_python if self.is_entry else self.function._for_calls
        signature = _signature(self.parameters)
        return dispatcher._cache.entry(signature, dispatcher.targetctx.codegen())

    def is_missing(self) -> bool:
        """From the cache, which holds only simcore's own kernels."""
        return self.function.__module__.startswith("simcore.") and not self._in_cache().exists()

    def is_being_compiled(self) -> bool:
        return self._in_cache().is_claimed()


@intrinsic
def call(typing: Any, address: Any, *arguments: Any) -> Any:
    """Call the kernel at an address. Caller and callee are compiled and cached apart."""
    parameters = tuple(types.unliteral(argument) for argument in arguments)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        shape = convention.get_function_type(types.int64, parameters)
        function = builder.inttoptr(values[0], shape.as_pointer())
        given = cgutils.unpack_tuple(builder, values[1])
        status, result = convention.call_function(builder, function, types.int64, parameters, given)
        failed = builder.icmp_signed("!=", status.code, status.code.type(0))
        with cgutils.if_unlikely(builder, failed):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, types.StarArgTuple.from_types(parameters)), generate
