"""`review`: price each decision of one player."""

import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np

from analysis.coaching.advice.decision import decision_at
from analysis.coaching.advice.evaluation import USUAL_SEED
from analysis.coaching.advice.made_moves import prices_of
from analysis.coaching.advice.playing_on import Named
from analysis.coaching.reviewed import ReviewedGame, reviewed_game
from analysis.commands.replay import job_of
from analysis.reports.files import check_room
from analysis.reports.review import Review, review_of
from analysis.runs.runner import Progress, Runner
from analysis.storage import manifest
from analysis.storage.disk import Folder, folder_of
from analysis.storage.run import Run, open_run
from simcore.errors import InputError, quoted
from simcore.limits import MAX_EFFORT, MAX_GAMES
from simcore.notation.documents import require
from simcore.notation.records import GameRecord, open_record
from simcore.prose import command_line, printable
from simcore.rules.text.counts import Count, read_count, read_seed
from simcore.simulation.replays import first_position


def review(
    source: Folder,
    *,
    game: Count | None = None,
    seat: Count | None = None,
    effort: Count = 100,
    policy: Named = None,
    out: Folder | None = None,
    replace: bool = False,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress | None = None,
) -> Review:
    """Of a file from `play` or `table`, of a folder of those, or of one `game` of a saved run.

    `effort` is in percent, and `policy` is how the table plays on: one for all, or one a seat.
    """
    path, seed = folder_of(source), read_seed(seed or USUAL_SEED)
    effort = read_count(str(effort).removesuffix("%"), "effort", MAX_EFFORT)
    number = read_count(game or 0, "game", MAX_GAMES - 1, 0)
    is_run = path.is_dir() and (path / manifest.FILE_NAME).exists()
    if number and not is_run:
        raise InputError("A file holds one game. Leave out --game, or name a saved run.")
    if out is not None:
        check_room("review", out, replace)
    read = functools.partial(reviewed_game, seat=seat, policy=policy)
    skipped: list[str] = []
    if is_run:
        games = [read(_record_in(open_run(path), number), path.name)]
    elif path.is_dir():
        games, skipped = _games_in(path, read)
    else:
        games = [read(open_record(path), path.name)]
    if not any(each.decisions for each in games):
        raise InputError(
            "That player has made no decision there. Play some moves first, or at a real table "
            "enter your hand and the turns."
        )
    made = games[0].decisions[0]
    first = decision_at(made.position, made.formatter)
    is_plain_python = made.playing.evaluator(first, np.zeros(1, bool)).is_plain_python
    with Runner(1 if is_plain_python else threads, None, progress) as runner:
        prices = prices_of([each.decisions for each in games], effort / 100, seed, runner)
    labels = [] if policy is None else [each.label for each in made.playing.seats]
    words = ["meldlab", "review", source, *(["--game", number] if is_run else [])]
    words += [] if seat is None else ["--seat", seat]
    words += [f"--policy={label}" for label in (labels if len(set(labels)) > 1 else labels[:1])]
    command = command_line([*words, "--effort", effort, "--seed", seed])
    result = review_of(games, prices, skipped, seed, command)
    if out is not None:
        result.save(out, replace)
    return result


def _games_in(
    folder: Path, read: Callable[..., ReviewedGame]
) -> tuple[list[ReviewedGame], list[str]]:
    """Those with decisions, and a warning for each other file of TOML."""
    games, skipped = [], []
    for path in sorted(folder.glob("[!.]*.toml")):
        try:
            game = read(open_record(path), printable(path.stem))
            require(game.decisions, "it has no decision of yours")
            games.append(game)
        except InputError as error:
            skipped.append(f"{quoted(path.name)} is left out. {error}")
    if not (games or skipped):
        raise InputError(
            f"{quoted(folder, 200)} holds no games. Name a file, a folder of games, or a run."
        )
    if not games:
        raise InputError(skipped[0])
    return games, skipped


def _record_in(run: Run, number: int) -> GameRecord:
    """From its table of decisions, or else by having its policies play the game again."""
    run.require_game(number)
    seatings, labels = run.manifest["seatings"], [p["policy"] for p in run.manifest["policies"]]
    deal, seating = divmod(number, len(seatings))
    seated = seatings[seating]["policies"]
    rules = run.rules.rotated(seatings[seating]["rotation"])
    record = GameRecord(
        rules, run.seed, [printable(labels[policy]) for policy in seated], number=deal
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
