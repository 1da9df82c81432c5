"""All that the engine knows of a policy: for each choice, a kernel from a seat's view to a move."""

from typing import Annotated

from simcore.engine.streams import RandomStream
from simcore.errors import Stopped
from simcore.jit import Ref, Span, Struct, Usually, call, clear, kernel

MAX_CHOICES = 9
USUAL_CHOICES = 6  # a game's first, which any rules ask for
NO_MOVE = -1  # draw and not take, wait and not lay, stop hitting, keep a tile
UNANSWERED = -(1 << 62)
DEFERRED = UNANSWERED + 1  # in place of a move: an agent will answer many games at once


class Step(Struct):
    choice: int
    move: int


class Closure(Struct):
    """A kernel's address, and what it reads beside the view, in a struct of its own making."""

    kernel: int
    own: Ref[Struct]


class CompiledPolicy(Struct):
    """A policy that is ready to play."""

    closures: Annotated[Span[Closure], MAX_CHOICES]
    inlined: int  # the set of choices that it makes just as the loop's own policy does
    agent: int  # among many games at once, which one it is, from 1
    memory: int  # the integers that it keeps for each seat
    stop: Span[bool]  # set from outside, to end a run within a round


class BaseView(Struct):
    """A game's view adds the seat's own cards and the public table, and leads no further."""

    stream: RandomStream
    style: int  # a roll that lasts for the whole game
    policy: Ref[CompiledPolicy]
    own: Ref[Struct]  # of the closure that is running
    memory: Span[int]  # its policy's, and no part of the game
    inlined: Annotated[int, Usually((1 << MAX_CHOICES) - 1, at_simplest=True)]
    seat: int
    choice: int  # the last one that its policy was asked for
    answer: int
    sequel: Span[Step]  # in a playout, what is left of the seat's candidate
    inheriting: bool  # a plug-in is waiting for the move of its base


@kernel
def adopt(view: BaseView, policy: CompiledPolicy) -> None:
    view.policy, view.inlined = policy, policy.inlined


@kernel
def forget(view: BaseView) -> None:
    if len(view.memory):
        clear(view.memory)


@kernel
def run_closure(view: BaseView, closure: Closure) -> int:
    view.own = closure.own
    return call(closure.kernel, view)


@kernel
def ask(view: BaseView, choice: int) -> int:
    view.choice, view.answer = choice, UNANSWERED
    view.answer = run_closure(view, view.policy.closures[choice])
    return view.answer


@kernel
def ask_instead(view: BaseView, policy: CompiledPolicy, memory: Span[int], choice: int) -> int:
    """What another policy than the seat's would answer. It may move the random stream on."""
    own_policy, own_memory = view.policy, view.memory
    view.policy, view.memory = policy, memory
    move = ask(view, choice)
    view.policy, view.memory = own_policy, own_memory
    return move


@kernel
def check_stop(policy: CompiledPolicy) -> None:
    if policy.stop[0]:
        raise Stopped
