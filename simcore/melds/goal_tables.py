"""A rule set's goals as integer tables, and layouts as single integers."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Int16, Int32, Ref, Span, Struct, kernel
from simcore.jit.ways import WAYS_PER_SET, Tally, Ways
from simcore.limits import MAX_DEALT, MAX_OPTION_BITS

MAX_GROUPS = 8
MAX_PARTS = 4
DEPTH = 36  # more than a hand holds; no power of two, which would crowd the cache
CLASSES = 49  # one for each natural at most, and one for the cards that fit nowhere
FAST_CLASSES = 12
NO_LAYOUT = -1
MOST_TRACKED = 13  # cards in a goal: a tally counts to 15, and is compared with two more
MAX_LINES = 60  # of a hand's ledger


class Option(Struct):
    """One concrete form of a group."""

    size: int
    strict: int  # the set of slots that take no wild
    reach: int  # every card that some slot accepts
    family: int  # the naturals that can ever be hit on it
    claims: Int32  # the colours and numbers that no other group of a layout may claim
    step: Int8  # between the numbers of a run that grows at its ends
    is_uniform: bool  # all its slots accept the same cards
    accepts: Annotated[Span[int], MAX_DEALT]
    numbers: Annotated[Span[Int8], MAX_DEALT]


class Use(Struct):
    """The ways that have a slot for the nth card of a class: any slot, or one barred to wilds."""

    loose: Ways
    strict: Ways


class Block(Struct):
    """Up to 256 ways, of one goal or several, that sort the cards into the same classes."""

    slots: Tally
    strict_slots: Tally
    marks: Annotated[Span[Ways], FAST_CLASSES]  # `members`, in each word of a vector
    index: int
    classes: int
    has_strict: bool
    on_fast_path: bool
    class_of: Annotated[Span[Int8], CODES]
    shift_of: Annotated[Span[Int8], CODES]  # four times the class, in the fast path
    members: Annotated[Span[int], CLASSES]
    layouts: Annotated[Span[int], WAYS_PER_SET]
    uses: Annotated[Span[Use], CLASSES * DEPTH]  # by class, and then by how many of it are held
    no_cards: Annotated[Span[Int16], CODES]  # where each class starts in `uses`


class Part(Struct):
    """Those ways of a goal that lie in one block."""

    ways: Ways
    block: Ref[Block]
    classes: int  # the set of those that they have a slot for


class Lane(Struct):
    ways: Ways


class Ledger(Struct):
    """A goal's ways in blocks of 256, and the cards that count toward each of their conditions."""

    blocks: int
    conditions: int
    lines: int  # one for each block and condition
    starts: int  # the set of each block's first line
    always: int  # all those, if there are so few that picking among them would cost more
    skips: int
    weights: Annotated[Span[int], 5]  # of each colour's count, and of the number, in `row_of`
    needs: Annotated[Span[Int8], MAX_LINES]  # by condition
    counts_wilds: Annotated[Span[Int8], MAX_LINES]
    row_of: Span[Int32]  # by number, the cards held of it, and the colour of one more
    uses: Span[Lane]  # by row and line
    touched: Span[int]  # by row: the starts of the blocks in which it has a use
    layouts: Span[int]  # rising, and without the goal


class BoxedGroup(Struct):
    tiles: int  # the set from which it picks one
    size: int
    strict: int  # of its spaces, those that take no joker


class Box(Struct):
    """See boxes.py."""

    count: int
    groups: Annotated[Span[BoxedGroup], MAX_GROUPS]


class CompiledGoal(Struct):
    size: int
    skips: int
    points: int
    groups: int
    option_bits: int
    needs_natural: bool
    contested: bool  # whether it matters which slot picks first
    has_set: bool
    has_run: bool
    has_color: bool
    first_option: Annotated[Span[int], MAX_GROUPS]
    options: Annotated[Span[int], MAX_GROUPS]
    twin: Annotated[Span[int], MAX_GROUPS]  # the last group before it that is just the same, or -1
    part_count: int  # 0: for the solver alone
    parts: Annotated[Span[Part], MAX_PARTS]
    lines: int  # of its ledger; 0 for none
    ledger: Ref[Ledger]
    boxes: Span[Box]


class GoalTables(Struct):
    wild: int  # the card that stands for others
    has_boxes: bool  # for every goal
    goals: Span[CompiledGoal]
    options: Span[Option]
    blocks: Span[Block]
    # The solver is called by address, so that its code stays out of every hot loop.
    measure: int
    helpful: int
    spare: int
    next_layout: int
    is_within: int
    search_layouts: int


@kernel
def goal_of(layout: int) -> int:
    return layout >> MAX_OPTION_BITS


@kernel
def bare_layout(goal: int) -> int:
    """The layout with each group's first option. Layouts count up like an odometer."""
    return goal << MAX_OPTION_BITS


@kernel
def shift_of(target: CompiledGoal, group: int) -> int:
    return (target.groups - 1 - group) * target.option_bits


@kernel
def choice_in(target: CompiledGoal, layout: int, group: int) -> int:
    return layout >> shift_of(target, group) & ((1 << target.option_bits) - 1)


@kernel
def option_in(tables: GoalTables, layout: int, group: int) -> Option:
    target = tables.goals[goal_of(layout)]
    return tables.options[target.first_option[group] + choice_in(target, layout, group)]
