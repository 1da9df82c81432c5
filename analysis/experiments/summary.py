"""What a run of games comes to."""

from dataclasses import dataclass

import numpy as np

from analysis import display
from analysis.display.result import AsFrame, Blocks, Result
from analysis.display.table import DOTS, Chart, ResultTable
from analysis.runs.series import Series
from analysis.runs.warnings import warnings_about
from analysis.stats.endings import Endings
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.statistic import Statistic
from analysis.stats.sums import Sums
from simcore.columns.columns import columns_in
from simcore.engine.log import whole_win
from simcore.prose import counted
from simcore.rules.caveats import caveat, title_of
from simcore.rules.model import Rules
from simcore.simulation.simulator import Job, Played

WINS_BY_SEAT = Chart(DOTS, "{seat}: {policy}", "win_share", "Seat", "Win share")


def count_moments(job: Job, played: Played) -> Sums:
    return {"moments": played.moments.astype(object)}  # Python's integers never overflow


@dataclass(frozen=True, repr=False)
class Summary(Result):
    """The result of `simulate`. `rounds`, `turns`, `stalled` and `unfinished` are totals."""

    rules: Rules
    seed: int
    games: int
    rounds: int
    turns: int
    stalled: int
    unfinished: int
    games_per_second: float | None
    warnings: list[str]
    tables: dict[str, "display.DataFrame"]
    _rates: dict[str, Estimate]
    _players: ResultTable
    _phases: ResultTable

    players = AsFrame()
    phases = AsFrame()
    _json_keys = (
        "rules seed games rounds turns stalled unfinished games_per_second changes warnings "
        "players phases caveat **rates"
    )

    def _blocks(self) -> Blocks:
        rates, speed = self._rates, self.games_per_second
        return [
            f"{title_of(self.rules)}: {counted(self.games, 'game')}, {len(self._players.rows)} "
            f"players, seed {self.seed}"
            + (f", {float(f'{speed:.3g}'):,g} games a second" if speed else ""),
            *self.warnings,
            self._players,
            f"A game lasts {counted(rates['rounds_per_game'], 'round')} and "
            f"{counted(rates['turns_per_game'], 'turn')}.\nStalled rounds: {self.stalled:,} of "
            f"{self.rounds:,}, {rates['stalled_share']}. Unfinished games: {self.unfinished:,}, "
            f"{rates['unfinished_share']}.",
            self._phases,
            f"Brackets hold 95% intervals.\n{caveat(self.rules)}",
        ]


def summarize(playing: Series) -> Summary:
    job, games = playing.job, playing.deals
    rounds, turns, stalled, unfinished, *rest = playing.sums["moments"]
    seats = job.players
    wins, scores, goals = np.split(np.array(rest), [seats, 2 * seats])

    def mean(sums: np.ndarray) -> Estimate:
        return Statistic.of_ratio(sums, games).estimate()

    def part(sums: np.ndarray, whole: int = 1) -> Estimate:
        return (Statistic.of_ratio(sums, games) / whole).estimate(SHARE)

    players = [
        {"seat": seat, "policy": job.policies[policy].label}
        | {"win_share": part(wins[seat], whole_win(job.players)), "score": mean(scores[seat])}
        for seat, policy in enumerate(job.seatings[0].policies)
    ]
    phases = [
        place | {"tried": sums[1], "made": part(sums)}
        for place, sums in zip(columns_in(job.rules).of_goals, goals, strict=True)
    ]
    word = job.rules.goal_word.capitalize()
    rates = {"rounds_per_game": mean(rounds), "turns_per_game": mean(turns)}
    rates |= {"stalled_share": part(stalled), "unfinished_share": part(unfinished)}
    endings = Endings(games, unfinished[0], rounds[0], stalled[0])
    warnings = warnings_about(job.rules, job.players, job.policies, endings)
    return Summary(
        rules=job.rules,
        seed=job.seed,
        games=games,
        rounds=rounds[0],
        turns=turns[0],
        stalled=stalled[0],
        unfinished=unfinished[0],
        games_per_second=playing.games_per_second,
        warnings=warnings + playing.runner.warnings,
        tables=playing.take_tables(),
        _rates=rates,
        _players=ResultTable(players, "win_share", WINS_BY_SEAT),
        _phases=ResultTable(
            phases, "made", Chart(DOTS, "groups", "made", word, "Made, of the tries")
        ),
    )
