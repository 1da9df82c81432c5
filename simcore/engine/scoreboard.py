"""A scoreboard, or a handicap, from which games are played; and what a round adds to it."""

from dataclasses import dataclass

from simcore.cards import set_of
from simcore.engine.state import Start
from simcore.errors import InputError
from simcore.prose import counted
from simcore.rules.model import Rules


@dataclass(frozen=True)
class Scoreboard:
    scores: tuple[int, ...] = ()
    phases: tuple[int, ...] = ()  # those to be tried next, from 1
    round: int | None = None
    starter: int | None = None
    assumed: tuple[str, ...] = ()
    made: tuple[int, ...] = ()  # with phases in any order, each seat's set of them
    failed: tuple[int, ...] = ()
    tied: tuple[int, ...] = ()  # the seats that are to play a tie-break
    saved: tuple[tuple[int, ...], ...] = ()  # each seat's save pile; NO_CARD for an unknown card
    winners: tuple[int, ...] | None = None  # once the game is over

    def rounds_in_words(self, rounds: int) -> str:
        return f"{self.round} of {counted(rounds, 'round')} played so far"

    def as_start(self, players: int) -> Start:
        number = self.round or 0
        return Start(
            scores=self.scores,
            phases=[phase - 1 for phase in self.phases],
            made=self.made,
            failed=self.failed,
            tied=set_of(self.tied),
            saved_counts=list(map(len, self.saved)),
            saved=[card for pile in self.saved for card in pile],
            round=number,
            starter=number % players if self.starter is None else self.starter,
        )


@dataclass(frozen=True)
class RoundResult:
    points: tuple[int, ...]
    laid: tuple[int, ...]  # for each seat the phase, from 1, or 0 for none
    out: int | None = None


def scores_alone(rules: Rules, board: Scoreboard) -> Scoreboard:
    if board.phases:
        raise InputError(f"In {rules.base} nobody is on a phase. Give the scores alone.")
    return board
