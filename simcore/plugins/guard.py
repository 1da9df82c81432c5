"""Where a user's choice meets the engine, which takes the built-in ones on trust."""

import functools
from typing import Any

from simcore.engine.protocol import IllegalMove, Protocol
from simcore.engine.seat import Closure, Seat
from simcore.jit import Ref, Span, Struct, call, kernel, kernel_for, overlay
from simcore.jit.kernel import address_of


class Guarded(Struct):
    """What one choice of a plug-in reads."""

    kernel: int
    inherited: Ref[Closure]  # that of its base
    numbers: Span[float]


@kernel
def guarded_of(view: Seat) -> Guarded:
    return overlay(Guarded, view.own)


@functools.cache
def guard_of(protocol: Protocol) -> int:
    is_legal = protocol.is_legal

    @kernel_for(is_legal)
    def guard(view: Any) -> int:
        move = call(guarded_of(view).kernel, view)
        if not is_legal(view, view.choice, move):
            view.answer = move
            raise IllegalMove
        return move

    return address_of(guard, protocol.view)
