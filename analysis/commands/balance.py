"""`balance`: write a better rule file, and judge it on fresh deals."""

from dataclasses import replace
from typing import Any

from analysis.experiments.balancing import Method, method_for
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.experiments.measures import measures_of
from analysis.reports.balance import Balance, Trial, answer_of, tables_of
from analysis.reports.model import options_of
from analysis.runs.settings import fresh_seeds
from analysis.storage.disk import Folder, check_new_file, write_whole
from simcore.limits import MAX_NAME
from simcore.prose import command_line
from simcore.rules.rule_file import comment_lines, rule_file_text
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 30_000
_SUFFIX = ", balanced"


def balance(*, games: Count = DEFAULT_GAMES, out: Folder | None = None, **settings: Any) -> Balance:
    """Put phases in order, price quickplay cards, or even mahjong boards, for one policy.

    Also takes rules, players, policy, seed, threads and scheduler.
    """
    path = None if out is None else check_new_file(out)
    with open_experiment(games=games, **settings) as experiment:
        old, method = experiment.rules, method_for(experiment.rules)
        name = old.name.removesuffix(_SUFFIX)[: MAX_NAME - len(_SUFFIX)].strip() + _SUFFIX
        new = replace(method.mend(experiment), name=name)
        fresh = replace(experiment, seed=fresh_seeds(experiment.seed, 1)[0])
        before, after = (_trial(replace(fresh, rules=rules), method) for rules in (old, new))
    command = command_line(["meldlab", "balance", *options_of(experiment)])
    made = f"Balanced by meldlab for {experiment.table_in_words}, from seed {experiment.seed}."
    text = "\n".join([*comment_lines(made), rule_file_text(new)])
    if path:
        write_whole(check_new_file(path), text.encode())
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
    )


def _trial(experiment: Experiment, method: Method) -> Trial:
    return Trial(experiment.rules, method.figures(experiment), measures_of(experiment))
