"""The sums of a run of meldlab 1.0 or 1.1, counted again from its tables.

Those releases sealed nothing, so this is how a part from another run, or an edited sum, is noticed.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.stats.sums import Sums, products_of
from analysis.storage.manifest import Manifest
from simcore.engine.records import SEATS_IN_SUMS, whole_win

COLUMNS = {
    "games": ["game", "rounds", "turns", "stalled", "finished"],
    "players": ["policy", "score", "win"],
    "rounds": ["game", "turns"],
    "events": ["game", "action"],
}

Frames = Mapping[str, Any]


def misfit(manifest: Manifest, part: Frames) -> str | None:
    """The table whose rows in one part do not go with the manifest, or with `games`."""
    games, labels = part["games"], [policy["policy"] for policy in manifest["policies"]]
    seated = [labels[policy] for seating in manifest["seatings"] for policy in seating["policies"]]
    if part["players"].policy.tolist() != seated * (len(games) // len(manifest["seatings"])):
        return "players"
    for table, turns_in in {
        "rounds": lambda rows: rows.turns,
        "events": lambda rows: rows.action.isin(["draw", "take", "call"]),
    }.items():
        if table in part:
            turns = turns_in(part[table]).groupby(part[table].game).sum()
            if turns.tolist() != games.turns.tolist():
                return table
    return None


def recounted(manifest: Manifest, part: Frames) -> Sums:
    """All but the counts by phase, which a run need not have the rows for."""
    games, seats, seatings = part["games"], manifest["players"], len(manifest["seatings"])
    wins = (part["players"].win * whole_win(seats)).round().to_numpy(np.int64).reshape(-1, seats)
    scores = part["players"].score.to_numpy(np.int64).reshape(-1, seats)
    if manifest["command"] == "compare":
        own = [
            np.diagonal(by_seat.reshape(-1, seatings // seats, seats, seats), 0, 2, 3).sum(axis=2)
            for by_seat in (wins, scores)
        ]
        sums = dict(zip(["wins", "win_products"], products_of(own[0]), strict=True))
        sums["scores"], squares = products_of(own[1])
        ends = np.sum([games.stalled, ~games.finished, games.rounds], axis=1).astype(object)
        return sums | {"score_squares": squares.diagonal(), "ends": ends[:2], "rounds": ends[2:]}
    ones, empty = np.ones(len(games)), [np.zeros((2, len(games)))] * (SEATS_IN_SUMS - seats)
    pairs: list[Any] = [(games.rounds, ones), (games.turns, ones), (games.stalled, games.rounds)]
    pairs += [(~games.finished, ones), *((won, ones) for won in wins.T), *empty]
    pairs += [*((score, ones) for score in scores.T), *empty]
    counted = [products_of(np.transpose(pair)) for pair in pairs]
    return {"moments": np.array([[*xy, *squares[np.triu_indices(2)]] for xy, squares in counted])}


def agrees(saved: Mapping[str, Any], counted: Sums) -> bool:
    try:
        by_phase = np.array(saved.get("moments", []), object)[len(counted.get("moments", [])) :]
        return all(0 <= made <= tried for made, tried, *_ in by_phase) and all(
            saved[name][: len(sums)] == sums.tolist()
            for name, sums in counted.items()
            if name != "rounds"
        )
    except (KeyError, TypeError, ValueError):
        return False
