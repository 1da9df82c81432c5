"""A set in a compiled plug-in: a mask that acts like the sorted tuple that plain Python gets."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, overload, register_model

from simcore.engine.faces import contains
from simcore.jit.bits import MemberIterator, popcount
from simcore.jit.primitive import WORD, primitive


class _MemberSet(types.SimpleIterableType):
    def __init__(self) -> None:
        super().__init__("member set", MemberIterator())


@register_model(_MemberSet)
class _MemberSetModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, WORD)


@primitive(_MemberSet(), types.int64)
def as_members(builder: Any, mask: Any) -> Any:
    return mask


@primitive(types.int64, _MemberSet())
def _as_mask(builder: Any, members: Any) -> Any:
    return members


@lower_builtin("getiter", _MemberSet)
def _iterate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, values[0])


@overload(len, strict=False)
def _length(members: Any) -> Any:
    return (lambda members: popcount(_as_mask(members))) if members == _MemberSet() else None


@overload(bool, strict=False)
def _truth(members: Any) -> Any:
    return (lambda members: _as_mask(members) != 0) if members == _MemberSet() else None


@overload(operator.contains, strict=False)
def _has(members: Any, member: Any) -> Any:
    if members == _MemberSet() and isinstance(member, types.Integer):
        return lambda members, member: contains(_as_mask(members), member)
    return None
