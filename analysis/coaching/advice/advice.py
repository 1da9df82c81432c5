"""The advice on a position: its candidates raced, ranked and explained."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.coaching.advice.decision import Decision, Steps
from analysis.coaching.advice.evaluation import GAME, ROUND, Evaluation, Verdict
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.move_race import Mapper, MoveRace
from analysis.coaching.advice.move_rows import figure_of, ranked_verdicts, rows_of, worth_showing
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.advice.real_chances import (
    WholeGames,
    beside,
    chance_from,
    endings_of,
    whole_games,
)
from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import Screen
from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.runs.threads import Pool, result_of
from analysis.stats.estimate import Estimate
from simcore.catalog.people import assumptions_about
from simcore.limits import MAX_SAMPLES
from simcore.prose import capitalized, counted
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator

_GAME_TURNS = 1_200_000  # of an expert, for the whole games
_MOST_GAME_TURNS = 10_000_000  # where the samples are named
_MOST_SHOWN, _MOST_NAMED = 12, 3
_LIKELY = 0.2  # the chance of the game's end from which it is worth a word


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """`moves` is best first. Moves that share a `rank` cannot be told apart."""

    unit: str
    players: int
    screen: Screen
    assumed: list[str]
    seed: int
    samples: int
    games: int  # that were played to their end
    _moves: ResultTable
    warnings: list[str]
    formatter: Formatter
    goal: str  # what the moves are ranked for
    remarks: list[str]
    _game_ends: Estimate
    stakes: float  # what the round can change of the chance to win
    verdicts: list[Verdict]  # on every candidate, best first
    wins: dict[str, Estimate]  # after each, by its text
    after_opening: dict[Steps, Verdict]  # on each move that is open now, by what can follow it
    table_in_words: str

    _wraps = True

    moves = AsFrame()

    @property
    def position(self) -> list[str]:
        """As it was understood."""
        return self.screen.lines()

    @property
    def why(self) -> str:
        return f"{capitalized(self.verdicts[0].reason)}."

    @property
    def _rules(self) -> Rules:
        return self.formatter.rules

    _json_keys = (
        "moves unit players position assumed seed samples games warnings goal why remarks "
        "game_ends stakes changes caveat"
    )

    @property
    def _answer(self) -> str:
        best, *tied = (self._named(row) for row in self._moves.rows if row["rank"] == 1)
        if len(tied) > _MOST_NAMED:
            tied[_MOST_NAMED:] = [f"{len(tied) - _MOST_NAMED} more"]
        ties = [f"Tied with it: {'; '.join(tied)}."] if tied else []
        return "\n".join([f"Best: {best}.", self.why, *ties, *self.remarks])

    def _named(self, row: Record) -> str:
        return self.formatter.with_names(row["move"])

    def _blocks(self) -> Blocks:
        is_game = self.goal == GAME
        first = ["move", "win", "against_best", "value"] if is_game else ["move", "value", "win"]
        left_out = ("rank", "tied", "samples", "against_best", "share_lost", "grade", "reason")
        rows = [
            {"rank": f"{row['rank']}{'=' if row['tied'] else ''}"}
            | {key: row[key] for key in [*first, *(key for key in row if key not in left_out)]}
            | {"move": self._named(row)}
            for row in self._moves.rows[:_MOST_SHOWN]
        ]
        alike = defaultdict(list)
        for row in self._moves.rows[1:_MOST_SHOWN]:
            alike[f"({row['grade']}): {row['reason']}."].append(self._named(row))
        reasons = [f"{'; '.join(moves)} {verdict}" for verdict, moves in alike.items()]
        label = "Chance to win the game" if is_game else self.unit.capitalize()
        chart, more = Chart(DOTS, "move", first[1], "Move", label), self._moves.rows[len(rows) :]
        return [
            self._answer,
            *self.warnings,
            "\n  ".join([f"The position, with {self.players} players:", *self.position]),
            ResultTable(rows, chart=chart, labels={"rank": "#"}, needed=3),
            *(["\n  ".join(["The other moves:", *reasons])] if reasons else []),
            (f"And {len(more)} more, which --json lists.\n" if more else "")
            + f"Win: the chance to win the game. Value: {self.unit}. Brackets hold 95% "
            f"intervals, and = marks a tie.\nFrom up to {self.samples:,} samples of the "
            f"hidden cards, and {counted(self.games, 'whole game')}; seed {self.seed}, under "
            f"{title_of(self._rules)}.\nAssumed: {'; '.join(self.assumed)}.\n"
            f"{caveat(self._rules)}",
        ]


@contextlib.contextmanager
def evaluating(
    position: Decision, playing: PlayingOn, threads: int
) -> Iterator[tuple[Evaluator[Decision], Mapper]]:
    evaluator = playing.evaluator(position, stop := np.zeros(1, bool))
    pool = Pool(1 if evaluator.is_plain_python else threads)
    try:
        yield evaluator, lambda play, parts: map(result_of, [pool.submit(play, p) for p in parts])
    finally:
        stop[0] = True
        pool.close()


def advice_on(
    position: Decision,
    playing: PlayingOn,
    seed: int,
    threads: int,
    goal: str = GAME,
    samples: int | None = None,
    assumed: Sequence[str] = (),
) -> Advice:
    """The best move's `win` comes from games of its own."""
    with evaluating(position, playing, threads) as (evaluator, mapper):
        found = Evaluation(evaluator, seed, goal, samples, mapper=mapper)
        games = _games_after(found, samples, mapper)
        if games.is_endless and found.for_the_win:
            found = Evaluation(evaluator, seed, ROUND, samples, mapper=mapper)
        prices = found.priced(found.candidates)
        verdicts, stakes = ranked_verdicts(found, prices), found.stakes
    wins = _wins_after(verdicts, prices, chance_from(games, position.seat, prices.wins.mean(0)))
    shown, game_ends = worth_showing(verdicts), figure_of(prices, prices.figures["ends_game"], 0)
    rows = rows_of(shown, [wins[verdict.candidate.text] for verdict in shown], prices, stakes)
    by_candidate = {verdict.candidate: verdict for verdict in verdicts}
    openings = {opening for each in found.candidates for opening in each.openings}
    endless = f"No game came to an end, so the moves are ranked by the {position.unit}."
    return Advice(
        unit=position.unit,
        players=position.players,
        screen=position.screen(),
        assumed=[*assumed, *assumptions_about(playing.seats), str(playing)],
        seed=seed,
        samples=prices.samples,
        games=len(games),
        _moves=ResultTable(rows, "value"),
        warnings=playing.warnings(position.judge, endings_of(games.endings, prices.endings(0))),
        formatter=replace(position.formatter, rules=position.judge),
        goal=GAME if found.for_the_win else ROUND,
        remarks=[endless] if games.is_endless else list(_remarks(prices, game_ends.value)),
        _game_ends=game_ends,
        stakes=stakes,
        verdicts=verdicts,
        wins=wins,
        after_opening={steps: by_candidate[found.candidate_after(steps)] for steps in openings},
        table_in_words=playing.table_in_words,
    )


def _games_after(found: Evaluation, samples: int | None, mapper: Mapper) -> WholeGames:
    turns, most = (_MOST_GAME_TURNS, samples) if samples else (_GAME_TURNS, MAX_SAMPLES)
    return whole_games(found.evaluator, found.best, found.spare_seed, turns, most, mapper)


def _wins_after(verdicts: list[Verdict], prices: MoveRace, best: Estimate) -> dict[str, Estimate]:
    wins, ends = {}, prices.figures["ends_game"].mean
    for candidate, _, _, gain, *_ in verdicts:
        goes_on = 1 - min(ends(prices.place_of(candidate)), ends(0))
        wins[candidate.text] = beside(best, gain, goes_on)
    return wins


def _remarks(prices: MoveRace, ends: float) -> Iterator[str]:
    if ends == 1:
        yield "The game is about to end: this round is the last."
    elif ends >= _LIKELY:
        yield f"The game may be about to end: {percent(ends)} of the time this round is the last."
    if prices.is_decided and not prices.for_the_win:
        fate = "You won every playout" if prices.wins.mean(0) else "No move won a single playout"
        yield f"{fate}, so the moves are ranked by the {prices.position.unit}."
