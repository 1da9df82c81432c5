"""The loop that plays a round of any game, for whoever chooses the moves."""

from collections.abc import Callable
from typing import Any

from simcore.engine.protocol import ROUND_OVER, Protocol
from simcore.engine.seat import MAX_CHOICES
from simcore.jit import kernel_for

Chooser = Callable[[Any, int], int]  # from a view and a choice to a move


def round_loop(
    protocol: Protocol, choose: Chooser, apply_legal: Any = None
) -> Callable[[Any, int], None]:
    """A kernel that plays on from a pending choice until the round is over."""
    apply, choices = apply_legal or protocol.apply, len(protocol.choices)
    assert choices <= MAX_CHOICES

    @kernel_for(apply, choose)
    def decide(game: Any, pending: int, choice: int) -> int:
        if choice >= choices or pending != choice:
            return pending
        game.choice = choice
        return apply(game, choice, choose(game.views[game.seat], choice))

    @kernel_for(apply, choose)
    def play_round(game: Any, pending: int) -> None:
        # Each line is compiled for its own choice, and runs straight on into the next.
        while pending != ROUND_OVER:
            pending = decide(game, pending, 0)
            pending = decide(game, pending, 1)
            pending = decide(game, pending, 2)
            pending = decide(game, pending, 3)
            pending = decide(game, pending, 4)
            pending = decide(game, pending, 5)

    return play_round
