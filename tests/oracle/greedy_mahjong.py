"""The choices that the `greedy` policy allows in mahjong, however it settles ties."""

from itertools import combinations, permutations

from .cards import JOKER, without


def wants_call(board, hand, tile):
    return tile != JOKER and board.missing([*hand, tile]) < board.missing(hand)


def cheapest_losses(board, hand, candidates):
    """Those of `candidates` whose loss raises `missing` least."""
    missing = {tile: board.missing(without(hand, tile)) for tile in candidates}
    least = min(missing.values())
    return sorted(tile for tile in missing if missing[tile] == least)


def allows_pass(board, hand, passed):
    # The rules do not say whether the tiles are chosen together or one by one: either will do.
    least = min(
        board.missing(without(hand, *tiles)) for tiles in combinations(_passable(hand), len(passed))
    )
    return board.missing(without(hand, *passed)) == least or any(
        _cheapest_one_by_one(board, hand, order) for order in permutations(passed)
    )


def _cheapest_one_by_one(board, hand, order):
    for tile in order:
        if tile not in cheapest_losses(board, hand, _passable(hand)):
            return False
        hand = without(hand, tile)
    return True


def _passable(hand):
    return [tile for tile in hand if tile != JOKER]
