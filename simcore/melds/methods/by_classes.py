"""The method for a usual phase, whose slots all sort the cards into the same twelve classes.

Each layout is one bit of a vector, and a tally counts the naturals that each lacks. A turn is a
chain of steps that wait for the last, so idle capacity is spent to spare branches. `wilds` is
always the number that the hand holds, after any change. A class goes by the place of its count in
`held`.
"""

from simcore.cards import NO_CARD, SKIPS, WILD, WILDS
from simcore.jit import Int8, Span, count_among, highest, kernel, rarely
from simcore.jit.layout_sets import (
    LayoutSet,
    Tally,
    any_layout,
    below,
    count_down,
    count_down_twice,
    count_up,
    exactly,
    first_place,
    least,
    marks,
    no_counts,
    no_layouts,
    union,
    without_first,
)
from simcore.melds.goal_tables import (
    CLASSES,
    COUNT_BITS,
    DEPTH,
    MOST_TALLIED,
    NO_LAYOUT,
    ClassTable,
)
from simcore.melds.hand import Track


@kernel
def _use_after(table: ClassTable, held: int, card_class: int, further: int, bits: int) -> LayoutSet:
    copies = held >> card_class & (1 << bits) - 1
    return table.uses[DEPTH // bits * card_class + copies + further].layouts


@kernel
def _use(track: Track, card_class: int, further: int) -> LayoutSet:
    """The layouts with a slot for the last card held of a class, or for one so many further."""
    return _use_after(track.goal.classes, track.held, card_class, further, COUNT_BITS)


@kernel
def use_of(track: Track, card: int, further: int) -> LayoutSet:
    return _use(track, track.goal.classes.class_of[card], further)


@kernel
def _usable(track: Track, wilds: int) -> int:
    return min(wilds, track.goal.most_wilds)


@kernel
def within(track: Track, distance: int, wilds: int) -> LayoutSet:
    return track.live & below(track.tally, min(distance + _usable(track, wilds), MOST_TALLIED) + 1)


@kernel
def _settle(track: Track, lacking: int, wilds: int) -> int:
    """However many wilds there are, a phase needs a natural."""
    track.lacking = lacking
    track.missing = max(lacking - wilds, int(lacking > track.goal.most_wilds))
    return track.missing


@kernel
def _find_best(track: Track, lacking: int, wilds: int) -> int:
    track.best = track.live & exactly(track.tally, lacking)
    return _settle(track, lacking, wilds)


@kernel
def _next_use(table: ClassTable, held: int, card_class: int, bits: int) -> tuple[LayoutSet, int]:
    return _use_after(table, held, card_class, 1, bits), held + (1 << card_class)


@kernel
def tally_of(
    table: ClassTable, class_of: Span[Int8], cards: Span[Int8], bits: int
) -> tuple[Tally, int]:
    """For a whole hand, with its `held`, in which each class has so many bits."""
    tally, held = table.slots, 0
    for index in range(0, len(cards) - 1, 2):
        one, held = _next_use(table, held, class_of[cards[index] & 255], bits)
        other, held = _next_use(table, held, class_of[cards[index + 1] & 255], bits)
        tally = count_down_twice(tally, one, other)
    if len(cards) & 1:
        last, held = _next_use(table, held, class_of[cards[len(cards) - 1] & 255], bits)
        tally = count_down(tally, last)
    return tally, held


@kernel
def begin(track: Track, cards: Span[Int8], wilds: int) -> int:
    table = track.goal.classes
    track.live = table.all
    track.tally, track.held = tally_of(table, table.class_of, cards, COUNT_BITS)
    lacking, track.best = least(track.tally, track.live)
    return _settle(track, lacking, wilds)


@kernel
def gain(track: Track, card: int, wilds: int) -> int:
    table = track.goal.classes
    use, track.held = _next_use(table, track.held, table.class_of[card], COUNT_BITS)
    track.tally = count_down(track.tally, use)
    return _find_best(track, track.lacking - any_layout(track.best & use), wilds)


@kernel
def lose(track: Track, card: int, wilds: int) -> int:
    card_class = track.goal.classes.class_of[card]
    use = _use(track, card_class, 0)
    track.held -= 1 << card_class
    track.tally, track.best = count_up(track.tally, use), track.best & ~use
    if rarely(card == WILD):
        return _settle(track, track.lacking, wilds)
    if rarely(not any_layout(track.best)):
        return _find_best(track, track.lacking + 1, wilds)
    return track.missing


@kernel
def helps(track: Track, card: int, wilds: int) -> bool:
    if rarely(card == WILD):
        return wilds < track.goal.most_wilds and track.missing > 0
    return any_layout(track.best & use_of(track, card, 1)) and track.missing > 0


@kernel
def outs_of(track: Track, layouts: LayoutSet, wilds: int) -> int:
    """The cards that bring some of these layouts nearer."""
    found = no_layouts()
    for card_class in range(0, CLASSES * COUNT_BITS, COUNT_BITS):
        wanting = layouts & _use(track, card_class, 1)
        found = found | marks(wanting, track.goal.classes.marks[card_class // COUNT_BITS])
    return union(found) | WILDS * (any_layout(layouts) & (wilds < track.goal.most_wilds))


@kernel
def next_best(track: Track, wilds: int) -> LayoutSet:
    """Those that are one card further away than `missing`."""
    return track.live & exactly(
        track.tally, min(track.missing + _usable(track, wilds), MOST_TALLIED) + 1
    )


@kernel
def helpful(track: Track, further: int, wilds: int) -> int:
    """The cards that bring nearer a layout which is so much further away than the best."""
    layouts = next_best(track, wilds) if further else track.best
    return outs_of(track, layouts, wilds) if track.missing + further else 0


@kernel
def spare(track: Track, cards: int, wilds: int) -> int:
    if rarely(_usable(track, wilds) > track.lacking):
        return cards
    found = no_layouts()
    for card_class in range(0, CLASSES * COUNT_BITS, COUNT_BITS):
        unmoved = track.best & ~_use(track, card_class, 0)
        found = found | marks(unmoved, track.goal.classes.marks[card_class // COUNT_BITS])
    return cards & (union(found) | SKIPS | WILDS * (wilds > track.goal.most_wilds))


@kernel
def highest_spare(track: Track, cards: int, wilds: int) -> int:
    """Of some naturals."""
    if rarely(track.missing == 0) and _usable(track, wilds) > track.lacking:
        return highest(cards)
    table = track.goal.classes
    while cards:
        card = highest(cards)
        if any_layout(track.best & ~use_of(track, card, 0)):
            return card
        cards &= ~table.members[table.class_of[card]]
    return NO_CARD


@kernel
def first_best(track: Track) -> int:
    return track.goal.classes.layouts[first_place(track.best)]


@kernel
def next_layout(track: Track, wilds: int, slack: int, after: int) -> int:
    left, is_reached = within(track, slack, wilds), after == NO_LAYOUT
    while any_layout(left):
        layout, left = track.goal.classes.layouts[first_place(left)], without_first(left)
        if is_reached:
            return layout
        is_reached = layout == after
    return NO_LAYOUT


@kernel
def drop_dead(track: Track, supply: Span[Int8]) -> None:
    table, dead_slots = track.goal.classes, no_counts()
    for card_class in range(0, CLASSES * COUNT_BITS, COUNT_BITS):
        for copies in range(count_among(supply, table.members[card_class]) + 1, MOST_TALLIED + 1):
            use = table.uses[DEPTH // COUNT_BITS * card_class + copies].layouts
            if not any_layout(use):
                break
            dead_slots = count_up(dead_slots, use)
    alive = track.live & below(dead_slots, _usable(track, supply[WILD]) + 1)
    if any_layout(alive):
        track.live, (lacking, track.best) = alive, least(track.tally, alive)
        _settle(track, lacking, supply[WILD])
