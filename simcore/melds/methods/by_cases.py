"""The method for a mahjong row, in closed form.

A row is split into *cases* in which no two groups can pick the same tile. Each group then picks on
its own, and its best tiles are those of which the hand holds most. The whole row serves as the one
case, unless two of its groups are best served by the same held tile.

A hand's `layers` are the sets of tiles of which it holds at least 0, 1, 2 and so on.
"""

from simcore.cards import JOKER, JOKERS, RACK_SIZE, TILES
from simcore.jit import Int8, Span, at_least, highest, kernel, outlined, rarely
from simcore.limits import MAX_COPIES
from simcore.melds.goal_tables import SPACES_IN_ROW, Case, CompiledGoal
from simcore.melds.hand import Hand, Track


@kernel
def lay_layers(hand: Hand) -> None:
    for copies in range(MAX_COPIES + 1):
        hand.layers[copies] = at_least(hand.count, copies) & TILES


@kernel
def flip_layer(hand: Hand, tile: int, copy_number: int) -> None:
    """The hand gains or loses its nth copy of a tile."""
    if tile != JOKER:
        hand.layers[copy_number] ^= 1 << tile


@kernel
def _look_into(case: Case, layers: Span[int], jokers: int) -> tuple[int, int, int, int]:
    """As `look`, and the tiles that are best for two groups."""
    loose, has_three = SPACES_IN_ROW, layers[3] != 0
    strict = wanted = strictly_wanted = resting = contested = 0
    for index in range(case.count):
        group = case.groups[index]
        most = (layers[1] & group.tiles != 0) + (layers[2] & group.tiles != 0)
        if rarely(has_three):
            most += (layers[3] & group.tiles != 0) + (layers[4] & group.tiles != 0)
        filled = min(most, group.size)
        best = layers[filled] & group.tiles
        loose, strict = loose - filled, strict + max(group.strict - filled, 0)
        wanted |= best if filled < group.size else 0
        strictly_wanted |= best if filled < group.strict else 0
        resting, contested = resting | best, contested | resting & best
    helping = wanted | JOKERS if loose - jokers > strict else strictly_wanted
    return max(loose - jokers, strict), helping, resting | JOKERS, contested


@kernel
def look(row: CompiledGoal, layers: Span[int], jokers: int) -> tuple[int, int, int]:
    """`missing`, `helping` and `resting`, as in a track."""
    fewest, all_helping, all_resting, contested = _look_into(row.cases[0], layers, jokers)
    if contested & layers[1]:
        fewest = RACK_SIZE + 2
        for index in range(1, len(row.cases)):
            missing, helping, resting, _ = _look_into(row.cases[index], layers, jokers)
            stays, joins = fewest <= missing, missing <= fewest
            all_helping = all_helping * stays | helping * joins
            all_resting = all_resting * stays | resting * joins
            fewest = min(fewest, missing)
    return fewest, all_helping, all_resting


@kernel
def measure(hand: Hand, track: Track) -> int:
    track.missing, track.helping, track.resting = look(track.goal, hand.layers, hand.count[JOKER])
    return track.missing


@outlined
def catch_up(hand: Hand) -> None:
    lay_layers(hand)
    for index in range(hand.goal_count):
        track = hand.tracks[index]
        if hand.gained & (track.goal.reach | JOKERS) or hand.lost & track.resting:
            measure(hand, track)
    hand.gained = hand.lost = 0


@kernel
def may_change(track: Track, tile: int, change: int) -> bool:
    return (track.goal.reach | JOKERS if change > 0 else track.resting) >> tile & 1 != 0


@kernel
def look_after(hand: Hand, track: Track, tile: int, change: int) -> tuple[int, int]:
    copy_number, jokers = hand.count[tile] + (change > 0), hand.count[JOKER]
    flip_layer(hand, tile, copy_number)
    missing, helping, _ = look(track.goal, hand.layers, jokers + change * (tile == JOKER))
    flip_layer(hand, tile, copy_number)
    return missing, helping


@kernel
def begin(hand: Hand, track: Track, tiles: Span[Int8]) -> int:
    lay_layers(hand)
    return measure(hand, track)


@kernel
def follow(hand: Hand, track: Track, tile: int, change: int) -> int:
    lay_layers(hand)
    return measure(hand, track) if may_change(track, tile, change) else track.missing


@kernel
def helpful(hand: Hand, track: Track, tiles: int, further: int) -> int:
    return track.helping & tiles


@kernel
def spare(hand: Hand, track: Track, tiles: int, highest_only: int) -> int:
    found, doubtful = tiles & ~track.resting, tiles & track.resting
    while doubtful > (found if highest_only else 0):
        tile = highest(doubtful)
        found |= (look_after(hand, track, tile, -1)[0] == track.missing) << tile
        doubtful ^= 1 << tile
    return found
