"""How kernels read, write, copy and borrow structs and their arrays."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, config, imputils
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from simcore.jit.primitive import BYTE, POINTER, WORD
from simcore.jit.structs import BYTES, Kind, SpanType, StructType
from simcore.jit.usual import usual_or

_SPAN = ir.LiteralStructType([POINTER, WORD])
_POISON = 0xA5


@register_model(StructType)
class AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, POINTER)


@register_model(SpanType)
class _SpanModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _SPAN)


@unbox(StructType)
def _unbox_struct(numba_type: Any, struct: Any, unboxer: Any) -> Any:
    address = unboxer.pyapi.object_getattr_string(struct, "_address")
    pointer = unboxer.pyapi.long_as_voidptr(address)
    unboxer.pyapi.decref(address)
    return NativeValue(pointer)


@unbox(SpanType)
def _unbox_span(numba_type: Any, array: Any, unboxer: Any) -> Any:
    """For `entry_of`. The array must be contiguous, and have items of the right size."""
    python, builder = unboxer.pyapi, unboxer.builder
    buffer = python.alloca_buffer()
    failed = cgutils.is_not_null(builder, python.get_buffer(array, buffer))
    words = builder.bitcast(buffer, WORD.as_pointer())  # Py_buffer: address, owner, bytes
    address, size = (builder.load(builder.gep(words, [WORD(place)])) for place in (0, 2))
    length = builder.sdiv(size, WORD(numba_type.item.dtype.itemsize))
    span = _span(builder, builder.inttoptr(address, POINTER), length)
    return NativeValue(span, failed, lambda: python.release_buffer(buffer))


@imputils.lower_constant(StructType)
def _struct_class(context: Any, builder: Any, numba_type: Any, value: Any) -> Any:
    """A struct's class, named in a kernel, carries its type and no address."""
    return POINTER(None)


def _span(builder: Any, pointer: Any, length: Any) -> Any:
    return builder.insert_value(builder.insert_value(_SPAN(None), pointer, 0), length, 1)


def _stored_type(kind: Kind) -> Any:
    return types.uint8 if kind.dtype.kind == "b" else getattr(types, kind.dtype.name)


def _apart(builder: Any, kind: Kind, access: Any) -> Any:
    """Tell LLVM that no other field, and no other kind of item, lies at this address.

    Without it a game takes 2.5% longer, and with mixed phases 10%. So memory that is written as one
    struct must not be read through an `overlay` of another.
    """
    add = builder.module.add_metadata
    owner = add([kind.field or f"{kind.form} {kind.dtype}", add(["meldlab"]), WORD(0)])
    access.set_metadata("tbaa", add([owner, owner, WORD(0)]))
    return access


def _load(context: Any, builder: Any, kind: Kind, pointer: Any) -> Any:
    if kind.form == "struct":
        return pointer
    if kind.form == "array":
        return _span(builder, pointer, WORD(kind.length))
    if kind.form == "near":
        distance = _apart(builder, kind, builder.load(builder.bitcast(pointer, WORD.as_pointer())))
        return builder.gep(pointer, [distance])
    stored = _stored_type(kind) if kind.form == "number" else kind.value
    typed = builder.bitcast(pointer, context.get_value_type(stored).as_pointer())
    loaded = _apart(builder, kind, builder.load(typed, align=kind.alignment))
    loaded = usual_or(builder, kind.usually, loaded) if kind.usually else loaded
    return context.cast(builder, loaded, stored, kind.value)


def _store(context: Any, builder: Any, kind: Kind, pointer: Any, value: Any) -> None:
    if kind.form in ("struct", "array"):
        source = value if kind.form == "struct" else builder.extract_value(value, 0)
        cgutils.raw_memcpy(builder, pointer, source, WORD(kind.dtype.itemsize), 1)
        return
    if kind.form == "near":
        value = builder.sub(builder.ptrtoint(value, WORD), builder.ptrtoint(pointer, WORD))
    elif kind.form == "number":
        value = context.cast(builder, value, kind.value, _stored_type(kind))
    typed = builder.bitcast(pointer, value.type.as_pointer())
    _apart(builder, kind, builder.store(value, typed, align=kind.alignment))


@templates.infer_getattr
class _FieldTypes(templates.AttributeTemplate):
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> Any:
        return owner.struct.fields[name][1].value if name in owner.struct.fields else None


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, owner: StructType, struct: Any, name: str) -> Any:
    offset, kind = owner.struct.fields[name]
    return _load(context, builder, kind, builder.gep(struct, [WORD(offset)], inbounds=True))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    offset, kind = signature.args[0].struct.fields[name]
    value = context.cast(builder, values[1], signature.args[1], kind.value)
    _store(context, builder, kind, builder.gep(values[0], [WORD(offset)], inbounds=True), value)


def _item_pointer(context: Any, builder: Any, item: Kind, span: Any, index: Any, count: Any) -> Any:
    """The address of an item, the first of `count` that must all lie within the span."""
    if config.BOUNDSCHECK:
        length = builder.extract_value(span, 1)
        early = builder.icmp_signed("<", index, WORD(0))
        late = builder.icmp_signed(">", builder.add(index, count), length)
        with cgutils.if_unlikely(builder, builder.or_(early, late)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    offset = builder.mul(index, WORD(item.dtype.itemsize), flags=["nsw"])
    return builder.gep(builder.extract_value(span, 0), [offset], inbounds=True)


def _type_span_access(function: Any, signature_for: Any) -> None:
    @templates.infer_global(function)
    class Template(templates.AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            return signature_for(args[0]) if isinstance(args[0], SpanType) else None


_type_span_access(operator.getitem, lambda span: span.item.value(span, types.int64))
_type_span_access(operator.setitem, lambda span: types.void(span, types.int64, span.item.value))
_type_span_access(len, lambda span: types.int64(span))


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item, (span, index) = signature.args[0].item, values
    return _load(
        context, builder, item, _item_pointer(context, builder, item, span, index, WORD(1))
    )


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> None:
    item, (span, index, value) = signature.args[0].item, values
    pointer = _item_pointer(context, builder, item, span, index, WORD(1))
    _store(context, builder, item, pointer, value)


@lower_builtin(len, SpanType)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@intrinsic
def section(typing: Any, span: Any, start: Any, length: Any) -> Any:
    """`length` items of a span from `start` on, in place."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _span(builder, _item_pointer(context, builder, span.item, *values), values[2])

    return span(span, types.int64, types.int64), generate


@intrinsic
def scratch(typing: Any, struct: Any) -> Any:
    """A struct on the stack, not zeroed, which lasts until the calling kernel returns."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(BYTE, struct.struct.dtype.itemsize))
            memory.align = struct.struct.alignment
        pointer = builder.bitcast(memory, POINTER)
        if config.BOUNDSCHECK:  # so that reading what was never written changes a pinned game
            cgutils.memset(builder, pointer, WORD(struct.struct.dtype.itemsize), _POISON)
        return pointer

    return struct(struct), generate


def _extent(builder: Any, numba_type: Any, value: Any) -> tuple[Any, Any]:
    if isinstance(numba_type, StructType):
        return value, WORD(numba_type.struct.dtype.itemsize)
    size = builder.mul(builder.extract_value(value, 1), WORD(numba_type.item.dtype.itemsize))
    return builder.extract_value(value, 0), size


@intrinsic
def clear(typing: Any, target: Any) -> Any:
    """Zero a struct or a span."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.memset(builder, *_extent(builder, target, values[0]), 0)
        return context.get_dummy_value()

    return types.void(target), generate


@intrinsic
def copy(typing: Any, target: Any, source: Any) -> Any:
    """Overwrite a struct or a span from another that is at least as long."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer, size = _extent(builder, target, values[0])
        cgutils.raw_memcpy(builder, pointer, _extent(builder, source, values[1])[0], size, 1)
        return context.get_dummy_value()

    return types.void(target, target), generate


@intrinsic
def overlay(typing: Any, struct: Any, memory: Any) -> Any:
    """Read a span, or another struct, as this one."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _extent(builder, memory, values[1])[0]

    return struct(struct, memory), generate


@intrinsic
def copy_start(typing: Any, target: Any, source: Any, size: Any) -> Any:
    """Overwrite the first so many bytes of a struct."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, 1)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), generate


@intrinsic
def bytes_of(typing: Any, span: Any) -> Any:
    """A span's memory, byte by byte."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _span(builder, *_extent(builder, span, values[0]))

    return BYTES(span), generate
