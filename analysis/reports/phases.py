"""The phase report: how hard each phase, phase card or row is."""

from typing import Any

from analysis.experiments.experiment import open_experiment
from analysis.experiments.goal_counts import count_goals, count_rounds
from analysis.reports.model import INTERVALS, Report, report_on
from analysis.reports.phase_findings import findings
from analysis.runs.runner import Runner
from analysis.runs.warnings import warnings_about
from analysis.stats.endings import Endings
from analysis.stats.statistic import Statistic
from analysis.stats.sums import Sums, added
from analysis.storage.disk import Folder
from analysis.storage.run import open_run
from simcore.columns.columns import columns_in
from simcore.errors import InputError
from simcore.prose import command_line, counted, listed
from simcore.rules.caveats import caveat

_TITLE = "Phase difficulty"
_CENSORING = (
    "A round can end before a player lays, so that time is censored. The curves, and the turns by "
    "which so many have laid, are Kaplan-Meier estimates, which assume that a round's end says "
    "nothing about how near the player was."
)


def phase_report(*, run: Folder | None = None, **settings: Any) -> Report:
    """How hard is each phase? Takes rules, players, policy, games, seed, threads and scheduler.

    With `run`, it reads the rounds of that saved run, part by part, and plays none.
    """
    if run is not None:
        return _from_run(run, settings)
    with open_experiment(**settings) as experiment:
        real = experiment.play(count_goals, experiment.games)
        answer, sections = findings(
            experiment.rules, real, experiment.seed, experiment.runner, experiment
        )
    method = [
        f"{experiment.games:,} real games. Players on different phases face different tables, so "
        "difficulty is measured again in rounds in which everybody has the same one, and only "
        "that one.",
        _CENSORING,
    ]
    return report_on(experiment, "phases", _TITLE, answer, sections, method)


def _from_run(folder: Folder, settings: dict[str, Any]) -> Report:
    if clashing := settings.keys() & {"rules", "players", "policy", "games", "seed"}:
        raise InputError(f"A saved run has its own {listed(sorted(clashing))}. Leave that out.")
    run, sums = open_run(folder), Sums()
    if "rounds" not in run.tables or not run.games:
        raise InputError("That run has no rounds. Save one with --record rounds.")
    rules, games_a_deal = run.rules, len(run.manifest["seatings"])
    if rules.head_starts and not columns_in(rules).holdings:
        raise InputError(
            "With a handicap and phases in any order, a run does not say which phases were open. "
            "Leave out --run."
        )
    for batch in run.batches("rounds"):
        rounds = {name: batch[name].to_numpy() for name in batch}
        sums = added(sums, count_rounds(rules, rounds, games_a_deal))
    endings = Endings()
    for games in run.batches("games"):
        totals = (~games.finished).sum(), games.rounds.sum(), games.stalled.sum()
        endings += Endings(len(games), *totals)
    real = {
        name: Statistic.of_buckets(counters, run.games // games_a_deal)
        for name, counters in sums.items()
    }
    with Runner(*map(settings.get, ("threads", "scheduler", "progress"))) as runner:
        answer, sections = findings(rules, real, run.seed, runner)
    policies = listed(list(dict.fromkeys(policy["policy"] for policy in run.manifest["policies"])))
    source = (
        f"The {counted(run.games, 'game')} of a saved run with seed {run.seed}, played by "
        f"{policies}. "
    )
    source += (
        "Difficulty comes from those games, in which players on different phases face "
        "different tables."
    )
    command = command_line(["meldlab", "report", "phases", "--run", str(folder)])
    method = [source, _CENSORING, INTERVALS, caveat(rules)]
    warnings = warnings_about(rules, run.manifest["players"], (), endings)
    return Report.about(
        rules, "phases", _TITLE, answer, warnings, method, run.seed, command, sections
    )
