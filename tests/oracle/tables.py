"""Compares the `games`, `players` and `rounds` rows of a game with what its events add up to."""

import itertools

from .conventions import NONE
from .event_log import Violation

TOLERANCE = 1e-6  # a share of a win may be stored in single precision


def check_tables(tally, game, players, rounds, lacking=()):
    game_id = game["game"]
    due_rounds = [seat.columns() for round in tally.rounds for seat in round]
    due_players = [
        {
            "seat": seat,
            "score": tally.scores[seat],
            "win": 1 / len(tally.winners) if seat in tally.winners else 0,
            "phases_made": tally.phases_made(seat),
            "rank": tally.rank(seat),
        }
        for seat in tally.seats
    ]
    due_game = {
        "rounds": len(tally.rounds),
        "turns": sum(round.turns for round in tally.rounds),
        "finished": bool(tally.winners),
        "stalled": sum(round.stalled for round in tally.rounds),
    }
    for row, column in itertools.product([*due_rounds, *due_players], lacking):
        row.pop(column, None)
    _compare(game_id, "rounds", sorted(rounds, key=lambda r: (r["round"], r["seat"])), due_rounds)
    _compare(game_id, "players", sorted(players, key=lambda row: row["seat"]), due_players)
    _compare(game_id, "games", [game], [due_game])


def _compare(game_id, table, rows, due_rows):
    if len(rows) != len(due_rows):
        raise Violation(game_id, NONE, NONE, f"`{table}` has {len(rows)} rows, not {len(due_rows)}")
    for row, due_row in zip(rows, due_rows, strict=True):
        for column, due in due_row.items():
            if column not in row or not abs(float(row[column]) - due) < TOLERANCE:
                rule = f"`{table}.{column}` must be {due} in {row}"
                raise Violation(game_id, due_row.get("round", NONE), NONE, rule)
