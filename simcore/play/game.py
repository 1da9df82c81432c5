"""`Game`: any of the games as a value, played one move at a time."""

from typing import Any, Self, cast

import numpy as np

from simcore.engine.protocol import GAME_OVER
from simcore.engine.records import whole_win
from simcore.engine.state import Start
from simcore.engine.streams import key_of
from simcore.errors import InputError
from simcore.jit.kernel import entry_of
from simcore.limits import MAX_GAMES
from simcore.play import position_text
from simcore.play.advice import Position
from simcore.play.families import family_of
from simcore.play.moves import Move, find_move, legal_moves
from simcore.play.stepper import Stepper
from simcore.play.suggestions import Suggestions
from simcore.policies.spec import PolicySource
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count, read_seed


class Game:
    """It is dealt the cards of game `number` of a simulation with the same seed."""

    def __init__(
        self,
        rules: RulesSource = "phase10",
        players: Count | None = None,
        seed: Count | None = None,
        number: Count = 0,
    ) -> None:
        family, key_for = family_of(load_rules(rules)), entry_of(key_of, int, int)
        stepper = Stepper(family, family.rules.read_players(players))
        stepper.begin(Start(), key_for(read_seed(seed), read_count(number, "number", MAX_GAMES, 0)))
        stepper.deal()
        self._adopt(stepper, Suggestions(family, stepper.players))

    def _adopt(self, stepper: Stepper, suggestions: Suggestions) -> Self:
        self._stepper, self._suggestions, self._pending = stepper, suggestions, stepper.pending
        self._legal: list[Move] | None = None
        self._memories: dict[Any, bytes] = {}  # of the users' policies whose moves were played
        return self

    @property
    def rules(self) -> Rules:
        return self._stepper.family.rules

    @property
    def players(self) -> int:
        return self._stepper.players

    @property
    def round(self) -> int:
        return int(self._stepper.game.round)

    @property
    def over(self) -> bool:
        return self._pending[1] == GAME_OVER

    @property
    def seat(self) -> int | None:
        """Who is to decide."""
        return None if self.over else self._pending[0]

    @property
    def choice(self) -> str | None:
        """What they are to decide, by the name that a policy has for it."""
        return None if self.over else self._stepper.family.protocol.choices[self._pending[1]]

    @property
    def scores(self) -> list[int]:
        return list(self._stepper.game.scores[: self.players].tolist())

    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win: all 0 while the game goes on, or if it ends unfinished."""
        return list((self._stepper.game.wins[: self.players] / whole_win(self.players)).tolist())

    def legal_moves(self) -> list[Move]:
        if self._legal is None:
            self._legal = legal_moves(self._stepper)
        return self._legal.copy()

    def play(self, move: str) -> None:
        """A move, or its text. An illegal one raises `InputError`, and changes nothing."""
        legal = self._legal or self.legal_moves()
        if isinstance(move, str) and move in legal:
            code = legal[legal.index(move)].code  # type: ignore[arg-type]
        else:
            code = find_move(move, legal, self._pending[0]).code
        streams, rolls = getattr(move, "streams", None), True
        if streams:
            stream = self._stepper.game.views[self._pending[0]].stream
            if stream.state == streams[0]:
                stream.state, rolls = streams[1], False
        if memory := getattr(move, "memory", None):
            self._memories = self._memories | dict([memory])
        self._stepper.play(code, rolls)
        self._legal = None

    def suggest(self, policy: PolicySource = "expert") -> Move:
        """The move that a policy would make. The game is left as it was."""
        if self.over:
            raise InputError("The game is over, so there is no move to suggest.")
        return self._suggestions.move(self._stepper, policy, self._memories)

    def observe(self, seat: int) -> dict[str, Any]:
        """All that a seat may know, and nothing else."""
        return position_text.observation(self._stepper.family, self._stepper.game, self._seat(seat))

    def redeal(self, seat: int, seed: Count | None = None) -> Self:
        """A copy in which all that the seat cannot see, later rounds too, is dealt afresh."""
        twin, key = self.copy(), entry_of(key_of, int, int)(read_seed(seed), -1)
        if not self.over:
            twin._stepper.redeal(self._seat(seat), key)
        return twin

    def _seat(self, seat: int) -> int:
        return read_count(seat, "seat", self.players - 1, 0)

    def copy(self) -> Self:
        twin = object.__new__(type(self))._adopt(self._stepper.copy(), self._suggestions)
        twin._memories = self._memories
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def to_text(self) -> str:
        return position_text.to_text(self._stepper.family, self._stepper.game)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls._at(position_text.from_text(text))

    @classmethod
    def _at(cls, stepper: Stepper) -> Self:
        return object.__new__(cls)._adopt(stepper, Suggestions(stepper.family, stepper.players))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_text, (self.to_text(),), {"_memories": self._memories}

    def __repr__(self) -> str:
        pending = "over" if self.over else f"seat {self.seat} to {self.choice}"
        return f"<Game of {self.rules.name}, round {self.round}, {pending}, scores {self.scores}>"


def position_in(game: Game) -> Position:
    """The pending decision, as the seat that makes it sees it."""
    return cast(Position, game._stepper.family.position_at(game._stepper))


def events_of(game: Game, move: Move) -> np.ndarray:
    """All that would follow from a legal move, hidden cards too, up to the next decision."""
    return game._stepper.events_of(move.code)
