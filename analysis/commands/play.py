"""`play`: a game against bots."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.coaching.match.match import Match
from analysis.coaching.records import saved_record
from analysis.runs.settings import read_policies, read_threads
from analysis.storage.disk import Folder, OwnFile, folder_of
from simcore.catalog.spec import PolicySource, PolicySpec, is_file
from simcore.errors import InputError, quoted
from simcore.notation.records import GameRecord
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.counts import Count, read_seed

Policies = PolicySource | Sequence[PolicySource]


def play(
    *,
    policy: Policies | None = None,
    out: Folder | None = None,
    moves: str = "",
    tutor: bool = False,
    rules: RulesSource | None = None,
    players: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
) -> Match:
    """Sit down in seat 0, against experts unless `policy` names others.

    `out` is saved after each move; if it holds a game, that one goes on. `moves` are your first.
    """
    file = None if out is None else OwnFile(folder_of(out))
    saved = saved_record(file.path, GameRecord) if file else None
    if saved:
        rules, players = rules or saved.rules, len(saved.players) if players is None else players
        seed, policy = saved.seed if seed is None else seed, policy or _built_in(saved)
    rules = load_rules(rules or "phase10")
    bots = _bots(policy or "expert", rules, players)
    record = GameRecord(rules, read_seed(seed), ["you", *(bot.label for bot in bots)], [])
    threads = read_threads(threads)
    if moves:  # nothing is written unless all can be played
        (trial := Match(record, bots, None, threads))._begin_with(str(moves))
        record = trial.record
    if file and saved and record != replace(saved, moves=saved.moves[: len(record.moves)]):
        raise InputError(
            f"{quoted(file.path, 200)} holds another game. Name a new file, or leave the other "
            "options out to go on with that one."
        )
    return Match(saved or record, bots, file, threads, tutor)


def _built_in(saved: GameRecord) -> list[str]:
    """A file that somebody else wrote is not to run code."""
    if named := [label for label in saved.players[1:] if is_file(label)]:
        raise InputError(f"That game is against {quoted(named[0])}. Name its bots with --policy.")
    return saved.players[1:]


def _bots(policy: Policies, rules: Rules, players: Count | None) -> list[PolicySpec]:
    bots = list(read_policies(policy, rules))
    seats = rules.read_players(players, len(bots) + 1 if bots[1:] else DEFAULT_PLAYERS)
    if len(bots) not in (1, seats - 1):
        raise InputError(f"Name one policy for all the bots, or one for each of the {seats - 1}.")
    return bots * ((seats - 1) // len(bots))
