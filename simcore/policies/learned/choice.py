"""What a game gives `learned`, and the choice that it makes with that."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from simcore.jit import Float32, Span, Struct, call, kernel, kernel_for, overlay, scratch
from simcore.networks import forms
from simcore.networks.network import Activations, Candidates, best_option
from simcore.policies.hand_value import Valuation

Describe = Callable[[Any, Candidates], int]  # lists a view's candidates, and counts them


class Inputs(NamedTuple):
    """Of one choice. Where weights may lack its network, expert's move is the first candidate."""

    describe: Describe
    move: type[Struct]
    share: float = 1  # of the usual, in which self-play studies it


@dataclass(frozen=True)
class Features:
    """A weights file names each field of these structs, so they may be added to but not changed."""

    position: type[Struct]
    choices: dict[str, Inputs]
    noise: float = 1  # of its playouts, against those of Phase 10: it learns so much more slowly


class Learned(Valuation):
    """What it reads for one choice."""

    network: Span[Float32]
    expert: int  # the address of the strategy from which it starts


@kernel
def experts_move(view: Any) -> int:
    return call(overlay(Learned, view.own).expert, view)


@functools.cache
def learned_choice(describe: Describe) -> Callable[[Any], int]:
    @kernel_for(describe)
    def learned(view: Any) -> int:
        """The move that its network scores highest."""
        candidates, found = scratch(Candidates), scratch(Activations)
        if describe(view, candidates) == 1:
            return candidates.moves[0]
        own = overlay(Learned, view.own)
        forms.evaluate(own.network, candidates, found)
        return candidates.moves[best_option(found, candidates.count)]

    return learned
