"""The decisions that one player made in a game, whatever kind of record holds it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.coaching.advice.made_moves import MadeMove, made_moves
from analysis.coaching.advice.playing_on import Named, playing_at_table, playing_on
from analysis.coaching.formatter import YOU, Formatter
from analysis.coaching.match.match import formatter_of
from analysis.coaching.table.history import History
from analysis.display.table import Record
from simcore.errors import InputError
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.notation.records import GameRecord, TableRecord
from simcore.rules.text.counts import Count, read_count
from simcore.simulation.game import seen_in
from simcore.simulation.replays import first_position, moves_in


@dataclass(frozen=True)
class ReviewedGame:
    title: str
    who: str
    formatter: Formatter
    decisions: list[MadeMove]
    won: float | None  # the share of the win, once it is over


def reviewed_game(
    record: GameRecord | TableRecord, title: str, seat: Count | None, policy: Named
) -> ReviewedGame:
    if isinstance(record, TableRecord):
        return _at_a_table(History.of(record), title, seat, policy)
    rules, players = record.rules, len(record.players)
    seat = read_count(seat or 0, "seat", players - 1, 0)
    playing = playing_on(rules, players, policy, record.players, seat)
    is_match = record.players[0] == YOU and not seat
    formatter = formatter_of(rules, players) if is_match else Formatter(rules, players, seat)
    game, own = first_position(record), []
    for move in moves_in(record, game):
        if game.seat == seat:
            own.append((seen_in(game, seat), move))
        game.play(move)
    found = list(made_moves(own, formatter, playing))
    who = YOU if is_match else f"seat {seat} ({record.players[seat]})"
    return ReviewedGame(title, who, formatter, found, game.wins[seat] if game.over else None)


def _at_a_table(history: History, title: str, seat: Count | None, policy: Named) -> ReviewedGame:
    sheet, first = history.sheet, history.formatter_before(0)
    if sheet.me is None or str(seat) not in ("None", str(sheet.me)):
        raise InputError(
            "A real table can be reviewed only for the player whose cards were entered."
        )
    found: list[MadeMove] = []
    for number, each in enumerate(history.rounds):
        playing = playing_at_table(sheet.rules, first.players, sheet.seatings[number], policy)
        found += made_moves(each.decisions, sheet.formatter_in(number), playing)
    winners = sheet.board.winners
    won = None if winners is None else (sheet.formatter.me in winners) / max(len(winners), 1)
    return ReviewedGame(title, sheet.people[sheet.me], first, found, won)


class Step(NamedTuple):
    """A decision, once it is priced."""

    row: Record
    position: Position
    formatter: Formatter
    best: Move
    made: Move


def record_before(record: GameRecord, decision: Position) -> GameRecord:
    """Up to one of the first seat's decisions, as a record of its own."""
    game = first_position(record)
    for move in moves_in(record, game):
        if (game.seat, game.round) == (0, decision.round or 0) and seen_in(game, 0) == decision:
            break
        game.play(move)
    return replace(record, moves=game.history, source="")
