"""What a game gives `learned`, and the choice that it makes with that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.jit import Float32, Span, Struct, call, kernel, kernel_for, overlay, scratch
from simcore.networks import forms
from simcore.networks.network import Activations, Candidates, best_option
from simcore.policies.hand_value import Valuation


@dataclass(frozen=True)
class Features:
    """A weights file names each of these fields, so they may be added to but never changed."""

    describe: Callable[[Any, Candidates], int]  # lists the candidates, and counts them
    position: type[Struct]
    options: dict[str, type[Struct]]  # for each choice that is learned
    noise: float = 1  # of its playouts, against those of Phase 10: it learns so much more slowly
    fields: tuple[str, ...] = ("expert", "greedy", "expert", "learned")  # in training, by turns


class Learned(Valuation):
    """What it reads for one choice."""

    network: Span[Float32]
    expert: int  # the address of the strategy from which it starts


@kernel
def experts_move(view: Any) -> int:
    return call(overlay(Learned, view.own).expert, view)


def learned_choice(features: Features) -> Callable[[Any], int]:
    describe = features.describe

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
