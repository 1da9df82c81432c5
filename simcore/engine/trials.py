"""A trial: guess the hidden cards, make one move, and play the round out."""

from simcore.engine.dice import Dice, next_word
from simcore.engine.match import Match, check_stop
from simcore.engine.seat import Seat, Strategy
from simcore.jit import Ref, Row, Struct, UInt64, call, clear, copy, kernel, scratch, section


class Trial(Struct):
    choice: int
    move: int
    merit: float  # what a search wants most of
    points: int
    turns_to_lay: int  # further turns; 0 for this one, -1 for never
    out: bool
    stalled: bool


class Guess(Struct):
    """Moves to play out on the same hidden cards."""

    key: UInt64
    trials: Row[Trial]


class Trials(Struct):
    """Every move on each of many guesses, one guess after another."""

    player: Ref[Seat]
    dice: Dice
    moves: int
    results: Row[Trial]


@kernel
def open_daydream(match: Match, model: Strategy, view: Seat) -> None:
    """Make a game in scratch memory safe to play on, by the policy that the seat imagines."""
    check_stop(view.strategy)
    copy(model.kernels, view.strategy.model)
    copy(model.numbers, view.strategy.numbers)
    model.as_greedy = 0
    clear(match.rows)
    clear(match.wins)
    match.recording = match.finished = False


@kernel
def run_trials(trials: Trials) -> None:
    guess = scratch(Guess)
    for first in range(0, len(trials.results), trials.moves):
        guess.key = next_word(trials.dice)
        guess.trials = section(trials.results, first, trials.moves)
        call(trials.player.strategy.play_guess, trials.player, guess)
