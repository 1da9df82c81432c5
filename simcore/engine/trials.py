"""A trial: guess the hidden cards, make one move, and play the round out."""

from simcore.engine.dice import Dice, next_word
from simcore.engine.match import Match, check_stop
from simcore.engine.seat import Seat, Strategy
from simcore.jit import Ref, Row, Struct, UInt64, call, clear, copy, kernel


class Trial(Struct):
    key: UInt64  # trials with one key guess the same cards
    choice: int
    move: int
    merit: float  # what a search wants most of
    points: int
    turns_to_lay: int  # further turns; 0 for this one, -1 for never
    out: bool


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
    moves = trials.moves
    for guess in range(len(trials.results) // moves):
        key = next_word(trials.dice)
        for index in range(moves):
            trial = trials.results[guess * moves + index]
            trial.key = key
            call(trials.player.strategy.play_trial, trials.player, trial)
