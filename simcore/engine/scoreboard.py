"""A scoreboard, or a handicap, from which games are played."""

from dataclasses import dataclass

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

    def rounds_in_words(self, rounds: int) -> str:
        return f"{self.round} of {counted(rounds, 'round')} played so far"

    def as_start(self, players: int) -> Start:
        number = self.round or 0
        return Start(
            scores=self.scores,
            phases=[phase - 1 for phase in self.phases],
            round=number,
            starter=number % players if self.starter is None else self.starter,
        )


def scores_alone(rules: Rules, board: Scoreboard) -> Scoreboard:
    if board.phases:
        raise InputError(f"In {rules.base} nobody is on a phase. Give the scores alone.")
    return board
