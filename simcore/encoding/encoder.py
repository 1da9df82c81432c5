"""Encode the positions and moves of any game. One encoder belongs to one thread."""

import numpy as np

from simcore.encoding.fields import Encoding, Numbering, Writer, slices_of
from simcore.engine.protocol import Moves
from simcore.engine.state import BaseState
from simcore.engine.steps import steps_of
from simcore.engine.view import UNANSWERED, BaseView
from simcore.errors import WrongAction, quoted
from simcore.games import protocol_of
from simcore.jit import Int16, Ref, Span, Struct, call, clear, kernel, scratch, section
from simcore.jit.kernel import address_of
from simcore.prose import counted, listed
from simcore.rules.families import part_of
from simcore.rules.model import Rules

_MOST_MOVES = 1 << 16


class Encoder(Struct):
    list_moves: int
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
            numbering.first[index := self._protocol.choice_names.index(choice)] = place.start
            numbering.asked |= 1 << index
        self.observations = np.zeros((count, self.width), np.int16)
        self.masks = np.zeros((count, self.actions), bool)

    def encoder(self) -> Encoder:
        encoding, view = self._encoding, self._protocol.view
        return Encoder(
            list_moves=steps_of(self._protocol).list_moves,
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
def _list_moves(encoder: Encoder, view: BaseView, choice: int) -> int:
    encoder.moves.count = 0
    call(encoder.list_moves, view, choice, encoder.moves)
    return min(encoder.moves.count, len(encoder.moves.codes))


@kernel
def _action(encoder: Encoder, view: BaseView, choice: int, move: int, place: int) -> int:
    numbering = encoder.numbering
    return numbering.first[choice] + call(encoder.action_of, view, numbering, choice, move, place)


@kernel
def encode(encoder: Encoder, view: BaseView, choice: int, row: int) -> None:
    """With a choice of -1 the seat is not asked, and has no legal action."""
    out = scratch(Writer)
    out.row, out.place = section(encoder.observations, row * encoder.width, encoder.width), 0
    mask = section(encoder.masks, row * encoder.actions, encoder.actions)
    clear(out.row)
    clear(mask)
    call(encoder.observe, view, out, encoder.numbering, choice)
    for place in range(_list_moves(encoder, view, choice) if choice >= 0 else 0):
        mask[_action(encoder, view, choice, encoder.moves.codes[place], place)] = True


@kernel
def encode_seat(encoder: Encoder, game: BaseState, seat: int, row: int) -> None:
    encode(encoder, game.views[seat], max(game.choice, -1) if game.seat == seat else -1, row)


@kernel
def move_for(encoder: Encoder, view: BaseView, choice: int, action: int) -> int:
    for place in range(_list_moves(encoder, view, choice)):
        if _action(encoder, view, choice, encoder.moves.codes[place], place) == action:
            return encoder.moves.codes[place]
    return UNANSWERED


@kernel
def action_for(encoder: Encoder, view: BaseView, choice: int, move: int) -> int:
    found = 0
    for place in range(_list_moves(encoder, view, choice)):
        found = place if encoder.moves.codes[place] == move else found
    return _action(encoder, view, choice, move, found)


def legal_actions(
    given: object, masks: np.ndarray, excused: np.ndarray | None = None
) -> np.ndarray:
    """One for each row of the masks. In a row that is excused, any number will do."""
    wanted = f"one whole number for each of the {counted(len(masks), 'game')}"
    try:
        actions = np.asarray(given)
    except (TypeError, ValueError, RuntimeError):
        raise WrongAction(f"{quoted(given)}, and not {wanted}") from None
    if actions.shape != masks.shape[:1] or actions.dtype.kind not in "iu":
        found = "None" if given is None else f"{actions.dtype} in the shape {actions.shape}"
        raise WrongAction(f"{found}, and not {wanted}")
    within = actions.astype(np.int64) % masks.shape[1]
    is_wrong = (within != actions) | ~masks[np.arange(len(masks)), within]
    for row in (is_wrong if excused is None else is_wrong & ~excused).nonzero()[0][:1]:
        legal = listed(list(map(str, np.flatnonzero(masks[row]))), 20)
        raise WrongAction(f"the action {actions[row]}, where its mask allows {legal}", int(row))
    return within
