"""Ask a seat for a move.

The default policy is compiled into the engine as well, for a call by address costs it a fifth of
its time. Its moves are checked like any other's.
"""

from simcore.engine import match
from simcore.jit import kernel, rarely
from simcore.policies.rummy import greedy
from simcore.rummy.state import ASK_DISCARD, ASK_HIT, ASK_LAY, ASK_SKIP, ASK_TAKE, Game, View


@kernel
def ask(game: Game, view: View, choice: int) -> int:
    if rarely(not view.as_greedy >> choice & 1):
        return match.ask(game, view, choice)
    if choice == ASK_TAKE:
        return greedy.take(view)
    if choice == ASK_DISCARD:
        return greedy.discard(view)
    if choice == ASK_LAY:
        return greedy.lay(view)
    if choice == ASK_HIT:
        return greedy.hit(view)
    return greedy.skip(view) if choice == ASK_SKIP else greedy.timing(view)
