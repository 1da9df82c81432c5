"""A person's game against bots: what they type, and what they are told."""

import bisect
import functools
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from analysis.coaching.advice.made_moves import thoughtless_move
from analysis.coaching.advice.playing_on import playing_on
from analysis.coaching.dialogue import QUESTIONS_HELP, Adviser, Dialogue
from analysis.coaching.formatter import YOU, Formatter
from analysis.coaching.match.commentary import PAUSE, Commentary
from analysis.coaching.match.shortcuts import moves_meant
from analysis.coaching.match.tutor import lesson_on
from analysis.coaching.records import record_text
from analysis.coaching.refusals import Asked, Refusal
from analysis.coaching.screen import question_in
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import Frame, Snapshot
from analysis.coaching.taps import Tap, own_taps
from analysis.display.result import Blocks
from analysis.runs.series import uninterrupted
from analysis.storage.disk import OwnFile
from simcore.catalog.spec import PolicySpec
from simcore.catalog.weights_warnings import weights_warnings
from simcore.engine.scoreboard import Scoreboard
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.notation.records import GameRecord
from simcore.prose import command_line, listed
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.rules.rule_file import rule_options
from simcore.simulation.game import moves_made, seen_in, stepper_of
from simcore.simulation.replays import first_position, moves_in

BOTS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
_MOST_NEWS = 6
_HELP = (
    "Type a card such as R7 or 7, enough of a move's words (d for draw), or its place (#2). Put ; "
    "between several moves. hit all hits what it can, and auto spares you the moves that need no "
    f"thought.\nhint ranks your moves, {QUESTIONS_HELP}"
)


def formatter_of(rules: Rules, players: int) -> Formatter:
    return Formatter(rules, players, 0, (YOU, *BOTS[: players - 1]))


def _commands(line: str) -> list[str]:
    """Commas part only numbers, for a move may list its cards with them."""
    parts = re.split("[,;]" if re.fullmatch("[#0-9,; ]+", line.strip()) else ";", line)
    return [part.strip() for part in parts if part.strip()]


class Match(Dialogue):
    """You are in seat 0. `enter` takes a line as it would be typed, and returns the reply."""

    _help = _HELP
    _json_keys = "**standing rules over moves next_command warnings changes caveat"

    def __init__(
        self,
        record: GameRecord,
        bots: list[PolicySpec],
        file: OwnFile | None,
        threads: int,
        has_tutor: bool = False,
    ) -> None:
        playing = playing_on(record.rules, len(record.players), bots=record.players)
        super().__init__(formatter_of(record.rules, len(record.players)), playing, threads)
        self._record, self._bots, self._file, self._writer = record, bots, file, record.writer()
        self.game, self._commentary = first_position(record), Commentary(self._formatter)
        self._typed: list[int] = []  # the places of your own moves in the history
        self._undone: list[list[str]] = []  # your moves that each undo took back
        self._rounds: list[int] = []  # that of each move
        self._is_auto, self._has_tutor, self._held = False, has_tutor, ""
        self._after_each_turn: Callable[[], object] = tuple
        self._news: list[str] = []  # the latest, on a page
        is_implied = False
        for move in moves_in(record, self.game):
            is_typed = not (self.game.seat or is_implied or move == self._thoughtless())
            is_implied = not self.game.seat and move.verb.is_silent
            self._replay(move, is_typed)
        self._saved = self.game.history if record.source else None
        self._play([])

    @property
    def _sheet(self) -> Sheet:
        return self._commentary.sheet

    @property
    def _scoreboards(self) -> list[Scoreboard]:
        return self._commentary.scoreboards

    def show_on_page(self, adviser: Adviser) -> None:
        super().show_on_page(adviser)
        self._news = self._commentary.news().rpartition(PAUSE)[2].splitlines()
        self._set_auto(True)

    def snapshot(self) -> Snapshot:
        """It has the summary of a round until you have moved in the next."""
        has_moved = self._typed and self._rounds[self._typed[-1]] == self.game.round
        position = self._position
        return self._snapshot(
            can_redo=bool(self._undone),
            decision=position,
            news=self._news[-_MOST_NEWS:],
            prompt=question_in(position, self._formatter) if position else "",
            summary=None if has_moved or not self.game.round else self._commentary.summaries[-1],
        )

    def tap(self, line: str) -> list[Frame]:
        if line == "?":
            raise Asked("help")
        frames, moves = [Frame(self._screen, [])], len(self.game.history)
        rounds = itertools.count(len(self._commentary.summaries))

        def add_frames() -> None:
            *ended, rest = self._commentary.news().split(PAUSE)
            for part in [*ended, rest] if self.over and rest else ended:
                summary = self._commentary.summaries[next(rounds)]
                turn = part.partition(summary.title)[0].strip("\n").splitlines()
                frames.append(Frame(frames[-1].screen, turn, summary))
            if rest.strip() and not self.over:
                frames.append(Frame(self._screen, rest.strip("\n").splitlines()))

        self._after_each_turn = add_frames
        super().tap(line)
        add_frames()
        self._news = [] if len(self.game.history) < moves else self._news
        for frame in frames:
            self._news = [] if frame.summary else [*self._news[-_MOST_NEWS:], *frame.news]
        return frames[1:]

    def _told_news(self) -> str:
        """A page takes it frame by frame."""
        return "" if self._is_on_page else self._commentary.news()

    @property
    def _position(self) -> Position | None:
        return None if self.over else seen_in(self.game, 0)

    def _pending(self) -> Position:
        if not (position := self._position):
            raise Refusal("The game is over.")
        return position

    def _latest(self) -> Position | None:
        return self._position

    def _round_so_far(self) -> list[tuple[int, Move]]:
        return moves_made(self.game)[bisect.bisect_left(self._rounds, self.game.round) :]

    @property
    def record(self) -> GameRecord:
        return replace(self._record, moves=self.game.history)

    @property
    def warnings(self) -> list[str]:
        return weights_warnings(self._bots, self._record.rules, self.game.players)

    @property
    def moves(self) -> list[str]:
        """Those open to you."""
        return list(map(str, self.game.legal_moves())) if self.game.seat == 0 else []

    def _taps(self) -> list[Tap]:
        return own_taps(position, self._formatter) if (position := self._position) else []

    def _step(self, move: Move, is_typed: bool = True) -> None:
        before = self.game.seat, self.game.round
        with uninterrupted():
            if is_typed and self.game.seat == 0:
                self._typed.append(len(self.game.history))
            self._rounds.append(self.game.round)
            self._commentary.play(self.game, move)
        if (self.game.seat, self.game.round) != before:
            self._after_each_turn()

    def _replay(self, move: Move, is_typed: bool) -> None:
        """A bot is asked again, because its own move carries its random stream and memory along."""
        bot = self.game.seat and self._bots[self.game.seat - 1]
        own = self.game.suggest(bot) if bot and bot.may_roll else None
        self._step(own if own and own == move else move, is_typed)

    def _unasked(self) -> Move | None:
        """A bot's move, or one of yours that needs no thought."""
        game = self.game
        if game.seat:
            return game.suggest(self._bots[game.seat - 1])
        return self._thoughtless() if self._is_auto and not game.over else None

    def _thoughtless(self) -> Move | None:
        return thoughtless_move(stepper_of(self.game))

    def _play(self, moves: list[Move]) -> None:
        """Your moves, and then all up to your next."""
        try:
            for move in moves:
                self._step(move)
            while unasked := self._unasked():
                self._step(unasked, is_typed=False)
        finally:
            self._save()

    def _set_auto(self, is_on: bool) -> None:
        self._is_auto, self._undone = is_on, []
        self._play([])

    def _save(self) -> None:
        if self._file and self.game.history != self._saved:
            with uninterrupted():
                self._file.save(record_text(self.record, self._writer))
                self._saved = self.game.history

    def _make(self, moves: list[Move]) -> str:
        self.lesson = functools.partial(
            lesson_on, moves, self.game.copy(), self._formatter, self._playing
        )
        first, lesson = len(self._typed), self.lesson() if self._has_tutor else ""
        self._undone, self._notices = [], []
        self._play(moves)
        del self._typed[first + 1 :]  # so that one undo takes all of it back
        tutor = f"Tutor: {lesson} Type undo to take it back.{PAUSE}" if lesson else ""
        return tutor + self._told_news()

    def _undo(self) -> str:
        if not self._typed:
            raise Refusal("You have made no move yet.")
        with uninterrupted():
            del self._rounds[(first := self._typed.pop()) :]
            taken = self.game.history[first:]
            for _ in taken:
                self.game.undo()
            self._commentary.take_back_to(self.game.round)
            self.lesson = str
        self._save()
        own = [move for _, move in itertools.takewhile(lambda made: made[0] == 0, taken)]
        self._undone.append([move for _, move in taken])
        self._notices = [f"You take back: {self._formatter.said('; '.join(own))}."]
        return self._notices[0]

    def _redo(self) -> str:
        """The bots' answers come back with the move."""
        if not self._undone:
            raise Refusal("There is nothing to put back.")
        moves, first = self._undone.pop(), len(self._typed)
        self._notices = [f"You put back: {self._formatter.said(moves[0])}."]
        for text in moves:
            self._replay(self.game.legal_move(text), len(self._typed) == first)
        self._play([])
        return "\n".join(filter(None, [*self._notices, self._told_news()]))

    def _begin_with(self, moves: str) -> None:
        """Numbers alone are places, as `next_command` writes them."""
        is_places = re.fullmatch("[0-9,; ]+", moves)
        for typed in _commands(moves):
            self._play(moves_meant(f"#{typed}" if is_places else typed, self.game, self._formatter))

    def _other(self, typed: str) -> str:
        if typed == "?":
            return _HELP
        if self.over:
            raise Refusal("The game is over.")
        if typed.lower().rstrip(".!") == "auto":
            self._set_auto(not self._is_auto)
            return f"Auto is {'on' if self._is_auto else 'off'}.\n{self._commentary.news()}".strip()
        return self._make(moves_meant(typed, self.game, self._formatter))

    def enter(self, line: str) -> str:
        """What cannot be played changes nothing, and the reply says why.

        A reply stops at the end of a round, and after the tutor. The next one has the rest.
        """
        if self.game.seat:  # the bots were interrupted
            self._play([])
        before, held, replies = self.game.history, self._held, list[str]()
        try:
            for typed in _commands(line):
                if not (self.has_quit or any(reply.startswith("Tutor") for reply in replies)):
                    replies.append(self._obey(typed))
        except Refusal as refusal:
            replies.append(str(refusal))
        is_due = (self.game.history != before or held or not line.strip()) and not self.has_quit
        held = held if self.game.history[: len(before)] == before else ""
        text = "\n".join(filter(None, [held, *replies]))
        text, pause, self._held = (text.replace(PAUSE, "\n") if self.over else text).partition(
            PAUSE
        )
        if pause:
            self._held = self._held or "\n"
            return f"{text}\nPress Enter to go on."
        return "\n".join(filter(None, [text, self.screen if is_due else ""]))

    @property
    def screen(self) -> str:
        """The table as you see it, and your moves."""
        if not (screen := self._screen):
            return ""
        question = question_in(self._pending(), self._formatter)
        moves = [
            f"{f'#{n}':>4} {self._formatter.said(move)}" for n, move in enumerate(self.moves, 1)
        ]
        return "\n".join(["", screen.heading, *screen.lines(), *filter(None, [question]), *moves])

    def opening(self) -> str:
        record, news = self._record, self._commentary.news().rpartition(PAUSE)[2].split("\n")
        bots = listed(
            [f"{name} ({bot})" for name, bot in zip(BOTS, record.players[1:], strict=False)], 7
        )
        title = f"{title_of(record.rules)}, seed {record.seed}, against {bots}."
        recent = news[-2 * len(record.players) :]
        lines = [title, caveat(record.rules), *self.warnings, _HELP, *recent, self.screen]
        return "\n".join(filter(None, lines))

    @property
    def is_done(self) -> bool:
        return self.over or self.has_quit

    def closing(self) -> str:
        lead = "To review it" if self._file else "To save it for review"
        return f"{lead if self.over else 'To go on'}: {self.next_command}"

    @property
    def next_command(self) -> str:
        """The one that takes the game up again, or reviews it once it is over."""
        record = self._record
        if self._file and self.over:
            return command_line(["meldlab", "review", str(self._file.path)])
        words = ["meldlab", "play", *(f"--policy={label}" for label in record.players[1:])]
        words = words[:2] if set(record.players[1:]) == {"expert"} else words
        words += ["--tutor"] if self._has_tutor and not self.over else []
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

    @property
    def _standing(self) -> dict[str, Any]:
        game, record = self.game, self._record
        data = {"seed": record.seed, "players": record.players, "names": [*self._formatter.names]}
        return data | {"round": game.round, "scores": game.scores, "wins": game.wins}

    def _blocks(self) -> Blocks:
        if not self.over:
            return [self.screen.lstrip()]
        return [self._sheet.outlook(), self._sheet.in_words()[-1]]
