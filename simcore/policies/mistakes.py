"""A policy with `mistakes`, which makes that share of its choices at random."""

from simcore.engine.streams import happens
from simcore.engine.view import BaseView, Closure, run_closure
from simcore.jit import Ref, Struct, kernel, overlay


class Fallible(Struct):
    mistakes: float
    meant: Ref[Closure]
    at_random: Ref[Closure]


@kernel
def fallible_choice(view: BaseView) -> int:
    own = overlay(Fallible, view.own)
    return run_closure(view, own.at_random if happens(view.stream, own.mistakes) else own.meant)
