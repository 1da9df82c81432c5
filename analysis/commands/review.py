"""`review`: price each decision of one player."""

import shlex

from analysis.coaching.prices import Decision, prices_of
from analysis.commands.replay import job_of
from analysis.reports.files import check_room
from analysis.reports.review import Review, review_of
from analysis.runs.runner import Progress, Runner
from analysis.storage.disk import Folder, folder_of
from analysis.storage.run import Run, open_run
from simcore.errors import InputError
from simcore.limits import MAX_GAMES
from simcore.play.game import Game, position_in
from simcore.play.record import GameRecord, read_record
from simcore.rules.text.counts import Count, read_count, read_seed

_MOST_EFFORT = 10_000


def review(
    source: Folder,
    *,
    game: Count | None = None,
    seat: Count = 0,
    effort: Count = 100,
    out: Folder | None = None,
    replace: bool = False,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress | None = None,
) -> Review:
    """Of a file from `play`, or of one `game` of a saved run. `effort` is in percent."""
    path, seed = folder_of(source), read_seed(seed)
    effort = read_count(str(effort).removesuffix("%"), "effort", _MOST_EFFORT)
    number = read_count(game or 0, "game", MAX_GAMES - 1, 0)
    if number and not path.is_dir():
        raise InputError("A file holds one game. Leave out --game, or name a saved run.")
    if out is not None:
        check_room("review", out, replace)
    record = _record_in(open_run(path), number) if path.is_dir() else read_record(path)
    seat = read_count(seat, "seat", len(record.players) - 1, 0)
    decisions, end = _decisions(record, seat)
    position_in(decisions[0].game)  # compile where Ctrl-C reaches
    with Runner(threads, None, progress) as runner:
        prices = prices_of(decisions, effort / 100, seed, runner)
    words = ["meldlab", "review", source, *["--game", number] * path.is_dir(), "--seat", seat]
    command = shlex.join(map(str, [*words, "--effort", effort, "--seed", seed]))
    result = review_of(decisions, prices, end, seat, record.players[seat], seed, command)
    if out is not None:
        result.save(out, replace)
    return result


def _decisions(record: GameRecord, seat: int) -> tuple[list[Decision], Game]:
    game, found = record.new_game(), []
    for move in record.steps(game):
        if game.seat == seat and len(game.legal_moves()) > 1:
            found.append(Decision(game.copy(), str(move), str(game.suggest("expert"))))
        game.play(move)
    if not found:
        raise InputError(f"Seat {seat} has made no decision in that game. Play some moves first.")
    return found, game


def _record_in(run: Run, number: int) -> GameRecord:
    """From its table of decisions, or else by having its policies play the game again."""
    run.require_game(number)
    seatings, labels = run.manifest["seatings"], [p["policy"] for p in run.manifest["policies"]]
    deal, seating = divmod(number, len(seatings))
    seated = seatings[seating]["policies"]
    record = GameRecord(run.rules, run.seed, [labels[policy] for policy in seated], number=deal)
    if "decisions" in run.tables:
        rows = run.rows_of_game("decisions", number)
        record.moves = list(zip(rows["seat"].tolist(), rows["move"].tolist(), strict=True))
        return record
    policies, game = job_of(run, "decisions").policies, record.new_game()
    while game.seat is not None:
        move = game.suggest(policies[seated[game.seat]])
        record.moves.append((game.seat, str(move)))
        game.play(move)
    if game.scores != run.rows_of_game("players", number)["score"].tolist():
        raise InputError(
            "Playing that game again gives other scores than the saved ones, as with a policy that "
            "draws random numbers of its own. Save the run with --record decisions."
        )
    return record
