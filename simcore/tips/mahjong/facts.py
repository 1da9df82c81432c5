"""The facts of mahjong: of the position, and then of a tile."""

from simcore.cards import DRAGONS, FIRST_DRAGON, JOKER, JOKERS, TILES
from simcore.engine.faces import number_of
from simcore.games.mahjong.choices import ASK_CALL
from simcore.games.mahjong.state import EVERYBODY, PLAYERS, View, seat_after
from simcore.jit import at_least, each, kernel, popcount
from simcore.melds import queries
from simcore.melds.prospects import look_after, missing_for
from simcore.tips.facts import move_facts, position_facts
from simcore.tips.target import needed_by, needed_by_target, target_of

_UNKNOWN = 9


@kernel
def _exposed_rivals(view: View) -> int:
    found = 0
    for seat in range(PLAYERS):
        found |= view.table.seats[seat].exposed << seat
    return found & ~(1 << view.seat)


@kernel
def missing(view: View) -> int:
    """The tiles that you lack for your nearest row."""
    return view.hand.missing


@kernel
def target_missing(view: View) -> int:
    """The tiles that you lack for your target: the richest row, once its points are halved for
    each tile that you lack."""
    return missing_for(view.hand, target_of(view.hand))


@kernel
def target_points(view: View) -> int:
    """The points of that row."""
    return view.hand.tables.goals[view.hand.goals[target_of(view.hand)]].points


@kernel
def exposed(view: View) -> int:
    """1 if you have called, so that your tiles show."""
    return int(view.table.seats[view.seat].exposed)


@kernel
def jokers(view: View) -> int:
    """The jokers in your hand."""
    return int(view.hand.count[JOKER])


@kernel
def pairs(view: View) -> int:
    """The tiles that you hold twice or more."""
    return popcount(at_least(view.hand.count, 2) & TILES)


@kernel
def passing(view: View) -> int:
    """1, 2 or 3 in those passes, and otherwise 0."""
    return view.table.passing


@kernel
def own_tile(view: View) -> int:
    """In a swap: 1 if the tile before you is still one that you set out."""
    table = view.table
    return int(
        table.seats[view.seat].set_out > 0 and table.lucky_owner[table.lucky_place] == view.seat
    )


@kernel
def draws_next(view: View) -> int:
    """1 if you draw next, unless somebody calls."""
    return int(seat_after(view.table.seat, 1) == view.seat)


@kernel
def turn(view: View) -> int:
    """The turns of all players so far in this round, divided by 4 and rounded up."""
    return (view.table.turn + PLAYERS - 1) // PLAYERS


@kernel
def round(view: View) -> int:
    """The rounds before this one."""
    return view.table.round


@kernel
def rivals_exposed(view: View) -> int:
    """The rivals whose tiles show."""
    return popcount(_exposed_rivals(view))


@kernel
def rival_missing(view: View) -> int:
    """The fewest tiles that any of them lacks, or else 9."""
    fewest = _UNKNOWN
    for seat in each(_exposed_rivals(view)):
        fewest = min(fewest, view.table.seats[seat].hand.missing)
    return fewest


@kernel
def points_behind(view: View) -> int:
    """By how many points the rival with the best score leads you. It is negative if you lead."""
    most = 0
    for seat in each(EVERYBODY ^ 1 << view.seat):
        most = max(most, view.table.seats[seat].score)
    return most - view.table.seats[view.seat].score


OF_POSITION = position_facts(
    *(missing, target_missing, target_points, exposed, jokers, pairs, passing, own_tile),
    *(draws_next, turn, round, rivals_exposed, rival_missing, points_behind),
)


@kernel
def _thrown(view: View) -> int:
    return 1 << view.table.thrown if view.choice == ASK_CALL else 0


@kernel
def number(view: View, tile: int) -> int:
    """Its number. It is 0 for a dragon or a joker."""
    return number_of(tile) * (tile < FIRST_DRAGON)


@kernel
def dragon(view: View) -> int:
    """1 for a dragon."""
    return DRAGONS


@kernel
def joker(view: View) -> int:
    """1 for a joker."""
    return JOKERS


@kernel
def needed(view: View) -> int:
    """1 if you would lack more without it; for a tile to call, if you would lack fewer with it."""
    return needed_by(view.hand, _thrown(view), view.choice == ASK_CALL)


@kernel
def spare(view: View) -> int:
    """1 for a tile in your hand that is not needed, and is no joker."""
    return queries.spare(view.hand, TILES)


@kernel
def for_target(view: View) -> int:
    """As `needed`, but for your target alone."""
    return needed_by_target(view.hand, _thrown(view), view.choice == ASK_CALL)


@kernel
def rows(view: View, tile: int) -> int:
    """The rows that it counts toward, of those that lack at most one more than your nearest."""
    hand, change, found = view.hand, 1 if view.choice == ASK_CALL else -1, 0
    for index in range(hand.goal_count):
        before = missing_for(hand, index)
        found += before <= hand.missing + 1 and look_after(hand, index, tile, change)[0] != before
    return found


@kernel
def on_board(view: View) -> int:
    """1 if some space on your board takes it."""
    return view.table.rules.boards[view.boards[view.seat]].accepts | JOKERS


@kernel
def copies(view: View, tile: int) -> int:
    """Its copies in your hand."""
    return int(view.hand.count[tile])


@kernel
def seen(view: View, tile: int) -> int:
    """Its copies that have been thrown, or that show in a rival's hand."""
    found = int(view.table.dead[tile])
    for seat in each(_exposed_rivals(view)):
        found += view.table.seats[seat].shown[tile]
    return found


@kernel
def _wanted_by_rivals(view: View, most_missing: int) -> int:
    found = 0
    for seat in each(_exposed_rivals(view)):
        hand = view.table.seats[seat].hand
        found |= (
            queries.helpful(hand, view.hand.held & TILES) if hand.missing <= most_missing else 0
        )
    return found


@kernel
def helps_rival(view: View) -> int:
    """1 if it would bring a rival whose tiles show nearer."""
    return _wanted_by_rivals(view, _UNKNOWN)


@kernel
def gives_mahjong(view: View) -> int:
    """1 if such a rival can call it for mahjong."""
    return _wanted_by_rivals(view, 1)


OF_TILE = move_facts(
    *(number, dragon, joker, needed, spare, for_target, rows, on_board, copies, seen),
    *(helps_rival, gives_mahjong),
)


@kernel
def mine(view: View, place: int) -> int:
    """1 if it is one that you set out."""
    return int(view.table.lucky_owner[place] == view.seat)


OF_SWAPPED = move_facts(mine)
