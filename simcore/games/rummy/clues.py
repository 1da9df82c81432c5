"""What the players give away about their hands. Policies and positions read it; no rule does.

Where all play as `greedy`, nobody looks, and none of it is kept.
"""

from simcore.games.rummy.state import State, View
from simcore.jit import clear, kernel


@kernel
def forget_round(game: State) -> None:
    if not game.is_unwatched:
        table = game.table
        clear(table.spent)
        clear(table.recycled)
        table.melded_count = 0
        for seat in range(table.players):
            player = table.seats[seat]
            clear(player.known)
            player.taken = player.refused = player.unhit = player.draws = player.takes = 0
            player.size = table.rules.hand_size * (table.playing >> seat & 1)


@kernel
def see_draw(game: State, view: View) -> None:
    if not game.is_unwatched:
        view.me.draws += 1
        view.me.refused |= game.table.offers


@kernel
def see_take(game: State, view: View, card: int) -> None:
    if not game.is_unwatched:
        view.me.known[card] += 1
        view.me.taken |= 1 << card
        view.me.takes += 1


@kernel
def _see_leave(view: View, card: int) -> None:
    view.me.known[card] -= view.me.known[card] > 0


@kernel
def see_meld(game: State, view: View, card: int, meld: int, number: int) -> None:
    if not game.is_unwatched:
        table = game.table
        entry = table.melded[table.melded_count]
        entry.card, entry.meld, entry.number = card, meld, number
        table.melded_count += 1
        table.spent[card] += 1
        _see_leave(view, card)


@kernel
def see_discard(game: State, view: View, card: int) -> None:
    if not game.is_unwatched:
        view.me.refused |= 1 << card
        _see_leave(view, card)


@kernel
def see_save(game: State, view: View) -> None:
    """It may have been any card that the player was seen to take."""
    if not game.is_unwatched:
        clear(view.me.known)


@kernel
def see_turn_end(game: State, view: View) -> None:
    if not game.is_unwatched:
        view.me.size, view.me.unhit = view.hand.size, game.table.wanted
