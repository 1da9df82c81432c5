"""Plain rules for passing, throwing and calling, each with one idea, for comparison."""

from simcore.cards import JOKER, TILES
from simcore.engine.streams import pick
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.state import View
from simcore.jit import each, highest, kernel, lowest, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.queries import helps, spare
from simcore.policies.ranking import Ranking, best_move, enter


@kernel
def _spare_tiles(view: View) -> int:
    tiles = spare(view.hand, TILES)
    return tiles if tiles else 1 << JOKER


@kernel
def highest_tile(view: View) -> int:
    """The highest tile but a joker, needed or not."""
    tiles = view.hand.held & TILES
    return highest(tiles) if tiles else JOKER


@kernel
def lowest_spare(view: View) -> int:
    """The lowest tile whose loss does not raise `missing`."""
    return lowest(_spare_tiles(view))


@kernel
def any_spare(view: View) -> int:
    """Any tile whose loss does not raise `missing`."""
    return pick(view.stream, _spare_tiles(view))


@kernel
def any_spare_pass(view: View) -> int:
    """Any tile whose loss does not raise `missing`, if there is one."""
    return pick(view.stream, spare(view.hand, TILES) or view.hand.held & TILES)


@kernel
def deadest(view: View) -> int:
    """The spare tile with the fewest copies unseen, which is of least use to anybody."""
    ranking, unseen = scratch(Ranking), scratch(Counts)
    count_unseen(unseen.of, view)
    ranking.count = 0
    for tile in each(_spare_tiles(view)):
        enter(ranking, tile, float(-unseen.of[tile] - 2 * view.hand.count[tile]))
    return best_move(ranking)


@kernel
def never(view: View) -> int:
    """Never call."""
    return 0


@kernel
def for_mahjong(view: View) -> int:
    """Only to make mahjong."""
    return int(view.hand.missing == 1 and helps(view.hand, view.table.thrown))
