"""A person's game against bots: what they type, and what they are told."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from analysis.coaching.advice import advice_on
from analysis.coaching.commentary import Commentary
from analysis.coaching.decision import decision_in
from analysis.coaching.narration import words_of
from analysis.coaching.typed_moves import moves_meant
from analysis.display.result import Blocks, Result
from analysis.display.table import Table
from analysis.runs.series import uninterrupted
from analysis.runs.settings import seat_policies
from analysis.storage.disk import OwnFile
from simcore.catalog.misfits import misfits
from simcore.catalog.spec import PolicySpec
from simcore.errors import InputError
from simcore.notation.moves import Move
from simcore.notation.records import GameRecord
from simcore.prose import command_line
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.rule_file import rule_options
from simcore.simulation.replays import first_position, moves_in

_HELP = (
    "Type a card such as R7 or 7, enough of a move's words (d for draw), or its place (#2). Put ; "
    "between several moves.\nhint asks for advice, undo takes your last move back, and quit "
    "stops. auto spares you the moves that need no thought. An empty line shows the table again."
)


class _Refused(Exception):
    """Something typed, which is answered and does not end the match."""


def _commands(line: str) -> list[str]:
    """Commas part only numbers, for a move may list its cards with them."""
    parts = re.split("[,;]" if re.fullmatch("[#0-9,; ]+", line.strip()) else ";", line)
    return [part.strip() for part in parts if part.strip()]


class Match(Result):
    """You are in seat 0. `enter` takes a line as it would be typed, and returns the reply."""

    _wraps = True

    def __init__(
        self, record: GameRecord, bots: list[PolicySpec], file: OwnFile | None, threads: int
    ) -> None:
        self._record, self._bots, self._file, self._threads = record, bots, file, threads
        self._game, self._commentary, self.has_quit = first_position(record), Commentary(), False
        self._typed: list[int] = []  # the places of your own moves in the history
        self._is_auto = False
        for move in moves_in(record, self._game):
            # A bot's own move carries its random stream and memory along.
            bot = self._game.seat and self._bots[self._game.seat - 1]
            own = self._game.suggest(bot) if bot and bot.may_roll else None
            self._make(own if own and own == move else move)
        self._saved = self._game.history if record.source else None
        self._play([])

    @property
    def record(self) -> GameRecord:
        return replace(self._record, moves=self._game.history)

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def warnings(self) -> list[str]:
        return misfits(self._bots, self._record.rules, self._game.players)

    @property
    def moves(self) -> list[str]:
        """Those open to you."""
        return list(map(str, self._game.legal_moves())) if self._game.seat == 0 else []

    def _make(self, move: Move, is_typed: bool = True) -> None:
        with uninterrupted():
            if is_typed and self._game.seat == 0:
                self._typed.append(len(self._game.history))
            self._commentary.play(self._game, move)

    def _unasked(self) -> Move | None:
        """A bot's move, or one of yours that needs no thought."""
        game = self._game
        if game.seat:
            return game.suggest(self._bots[game.seat - 1])
        if game.over or not self._is_auto:
            return None
        first, *others = game.legal_moves()
        is_idle = first == words_of(game.rules).IDLE_MOVE
        is_idle = is_idle and first == game.suggest("greedy") == game.suggest("expert")
        return first if is_idle or not others else None

    def _play(self, moves: list[Move]) -> None:
        """Your moves, and then all up to your next."""
        try:
            for move in moves:
                self._make(move)
            while unasked := self._unasked():
                self._make(unasked, is_typed=False)
        finally:
            self._save()

    def _save(self) -> None:
        if self._file and self._game.history != self._saved:
            with uninterrupted():
                self._file.save(self.record.to_text())
                self._saved = self._game.history

    def _undo(self) -> str:
        if not self._typed:
            raise _Refused("You have made no move yet.")
        with uninterrupted():
            *_, own = [self._game.undo() for _ in self._game.history[self._typed.pop() :]]
        self._save()
        return f"You take back: {own}."

    def _hint(self) -> str:
        record, position = self.record, decision_in(self._game)
        experts = seat_policies("expert", record.rules, position.players)
        advice = advice_on(position, experts, len(record.moves), self._threads)
        numbers = {move.code: n for n, move in enumerate(self._game.legal_moves(), 1)}
        first = numbers.get(advice._best.steps[0][1])
        begins = f" {'It begins with' if advice._best.steps[1:] else 'It is'} move #{first}."
        chance = (
            f"Your chance to win is then {advice._moves.rows[0]['win']}, if all play as expert."
        )
        return "\n".join([advice._answer, chance + (begins if first else ""), *advice.warnings])

    def _begin_with(self, moves: str) -> None:
        """Numbers with only commas between them are places, as `next_command` writes them."""
        is_places = re.fullmatch("[0-9, ]+", moves)
        for typed in _commands(moves):
            self._play(moves_meant(f"#{typed}" if is_places else typed, self._game))

    def _obey(self, typed: str) -> str:
        word = typed.lower().rstrip(".!")
        if word in ("quit", "q", "exit"):
            self.has_quit = True
        elif word in ("help", "?"):
            return _HELP
        elif word in ("undo", "u", "back"):
            return self._undo()
        elif self.over:
            raise _Refused("The game is over.")
        elif word == "auto":
            self._is_auto = not self._is_auto
            self._play([])
            return f"Auto is {'on' if self._is_auto else 'off'}.\n{self._commentary.news()}".strip()
        elif word in ("hint", "h"):
            return self._hint()
        else:
            try:
                moves = moves_meant(typed, self._game)
            except InputError as error:
                raise _Refused(error) from None
            self._play(moves)
        return self._commentary.news()

    def enter(self, line: str) -> str:
        """What cannot be played changes nothing, and the reply says why."""
        if self._game.seat:  # the bots were interrupted
            self._play([])
        before, replies = self._game.history, []
        try:
            for typed in _commands(line):
                replies += [] if self.has_quit else [self._obey(typed)]
        except _Refused as refusal:
            replies.append(str(refusal))
        is_due = (self._game.history != before or not line.strip()) and not self.has_quit
        return "\n".join(filter(None, [*replies, self.screen if is_due else ""]))

    @property
    def screen(self) -> str:
        """The table as you see it, and your moves."""
        if self.over:
            return ""
        table = words_of(self._game.rules).screen_of(self._game.rules, self._game.observe(0))
        moves = [f"{f'#{number}':>4} {move}" for number, move in enumerate(self.moves, 1)]
        return "\n".join(["", f"Round {self._game.round}", *table, *moves])

    def opening(self) -> str:
        record, news = self._record, self._commentary.news().split("\n")
        bots = ", ".join(record.players[1:])
        title = f"{title_of(record.rules)}, seed {record.seed}, against {bots}."
        recent = news[-2 * len(record.players) :]
        lines = [title, caveat(record.rules), *self.warnings, _HELP, *recent, self.screen]
        return "\n".join(filter(None, lines))

    @property
    def next_command(self) -> str:
        """The one that takes the game up again, or reviews it once it is over."""
        record = self._record
        if self._file and self.over:
            return command_line(["meldlab", "review", str(self._file.path)])
        words = ["meldlab", "play", *(f"--policy={label}" for label in record.players[1:])]
        words = words[:2] if set(record.players[1:]) == {"expert"} else words
        if self._file:
            return command_line([*words, "--out", str(self._file.path)])
        words += [*rule_options(record.rules), "--players", str(len(record.players))]
        words += ["--seed", str(record.seed)]
        if places := ",".join(map(str, self._places())):
            words += ["--moves", places]
        return command_line([*words, "--out", "game.toml"] if self.over else words)

    def _places(self) -> Iterator[int]:
        """That of each of your moves, in its list."""
        game = first_position(self._record)
        for move in moves_in(self.record, game):
            if game.seat == 0:
                yield game.legal_moves().index(move) + 1
            game.play(move)

    def as_dict(self) -> dict[str, Any]:
        game, rules = self._game, self._record.rules
        data = {"rules": rules.name, "seed": self._record.seed, "players": self._record.players}
        data |= {"over": game.over, "round": game.round, "scores": game.scores, "wins": game.wins}
        data |= {"moves": self.moves, "next_command": self.next_command, "warnings": self.warnings}
        return data | {"changes": changes_in(rules), "caveat": caveat(rules)}

    def _blocks(self) -> Blocks:
        if not self.over:
            return [self.screen.lstrip()]
        game, names = self._game, self._record.players
        winners = [f"seat {seat}" if seat else "you" for seat, win in enumerate(game.wins) if win]
        rows = [
            {"seat": seat, "player": name, "score": game.scores[seat]}
            for seat, name in enumerate(names)
        ]
        return [f"The game is over, and {' and '.join(winners) or 'nobody'} won.", Table(rows)]
