"""`train`: learn a policy for the rules in use, and judge it on fresh deals."""

import math
import shlex
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from analysis.commands.compare import Confirmed, confirmed
from analysis.display.result import Blocks
from analysis.experiments.arms import Arm, paired_job
from analysis.experiments.grid import read_values
from analysis.experiments.training import Plan, Training
from analysis.runs.runner import Progress, Runner, read_progress
from analysis.runs.series import uninterrupted
from analysis.runs.settings import fresh_seeds, read_games
from analysis.storage.disk import Folder, OwnFile, check_new_file, folder_of
from simcore.catalog.spec import policy_for, read_policy
from simcore.errors import InputError, quoted
from simcore.learning.trainer import features_of
from simcore.policies.learned.weights import Weights, built_in_weights, damaged, read_weights
from simcore.prose import command_line, counted
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.rule_file import rule_options
from simcore.rules.text.counts import Count, read_seed
from simcore.rules.text.words import as_list
from simcore.version import __version__

BUILT_IN, SCRATCH = "built-in", "scratch"
_SAVE_SECONDS = 20
_CONFIRMING_SHARE, _FEWEST_CONFIRMING = 1 / 2, 200


@dataclass(frozen=True, repr=False)
class Trained(Confirmed):
    """`policy` is ready to paste. `confirmation` has it, alone against experts, on fresh deals."""

    games: int
    decisions: int
    command: str

    _json_keys = "policy seed games decisions command confirmation changes warnings"

    def _blocks(self) -> Blocks:
        return [
            f"Trained on {counted(self.decisions, 'decision')} in {counted(self.games, 'game')} "
            f"from seed {self.seed}, and then judged on fresh deals.",
            *self.confirmation._blocks(),
            f"The policy:\n{shlex.quote(self.policy)}",
        ]


def train(
    *,
    out: Folder,
    games: Count | None = None,
    start: Folder = BUILT_IN,
    rules: RulesSource = "phase10",
    players: Count | Sequence[Count] | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Trained:
    """Write weights for `learned` to `out`, or go on with the unfinished training that is there.

    `start` is "built-in", "scratch" or a weights file. With several `players` the tables take
    turns. Without `games`, their number follows from what one costs under these rules.
    """
    rules, path = load_rules(rules), folder_of(out)
    features_of(rules)
    policy = policy_for(path)
    own_file = OwnFile(path)
    saved, first = _unfinished(path), _first_weights(start, rules)
    seed = read_seed(saved.data["plan"].get("seed") if saved and seed is None else seed)
    sizes, wanted = _table_sizes(players, rules), None if games is None else read_games(games)
    plan = Plan(sizes, wanted, seed, first.digest if first else "")
    if saved and saved.data.get("product_version") != __version__:
        raise InputError(
            f"Another version of meldlab began the training in {quoted(path, 200)}. The file plays "
            "as it is. To train it further, name a new --out, and add --start "
            f"{shlex.quote(str(path))}"
        )
    if saved and (saved.data["plan"], load_rules(saved.data["rules"])) != (asdict(plan), rules):
        raise InputError(
            f"{quoted(path, 200)} holds another training, which is unfinished. Name a new file, or "
            f"go on with: {saved.data.get('command')} --out {shlex.quote(str(path))}"
        )
    words = ["meldlab", "train", *rule_options(rules), "--players", ",".join(map(str, sizes))]
    size = ["--games", str(wanted)] if wanted else []
    command = command_line([*words, "--start", str(start), *size, "--seed", str(seed)])
    with Runner(threads, scheduler, progress) as runner:
        training = Training(rules, plan, first, runner)
        if saved:
            training.resume(saved)

        def save(is_finished: bool) -> None:
            with uninterrupted():
                own_file.save(training.text(command, is_finished))

        _carry_out(training, save, read_progress(progress))
        seats = max(sizes, key=sizes.count)
        specs = [read_policy(name, rules) for name in (policy, "expert")]
        job = paired_job(rules, [Arm(specs[0])], specs[1], seats, fresh_seeds(seed, 3)[2])
        confirming = max(training.games * _CONFIRMING_SHARE, _FEWEST_CONFIRMING)
        confirmation = confirmed(job, math.ceil(confirming / seats), runner).comparison("games")
        save(is_finished=True)
    return Trained(policy, seed, confirmation, training.games, training.decisions, command)


def _unfinished(path: Path) -> Weights | None:
    try:
        saved = read_weights(path)
    except InputError:
        saved = None
    if saved and "unfinished" in saved.data:
        if not isinstance(saved.data.get("plan"), dict):
            raise damaged(saved.place)
        return saved
    check_new_file(path)
    return None


def _first_weights(start: Folder, rules: Rules) -> Weights | None:
    if start == BUILT_IN:
        return built_in_weights(rules)
    return None if start == SCRATCH else read_weights(folder_of(start))


def _table_sizes(players: Count | Sequence[Count] | None, rules: Rules) -> list[int]:
    sizes = read_values("players", players) if isinstance(players, str) else as_list(players)
    return list(map(rules.read_players, sizes or [players]))


def _carry_out(training: Training, save: Callable[[bool], None], progress: Progress) -> None:
    """The file is written at once, now and then, and whatever ends the training."""
    saved_at = -math.inf
    try:
        while training.step < training.steps:
            if time.monotonic() > saved_at + _SAVE_SECONDS:
                save(False)
                saved_at = time.monotonic()
            progress(training.games_done, training.games)
            practised = training.practise()
            with uninterrupted():
                training.learn(practised)
    finally:
        save(False)
