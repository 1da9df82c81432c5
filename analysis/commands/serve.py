"""What `serve` shows: the games in a folder."""

import contextlib
import functools
import hashlib
import itertools
import os
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

import platformdirs

from analysis.coaching import family_part
from analysis.coaching.ask_form import Field
from analysis.coaching.dialogue import Dialogue
from analysis.coaching.formatter import YOU
from analysis.coaching.narration import words_of
from analysis.coaching.page.about import about
from analysis.coaching.page.hint import Hint, hint_of
from analysis.coaching.page.jobs import Jobs, Pending
from analysis.coaching.page.listing import described, standing
from analysis.coaching.page.open_game import OpenGame, Stale, load_steps
from analysis.coaching.page.setup import rules_chosen, setup_of
from analysis.coaching.page.steps import Walk, walk_of
from analysis.coaching.page.wording import BOTS, as_typed, without_commands, worded
from analysis.coaching.refusals import Asked
from analysis.coaching.reviewed import Step, record_before
from analysis.commands.advise import advise
from analysis.commands.play import play
from analysis.commands.review import review
from analysis.commands.table import Table
from analysis.reports.review import Review
from analysis.runs.runner import Progress
from analysis.runs.settings import read_threads
from analysis.storage.disk import Folder, check_writable, folder_of, write_new, writing_to
from simcore.errors import InputError, quoted
from simcore.limits import MAX_SEED, MAX_SHELVED
from simcore.notation.records import GameRecord, open_record
from simcore.prose import printable
from simcore.rules.in_words import box_title
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.schema import BASES
from simcore.rules.text.counts import Count
from simcore.simulation.evaluator import compile_for_advice, compile_for_play

T = TypeVar("T")
_MOST_NAMES = 12
_MOST_OPEN = 32
_DELETED = "deleted"  # the folder, among the games, that deleted ones are moved to


class Listed(NamedTuple):
    key: str
    name: str  # of its file
    about: str
    kind: str  # play, table or scores; nothing if it cannot be opened
    changed: datetime
    names: tuple[str, ...]


class Shelf:
    """A game is known by a key, and rules and bots by their names here, so nobody names a path.

    Slow calls raise `Pending` until their answer is there.
    """

    bots, Asked, Pending, Stale = tuple(BOTS), Asked, Pending, Stale
    about, setup, worded = staticmethod(about), staticmethod(setup_of), staticmethod(worded)
    as_typed, without_commands = staticmethod(as_typed), staticmethod(without_commands)

    def __init__(
        self,
        folder: Folder | None = None,
        rules: RulesSource | None = None,
        threads: Count | None = None,
    ) -> None:
        usual = platformdirs.user_data_path("meldlab", appauthor=False) / "games"
        self.folder = folder_of(usual if folder is None else folder).absolute()
        self._threads = read_threads(threads)
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            check_writable(self.folder)
        own = {} if rules is None else {box_title(rules := load_rules(rules)): rules}
        self.rules = own | {base.title: load_rules(name) for name, base in BASES.items()}
        self._jobs, self._lock = Jobs(), threading.Lock()
        self._open_game = functools.lru_cache(_MOST_OPEN)(self._new_open_game)

    def compile_ahead(self) -> None:
        """Begin to compile for the first of the rules, in other processes. It returns at once."""
        rules = next(iter(self.rules.values()))
        compile_for_play(rules)
        compile_for_advice(rules)

    def close(self) -> None:
        self._jobs.close()

    def _paths(self, within: str = "") -> dict[str, Path]:
        found = (self.folder / within).glob("[!.]*.toml")
        return {_key_of(path): path for path in found if path.is_file()}

    def __contains__(self, key: str) -> bool:
        return key in self._paths()

    def games(self, deleted: bool = False) -> list[Listed]:
        """The latest first."""
        found = map(_listed, self._paths(_DELETED if deleted else "").values())
        return sorted(found, key=lambda game: game.changed, reverse=True)

    def standing(self, key: str) -> str:
        path = self.open(key).path
        return standing(path, path.stat().st_mtime_ns)

    def recent_names(self) -> list[str]:
        names = (name for game in self.games() for name in game.names)
        return list(dict.fromkeys(names))[:_MOST_NAMES]

    def open(self, key: str) -> OpenGame:
        with self._lock:
            if not (path := self._paths().get(key)):
                raise InputError("That game is not in the folder. It may have been deleted.")
            return self._open_game(path)

    def _new_open_game(self, path: Path) -> OpenGame:
        def opened() -> Dialogue:
            return play(out=path) if isinstance(open_record(path), GameRecord) else Table(file=path)

        return OpenGame(path, opened, self._jobs, self._threads)

    def delete(self, key: str) -> None:
        if key in self:
            game = self.open(key)
            open_record(game.path)  # any other file is refused
            with game.lock:
                self._move(game.path, self.folder / _DELETED)

    def restore(self, key: str) -> None:
        """Bring a deleted game back."""
        if path := self._paths(_DELETED).get(key):
            self._move(path, self.folder)

    def _move(self, path: Path, folder: Path) -> None:
        """Under another name, if its own is taken there."""
        names = itertools.chain([path.name], (f"{path.stem}-{n}.toml" for n in itertools.count(2)))
        with self._lock, writing_to(folder), contextlib.suppress(FileNotFoundError):
            folder.mkdir(exist_ok=True)
            path.rename(next(folder / name for name in names if not (folder / name).exists()))

    def rules_named(self, name: str) -> Rules:
        return self._named(self.rules, name)

    def rules_for(self, name: str, chosen: Mapping[str, str], phases: list[str] | None) -> Rules:
        return rules_chosen(self.rules_named(name), chosen, phases)

    def new_table(self, ticket: str, rules: Rules, names: Sequence[str], me: str) -> str:
        """The same ticket begins no second game."""
        return self._new("table", ticket, lambda path: Table(names, me=me, file=path, rules=rules))

    def new_match(self, ticket: str, rules: Rules, bots: str, players: Count | None) -> str:
        others = [self._named(BOTS, bots)] * (rules.read_players(players) - 1)
        return self._match(ticket, GameRecord(rules, secrets.randbelow(MAX_SEED), [YOU, *others]))

    def _match(self, ticket: str, record: GameRecord) -> str:
        return self._new("game", ticket, lambda path: write_new({path: record.text().encode()}))

    def rematch(self, key: str, ticket: str) -> str:
        """With the same rules, and those who are seated now."""
        game = self.open(key)
        if isinstance(record := open_record(game.path), GameRecord):
            seed = secrets.randbelow(MAX_SEED)
            return self._match(ticket, GameRecord(record.rules, seed, record.players))
        seated = game.sheet.formatter
        me = "" if seated.me is None else seated.name(seated.me)
        return self.new_table(ticket, record.rules, seated.names, me)

    def play_on(self, key: str, ticket: str, step: int, line: str) -> str:
        """A copy of a game against bots, from one of its decisions on, where `line` is played."""
        if not isinstance(record := open_record(self.open(key).path), GameRecord):
            raise InputError("Only a game against bots can be played on.")
        before = record_before(record, self._step(key, step).position)

        def write(path: Path) -> None:
            write_new({path: before.text().encode()})
            if line:
                (copy := self._open_game(path)).tell(line, copy.version)

        return self._new("game", ticket, write)

    def _new(self, kind: str, ticket: str, write: Callable[[Path], object]) -> str:
        mark = hashlib.blake2s(ticket.encode(errors="replace"), digest_size=4).hexdigest()
        path = self.folder / f"{date.today()}-{kind}-{mark}.toml"
        if len(self._paths()) >= MAX_SHELVED:
            raise InputError(f"A folder holds at most {MAX_SHELVED:,} games. Delete some.")
        with self._open_game(path).lock:
            if not path.exists():
                write(path)
        return _key_of(path)

    @staticmethod
    def _named(choices: Mapping[str, T], name: str) -> T:
        if name not in choices:
            raise InputError(f"There is no {quoted(name)}. Choose from: {', '.join(choices)}.")
        return choices[name]

    def question(self, rules: Rules) -> tuple[dict[str, str], int, list[Field]]:
        """The goals that it may name, how many at once, and its other fields."""
        return *words_of(rules).goals_to_ask(rules), family_part(rules, "ask_form").fields(rules)

    def ask(self, rules: Rules, goals: list[str], told: Mapping[str, str]) -> Hint:
        """About a single position."""
        form, goals = family_part(rules, "ask_form"), list(dict.fromkeys(goals))
        labels = {field.name: field.label for field in form.fields(rules)}
        options = form.arguments({n: told[n] for n in labels if told.get(n, "").strip()}, rules)

        def work(report: object) -> Hint:
            load_steps(rules)
            return hint_of(
                advise(phase=goals, rules=rules, seed=0, threads=self._threads, **options)
            )

        if "hand" not in options:
            raise InputError("Give a hand first.")
        try:
            return self._jobs.result("advice", (rules, repr((goals, options))), work)
        except InputError as error:
            raise InputError(without_commands(str(error), labels)) from None

    def _reviewed(self, key: str) -> Review:
        game, threads = self.open(key), max(self._threads - 1, 1)  # one is left for the taps

        def work(report: Progress) -> Review:
            load_steps(game.rules)
            return review(game.path, seed=0, threads=threads, progress=report)

        return self._jobs.result("review", (key, game.version), work)

    def review(self, key: str, step: int | None) -> Walk:
        return walk_of(*self._reviewed(key).steps_and_kinds(), self.open(key).sheet, step)

    def _step(self, key: str, number: int) -> Step:
        steps, _ = self._reviewed(key).steps_and_kinds()
        return steps[min(max(number, 0), len(steps) - 1)]

    def hint_in_review(self, key: str, step: int) -> Hint:
        found = self._step(key, step)
        return self.open(key).hint_at(found.position, found.formatter)


def _key_of(path: Path) -> str:
    return hashlib.blake2s(os.fsencode(path.name), digest_size=8).hexdigest()


def _listed(path: Path) -> Listed:
    changed = path.stat().st_mtime_ns
    try:
        title, kind, names = described(path, changed)
    except InputError as error:  # which is not cached, for the next read may succeed
        title, kind, names = str(error), "", ()
    when = datetime.fromtimestamp(changed / 1e9)
    return Listed(_key_of(path), printable(path.stem), title, kind, when, names)
