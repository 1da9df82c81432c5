"""A round of mahjong, as plain data."""

from typing import Any

from simcore.cards import NO_CARD
from simcore.games.mahjong.choices import ASK_CALL, ASK_SWAP
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS, State
from simcore.jit.kernel import entry_of
from simcore.notation.cards import Cards
from simcore.notation.documents import Data
from simcore.notation.notation import Described
from simcore.notation.position import Holding
from simcore.rules.model import Rules


def places_before(seat: int, count: int) -> range:
    return range(seat * LUCKY_TILES, seat * LUCKY_TILES + count)


def _private(game: Any, seat: int, answered: int) -> Data:
    view, owners = game.views[seat], game.table.lucky_owner
    places = [at for other in range(PLAYERS) for at in places_before(other, game.put_down[other])]
    passed = [Cards.counted(view.passed * (view.passed_to == to)) for to in range(PLAYERS)]
    answer = "call" if game.calling >> seat & 1 else "let go"
    return {
        "board": int(game.boards[seat]) + 1,
        "hand": Holding.counted(view.hand.count),
        "put_down": Holding(int(game.face_down[at]) for at in places if owners[at] == seat),
        "answer": answer if answered >> seat & 1 else "",
        "boards_seen": [
            other for other in range(PLAYERS) if view.boards[other] >= 0 and other != seat
        ],
        "passed": passed if any(passed) else [],
    }


def describe(rules: Rules, game: Any) -> Described:
    table, seats, is_swap = game.table, range(PLAYERS), game.choice == ASK_SWAP
    may_call = entry_of(possible_callers, State)(game) if game.choice == ASK_CALL else 0
    exposed = [table.seats[seat].exposed for seat in seats]
    lucky = [table.lucky_owner[places_before(n, table.seats[n].set_out)].tolist() for n in seats]
    return Described(
        table={
            "turn": table.turn,
            "player": table.seat,
            "passing": table.passing or False,
            "thrown": Cards([table.thrown] if table.thrown != NO_CARD else []),
            "dead": Cards.counted(table.dead),
        }
        | ({"lucky": lucky, "lucky_place": table.lucky_place % LUCKY_TILES} if is_swap else {}),
        seats=[{"exposed": is_exposed} for is_exposed in exposed],
        private=[_private(game, seat, may_call & ~game.unasked) for seat in seats],
        evident={
            "hidden_count": table.hidden,
            "exposed_hands": [Cards.counted(table.seats[seat].shown) for seat in seats],
        },
        deduced=[{"boards": (view.boards + 1).tolist()} for view in game.views],
    )
