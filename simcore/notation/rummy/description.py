"""A round of one of the Phase 10 games, as plain data."""

from typing import Any

from simcore.cards import SKIP, members
from simcore.games.rummy.choices import BEFORE_DRAW
from simcore.games.rummy.offers import has_top
from simcore.games.rummy.state import goal_due
from simcore.jit.kernel import in_python
from simcore.melds.hand import Hand
from simcore.notation.cards import Cards, drawn_out
from simcore.notation.documents import Data
from simcore.notation.notation import Described
from simcore.notation.position import Holding
from simcore.notation.rummy.moves import melds_on
from simcore.notation.rummy.position import GroupPosition, Wanted
from simcore.rules.model import Rules


def _player(rules: Rules, table: Any, seat: int) -> Data:
    player, known = table.seats[seat], Data()
    if rules.any_order:
        known["made"] = [phase + 1 for phase in members(player.made)]
    elif rules.plays_in_order:
        known["phase"] = min(player.phase + 1, len(rules.phases))
    if rules.declare_phase:
        known["declared"] = player.has_declared and in_python(goal_due)(table, player) + 1
    if rules.save_pile:
        known["has_saved"] = player.has_saved
    if rules.floating:
        known["floating"] = player.floats
    return {
        **known,
        "sits_out": not table.playing >> seat & 1,
        "skipped": bool(table.skipped >> seat & 1),
        "laid": player.goal + 1 if player.laid else False,
        "failed": player.failed or False,
        "draws": player.draws,
        "takes": player.takes,
        "known": Cards.counted(player.known),
        "taken": Cards.in_set(player.taken),
        "refused": Cards.in_set(player.refused),
        "unhit": Wanted.in_set(player.unhit if player.laid else 0),
    }


def _discards(rules: Rules, table: Any, has_drawn: bool) -> tuple[Cards, Cards]:
    """The top one, if it is told apart; and the others, from the top down where that matters."""
    top = Cards.in_set(1 << table.top if not has_drawn and in_python(has_top)(table) else 0)
    if rules.uncovers_discards:
        return top, Cards(table.discards[: table.discard_count][::-1].tolist()[len(top) :])
    others = table.face_up.copy()
    others[table.top] -= len(top)
    return top, Cards.counted(others)


def describe(rules: Rules, game: Any) -> Described:
    table, seats, has_drawn = game.table, range(game.players), game.choice not in BEFORE_DRAW
    top, face_up = _discards(rules, table, has_drawn)
    groups = [
        GroupPosition(table.melds[n].owner, laid) for n, laid in melds_on(rules, table).items()
    ]
    skips = table.spent.item(SKIP)
    skips -= sum(group.cards.count(SKIP) for group in groups) if skips else 0
    hands = [view.hand if table.playing >> view.seat & 1 else Hand() for view in game.views]
    found = Described(
        table={
            "turn": table.turn,
            "tiebreak": table.tiebreak,
            "top": top,
            "face_up": face_up,
            "out_of_play": Cards([SKIP] * skips) if skips else Cards.in_set(0),
            "reshuffled": Cards.counted(table.recycled),
            "groups": groups,
        },
        seats=[_player(rules, table, seat) for seat in seats],
        private=[{"hand": Holding.counted(hand.count)} for hand in hands],
        evident={
            "player": game.seat,
            "has_drawn": has_drawn,
            "hand_sizes": [hand.size for hand in hands],
            "hidden_count": table.hidden,
        },
    )
    if rules.save_pile:
        found.evident["saved_counts"] = [table.seats[seat].saved for seat in seats]
        for private, view in zip(found.private, game.views, strict=True):
            private["saved"] = Holding(sorted(view.saved[: view.me.saved].tolist()))
    if rules.is_quickplay:
        order, found.engine["phase_deck"] = drawn_out(game.phase_deck)
        found.table["phase_cards"] = (table.shown + 1).tolist()
        found.hidden["phase_deck"] = [card + 1 for card in order]
        found.evident["phase_cards_left"] = sorted(found.hidden["phase_deck"])
    return found
