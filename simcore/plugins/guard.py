"""Where a user's choice meets the engine, which takes the built-in ones on trust."""

import functools
from collections.abc import Callable
from typing import Any

from simcore.engine.protocol import IllegalMove, Protocol
from simcore.engine.view import BaseView, Closure
from simcore.jit import Ref, Span, Struct, call, kernel, kernel_for, overlay
from simcore.jit.callback import Callback
from simcore.jit.kernel import address_of

_NO_SUCH_MOVE = -2


class Guarded(Struct):
    """What one choice of a plug-in reads."""

    kernel: int
    inherited: Ref[Closure]  # that of its base
    numbers: Span[float]


@kernel
def guarded_of(view: BaseView) -> Guarded:
    return overlay(Guarded, view.own)


def calling_back(
    choose: Callable[[BaseView], int], protocol: Protocol, guarded: Guarded
) -> Closure:
    """A choice that is made in Python."""
    guarded.keep(callback := Callback(choose, protocol.view, _NO_SUCH_MOVE))
    guarded.kernel = callback.address
    return Closure(kernel=_guard_of(protocol), own=guarded)


@functools.cache
def _guard_of(protocol: Protocol) -> int:
    is_legal = protocol.is_legal

    @kernel_for(is_legal)
    def guard(view: Any) -> int:
        move = call(guarded_of(view).kernel, view)
        if not is_legal(view, view.choice, move):
            view.answer = move
            raise IllegalMove
        return move

    return address_of(guard, protocol.view)
