"""What `serve` shows: the games in a folder."""

import contextlib
import functools
import hashlib
import itertools
import os
import secrets
import threading
from collections.abc import Callable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import platformdirs

from analysis.coaching.dialogue import Dialogue
from analysis.coaching.formatter import YOU
from analysis.coaching.narration import words_of
from analysis.coaching.page.hint import Hint, hint_of
from analysis.coaching.page.jobs import Jobs, Pending
from analysis.coaching.page.open_game import OpenGame, Stale, load_steps
from analysis.coaching.page.steps import Walk, walk_of
from analysis.commands.advise import advise
from analysis.commands.play import play
from analysis.commands.review import review
from analysis.commands.table import Table
from analysis.reports.review import Review
from analysis.runs.runner import Progress
from analysis.runs.settings import read_threads
from analysis.storage.disk import Folder, check_writable, folder_of, write_new, writing_to
from simcore.errors import InputError, quoted
from simcore.limits import MAX_PLAYERS, MAX_SEED, MAX_SHELVED
from simcore.notation.records import GameRecord, open_record
from simcore.prose import listed, printable
from simcore.rules.caveats import caveat, title_of
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.schema import BASES
from simcore.rules.text.counts import Count
from simcore.simulation.evaluator import compile_for_advice, compile_for_play

T = TypeVar("T")
_BOTS = {"Easy": "greedy:mistakes=0.2", "Casual": "casual", "Expert": "expert", "Master": "learned"}
_ASKED = "hand top table seen saved has_saved players their_phases their_cards score their_scores"
_MOST_OPEN = 32
_DELETED = "deleted"  # the folder, among the games, that deleted ones are moved to


class Listed(NamedTuple):
    key: str
    name: str  # of its file
    about: str
    kind: str  # play, table or scores; nothing if it cannot be opened
    changed: datetime


class Shelf:
    """A game is known by a key, and rules and bots by their names here, so nobody names a path.

    Slow calls raise `Pending` until their answer is there.
    """

    bots, Pending, Stale = tuple(_BOTS), Pending, Stale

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
        own = {} if rules is None else {title_of(rules := load_rules(rules)): rules}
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

    def new_table(self, ticket: str, rules: str, names: list[str], me: str, colors: str) -> str:
        """The same ticket begins no second game."""
        changes = {"deck.color_names": colors} if colors.strip() else {}
        chosen = load_rules(self._named(self.rules, rules), changes)
        return self._new("table", ticket, lambda path: Table(names, me=me, file=path, rules=chosen))

    def new_match(self, ticket: str, rules: str, bots: str, players: Count | None) -> str:
        chosen, policy = self._named(self.rules, rules), self._named(_BOTS, bots)
        seats = chosen.read_players(players)
        record = GameRecord(chosen, secrets.randbelow(MAX_SEED), [YOU, *[policy] * (seats - 1)])
        return self._new("game", ticket, lambda path: write_new({path: record.text().encode()}))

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

    def goals(self, rules: str) -> tuple[dict[str, str], int]:
        """Those that a question may name, and how many at once."""
        chosen = self._named(self.rules, rules)
        return words_of(chosen).goals_to_ask(chosen)

    def caveat(self, rules: str) -> str:
        return caveat(self._named(self.rules, rules))

    def ask(self, rules: str, goals: list[str], told: Mapping[str, str]) -> Hint:
        """About a single position, in the words of `advise`."""
        chosen = self._named(self.rules, rules)
        options: Any = {key: told[key] for key in _ASKED.split() if told.get(key, "").strip()}
        goals = list(dict.fromkeys(goals))

        def work(report: object) -> Hint:
            load_steps(chosen)
            return hint_of(
                advise(phase=goals, rules=chosen, seed=0, threads=self._threads, **options)
            )

        return self._jobs.result("advice", repr((rules, goals, options)), work)

    def _reviewed(self, key: str) -> Review:
        game, threads = self.open(key), max(self._threads - 1, 1)  # one is left for the taps

        def work(report: Progress) -> Review:
            load_steps(game.rules)
            return review(game.path, seed=0, threads=threads, progress=report)

        return self._jobs.result("review", (key, game.version), work)

    def review(self, key: str, step: int | None) -> Walk:
        return walk_of(*self._reviewed(key).steps_and_kinds(), step)

    def hint_in_review(self, key: str, step: int) -> Hint:
        steps, kinds = self._reviewed(key).steps_and_kinds()
        _, position, formatter = steps[walk_of(steps, kinds, step).number]
        return self.open(key).hint_at(position, formatter)


def _key_of(path: Path) -> str:
    return hashlib.blake2s(os.fsencode(path.name), digest_size=8).hexdigest()


def _listed(path: Path) -> Listed:
    changed = path.stat().st_mtime_ns
    try:
        about, kind = _described(path, changed)
    except InputError as error:  # which is not cached, for the next read may succeed
        about, kind = str(error), ""
    when = datetime.fromtimestamp(changed / 1e9)
    return Listed(_key_of(path), printable(path.stem), about, kind, when)


@functools.lru_cache(MAX_SHELVED)
def _described(path: Path, changed: int) -> tuple[str, str]:
    record = open_record(path)
    game = BASES[game].title if (game := title_of(record.rules)) in BASES else game
    if isinstance(record, GameRecord):
        levels = {policy: name.lower() for name, policy in _BOTS.items()}
        bots = listed([*dict.fromkeys(levels.get(bot, bot) for bot in record.players[1:])])
        return f"{game}, against {bots} bots", "play"
    names = listed(list(map(printable, record.names)), MAX_PLAYERS)
    return f"{names}: {game}", "table" if record.me else "scores"
