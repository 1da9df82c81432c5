"""`balance`: write a better rule file, and judge it on fresh deals."""

from dataclasses import replace
from typing import Any

from analysis.experiments.balancing import Method, method_for
from analysis.experiments.experiment import Experiment, open_table
from analysis.reports.balance import Balance, Trial, answer_of, tables_of
from analysis.reports.measures import Measured
from analysis.reports.model import options_of
from analysis.runs.settings import fresh_seeds
from analysis.storage.disk import Folder, check_new_file, write_new
from simcore.prose import command_line
from simcore.rules.rule_file import comment_lines, rule_file_text
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 30_000


def balance(*, games: Count = DEFAULT_GAMES, out: Folder | None = None, **settings: Any) -> Balance:
    """Put phases in order, price quickplay cards, even mahjong boards, or handicap a mixed table.

    Also takes the options of `variants`, for one rule set.
    """
    path = None if out is None else check_new_file(out)
    with open_table(games=games, **settings) as experiment:
        old, method = experiment.rules, method_for(experiment)
        new = method.mend(experiment).renamed("balanced")
        fresh = replace(experiment, seed=fresh_seeds(experiment.seed, 1)[0])
        before, after = (_trial(replace(fresh, rules=rules), method) for rules in (old, new))
    command = command_line(["meldlab", "balance", *options_of(experiment)])
    made = f"Balanced by meldlab for {experiment.table_in_words}, from seed {experiment.seed}."
    text = "\n".join([*comment_lines(made), rule_file_text(new)])
    if path:
        write_new({path: text.encode()})
    measures, goals = tables_of(method, before, after)
    return Balance(
        rules=new,
        text=text,
        answer=answer_of(experiment, method, before, after),
        seed=experiment.seed,
        fresh_seed=fresh.seed,
        games=experiment.games,
        command=command,
        out=str(path) if path else None,
        warnings=experiment.warnings,
        _measures=measures,
        _goals=goals,
        _sides=(before.measured, after.measured),
    )


def _trial(experiment: Experiment, method: Method) -> Trial:
    return Trial(method.figures(experiment), Measured.at(experiment))
