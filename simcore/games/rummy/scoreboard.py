"""Which scoreboards can be, and what follows from one."""

from dataclasses import replace

from simcore.engine.scoreboard import Scoreboard, scores_alone
from simcore.errors import InputError
from simcore.prose import counted
from simcore.rules.model import Rules


def completed(rules: Rules, board: Scoreboard) -> Scoreboard:
    last = len(rules.phases)
    if rules.is_quickplay:
        if max(board.scores) >= rules.target:
            raise InputError(
                f"Whoever has {counted(rules.target, 'point')} has already won. Give fewer."
            )
        return replace(scores_alone(rules, board), assumed=("the phase cards are shuffled afresh",))
    if max(board.phases, default=1) > last:
        raise InputError(
            f"There is no phase {max(board.phases)}: these rules have phases 1 to {last}, and "
            "the game ends once somebody has made them all."
        )
    if 0 < rules.score_limit <= max(board.scores):
        raise InputError(f"A score of {rules.score_limit} has ended the game. Give lower ones.")
    if rules.rounds:
        number = _likely_round(rules, board) if board.round is None else board.round
        phases = (number % last + 1,) * len(board.scores)
        if board.phases not in ((), phases):
            raise InputError(
                f"Everybody moves on together under these rules: in round {number} all are on "
                f"phase {phases[0]}."
            )
        return replace(board, round=number, phases=phases)
    assumed = []
    if rules.any_order and max(board.phases, default=1) > 1:
        assumed.append("each has made the phases listed before theirs")
    if rules.move_on_after:
        assumed.append("nobody has yet failed at their phase")
    return replace(board, assumed=tuple(assumed))


def _likely_round(rules: Rules, board: Scoreboard) -> int:
    """The first with these phases, and if there is one, before which points could be scored."""
    step = len(rules.phases) if board.phases else 1
    first = max(board.phases, default=1) - 1
    return step if not first and any(board.scores) and step < rules.rounds else first
