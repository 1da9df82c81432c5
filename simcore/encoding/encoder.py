"""Encode the positions and moves of any game. One encoder belongs to one thread."""

import numpy as np

from simcore.encoding.fields import Encoding, Numbering, Writer, slices_of
from simcore.engine.protocol import Moves
from simcore.engine.seat import UNANSWERED
from simcore.engine.state import BaseState
from simcore.engine.steps import Steps, steps_of
from simcore.games import protocol_of
from simcore.jit import Int16, Ref, Span, Struct, call, clear, kernel, scratch, section
from simcore.jit.kernel import address_of
from simcore.rules.families import part_of
from simcore.rules.model import Rules

_MOST_MOVES = 1 << 16


class Encoder(Struct):
    steps: Steps
    observe: int
    action_of: int
    numbering: Ref[Numbering]
    moves: Moves
    width: int  # of an observation
    actions: int
    observations: Span[Int16]  # rows, end to end
    masks: Span[bool]


def encoding_for(rules: Rules, players: int) -> Encoding:
    return part_of(rules, __package__).encoding_of(rules, players)


class Rows:
    """Room for so many observations and masks, which encoders fill."""

    def __init__(self, rules: Rules, players: int, count: int) -> None:
        self._protocol = protocol_of(rules)
        self._encoding = encoding_for(rules, players)
        self.fields, self.action_fields = map(
            slices_of, (self._encoding.observation, self._encoding.actions)
        )
        self.width, self.actions = (
            [*each.values()][-1].stop for each in (self.fields, self.action_fields)
        )
        numbering = self._encoding.numbering
        for choice, place in self.action_fields.items():
            numbering.first[index := self._protocol.choices.index(choice)] = place.start
            numbering.asked |= 1 << index
        self.observations = np.zeros((count, self.width), np.int16)
        self.masks = np.zeros((count, self.actions), bool)

    def encoder(self) -> Encoder:
        encoding, view = self._encoding, self._protocol.view
        return Encoder(
            steps=steps_of(self._protocol),
            observe=address_of(encoding.observe, view, Writer, Numbering, int),
            action_of=address_of(encoding.action_of, view, Numbering, int, int, int),
            numbering=encoding.numbering,
            moves=Moves(codes=np.zeros(_MOST_MOVES, np.int64)),
            width=self.width,
            actions=self.actions,
            observations=self.observations.ravel(),
            masks=self.masks.ravel(),
        )


@kernel
def _list_moves(encoder: Encoder, game: BaseState) -> int:
    encoder.moves.count = 0
    call(encoder.steps.list_moves, game, encoder.moves)
    return min(encoder.moves.count, len(encoder.moves.codes))


@kernel
def _action(encoder: Encoder, game: BaseState, move: int, place: int) -> int:
    within = call(
        encoder.action_of, game.views[game.seat], encoder.numbering, game.choice, move, place
    )
    return encoder.numbering.first[game.choice] + within


@kernel
def encode(encoder: Encoder, game: BaseState, seat: int, row: int) -> None:
    """A seat that is not asked has no legal action."""
    out, is_asked = scratch(Writer), game.seat == seat and game.choice >= 0
    out.row, out.place = section(encoder.observations, row * encoder.width, encoder.width), 0
    mask = section(encoder.masks, row * encoder.actions, encoder.actions)
    clear(out.row)
    clear(mask)
    call(encoder.observe, game.views[seat], out, encoder.numbering, game.choice if is_asked else -1)
    for place in range(_list_moves(encoder, game) if is_asked else 0):
        mask[_action(encoder, game, encoder.moves.codes[place], place)] = True


@kernel
def move_for(encoder: Encoder, game: BaseState, action: int) -> int:
    for place in range(_list_moves(encoder, game)):
        if _action(encoder, game, encoder.moves.codes[place], place) == action:
            return encoder.moves.codes[place]
    return UNANSWERED


@kernel
def action_for(encoder: Encoder, game: BaseState, move: int) -> int:
    found = 0
    for place in range(_list_moves(encoder, game)):
        found = place if encoder.moves.codes[place] == move else found
    return _action(encoder, game, move, found)
