"""Which scoreboards can be, and what follows from one."""

from dataclasses import replace
from typing import Any

from simcore.cards import members, set_of
from simcore.engine.scoreboard import RoundResult, Scoreboard, scores_alone
from simcore.engine.state import declare_winners
from simcore.errors import InputError
from simcore.games.rummy.state import NOBODY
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
    board = replace(board, phases=board.phases or rules.head_starts)
    if any(phase < first for phase, first in zip(board.phases, rules.head_starts, strict=False)):
        raise InputError(
            f"The players begin on the phases {list(rules.head_starts)}, and cannot be lower."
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
    if rules.round_limit and board.round is None:  # the leader has made a phase in every round
        made = max(board.phases, default=1) - max(rules.head_starts, default=1)
        board = replace(board, round=min(made, rules.round_limit - 1))
    assumed = []
    if rules.any_order and max(board.phases, default=1) > 1:
        assumed.append("each has made the phases listed before theirs")
    if rules.save_pile:
        assumed.append("the save piles are empty")
    if rules.move_on_after:
        assumed.append("nobody has yet failed at their phase")
    return replace(board, assumed=tuple(assumed))


def end_round(rules: Rules, result: RoundResult, game: Any) -> None:
    """Leave a game that has just begun as this round left it, but for the cards."""
    for player, phase in zip(game.table.seats, result.laid, strict=False):
        player.laid, player.goal = phase > 0, max(phase - 1, 0)
    if not rules.is_quickplay:
        game.went_out = NOBODY if result.out is None else result.out
        return
    # Its bonus is among the points, so none is to be paid, and the start is to move on to the seat.
    game.starter = game.starter if result.out is None else result.out - 1
    if winners := set_of(n for n in range(game.players) if game.scores[n] >= rules.target):
        declare_winners(game, winners)


def standings_of(rules: Rules, game: Any) -> dict[str, tuple[int, ...]]:
    """What a scoreboard has beside the scores."""
    players = [] if rules.is_quickplay else [game.table.seats[n] for n in range(game.players)]
    return {
        "phases": tuple(player.phase + 1 for player in players),
        "made": tuple(player.made for player in players),
        "failed": tuple(player.failed for player in players),
        "tied": tuple(members(game.table.playing)) if game.table.tiebreak else (),
    }


def _likely_round(rules: Rules, board: Scoreboard) -> int:
    """The first with these phases, and if there is one, before which points could be scored."""
    step = len(rules.phases) if board.phases else 1
    first = max(board.phases, default=1) - 1
    return step if not first and any(board.scores) and step < rules.rounds else first
