"""A round of one of the Phase 10 games, as plain data."""

from typing import Any

from simcore.cards import NAMES, members
from simcore.games.rummy.state import ASK_TAKE
from simcore.melds.hand import Hand
from simcore.notation.cards import counts_of, drawn_out, names_in_counts, names_in_set
from simcore.notation.documents import Data
from simcore.notation.notation import Described
from simcore.notation.rummy.moves import meld_texts
from simcore.rules.model import Rules


def _player(rules: Rules, table: Any, seat: int) -> Data:
    player, known = table.seats[seat], Data()
    if rules.any_order:
        known["made"] = [phase + 1 for phase in members(player.made)]
    elif rules.plays_in_order:
        known["phase"] = min(player.phase + 1, len(rules.phases))
    return known | {
        "sits_out": not table.playing >> seat & 1,
        "skipped": bool(table.skipped >> seat & 1),
        "laid": player.goal + 1 if player.laid else False,
        "failed": player.failed or False,
        "draws": player.draws,
        "known": names_in_counts(player.known),
        "taken": names_in_set(player.taken),
        "refused": names_in_set(player.refused),
        "unhit": names_in_set(player.unhit * player.laid),
    }


def describe(rules: Rules, game: Any) -> Described:
    table, seats, face_up = game.table, range(game.players), game.table.face_up.copy()
    has_top = game.choice == ASK_TAKE and not rules.boneyard
    face_up[table.top] -= has_top
    melded = table.as_array()[0]["melded"]["card"][: table.melded_count]
    groups = [
        {"seat": table.melds[n].owner, "cards": text}
        for n, text in meld_texts(rules, table).items()
    ]
    hands = [view.hand if table.playing >> view.seat & 1 else Hand() for view in game.views]
    found = Described(
        table={
            "turn": table.turn,
            "tiebreak": table.tiebreak,
            "top": NAMES[table.top] if has_top else "",
            "face_up": names_in_counts(face_up),
            "out_of_play": names_in_counts(table.spent - counts_of(melded)),
            "reshuffled": names_in_counts(table.recycled),
            "groups": groups,
        },
        seats=[_player(rules, table, seat) for seat in seats],
        private=[{"hand": names_in_counts(hand.count)} for hand in hands],
        evident={
            "player": game.seat,
            "has_drawn": game.choice != ASK_TAKE,
            "hand_sizes": [hand.size for hand in hands],
            "hidden_count": table.hidden,
        },
    )
    if rules.is_quickplay:
        order, found.engine["phase_deck"] = drawn_out(game.phase_deck)
        found.table["phase_cards"] = (table.shown + 1).tolist()
        found.hidden["phase_deck"] = [card + 1 for card in order]
        found.evident["phase_cards_left"] = sorted(found.hidden["phase_deck"])
    return found
