"""What follows from the points that are told of a round of the Phase 10 games."""

from analysis.coaching.rummy.words import open_goals
from analysis.coaching.table.ending import Entries, Entry
from simcore.engine.scoreboard import Scoreboard
from simcore.limits import MAX_PLAYERS
from simcore.notation.documents import require
from simcore.notation.rummy.position import RummyPosition
from simcore.prose import listed
from simcore.rules.model import Rules


def completed_entries(
    told: Entries, position: RummyPosition, board: Scoreboard, rules: Rules, seen_out: int | None
) -> Entries:
    playing = [seat for seat, player in enumerate(position.seats) if not player.sits_out]
    for seat in told.keys() - playing:
        require(
            not (told[seat].points or told[seat].is_out), f"seat {seat} is not in the tie-break"
        )
    entries = {seat: told.get(seat, Entry()) for seat in playing}
    outs = [seat for seat, entry in entries.items() if entry.is_out]
    require(len(outs) < 2, "only one player goes out")
    out = outs[0] if outs else seen_out
    if board.tied:
        return _of_a_tiebreak(entries, out, bool(told))
    if rules.is_quickplay:
        return _of_quickplay(entries, position, board, rules, out)
    if out is not None and entries[out].points is None:
        entries[out] = entries[out]._replace(points=0)
    untold = [f"seat {seat}" for seat, entry in entries.items() if entry.points is None]
    require(not untold, f"give the points of {listed(untold, MAX_PLAYERS)} too, or the cards left")
    zeros = [seat for seat, entry in entries.items() if not entry.points]
    all_cards_count = min(rules.low, rules.high, rules.skip, rules.wild) > 0
    # With floating, several may be left with no card.
    is_plain = all_cards_count and (rules.floating or (out is None and len(zeros) == 1))
    return {
        n: _with_phase(e, position, n, rules, n in zeros and (is_plain or n == out))
        for n, e in entries.items()
    }


def _with_phase(
    entry: Entry, position: RummyPosition, seat: int, rules: Rules, is_empty: bool
) -> Entry:
    player = position.seats[seat]
    made, goals = (
        bool(player.laid or is_empty) if entry.made is None else entry.made,
        open_goals(position, player, rules),
    )
    phase = entry.phase or player.laid or (min(goals) if len(goals) == 1 else None)
    if made:
        require(
            phase,
            f"say which phase seat {seat} made, as in: seat {seat} {entry.points} made "
            f"{min(goals)}",
        )
        require(phase in goals, f"seat {seat} cannot have made phase {phase} in this round")
    return Entry(entry.points, made, phase if made and rules.any_order else None)


def _of_a_tiebreak(entries: Entries, out: int | None, is_told: bool) -> Entries:
    """It is played for no points, and whoever goes out wins."""
    zeros = [seat for seat, entry in entries.items() if entry.points == 0]
    zeros = zeros if len(zeros) == 1 else [seat for seat in zeros if entries[seat].made]
    out = zeros[0] if out is None and len(zeros) == 1 else out
    require(out is not None or not is_told, f"say who went out, as in: end seat {min(entries)} out")
    return {} if out is None else {out: Entry(0, is_out=True)}


def _of_quickplay(
    entries: Entries, position: RummyPosition, board: Scoreboard, rules: Rules, out: int | None
) -> Entries:
    """Whoever is left out has what they were seen to lay."""
    found = Entries()
    for seat, entry in entries.items():
        laid = position.seats[seat].score - board.scores[seat]
        require(
            entry.points is not None or seat != out,
            f"give seat {seat}'s points with the bonus, as in: end seat {seat} {laid or 1}+2",
        )
        found[seat] = Entry(laid if entry.points is None else entry.points, is_out=seat == out)
    winners = [
        n for n, entry in found.items() if board.scores[n] + (entry.points or 0) >= rules.target
    ]
    require(
        len(winners) < 2,
        f"the game ends when one player has {rules.target} points, so only one can",
    )
    return found
