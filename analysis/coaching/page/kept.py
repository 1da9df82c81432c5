"""A game in a file, which several screens may show and tell at once."""

import contextlib
import functools
import hashlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from analysis.coaching.advice.advice import Advice
from analysis.coaching.advice.decision import decision_at
from analysis.coaching.dialogue import Dialogue
from analysis.coaching.hints import quick_advice
from analysis.coaching.match.commentary import PAUSE, Commentary
from analysis.coaching.match.match import Match, voice_of
from analysis.coaching.match.shortcuts import moves_meant
from analysis.coaching.page.hint import Hint, hint_of
from analysis.coaching.page.jobs import Jobs, Pending
from analysis.coaching.page.scores import Course, Scores, course_of, scores_of
from analysis.coaching.refusals import Refusal
from analysis.coaching.screen import Screen, question_in, screen_of
from analysis.coaching.table.table import RealTable
from analysis.coaching.taps import Tap, own_taps
from analysis.coaching.voice import Voice
from analysis.runs.runner import Progress
from analysis.storage.disk import writing_to
from simcore.errors import InputError
from simcore.limits import MAX_FILE_BYTES
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.prose import printable
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.files import read_file
from simcore.simulation.game import Game, seen_in

_MOST_NEWS = 6


class Stale(InputError):
    """The screen that a line came from no longer shows the game."""


class Frame(NamedTuple):
    """The table after somebody's turn."""

    screen: Screen | None
    news: list[str]
    ends_round: bool = False


@dataclass(frozen=True)
class View:
    version: str
    rules: Rules
    title: str
    caveat: str
    is_match: bool
    has_seat: bool
    screen: Screen | None
    prompt: str
    news: list[str]
    taps: list[Tap]
    can_advise: bool
    is_round_over: bool
    scores: Scores
    notices: list[str]  # on the last action
    summary: list[str]  # of a round against bots that has just ended
    can_redo: bool


class Kept:
    def __init__(
        self, path: Path, opened: Callable[[], Dialogue], jobs: Jobs, threads: int
    ) -> None:
        self.path, self._opened, self._jobs, self._threads = path, opened, jobs, threads
        self._lock, self._news = threading.RLock(), list[str]()
        self._held: tuple[str, Dialogue] | None = None

    @property
    def version(self) -> str:
        """That of the file, so another program's moves count too. An undo brings none back."""
        content = read_file(self.path, "that game", MAX_FILE_BYTES)
        with writing_to(self.path):
            written = self.path.stat().st_mtime_ns
        return hashlib.blake2s(b"%d %b" % (written, content), digest_size=8).hexdigest()

    @contextlib.contextmanager
    def _dialogue(self, version: str | None = None) -> Iterator[Dialogue]:
        with self._lock:
            while not self._held or self._held[0] != self.version:
                before, game = self.version, self._opened()
                if isinstance(game, Match):
                    self._news = game._commentary.news().rpartition(PAUSE)[2].splitlines()
                    game._set_auto(True)
                self._held = before, game
            if version not in (None, self._held[0]):
                raise Stale("That screen was out of date. This is the game as it stands.")
            yield self._held[1]

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def rules(self) -> Rules:
        with self._dialogue() as game:
            return game._voice.rules

    def view(self) -> View:
        with self._dialogue() as game:
            rules, screen, account = (
                game._voice.rules,
                game._screen,
                getattr(game, "_account", None),
            )
            if account:
                now, said = account.round, game._voice.said
                prompt, news = "", [said(line) for line in account.lines[-1:] if now.told]
                can_advise, is_round_over = not (game.over or now.why_no_advice()), now.is_over
            else:
                prompt = question_in(position, game._voice) if (position := game._position) else ""
                news, can_advise, is_round_over = self._news[-_MOST_NEWS:], not game.over, False
            return View(
                version=self._held[0] if self._held else "",
                rules=rules,
                title=title_of(rules),
                caveat=caveat(rules),
                is_match=not account,
                has_seat=game._voice.me is not None,
                screen=screen,
                prompt=prompt,
                news=news,
                taps=game._taps(),
                can_advise=can_advise,
                is_round_over=is_round_over,
                scores=scores_of(game._sheet, screen, account),
                notices=game._notices,
                summary=game._summary if isinstance(game, Match) else [],
                can_redo=game._can_redo,
            )

    def tell(self, line: str, version: str) -> list[Frame]:
        """It is on disk when this returns. The frames are what the bots did in answer."""
        with self._dialogue(version) as game:
            try:
                frames = self._told(game, line.strip())
            except Refusal:
                raise
            except BaseException:
                self._held = None  # it may be ahead of the file
                raise
            self._held = self.version, game
            return frames

    def _told(self, game: Dialogue, line: str) -> list[Frame]:
        if line.lower() == "help":
            raise Refusal("Type one move, as a button or docs/playing.md has it. Or ok, or undo.")
        if line.lower() in ("undo", "redo", "sort"):
            game._obey(line)
            self._news = self._news if line.lower() == "sort" else []
            return []
        best = self._best_moves(game) if line.lower() == "ok" else []
        if isinstance(game, Match):
            return self._watched(game, best or moves_meant(line, game._game, game._voice))
        cast(RealTable, game)._note("; ".join(best) or line, is_typed=not best)
        return []

    def _best_moves(self, game: Dialogue) -> list[Move]:
        try:
            return list(self._advice(game._pending(), game._voice, False)._verdicts[0].line.moves)
        except Pending:
            raise Refusal("The advice is not ready yet.") from None

    def _watched(self, match: Match, moves: list[Move]) -> list[Frame]:
        frames = [Frame(match._screen, [])]

        def note(text: str) -> None:
            *ended, rest = text.split(PAUSE)
            for part in [*ended, rest] if match.over and rest else ended:
                frames.append(Frame(frames[-1].screen, list(filter(None, part.splitlines())), True))
            if rest.strip() and not match.over:
                frames.append(Frame(match._screen, rest.strip("\n").splitlines()))

        match._after_each_turn = lambda: note(match._commentary.news())
        note(match._make(moves))
        for frame in frames:
            self._news = [] if frame.ends_round else [*self._news[-_MOST_NEWS:], *frame.news]
        return frames[1:]

    def _advice(self, position: Position, voice: Voice, wait: bool = True) -> Advice:
        def work(report: Progress) -> Advice:
            load_steps(voice.rules)
            return quick_advice(decision_at(position, voice), self._threads)

        return self._jobs.result("advice", (self.path, repr(position), self.version), work, wait)

    def hint(self, version: str) -> Hint:
        with self._dialogue(version) as game:
            position, voice = game._pending(), game._voice
        return self.hint_at(position, voice)

    def hint_at(self, position: Position, voice: Voice) -> Hint:
        return hint_of(self._advice(position, voice), own_taps(position, voice))

    def lesson(self, version: str) -> str:
        """What the tutor has to say about the last move."""
        with self._dialogue(version) as game:
            lesson: Callable[[], str] = getattr(game, "_lesson", str)
        return self._jobs.result("lesson", lesson, lambda report: lesson())

    def course(self) -> Course:
        with self._dialogue() as game:
            voice, boards = game._voice, tuple(game._scoreboards)

        def work(report: Progress) -> Course:
            load_steps(voice.rules)
            return course_of(boards, voice, self._threads, report)

        return self._jobs.result("chances", (self.path, boards), work)

    def download(self, ending: str) -> bytes:
        """The record, or with "csv" the score sheet."""
        with self._dialogue() as game:
            if ending == "csv":
                return game._sheet.csv()
            if isinstance(game, Match) and not game.over:
                raise InputError(
                    "That record tells the bots' cards, so it waits for the end of the game."
                )
            return self.path.read_bytes()


@functools.cache
def load_steps(rules: Rules) -> None:
    """All that a tap may need, before a long compilation keeps the compiler to itself."""
    game = Game(rules, rules.read_players(None, min(rules.most_players, DEFAULT_PLAYERS)), 0)
    voice = voice_of(rules, game.players)
    commentary = Commentary(voice)
    screen_of(seen_in(game, 0), voice)
    own_taps(seen_in(game, game.seat or 0), voice)
    while not (game.round or game.over):
        commentary.play(game, game.suggest("expert"))
