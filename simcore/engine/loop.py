"""The quick loop: a game's kernels and a policy compiled into one. steps.py has the other."""

from collections.abc import Callable
from typing import Any

from simcore.engine.protocol import ROUND_OVER, IllegalMove, Protocol
from simcore.engine.view import MAX_CHOICES, USUAL_CHOICES
from simcore.jit import CHECKS_BOUNDS, kernel, kernel_for, rarely

_DOUBTS_POLICIES = CHECKS_BOUNDS  # a user's are checked always, as they answer


@kernel
def _is_trusted(view: Any, choice: int, move: int) -> bool:
    return True


def round_loop(protocol: Protocol, choose: Callable[[Any, int], int]) -> Callable[[Any, int], None]:
    """A kernel that plays on from a pending choice until the round is over."""
    apply, is_legal, choices = protocol.apply, protocol.is_legal, len(protocol.choices)
    is_legal = is_legal if _DOUBTS_POLICIES else _is_trusted
    assert choices <= MAX_CHOICES

    @kernel_for(apply, choose)
    def decide(game: Any, pending: int, choice: int) -> int:
        if pending != choice or choice >= choices:
            return pending
        game.choice = choice
        move = choose(game.views[game.seat], choice)
        if not is_legal(game.views[game.seat], choice, move):
            raise IllegalMove
        return apply(game, choice, move)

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
            if choices > USUAL_CHOICES and rarely(pending >= USUAL_CHOICES):
                pending = decide(game, pending, pending)

    return play_round
