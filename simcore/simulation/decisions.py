"""Every decision of a batch, with its observation. The batch logs moves; here they are replayed."""

from collections.abc import Iterator

import numpy as np

from simcore.encoding.encoder import Encoder, Rows, action_for, encode
from simcore.engine.protocol import GAME_OVER
from simcore.engine.state import BaseState
from simcore.engine.steps import ALL_SEATS, Steps, begin_game, make_move, play_on, steps_of
from simcore.engine.view import MAX_CHOICES
from simcore.jit import Int8, Int16, Int32, Ref, Span, Struct, kernel
from simcore.jit.kernel import entry_of
from simcore.notation.notation import notation_of
from simcore.rules.model import Rules
from simcore.simulation.stepper import Stepper

_BLOCK = 4096  # decisions that are encoded at a time


class DecisionRow(Struct):
    game: int
    move: int
    action: Int32
    round: Int16
    seat: Int8
    choice: Int8


class _Replay(Struct):
    steps: Steps
    encoder: Ref[Encoder]
    game: Ref[BaseState]
    moves: Span[int]
    rows: Span[DecisionRow]
    situational: int  # the set of choices whose text needs the position
    seed: int
    games_a_deal: int
    number: int  # of the next game
    done: int  # moves
    count: int
    is_waiting: bool  # the last row's move is still to be made


@kernel
def _replay(replay: _Replay) -> bool:
    """True if it has stopped at a move whose text is wanted, and False if the rows are full."""
    game, steps = replay.game, replay.steps
    while replay.done < len(replay.moves) and replay.count < len(replay.rows):
        if replay.is_waiting:
            make_move(steps, game, replay.moves[replay.done - 1])
        play_on(steps, game, ALL_SEATS)
        if game.choice == GAME_OVER:
            game.deal_override.seat = replay.number % replay.games_a_deal % game.players
            begin_game(steps, game, replay.seed, replay.number // replay.games_a_deal)
            game.number, replay.number = replay.number, replay.number + 1
            play_on(steps, game, ALL_SEATS)
        row, move = replay.rows[replay.count], replay.moves[replay.done]
        row.game, row.round, row.seat, row.choice = game.number, game.round, game.seat, game.choice
        view = game.views[game.seat]
        row.move, row.action = move, action_for(replay.encoder, view, game.choice, move)
        encode(replay.encoder, view, game.choice, replay.count)
        replay.done, replay.count, replay.is_waiting = replay.done + 1, replay.count + 1, True
        if replay.situational >> game.choice & 1:
            return True
    return False


def decisions_of(
    rules: Rules, players: int, moves: np.ndarray, seed: int, first_game: int, games_a_deal: int
) -> Iterator[dict[str, np.ndarray]]:
    """Blocks of columns, at least one. Each is overwritten by the next."""
    stepper, rows = Stepper(rules, players), Rows(rules, players, _BLOCK)
    choices, notation = stepper.protocol.choices, notation_of(rules)
    stepper.game.choice, records = GAME_OVER, DecisionRow.array(_BLOCK)
    replay = _Replay(
        encoder=rows.encoder(), game=stepper.game, moves=moves, rows=records, seed=seed
    )
    replay.number, replay.games_a_deal = first_game, games_a_deal
    replay.steps = steps_of(stepper.protocol)
    replay.situational = sum(choice.is_situational << n for n, choice in enumerate(choices))
    go_on = entry_of(_replay, _Replay)
    while True:
        replay.count, texts = 0, np.empty(_BLOCK, object)
        while go_on(replay):
            texts[replay.count - 1] = str(stepper.move_of(moves.item(replay.done - 1)))
        block, texts = records[: replay.count], texts[: replay.count]
        plain = np.flatnonzero(replay.situational >> block["choice"] & 1 == 0)
        both = block["move"][plain] * MAX_CHOICES + block["choice"][plain]
        kinds, kind = np.unique(both, return_inverse=True)
        named = [
            str(notation.move_of(rules, choices[choice], move, None, lambda: None))
            for move, choice in (divmod(each, MAX_CHOICES) for each in kinds.tolist())
        ]
        texts[plain] = np.array(named, object)[kind]
        yield {name: block[name] for name in ("game", "round", "seat", "action")} | {
            "move": texts,
            "observation": rows.observations[: replay.count],
            "action_mask": rows.masks[: replay.count],
        }
        if replay.done == len(moves):
            return
