"""Structs: annotated classes that are one block of memory, to Python and to kernels alike.

    class Deck(Struct):
        left: int                           # a number; Int8 and its kin are stored narrow
        cards: Annotated[Span[Int8], 160]    # an array in place
        stream: RandomStream                        # a struct in place
        rules: Ref[Settings]                # a pointer to a struct
        mine: Near[Player]                  # one within the same block, which a copy takes along
        fresh: Span[Int8]                    # a pointer to a NumPy array

A kernel gets a struct as a bare pointer, so nothing is counted, checked or copied in a call.
"""

import ctypes
import functools
import inspect
import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, NoReturn, Protocol, Self, TypeVar, get_args, get_origin

import numpy as np
from numba import types
from numba.extending import typeof_impl

from simcore.jit.layout_sets import VectorType
from simcore.jit.usual import Usually

T = TypeVar("T")
CACHE_LINE = 64

Int8 = Annotated[int, "i1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
UInt64 = Annotated[Any, "u8"]
Float32 = Annotated[float, "f4"]
Ref = Annotated[T, "ref"]
Near = Annotated[T, "near"]  # stored as its distance from the field


class Span(Protocol[T]):
    """An array. Indices never wrap, and are checked only under NUMBA_BOUNDSCHECK=1."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


class StructType(types.Type):
    """What a kernel holds of a struct: its address."""

    def __init__(self, struct: type["Struct"]) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")


class SpanType(types.Type):
    """What a kernel holds of an array: its address and length."""

    def __init__(self, item: "Kind") -> None:
        self.item = item
        super().__init__(f"span[{item.form} {item.dtype.itemsize} {item.value}]")


@dataclass(frozen=True)
class Kind:
    """How one field or array item is stored, and what a kernel sees of it."""

    form: str  # number, vector, struct, array, ref, near or span
    dtype: np.dtype
    alignment: int
    value: Any
    length: int = 0
    field: str = ""  # where it was declared; none for an item
    usually: Usually | None = None


def _kind_of(annotation: Any) -> Kind:
    base, note = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, None)
    if isinstance(note, Usually):
        return replace(_kind_of(base), usually=note)
    if isinstance(note, VectorType):
        return Kind("vector", np.dtype(("u1", (note.vectors, 32))), 32, note)
    if note in ("ref", "near"):
        return Kind(note, np.dtype("i8"), 8, StructType(base))
    if get_origin(base) is Span:
        item = _kind_of(get_args(base)[0])
        if note is None:
            return Kind("span", np.dtype(("i8", 2)), 8, SpanType(item))
        dtype = np.dtype((item.dtype.base, (note, *item.dtype.shape)))
        return Kind("array", dtype, item.alignment, SpanType(item), note)
    if base is not Any and issubclass(base, Struct):
        return Kind("struct", base.dtype, base.alignment, StructType(base))
    dtype = np.dtype(note or {int: "i8", float: "f8", bool: "?"}[base])
    value = {"i": types.int64, "u": types.uint64, "f": types.float64, "b": types.boolean}
    return Kind("number", dtype, dtype.itemsize, value[dtype.kind])


def _round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def aligned_zeros(length: int, dtype: np.typing.DTypeLike) -> np.ndarray:
    """They begin a cache line, and share none with another thread's."""
    size = length * np.dtype(dtype).itemsize
    raw = np.zeros(size + 2 * CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype)


def _number_at(name: str) -> property:
    """ctypes reads it with no Python code between, which is three times as quick."""
    return property(operator.attrgetter(f"_numbers.{name}"))


@functools.cache
def _numbers_of(struct: type["Struct"]) -> type[ctypes.Structure]:
    members, end = list[tuple[str, Any]](), 0
    for name, (offset, kind) in struct.fields.items():
        if kind.form == "number":
            members += [("", ctypes.c_char * (offset - end))]
            members += [(name, np.ctypeslib.as_ctypes_type(kind.dtype))]
            end = offset + kind.dtype.itemsize
    return type("Numbers", (ctypes.Structure,), {"_fields_": members})


class _Structs(Sequence[Any]):
    """An array of structs in place. Most are never looked at, so each is made when it is."""

    def __init__(self, struct: type["Struct"], memory: np.ndarray, address: int) -> None:
        self.rows, self._places, size = memory, range(len(memory)), struct.dtype.itemsize
        self._at = functools.cache(lambda n: struct._over(memory[n : n + 1], address + n * size))

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        place = self._places[index]
        return list(map(self._at, place)) if isinstance(place, range) else self._at(place)


class _StructClass(type):
    """Lets a kernel name a struct's class, as in `scratch(Hand)`."""


typeof_impl.register(_StructClass, lambda struct, _: struct._numba_type_)


class Struct(metaclass=_StructClass):
    """Base of all structs. A new one is all zeros but for the fields that are given."""

    fields: ClassVar[dict[str, tuple[int, Kind]]] = {}
    dtype: ClassVar[np.dtype] = np.dtype([])
    alignment: ClassVar[int] = 1
    _numba_type_: ClassVar[StructType]
    _memory: np.ndarray
    _targets: dict[str, Any]
    _address: int

    def __init_subclass__(cls) -> None:
        cls.fields, end = dict(cls.fields), cls.dtype.itemsize
        for name, annotation in inspect.get_annotations(cls).items():
            kind = replace(_kind_of(annotation), field=f"{cls.__module__}.{cls.__name__}.{name}")
            if name in cls.fields:  # the same bytes, more closely typed
                offset, inherited = cls.fields[name]
                cls.fields[name] = (offset, replace(kind, field=inherited.field))
                continue
            offset = _round_up(end, kind.alignment)
            cls.fields[name], end = (offset, kind), offset + kind.dtype.itemsize
            cls.alignment = max(cls.alignment, kind.alignment)
        for name, (_, kind) in cls.fields.items():
            if kind.form == "number":
                setattr(cls, name, _number_at(name))
        cls.dtype = np.dtype(
            {
                "names": list(cls.fields),
                "offsets": [offset for offset, _ in cls.fields.values()],
                "formats": [kind.dtype for _, kind in cls.fields.values()],
                "itemsize": _round_up(end, cls.alignment),
            }
        )
        cls._numba_type_ = StructType(cls)

    def __init__(self, **values: Any) -> None:
        self._attach(memory := self.array(1), memory.ctypes.data)
        for name, value in values.items():
            setattr(self, name, value)

    @classmethod
    def array(cls, length: int) -> np.ndarray:
        """Zeroed structs in a row."""
        return aligned_zeros(length, cls.dtype)

    @classmethod
    def at(cls, array: Any, index: int = 0) -> Self:
        """One struct of an array, in place."""
        return cls._over(memory := array[index : index + 1], memory.ctypes.data)

    @classmethod
    def _over(cls, memory: np.ndarray, address: int) -> Self:
        struct = object.__new__(cls)
        struct._attach(memory, address)
        return struct

    @classmethod
    def from_address(cls, address: int, owner: object = None) -> Self:
        """In memory of the owner's, or that a kernel has handed over. Pointers read as numbers."""
        memory = (ctypes.c_char * cls.dtype.itemsize).from_address(address)
        vars(memory)["owner"] = owner
        return cls._over(np.frombuffer(memoryview(memory), cls.dtype), address)

    def __reduce__(self) -> NoReturn:
        """A copy would point into the original, so whatever holds a struct makes its own anew."""
        raise TypeError(f"{type(self).__name__} holds addresses, and cannot be copied or pickled")

    def keep(self, target: object) -> None:
        """Keep alive something whose address this holds as a plain number."""
        self._targets[str(id(target))] = target

    def as_array(self) -> np.ndarray:
        """The same memory as a structured array of one."""
        return self._memory

    def _attach(self, memory: np.ndarray, address: int) -> None:
        vars(self).update(_memory=memory, _targets={}, _address=address)

    def _read(self, name: str) -> Any:
        """Anything but a number. What lies in place is found once, and is then an attribute."""
        if name == "_numbers":
            numbers = _numbers_of(type(self)).from_address(self._address)
            return vars(self).setdefault(name, numbers)
        if name not in self.fields:
            raise AttributeError(name)
        if name in self._targets:
            return self._targets[name]
        (offset, kind), stored = self.fields[name], self._memory[name]
        place, item = self._address + offset, kind.value.item if kind.form == "array" else kind
        if kind.form == "near":
            return self._near(kind, place + stored[0])
        found: Any = stored[0]
        if kind.form == "struct":
            found = self._targets[name] = kind.value.struct._over(stored, place)
        elif item.form == "near":
            distances = [(8 * at, far) for at, far in enumerate(found.tolist()) if far]
            found = [self._near(item, place + at + far) for at, far in distances]
        elif item.form == "struct":
            found = _Structs(item.value.struct, found, place)
        return vars(self).setdefault(name, found) if kind.form in ("struct", "array") else found

    def _near(self, kind: Kind, address: int) -> "Struct":
        return kind.value.struct.from_address(int(address), self._memory)

    def _write(self, name: str, value: Any) -> None:
        kind = self.fields[name][1]
        if kind.form in ("ref", "span"):
            self._targets[name] = value  # keeps what is pointed at alive
        if kind.form == "ref":
            value = value._address
        elif kind.form == "span":
            if not value.flags.c_contiguous or value.dtype != kind.value.item.dtype:
                raise TypeError(f"{name} needs a contiguous array of {kind.value.item.dtype}")
            value = (value.ctypes.data, len(value))
        elif kind.form == "struct":
            self._read(name)._targets.update(value._targets)
            value = value._memory[0]
        elif kind.form == "array":
            self._memory[name][0, : len(value)] = value
            return
        self._memory[name][0] = value


BYTES = SpanType(_kind_of(Int8))

# Set from outside, so that mypy goes on checking field names against the annotations.
type.__setattr__(Struct, "__getattr__", Struct._read)
type.__setattr__(Struct, "__setattr__", Struct._write)
