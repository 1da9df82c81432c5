"""`chances`: who wins from this scoreboard, or with this handicap?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis import display
from analysis.commands.simulate import table_job
from analysis.display.result import Blocks, Result
from analysis.display.table import Table, flat, json_ready
from analysis.experiments.summary import WINS_BY_SEAT, Summary, count_moments, summarize
from analysis.runs.runner import Progress, Runner
from analysis.runs.series import Series
from analysis.runs.settings import read_games
from analysis.stats.estimate import Estimate
from simcore.catalog.spec import PolicySource
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games import checked_scoreboard
from simcore.limits import MAX_PHASES, MAX_ROUNDS, MAX_SCORE
from simcore.prose import counted
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, numbers_in_list, read_count
from simcore.rules.text.words import as_list

Numbers = str | Sequence[Count]
DEFAULT_GAMES = 30_000


@dataclass(frozen=True, repr=False)
class Chances(Result):
    rules: Rules
    seed: int
    games: int
    round: int
    starter: int
    assumed: list[str]
    warnings: list[str]
    _rounds_left: Estimate
    _players: Table

    @property
    def players(self) -> "display.DataFrame":
        return self._players.frame()

    @property
    def rounds_left(self) -> float:
        return self._rounds_left.value

    def as_dict(self) -> dict[str, Any]:
        keys = ("seed", "games", "round", "starter", "assumed", "warnings")
        data = {"rules": self.rules.name, "players": self._players.records()}
        data |= flat({"rounds_left": self._rounds_left}) | {key: getattr(self, key) for key in keys}
        return json_ready(data | {"changes": changes_in(self.rules), "caveat": caveat(self.rules)})

    def _blocks(self) -> Blocks:
        assumed = f"Assumed: {'; '.join(self.assumed)}.\n" if self.assumed else ""
        return [
            f"{title_of(self.rules)}: {counted(self.games, 'game')} from this scoreboard, with "
            f"seat {self.starter} to start. Seed {self.seed}.",
            *self.warnings,
            self._players,
            f"Rounds left: {self._rounds_left}. The chances hold for the policies shown, and "
            f"brackets hold 95% intervals.\n{assumed}{caveat(self.rules)}",
        ]


def chances(
    phases: Numbers = (),
    scores: Numbers = (),
    *,
    starter: Count | None = None,
    round: Count | None = None,
    policy: PolicySource | Sequence[PolicySource] = "expert",
    games: Count = DEFAULT_GAMES,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Chances:
    """Play on from the `phases` to be tried next and the `scores`, each with one entry a seat."""
    rules, count = load_rules(rules), read_games(games)
    made, points = (
        _numbers(phases, "phase", 1, MAX_PHASES + 1),
        _numbers(scores, "score", 0, MAX_SCORE),
    )
    job = table_job(rules, policy, _seats(rules, made, points, players), seed)
    board = Scoreboard(
        scores=points or (0,) * job.players,
        phases=made,
        round=None if round is None else read_count(round, "round", MAX_ROUNDS - 1, 0),
        starter=None if starter is None else read_count(starter, "starter", job.players - 1, 0),
    )
    board = checked_scoreboard(rules, board)
    if round is None and rules.rounds:
        board = replace(board, assumed=(*board.assumed, board.rounds_in_words(rules.rounds)))
    with Runner(threads, scheduler, progress) as runner:
        with Series(runner, replace(job, start=board), count_moments, None).begun(
            "", count, None
        ) as series:
            series.play_until(count)
    return _answer(summarize(series), board, job.players)


def _numbers(given: Numbers, what: str, least: int, most: int) -> tuple[int, ...]:
    texts = [str(item) for item in as_list(() if given is None else given)]
    words = [word for text in texts for word in numbers_in_list(text)]
    return tuple(read_count(word, what, most, least) for word in words)


def _seats(
    rules: Rules, phases: Sequence[int], scores: Sequence[int], players: Count | None
) -> int | None:
    named = {"phases": len(phases), "scores": len(scores)}
    named["players"] = 0 if players is None else rules.read_players(players)
    if len(sizes := set(named.values()) - {0}) > 1:
        counted = " and ".join(f"{size} {what}" for what, size in named.items() if size)
        raise InputError(f"There are {counted}. Give one entry for each player.")
    return max(sizes, default=None)


def _answer(summary: Summary, board: Scoreboard, players: int) -> Chances:
    rows = [
        {"seat": seat, "policy": row["policy"]}
        | ({"phase": board.phases[seat]} if board.phases else {})
        | {"score": board.scores[seat], "win_share": row["win_share"]}
        for seat, row in enumerate(summary._players.rows)
    ]
    start = board.as_start(players)
    return Chances(
        rules=summary.rules,
        seed=summary.seed,
        games=summary.games,
        round=start.round,
        starter=start.starter,
        assumed=list(board.assumed),
        warnings=summary.warnings,
        _rounds_left=summary._rates["rounds_per_game"],
        _players=Table(rows, "win_share", WINS_BY_SEAT),
    )
