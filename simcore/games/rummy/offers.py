"""What lies face up, and which of it may be taken."""

from simcore.cards import SKIP
from simcore.games.rummy.state import Player, Table
from simcore.jit import kernel, present, rarely


@kernel
def turn_up(table: Table, card: int, discarder: int) -> None:
    """Put a card on the discard pile or into the boneyard, which a skip never enters."""
    table.top, table.discarder = card, discarder
    if table.rules.boneyard:
        (table.spent if card == SKIP else table.face_up)[card] += 1
        table.offers |= 1 << card & table.rules.takeable
    else:
        table.face_up[card] += 1
        table.offers = 1 << card & table.rules.takeable
    if rarely(table.rules.uncovers_discards):
        table.discards[table.discard_count] = card
        table.discard_count += 1


@kernel
def pick_up(table: Table, card: int) -> None:
    table.face_up[card] -= 1
    table.offers ^= (table.face_up[card] == 0) << card
    if rarely(table.rules.uncovers_discards):
        table.discard_count -= 1


@kernel
def has_top(table: Table) -> bool:
    """Before the draw. Once the pile is empty, `top` is the card that lay there last."""
    return not table.rules.boneyard and table.face_up[table.top] > 0


@kernel
def renew_offers(table: Table) -> None:
    """After a turn that may have added no discard, or been a floater's."""
    if table.rules.boneyard:
        lying = present(table.face_up)
    else:
        table.top = table.discards[table.discard_count - 1] if table.discard_count else table.top
        lying = (table.discard_count > 0) << table.top
    table.offers, table.must_take = lying & table.rules.takeable, False


@kernel
def can_draw(table: Table) -> bool:
    return (table.hidden > 0 or not table.rules.boneyard) and not table.must_take


@kernel
def offer_to(table: Table, player: Player) -> None:
    """A floater must take what they can hit, and else draw."""
    renew_offers(table)
    if player.floats and (table.offers & table.wanted or can_draw(table)):
        table.offers &= table.wanted
        table.must_take = table.offers != 0


@kernel
def is_used_up(table: Table) -> bool:
    """Whether floaters have hit so much that nothing is left to draw."""
    renew_offers(table)
    is_bare = table.offers == 0 if table.rules.boneyard else table.discard_count < 2
    return is_bare and table.hidden == 0
