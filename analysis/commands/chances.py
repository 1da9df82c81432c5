"""`chances`: who wins from this scoreboard, or with this handicap?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from analysis.coaching.advice.decision import Decision, decision_at, decision_in
from analysis.coaching.advice.playing_on import Named, playing_on
from analysis.coaching.chances import Chances, chances_from, chances_in
from analysis.coaching.formatter import Formatter
from analysis.coaching.records import bots_in, game_in
from analysis.coaching.table.history import History
from analysis.runs.runner import Progress, Runner, read_progress
from analysis.runs.settings import read_games, read_threads, seat_policies
from analysis.storage.disk import Folder
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games import checked_scoreboard
from simcore.limits import MAX_PHASES, MAX_ROUNDS, MAX_SCORE
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, numbers_in_list, read_count, read_seed
from simcore.rules.text.words import as_list
from simcore.simulation.game import Game

Numbers = str | Sequence[Count]
DEFAULT_GAMES = 30_000


def chances(
    phases: Numbers = (),
    scores: Numbers = (),
    *,
    starter: Count | None = None,
    round: Count | None = None,
    position: Game | Folder | None = None,
    policy: Named = None,
    games: Count = DEFAULT_GAMES,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Chances:
    """Play on from the `phases` to be tried next and the `scores`, each with one entry a seat.

    Or from a `position`, as `advise` takes it.
    """
    rules, count, seed = load_rules(rules), read_games(games), read_seed(seed)
    made = _numbers(phases, "phase", 1, MAX_PHASES + 1)
    points = _numbers(scores, "score", 0, MAX_SCORE)
    if position is None:
        policies = seat_policies(
            "people" if policy is None else policy, rules, _seats(rules, made, points, players)
        )
        formatter = Formatter(rules, len(policies))
        board = _scoreboard(
            rules, Scoreboard(points or (0,) * formatter.players, made), round, starter
        )
    else:
        found = game_in(position)
        is_bare = not (made or points) and starter is round is players is None
        if not is_bare or rules not in (load_rules("phase10"), found.rules):
            raise InputError("A position has its own scores and rules. Leave those options out.")
        decision = decision_in(found) if isinstance(found, Game) else _latest(found)
        formatter = decision.formatter if decision else cast(History, found).formatter
        policies = playing_on(formatter.rules, formatter.players, policy, bots_in(position)).seats
        if decision:
            return chances_in(
                decision, policies, count, seed, read_threads(threads), read_progress(progress)
            )
        board = cast(History, found).scoreboards[-1]
    with Runner(threads, scheduler, progress) as runner:
        return chances_from(board, formatter, policies, count, seed, runner)


def _latest(history: History) -> Decision | None:
    position = history.latest_decision
    return decision_at(position, history.formatter) if position else None


def _scoreboard(
    rules: Rules, board: Scoreboard, round: Count | None, starter: Count | None
) -> Scoreboard:
    if round is not None:
        board = replace(board, round=read_count(round, "round", MAX_ROUNDS - 1, 0))
    if starter is not None:
        board = replace(board, starter=read_count(starter, "starter", len(board.scores) - 1, 0))
    board = checked_scoreboard(rules, board)
    if round is None and rules.most_rounds:
        board = replace(board, assumed=(*board.assumed, board.rounds_in_words(rules.most_rounds)))
    return board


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
