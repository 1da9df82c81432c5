"""Make moves in a position of which only some cards are known, as at a real table."""

from collections.abc import Mapping, Sequence

from simcore.engine import log
from simcore.engine.protocol import ROUND_OVER
from simcore.notation.cards import less
from simcore.notation.description import position_of
from simcore.notation.position import Holding, Position
from simcore.rules.model import Rules
from simcore.simulation.stepper import Stepper


def with_stand_ins(position: Position, rules: Rules, seat: int) -> list[int]:
    """A seat's hand, with cards that could be there in place of those that nobody has seen."""
    hand = position.seats[seat].hand
    return [*hand, *position.unplaced_cards(rules)[: hand.unseen]]


class PartialGame:
    """The engine plays with `hands` in place of what is known of those hands.

    A card in them that the seat is not known to hold is a stand-in, as is a card that the engine
    draws. `position` gives back only what is known.
    """

    def __init__(
        self, position: Position, rules: Rules, hands: Mapping[int, Sequence[int]]
    ) -> None:
        shown, known = position.copy(), [seat.hand for seat in position.seats]
        for seat, cards in hands.items():
            shown.seats[seat].hand = Holding.of(cards, known[seat].size)
        self._hands = [seat.hand for seat in shown.seats]
        self._stand_ins = [list(less(*pair)) for pair in zip(self._hands, known, strict=True)]
        self._withheld = [less(*pair) for pair in zip(known, self._hands, strict=True)]
        self.at, self.out = Stepper.at(shown, rules), None  # type: Stepper, int | None

    def play(self, code: int) -> None:
        for action, seat, card in self.at.apply(code)[["action", "seat", "card"]].tolist():
            if action == log.DRAW:
                self._stand_ins[seat].append(card)
            elif action == log.OUT:
                self.out = seat

    @property
    def is_over(self) -> bool:
        return bool(self.at.game.choice == ROUND_OVER)

    @property
    def position(self) -> Position:
        after = position_of(self.at.rules, self.at.game)
        for n, seat in enumerate(after.seats):
            known = sorted([*less(seat.hand, self._stand_ins[n]), *self._withheld[n]])
            seat.hand = Holding.of(known, len(seat.hand) + self._hands[n].unseen)
        return after
