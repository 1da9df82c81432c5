"""How the games of a batch stood after each round. Tie-breaks are left out."""

from functools import cached_property

import numpy as np

from simcore.simulation.simulator import Job, Played


class Standings:
    """`standings["points"]` and the like have a row for each seat, and a column for each round."""

    def __init__(self, job: Job, played: Played) -> None:
        self._job, self._played, rows = job, played, played.rounds
        # Indexing would copy field by field, which takes ten times as long.
        self._rows = rows.compress(~rows["tiebreak"]).reshape(-1, job.players)
        self.round = self._rows["round"][:, 0].astype(int)
        self.game = self._rows["game"][:, 0] - played.games["game"][0]  # within the batch
        self.deal = played.games["deal"][self.game]
        self.rounds_in_game = np.bincount(self.game)[self.game]

    def __getitem__(self, column: str) -> np.ndarray:
        return np.ascontiguousarray(self._rows[column].T)

    @cached_property
    def win(self) -> np.ndarray:
        """Of the game, in parts of a `whole_win`."""
        return self._played.players["win"].reshape(-1, self._job.players).T[:, self.game]

    @cached_property
    def player(self) -> np.ndarray:
        """Who sits there."""
        seats, rotation = self._job.players, self._played.games["rotation"][self.game]
        return (np.arange(seats)[:, None] - rotation) % seats

    @cached_property
    def progress(self) -> np.ndarray:
        return self["progress"]

    @cached_property
    def progress_before(self) -> np.ndarray:
        starts = self._job.rules.head_starts
        first = np.array(starts)[self.player] - 1 if starts else 0
        return np.where(self.round > 0, np.roll(self.progress, 1, axis=1), first)

    @cached_property
    def strength(self) -> np.ndarray:
        """Higher is better: by phases, and then by score."""
        score = self["score_before"] + self["points"]
        return (self.progress.astype(int) << 32) + self._job.rules.score_sign * score

    @cached_property
    def failures(self) -> np.ndarray:
        """The rounds running, this one included, in which the seat has failed its phase."""
        moved = np.roll(self.progress != self.progress_before, 1, axis=1)
        place = np.arange(len(self.round))
        began = np.maximum.accumulate(place * (moved | (self.round == 0)), axis=1)
        return (place - began + 1) * ~self["laid"]
