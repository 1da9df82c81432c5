"""Why the best line is best, and what else a player should know, read from the playouts."""

from dataclasses import dataclass

import numpy as np

from analysis.coaching.decision import Decision
from analysis.coaching.move_race import MoveRace, values_of
from analysis.coaching.move_values import Ranks, figure_of
from analysis.stats.estimate import Estimate
from analysis.stats.intervals import Z

_LIKELY = 0.2  # the chance of the game's end from which it is worth a word
_MOST_TURNS = 400_000  # that are played again for a reason


@dataclass(frozen=True)
class _Cause:
    """One thing about the rest of a round."""

    more: str
    less: str
    values: np.ndarray
    is_share: bool = True


def _causes(position: Decision, playouts: np.ndarray) -> list[_Cause]:
    def often(who: str, values: np.ndarray) -> _Cause:
        return _Cause(f"{who} more often", f"{who} less often", 1.0 * values)

    def points(who: str, values: np.ndarray) -> _Cause:
        return _Cause(f"{who} more points", f"{who} fewer points", 1.0 * values, False)

    (lay, lays), laying = position.laying, playouts["laying"]
    get = "are left with" if position.counts_penalties else "score"
    rivals = {n: (position.seat + n) % position.players for n in range(1, position.players)}
    return [
        often(f"you {lay} in this round", laying >> position.seat & 1),
        *([often("you go out", playouts["out"])] if position.can_go_out else []),
        points(f"you {get}", playouts["points"]),
        points(f"your opponents {get}", playouts["rivals_points"]),
        *(often(f"opponent {n} {lays}", laying >> seat & 1) for n, seat in rivals.items()),
    ]


def _main_cause(race: MoveRace, best: int, other: int) -> str:
    """That whose clear change explains most of the lead, in a linear fit over the playouts."""
    size = min(race.wins.shared(best, other), max(int(_MOST_TURNS / race.sample_cost(2)), 2))
    grid = race.playouts([best, other], range(size))
    ours, theirs = (_causes(race.position, playouts) for playouts in grid.T)
    changes = np.transpose([a.values - b.values for a, b in zip(ours, theirs, strict=True)])
    outcomes = grid["merit"] if race.for_the_win else values_of(race.position, grid)
    worths = np.linalg.lstsq(changes, outcomes[:, 0] - outcomes[:, 1])[0]
    means, errors = changes.mean(axis=0), changes.std(axis=0, ddof=1) / size**0.5
    parts = worths * means * (abs(means) > Z * errors)
    if parts[main := int(parts.argmax())] <= 0:
        return ""
    cause, both = ours[main], (ours[main].values.mean(), theirs[main].values.mean())
    digits = 0 if abs(means[main]) >= (0.02 if cause.is_share else 2) else 1
    first, second = (f"{mean:.{digits}{'%' if cause.is_share else 'f'}}" for mean in both)
    return f"{cause.more if means[main] > 0 else cause.less} ({first} against {second})"


def why(race: MoveRace, ranks: Ranks) -> str:
    """One sentence. It sets the best against a clearly worse one, at best of expert's plan."""
    best, worse = next(iter(ranks)), [line for line in ranks if ranks[line] > 1]
    usual = [line for line in worse if race.lines[line].plan == race.lines[0].plan]
    other = next(iter(usual or worse), None)
    if other is None:
        return (
            "No move is clearly better than another." if len(ranks) > 1 else "It is the only move."
        )
    beats = f"It beats '{race.lines[other].text}'"
    if cause := _main_cause(race, best, other):
        return f"{beats} mainly because {cause}."
    return f"{beats} through several small gains, none of which stands out."


def game_ends(race: MoveRace, best: int) -> Estimate:
    """The chance that this round is the last."""
    return figure_of(race, race.figures["ends_game"], best)


def remarks(race: MoveRace, best: int) -> list[str]:
    ends, said = game_ends(race, best), []
    if ends.value == 1:
        said.append("The game is about to end: this round is the last.")
    elif ends.value >= _LIKELY:
        said.append(f"The game may be about to end: {ends} of the time this round is the last.")
    if race.is_decided:
        fate = "You won every playout" if race.wins.mean(best) else "No move won a single playout"
        said.append(f"{fate}, so the moves are ranked by the {race.position.unit}.")
    return said
