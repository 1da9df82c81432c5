"""`review`: price each decision of one player."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from analysis.coaching.losses import MadeMove, losses_of
from analysis.commands.replay import job_of
from analysis.reports.files import check_room
from analysis.reports.review import Review, review_of
from analysis.runs.runner import Progress, Runner
from analysis.runs.settings import seat_policies
from analysis.storage.disk import Folder, folder_of
from analysis.storage.run import Run, open_run
from simcore.catalog.spec import PolicySource, PolicySpec
from simcore.errors import InputError
from simcore.limits import MAX_EFFORT, MAX_GAMES
from simcore.notation.records import GameRecord, read_game_record
from simcore.prose import command_line, printable
from simcore.rules.text.counts import Count, read_count, read_seed
from simcore.simulation.game import Game
from simcore.simulation.replays import first_position, moves_in


def review(
    source: Folder,
    *,
    game: Count | None = None,
    seat: Count = 0,
    effort: Count = 100,
    policy: PolicySource | Sequence[PolicySource] = "expert",
    out: Folder | None = None,
    replace: bool = False,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress | None = None,
) -> Review:
    """Of a file from `play`, or of one `game` of a saved run.

    `effort` is in percent, and `policy` is how the table plays on: one for all, or one a seat.
    """
    path, seed = folder_of(source), read_seed(seed)
    effort = read_count(str(effort).removesuffix("%"), "effort", MAX_EFFORT)
    number = read_count(game or 0, "game", MAX_GAMES - 1, 0)
    if number and not path.is_dir():
        raise InputError("A file holds one game. Leave out --game, or name a saved run.")
    if out is not None:
        check_room("review", out, replace)
    record = _record_in(open_run(path), number) if path.is_dir() else read_game_record(path)
    seat = read_count(seat, "seat", len(record.players) - 1, 0)
    policies = seat_policies(policy, record.rules, len(record.players))
    decisions, end = _decisions(record, seat, policies)
    is_plain_python = decisions[0].evaluator(np.zeros(1, bool)).is_plain_python
    with Runner(1 if is_plain_python else threads, None, progress) as runner:
        prices = losses_of(decisions, effort / 100, seed, runner)
    labels = [each.label for each in policies]
    words = [
        "meldlab",
        "review",
        source,
        *(["--game", number] if path.is_dir() else []),
        "--seat",
        seat,
    ]
    words += [f"--policy={label}" for label in (labels if len(set(labels)) > 1 else labels[:1])]
    command = command_line([*words, "--effort", effort, "--seed", seed])
    result = review_of(decisions, prices, end, seat, record.players[seat], seed, command)
    if out is not None:
        result.save(out, replace)
    return result


def _decisions(
    record: GameRecord, seat: int, policies: Sequence[PolicySpec]
) -> tuple[list[MadeMove], Game]:
    game, found = first_position(record), []
    for move in moves_in(record, game):
        if game.seat == seat and len(game.legal_moves()) > 1:
            found.append(
                MadeMove(game.copy(), str(move), str(game.suggest(policies[seat])), policies)
            )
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
    record = GameRecord(
        run.rules, run.seed, [printable(labels[policy]) for policy in seated], number=deal
    )
    if "decisions" in run.tables:
        rows = run.rows_of_game("decisions", number)
        moves = zip(rows["seat"].tolist(), rows["move"].tolist(), strict=True)
        return dataclasses.replace(record, moves=list(moves))
    policies, game = job_of(run, "decisions").policies, first_position(record)
    while game.seat is not None:
        game.play(game.suggest(policies[seated[game.seat]]))
    if game.scores != run.rows_of_game("players", number)["score"].tolist():
        raise InputError(
            "Playing that game again gives other scores than the saved ones, as with a policy that "
            "draws random numbers of its own. Save the run with --record decisions."
        )
    return dataclasses.replace(record, moves=game.history)
