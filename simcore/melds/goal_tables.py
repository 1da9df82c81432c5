"""A rule set's goals as integer tables, and layouts as single integers."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Int16, Int32, Ref, Span, Struct, Usually, kernel
from simcore.jit.layout_sets import LAYOUTS_A_SET, LayoutSet, Tally
from simcore.limits import MAX_DEALT, MAX_OPTION_BITS

MAX_GROUPS = SPACES_IN_ROW = 8
NO_LAYOUT = -1
BY_CLASSES, BY_CASES, BY_SOLVER = range(3)  # how a hand follows a goal; see methods/

CLASSES = 12  # and one more, for the cards that fit nowhere
CLASS_ROOM = 15
COUNT_BITS = 5  # for each class. The count of the cards that fit nowhere may run over
DEPTH = 40  # more than a hand holds, and a multiple of the bits of any count
MOST_TALLIED = 13  # cards in a goal: a tally counts to 15, and is compared with two more
MAX_COUNTS = 60  # that one hand keeps for by_hall.py


class Option(Struct):
    """One concrete form of a group."""

    size: int
    strict: int  # the set of slots that take no wild
    reach: int  # every card that some slot accepts
    eligible: int  # the naturals that can ever be hit on it
    claims: Int32  # the colours and numbers that no other group of a layout may claim
    height: Int16  # the sum of its numbers
    step: Int8  # between the numbers of a run that grows at its ends
    is_uniform: bool  # all its slots accept the same cards
    accepts: Annotated[Span[int], MAX_DEALT]
    numbers: Annotated[Span[Int8], MAX_DEALT]


class Block(Struct):
    layouts: LayoutSet


class ClassTable(Struct):
    """For by_classes.py."""

    slots: Tally  # of each layout
    all: LayoutSet
    marks: Annotated[Span[LayoutSet], CLASSES]  # a class's cards, in each word of a vector
    class_of: Annotated[Span[Int8], CODES]
    members: Annotated[Span[int], CLASS_ROOM * COUNT_BITS]
    uses: Annotated[Span[Block], CLASS_ROOM * DEPTH]  # those with a slot for a class's nth card
    layouts: Annotated[Span[int], LAYOUTS_A_SET]


class HallTable(Struct):
    """For by_hall.py: layouts in blocks, and the cards that count toward each condition."""

    conditions: int
    counts: int  # one for each block and condition
    starts: int  # the set of each block's first count
    always: int  # all those, if there are so few that picking among them would cost more
    weights: Annotated[Span[int], 5]  # of each colour's copies, and of the number, in `row_of`
    needs: Annotated[Span[Int8], MAX_COUNTS]  # by condition
    takes_wilds: Annotated[Span[Int8], MAX_COUNTS]
    row_of: Span[Int32]  # by number, the cards held of it, and the colour of one more
    uses: Span[Block]  # by row and count
    touched: Span[int]  # by row: the starts of the blocks in which it has a use
    all: Span[Block]  # by count
    layouts: Span[int]


class CaseGroup(Struct):
    tiles: int  # the set from which it picks one
    size: int
    strict: int  # of its spaces, those that take no joker


class Case(Struct):
    """For by_cases.py."""

    count: int
    groups: Annotated[Span[CaseGroup], MAX_GROUPS]


class SpaceTable(Struct):
    """For by_spaces.py."""

    strict: LayoutSet  # the spaces that take no joker
    unused: LayoutSet
    uses: Span[Block]  # by tile and copy
    rows: int


class Follower(Struct):
    """The kernels of a method, by address, so that only those in use are compiled."""

    begin: int  # with a new hand's cards. It returns `missing`, as does the next
    follow: int  # after a card has come (1) or gone (-1)
    helpful: int
    spare: int  # if asked for the highest only, it may leave the others out


class Solver(Follower):
    """For one goal."""

    next_layout: int
    count_within: int
    drop_dead: int


class CompiledGoal(Struct):
    number: int
    size: int
    skips: int
    most_wilds: int  # that can be used, for a phase needs a natural
    points: int
    groups: int
    option_bits: int
    reach: int  # every card that some slot accepts
    needs_natural: bool
    contested: bool  # whether it matters which slot picks first
    has_set: bool
    has_run: bool
    has_color: bool
    highest_first: bool  # its layouts come by falling height, and else by their number
    is_numbered: bool  # they do, and every slot is for one number
    is_vast: bool  # it has too many layouts to look past `missing` at every turn
    first_option: Annotated[Span[int], MAX_GROUPS]
    options: Annotated[Span[int], MAX_GROUPS]
    twin: Annotated[Span[int], MAX_GROUPS]  # the last group before it that is just the same, or -1
    method: int
    counts: int  # of its `hall`, if it has one
    hall: Ref[HallTable]
    cases: Span[Case]
    ends_board: bool  # it is the last row of one that has a table
    board: Ref[SpaceTable]
    classes: ClassTable


class GoalTables(Struct):
    wild: int  # the card that stands for others
    are_plain: Annotated[bool, Usually(True)]  # every hand with a goal is on the fast path
    goals: Span[CompiledGoal]
    options: Span[Option]
    several_goals: Follower
    by_spaces: Follower
    by_cases: Solver
    by_hall: Solver
    by_search: Solver
    search_layouts: int


@kernel
def goal_of(layout: int) -> int:
    return layout >> MAX_OPTION_BITS


@kernel
def bare_layout(goal: int) -> int:
    """The layout with each group's first option. Layouts count up like an odometer."""
    return goal << MAX_OPTION_BITS


@kernel
def shift_of(goal: CompiledGoal, group: int) -> int:
    return (goal.groups - 1 - group) * goal.option_bits


@kernel
def pick_in(goal: CompiledGoal, layout: int, group: int) -> int:
    return layout >> shift_of(goal, group) & ((1 << goal.option_bits) - 1)


@kernel
def option_in(tables: GoalTables, layout: int, group: int) -> Option:
    goal = tables.goals[goal_of(layout)]
    return tables.options[goal.first_option[group] + pick_in(goal, layout, group)]
