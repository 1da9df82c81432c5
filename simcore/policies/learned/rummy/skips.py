"""Whether to skip, and whom, with their features."""

from simcore.games.rummy.choices import ASK_SKIP
from simcore.games.rummy.legal import skippable
from simcore.games.rummy.state import View
from simcore.jit import Float32, Struct, each, kernel, overlay
from simcore.networks.network import Candidates, add_option, alone
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.learned.rummy.position import Rival, describe_rival
from simcore.policies.rummy import expert


class Timing(Struct):
    holds: Float32
    victim: Rival


class Victim(Struct):
    experts: Float32
    is_next: Float32
    is_previous: Float32
    distance: Float32
    victim: Rival


@kernel
def _add_victim(candidates: Candidates, view: View, seat: int) -> None:
    move, players = overlay(Victim, add_option(candidates, seat)), view.table.players
    move.experts, move.distance = candidates.count == 1, (seat - view.seat) % players / 3
    move.is_next, move.is_previous = seat == view.me.next, view.table.seats[seat].next == view.seat
    describe_rival(move.victim, view, seat)


@kernel
def describe_skips(view: View, candidates: Candidates, context: Context, first: int) -> int:
    others = skippable(view) & ~(1 << first)
    if not (others if view.choice == ASK_SKIP else first):
        return alone(candidates, first)
    set_context(context, view, candidates)
    if view.choice == ASK_SKIP:
        _add_victim(candidates, view, first)
        for seat in each(others):
            _add_victim(candidates, view, seat)
    else:
        playing = overlay(Timing, add_option(candidates, 1))
        holding = overlay(Timing, add_option(candidates, 0))
        describe_rival(playing.victim, view, expert.skip(view))
        holding.holds, holding.victim = 1, playing.victim
    return candidates.count
