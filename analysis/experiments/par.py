"""Par: the win share that the field itself gets. Unfinished games or a handicap make it uneven."""

import math

import numpy as np

from analysis.runs.runner import Runner
from analysis.runs.settings import rotations_of
from analysis.stats.endings import Endings
from analysis.stats.estimate import SHARE, Estimate, Z, share
from analysis.stats.statistic import Statistic
from analysis.stats.sums import Sums, added
from simcore.engine.log import whole_win
from simcore.simulation.simulator import Job, Played

# So many deals, times the root of a comparison's, miss no shortfall that its intervals could show.
_PILOT = 10


def _count_first_player(job: Job, played: Played) -> Sums:
    by_rotation = played.players["win"].reshape(-1, len(job.seatings), job.players)
    wins = np.diagonal(by_rotation, 0, 1, 2).sum(axis=1, dtype=np.int64)
    return {"wins": np.array([wins.sum(), wins @ wins], object)}


class Par:
    """Measured at a table of the field alone, on the deals of the comparison."""

    def __init__(self, runner: Runner, job: Job) -> None:
        """The job's last policy is the field."""
        self.runner, self._endings, self._sums, self._deals = runner, Endings(), Sums(), 0
        self._stopped = self._unmeasured = False
        seatings = rotations_of([0] * job.players)[: None if job.rules.head_starts else 1]
        self._job = Job(job.rules, job.policies[-1:], seatings, job.seed)

    def measure(self, deals: int, suspect: bool) -> None:
        """On all the deals if some game was unfinished, and else on a sample of them."""
        suspect |= bool(self._job.rules.head_starts)
        self._unmeasured = suspect and not self._endings.games
        if self._stopped or self._job.rules.most_rounds:  # a game of so many rounds always ends
            return
        self._unmeasured = False
        self._play_until(min(deals, math.ceil(_PILOT * math.sqrt(deals))))
        if suspect or self._endings.unfinished:
            self._play_until(deals)

    def stop_measuring(self) -> None:
        """After Ctrl-C: go by the games played so far."""
        self._stopped = True

    def _play_until(self, deals: int) -> None:
        left = range(self._deals, deals)
        for chunk in self.runner.chunks(self._job, left, _count_first_player, quiet=True):
            self._endings += chunk.endings
            self._sums, self._deals = added(self._sums, chunk.sums), chunk.deals.stop

    def estimate(self, critical: float = Z) -> Estimate:
        players, endings = self._job.players, self._endings
        is_uneven = bool(self._job.rules.head_starts)
        if self._unmeasured:
            return Estimate(1 / players, 0.0, 1 if is_uneven else 1 / players, SHARE)
        if is_uneven:
            total, squares = self._sums["wins"]
            wins = Statistic.of_squares(total, squares, self._deals)
            return (wins / (whole_win(players) * players)).estimate(SHARE, critical=critical)
        if not endings.unfinished:
            return Estimate.exact(1 / players, SHARE)
        won = share(1 - endings.unfinished_share, math.nan, endings.games, critical)
        return Estimate(won.value / players, won.low / players, won.high / players, SHARE)


def par_in_words(par: Estimate) -> str:
    return f"{par}, which is what the field itself wins" if par.margin else f"{par.value:.1%}"
