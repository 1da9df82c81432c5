"""A game in a file, which several screens may show and tell at once."""

import contextlib
import functools
import hashlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from analysis.coaching.advice.advice import Advice
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.dialogue import Dialogue
from analysis.coaching.formatter import Formatter
from analysis.coaching.hints import hint_for
from analysis.coaching.match.commentary import Commentary
from analysis.coaching.match.match import formatter_of
from analysis.coaching.page.about import About, about
from analysis.coaching.page.hint import Hint, hint_of
from analysis.coaching.page.jobs import Jobs, Pending
from analysis.coaching.page.scores import Course, Scores, course_of, scores_of
from analysis.coaching.refusals import Asked, Refusal
from analysis.coaching.screen import screen_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import Frame, Snapshot
from analysis.coaching.taps import own_taps
from analysis.runs.runner import Progress
from analysis.storage.disk import writing_to
from simcore.errors import InputError
from simcore.limits import MAX_FILE_BYTES
from simcore.notation.position import Position
from simcore.prose import printable
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.files import read_file
from simcore.simulation.game import Game, seen_in


class Stale(InputError):
    """The screen that a line came from no longer shows the game."""


class View(NamedTuple):
    version: str
    game: Snapshot
    about: About
    scores: Scores


class OpenGame:
    def __init__(
        self, path: Path, opened: Callable[[], Dialogue], jobs: Jobs, threads: int
    ) -> None:
        self.path, self._opened, self._jobs, self._threads = path, opened, jobs, threads
        self.lock = threading.RLock()
        self._held: tuple[str, Dialogue] | None = None

    @property
    def version(self) -> str:
        """That of the file, so another program's moves count too. An undo brings none back."""
        content = read_file(self.path, "that game", MAX_FILE_BYTES)
        with writing_to(self.path):
            written = self.path.stat().st_mtime_ns
        return hashlib.blake2s(b"%d %b" % (written, content), digest_size=8).hexdigest()

    @contextlib.contextmanager
    def dialogue(self, version: str | None = None) -> Iterator[Dialogue]:
        """As the file has it now. With a version, the file must still have that one."""
        with self.lock:
            while not self._held or self._held[0] != self.version:
                before, game = self.version, self._opened()
                game.show_on_page(self._ready_advice)
                self._held = before, game
                self._prepare_advice(game.snapshot())
            if version not in (None, self._held[0]):
                raise Stale("That screen was out of date. This is the game as it stands.")
            yield self._held[1]

    def _prepare_advice(self, game: Snapshot) -> None:
        """While the player enters a hand, or looks at it."""

        def work(report: Progress) -> None:
            load_steps(game.rules)
            game.playing.fit_chance(game.rules)

        if game.sheet.formatter.me is not None:
            with contextlib.suppress(Pending, InputError):
                self._jobs.result("fit", (game.rules, game.playing), work, wait=False)

    def _snapshot(self, version: str | None = None) -> Snapshot:
        with self.dialogue(version) as game:
            return game.snapshot()

    @property
    def sheet(self) -> Sheet:
        return self._snapshot().sheet

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def rules(self) -> Rules:
        with self.dialogue() as game:
            return game.rules

    def view(self) -> View:
        with self.dialogue() as game:
            now, version = game.snapshot(), self._held[0] if self._held else ""
        return View(version, now, about(now.rules), scores_of(now))

    def tell(self, line: str, version: str) -> list[Frame]:
        """It is on disk when this returns. The frames are what the bots did in answer."""
        with self.dialogue(version) as game:
            try:
                frames = game.tap(line.strip())
            except (Refusal, Asked):
                raise
            except BaseException:
                self._held = None  # it may be ahead of the file
                raise
            self._held = self.version, game
            return frames

    def _advice(
        self, position: Position, formatter: Formatter, playing: PlayingOn, wait: bool = True
    ) -> Advice:
        def work(report: Progress) -> Advice:
            load_steps(formatter.rules)
            return hint_for(position, formatter, playing, self._threads)

        return self._jobs.result("advice", (self.path, repr(position), self.version), work, wait)

    def _ready_advice(self, position: Position, formatter: Formatter, playing: PlayingOn) -> Advice:
        try:
            return self._advice(position, formatter, playing, wait=False)
        except Pending:
            raise Refusal("The advice is not ready yet.") from None

    def hint(self, version: str) -> Hint:
        if not (now := self._snapshot(version)).decision:
            raise Refusal("You have nothing to decide now.")
        return self.hint_at(now.decision, now.sheet.formatter)

    def hint_at(self, position: Position, formatter: Formatter) -> Hint:
        now = self._snapshot()
        playing = now.playing_by_round[position.round or 0] if now.playing_by_round else now.playing
        advice = self._advice(position, formatter, playing)
        return hint_of(advice, own_taps(position, formatter))

    def lesson(self, version: str) -> str:
        """What the tutor has to say about the last move."""
        with self.dialogue(version) as game:
            lesson = game.lesson
        return self._jobs.result("lesson", lesson, lambda report: lesson())

    def course(self) -> Course:
        now = self._snapshot()

        def work(report: Progress) -> Course:
            load_steps(now.rules)
            return course_of(now, self._threads, report)

        return self._jobs.result("chances", (self.path, now.sheet, now.scoreboards), work)

    def download(self, ending: str) -> bytes:
        """The record, or with "csv" the score sheet."""
        now = self._snapshot()
        if ending == "csv":
            return now.sheet.csv()
        if now.is_match and not now.sheet.is_over:
            raise InputError(
                "That file reveals the bots' cards, so you can download it only after the game."
            )
        return self.path.read_bytes()


@functools.cache
def load_steps(rules: Rules) -> None:
    """All that a tap may need, before a long compilation keeps the compiler to itself."""
    game = Game(rules, rules.read_players(None, min(rules.most_players, DEFAULT_PLAYERS)), 0)
    formatter = formatter_of(rules, game.players)
    commentary = Commentary(formatter)
    screen_of(seen_in(game, 0), formatter).rows()
    own_taps(seen_in(game, game.seat or 0), formatter)
    while not (game.round or game.over):
        commentary.play(game, game.suggest("expert"))
