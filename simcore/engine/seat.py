"""The one policy interface: a choice is a kernel that gets a seat's view and returns a move."""

from typing import Annotated

from simcore.engine.streams import RandomStream, happens
from simcore.errors import Stopped
from simcore.jit import Float32, Int8, Ref, Span, Struct, Usually, call, clear, kernel

MAX_CHOICES = 6
MAX_NUMBERS = 40
NO_MOVE = -1  # draw and not take, wait and not lay, stop hitting, keep a tile
UNANSWERED = -(1 << 62)

# The set of choices that a policy makes just as the loop's own policy does.
_Inlined = Annotated[int, Usually((1 << MAX_CHOICES) - 1)]


class Step(Struct):
    choice: int
    move: int


class CompiledPolicy(Struct):
    """The address of a kernel for each choice, and the numbers that they read."""

    kernels: Annotated[Span[int], MAX_CHOICES]
    inlined: _Inlined
    numbers: Annotated[Span[float], MAX_NUMBERS]
    stakes: Span[float]  # how much it cares for each goal
    chances: Span[float]  # and for a goal's distance; see hand_value.py
    networks: Span[Float32]  # one for each choice, end to end
    tips: int  # the set of those that casual follows
    mistakes: float
    meant: Annotated[Span[int], MAX_CHOICES]  # what a fallible policy does when it does not err
    at_random: Annotated[Span[int], MAX_CHOICES]
    budget: int  # the most determinizations that a search makes for one choice
    solved_turns: Span[Float32]  # the solitaire tables of all goals, end to end
    solved_start: Span[int]  # by goal; -1 for none
    model: Annotated[Span[int], MAX_CHOICES]  # expert's choices, from which `learned` starts
    lookahead: Span[Int8]  # the bytes of a search's `Lookahead`
    inherited: Annotated[Span[int], MAX_CHOICES]  # the choices that a plug-in replaced
    own_numbers: Span[float]  # a plug-in's
    memory: int  # the integers that it keeps for each seat
    stop: Span[bool]  # set from outside, to end a run within a round


class Seat(Struct):
    """A game's view adds the seat's own cards and the public table, and leads no further."""

    stream: RandomStream
    policy: Ref[CompiledPolicy]
    memory: Span[int]  # its policy's, and no part of the game
    inlined: _Inlined
    seat: int
    choice: int  # the last one that its policy was asked for
    answer: int
    sequel: Span[Step]  # in a playout, what is left of the seat's line
    inheriting: bool  # a plug-in is waiting for the move of its base


@kernel
def adopt(view: Seat, policy: CompiledPolicy) -> None:
    view.policy, view.inlined = policy, policy.inlined


@kernel
def forget(view: Seat) -> None:
    if len(view.memory):
        clear(view.memory)


@kernel
def ask(view: Seat, choice: int) -> int:
    view.choice, view.answer = choice, UNANSWERED
    view.answer = call(view.policy.kernels[choice], view)
    return view.answer


@kernel
def check_stop(policy: CompiledPolicy) -> None:
    if policy.stop[0]:
        raise Stopped


@kernel
def fallible_choice(view: Seat) -> int:
    """Stands in for every choice of a policy with `mistakes`."""
    policy = view.policy
    errs = happens(view.stream, policy.mistakes)
    return call((policy.at_random if errs else policy.meant)[view.choice], view)
