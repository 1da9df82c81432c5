"""The one policy interface: a choice is a kernel that gets a seat's view and returns a move."""

from typing import Annotated

from simcore.engine.dice import Dice, happens
from simcore.jit import Float32, Ref, Row, Struct, call, kernel
from simcore.melds.hand import Hand

MAX_CHOICES = 6
MAX_NUMBERS = 40
NO_MOVE = -1  # draw and not take, wait and not lay, stop hitting, keep a tile
UNANSWERED = -(1 << 62)


class Strategy(Struct):
    """A policy, compiled: the address of a kernel for each choice, and the numbers they read."""

    kernels: Annotated[Row[int], MAX_CHOICES]
    as_greedy: int  # the set of choices that it makes just as greedy does
    numbers: Annotated[Row[float], MAX_NUMBERS]
    mistakes: float
    meant: Annotated[Row[int], MAX_CHOICES]  # what a fallible policy does when it does not err
    at_random: Annotated[Row[int], MAX_CHOICES]
    budget: int  # the most guesses that a search makes for one choice
    solved_turns: Row[Float32]  # the solitaire tables of all goals, end to end
    solved_start: Row[int]  # by goal; -1 for none
    model: Annotated[Row[int], MAX_CHOICES]  # how a search imagines everybody to choose
    play_guess: int
    inherited: Annotated[Row[int], MAX_CHOICES]  # the choices that a plug-in replaced
    stop: Row[bool]  # set from outside, to end a run within a round


class Seat(Struct):
    """What is private to a player. A game's view adds the table, and nothing leads further."""

    hand: Hand
    dice: Dice
    strategy: Ref[Strategy]
    as_greedy: int
    seat: int
    choice: int  # the last one that it was asked for
    answer: int
    inheriting: bool  # a plug-in is waiting for the move of its base


@kernel
def adopt(view: Seat, strategy: Strategy) -> None:
    view.strategy, view.as_greedy = strategy, strategy.as_greedy


@kernel
def fallible_choice(view: Seat) -> int:
    """Stands in for every choice of a policy with `mistakes`."""
    strategy = view.strategy
    errs = happens(view.dice, strategy.mistakes)
    return call((strategy.at_random if errs else strategy.meant)[view.choice], view)
