"""Par: the win share that the field itself gets, which is less than even if games go unfinished."""

import math

from analysis.runs.runner import Runner
from analysis.stats.endings import Endings
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.intervals import Z, share
from simcore.simulation.simulator import Job, Seating

# So many deals, times the root of a comparison's, miss no shortfall that its intervals could show.
_PILOT = 10


class Par:
    """Measured at a table of the field alone, on the deals of the comparison."""

    def __init__(self, runner: Runner, job: Job) -> None:
        """The job's last policy is the field."""
        self.runner, self._endings = runner, Endings()
        self._stopped = self._unmeasured = False
        self._job = Job(job.rules, job.policies[-1:], (Seating((0,) * job.players),), job.seed)

    def measure(self, deals: int, suspect: bool) -> None:
        """On all the deals if some game was unfinished, and else on a sample of them."""
        self._unmeasured = suspect and not self._endings.games
        if self._stopped or self._job.rules.rounds:  # a game of so many rounds always ends
            return
        self._unmeasured = False
        self._play_until(min(deals, math.ceil(_PILOT * math.sqrt(deals))))
        if suspect or self._endings.unfinished:
            self._play_until(deals)

    def stop_measuring(self) -> None:
        """After Ctrl-C: go by the games played so far."""
        self._stopped = True

    def _play_until(self, deals: int) -> None:
        for chunk in self.runner.chunks(self._job, range(self._endings.games, deals), quiet=True):
            self._endings += chunk.endings

    def estimate(self, critical: float = Z) -> Estimate:
        players, endings = self._job.players, self._endings
        if self._unmeasured:
            return Estimate(1 / players, 0.0, 1 / players, SHARE)
        if not endings.unfinished:
            return Estimate.exact(1 / players, SHARE)
        won = share(1 - endings.unfinished_share, math.nan, endings.games, critical)
        return Estimate(won.value / players, won.low / players, won.high / players, SHARE)


def par_in_words(par: Estimate) -> str:
    return f"{par}, which is what the field itself wins" if par.margin else f"{par.value:.1%}"
