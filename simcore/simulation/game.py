"""`Game`: any of the games as a value, played one move at a time."""

import contextlib
from typing import Any, Self

from simcore.catalog.spec import PolicySource
from simcore.engine.log import whole_win
from simcore.engine.protocol import GAME_OVER
from simcore.engine.streams import key_of
from simcore.errors import InputError, quoted
from simcore.jit.kernel import entry_of
from simcore.limits import MAX_GAMES
from simcore.notation import description
from simcore.notation.completion import position_in
from simcore.notation.documents import Data, read_document
from simcore.notation.move_parser import MoveParser, moves_fitting, only_one
from simcore.notation.moves import Move, list_of_moves
from simcore.notation.position import Position
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count, read_seed
from simcore.rules.text.words import normalized
from simcore.simulation.stepper import Stepper
from simcore.simulation.suggestions import Suggestions

_CHECKPOINT_MOVES = 32  # `undo` goes back to the last checkpoint, and plays on from there

Memories = dict[Any, bytes]  # of the users' policies whose moves were played
_Made = tuple[int, Move, object]  # the seat, its move, and that as it was given


class Game:
    """It is dealt the cards of game `number` of a simulation with the same seed."""

    def __init__(
        self,
        rules: RulesSource = "phase10",
        players: Count | None = None,
        seed: Count | None = None,
        number: Count = 0,
    ) -> None:
        rules, deal = load_rules(rules), read_count(number, "number", MAX_GAMES, 0)
        key = entry_of(key_of, int, int)(read_seed(seed), deal)
        self._begin_at(Stepper.dealt(rules, rules.read_players(players), key), {})

    def _begin_at(
        self, stepper: Stepper, memories: Memories, suggestions: Suggestions | None = None
    ) -> Self:
        self._stepper, self._pending, self._memories = stepper, stepper.pending, memories
        self._suggestions = suggestions or Suggestions(stepper.rules, stepper.players)
        self._legal: list[Move] | None = None
        self._made: list[_Made] = []
        self._checkpoints = [(stepper.saved(), memories)]
        return self

    @property
    def rules(self) -> Rules:
        return self._stepper.rules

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
        return None if self.over else self._stepper.protocol.choice_names[self._pending[1]]

    @property
    def scores(self) -> list[int]:
        return list(self._stepper.game.scores[: self.players].tolist())

    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win: all 0 while the game goes on, or if it ends unfinished."""
        return list((self._stepper.game.wins[: self.players] / whole_win(self.players)).tolist())

    @property
    def history(self) -> list[tuple[int, str]]:
        """Each move with its seat, since the game was dealt, read from text or redealt."""
        return [(seat, str(move)) for seat, move, _ in self._made]

    def legal_moves(self) -> list[Move]:
        if self._legal is None:
            self._legal = self._stepper.legal_moves()
        return self._legal.copy()

    def legal_move(self, typed: object) -> Move:
        """The one that some text names."""
        legal = self._legal or self.legal_moves()
        if isinstance(typed, str) and typed in legal:
            return legal[legal.index(typed)]  # type: ignore[arg-type]
        found: list[Move] = []
        if not legal:
            raise InputError("The game is over, so no move can be played.")
        with contextlib.suppress(InputError):  # the legal moves say more than its cause would
            parser = MoveParser(self.rules, [self._stepper.choice])
            found = moves_fitting(parser.readings(normalized(typed, "move")), legal)
        if found:
            return only_one(found, typed)
        raise InputError(
            f"{quoted(typed)} is not legal for seat {self.seat}. Play: {list_of_moves(legal)}."
        )

    def play(self, move: str) -> None:
        """A move, or its text. An illegal one raises `InputError`, and changes nothing."""
        self._make(self._pending[0], self.legal_move(move), move)

    def _make(self, seat: int, move: Move, given: object) -> None:
        rolls, made = True, self._made
        if streams := getattr(given, "streams", None):
            stream = self._stepper.game.views[seat].stream
            if stream.state == streams[0]:
                stream.state, rolls = streams[1], False
        if memory := getattr(given, "memory", None):
            self._memories = self._memories | dict([memory])
        self._stepper.play(move.code, rolls)
        self._legal = None
        made.append((seat, move, given))
        if not len(made) % _CHECKPOINT_MOVES:
            self._checkpoints.append((self._stepper.saved(), self._memories))

    def undo(self) -> str:
        """Take the last move of the history back, and return it."""
        if not self._made:
            raise InputError("There is no move to take back.")
        *kept, (_, last, _) = self._made
        checkpoint = len(kept) // _CHECKPOINT_MOVES
        self._go_back(checkpoint)
        self.__setstate__((self._memories, kept[len(self._made) :]))
        return str(last)

    def _go_back(self, checkpoint: int) -> None:
        del self._checkpoints[checkpoint + 1 :], self._made[checkpoint * _CHECKPOINT_MOVES :]
        state, self._memories = self._checkpoints[checkpoint]
        self._stepper.restore(state)
        self._legal = None

    def suggest(self, policy: PolicySource = "expert") -> Move:
        """The move that a policy would make. The game is left as it was."""
        if self.over:
            raise InputError("The game is over, so there is no move to suggest.")
        return self._suggestions.move(self._stepper, policy, self._memories)

    def observe(self, seat: int) -> dict[str, Any]:
        """All that a seat may know, and nothing else."""
        return description.observation(self.rules, self._stepper.game, self._seat(seat))

    def redeal(self, seat: int, seed: Count | None = None) -> Self:
        """A copy in which all that the seat cannot see, later rounds too, is dealt afresh."""
        stepper, key = self._stepper.copy(), entry_of(key_of, int, int)(read_seed(seed), -1)
        if not self.over:
            stepper.redeal(self._seat(seat), key)
        return object.__new__(type(self))._begin_at(stepper, self._memories, self._suggestions)

    def _seat(self, seat: int) -> int:
        return read_count(seat, "seat", self.players - 1, 0)

    def copy(self) -> Self:
        twin, stepper = object.__new__(type(self)), self._stepper.copy()
        vars(twin).update(vars(self), _stepper=stepper, _pending=stepper.pending)
        twin._made, twin._checkpoints = self._made.copy(), self._checkpoints.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def to_text(self) -> str:
        return description.to_text(self.rules, self._stepper.game)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return read_document(text, "position", cls._from_data)

    @classmethod
    def _from_data(cls, data: Data, rules: Rules) -> Self:
        return object.__new__(cls)._begin_at(Stepper.at(position_in(data, rules), rules), {})

    def __reduce__(self) -> tuple[Any, ...]:
        first = self.copy()
        first._go_back(0)
        return self.from_text, (first.to_text(),), (first._memories, self._made)

    def __setstate__(self, state: tuple[Memories, list[_Made]]) -> None:
        """Play on from a checkpoint."""
        self._memories, moves = state
        self._checkpoints[-1] = self._checkpoints[-1][0], self._memories
        for made in moves:
            self._make(*made)

    def __repr__(self) -> str:
        pending = "over" if self.over else f"seat {self.seat} to {self.choice}"
        return f"<Game of {self.rules.name}, round {self.round}, {pending}, scores {self.scores}>"


def seen_in(game: Game, seat: int) -> Position:
    """All that a seat knows of a game that is not over."""
    return description.position_of(game.rules, game._stepper.game).seen_by(seat)


def moves_made(game: Game) -> list[tuple[int, Move]]:
    """As `Game.history`, but with the moves as values."""
    return [(seat, move) for seat, move, _ in game._made]


def stepper_of(game: Game) -> Stepper:
    """For the parts of meldlab that look closer than its users can. It must be left as it is."""
    return game._stepper
