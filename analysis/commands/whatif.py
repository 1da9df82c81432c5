"""`whatif`: what one tip is worth."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace as changed
from typing import Any

from analysis import storage
from analysis.experiments.experiment import open_experiment
from analysis.experiments.forked import ForkCounter, gain_in_games, play_forked
from analysis.experiments.situations import Columns
from analysis.reports.files import check_room
from analysis.reports.model import repeating
from analysis.reports.whatif import NAME, WhatIf, whatif_of
from analysis.runs.runner import Progress
from analysis.runs.settings import read_names
from analysis.storage.disk import Folder
from simcore.catalog.spec import PolicySource, read_policy
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.rules.loader import RulesSource
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count
from simcore.rules.text.words import as_list
from simcore.simulation.forks import Forks, Situation, forked_choices
from simcore.tips.tip import Tip, built_in_tips, read_tip

DEFAULT_GAMES = 60_000
_MOST_FACTS = 2


def whatif(
    do: str | Sequence[str],
    *,
    when: str = "",
    by: str | Sequence[str] = (),
    policy: PolicySource = "people",
    field: PolicySource = "people",
    games: Count = DEFAULT_GAMES,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    out: Folder | None = None,
    replace: bool = False,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> WhatIf:
    """What if one player of `policy` followed this tip, against a table of the `field`?

    `do` and `when` are as in a tip, and `do` may be a built-in tip's name. `by` names one or two
    facts, for each of whose values the tip is priced.
    """
    running = {"threads": threads, "scheduler": scheduler, "progress": progress}
    table = {"rules": rules, "players": players, "policy": field, "games": games, "seed": seed}
    with open_experiment(**table, **running) as experiment, contextlib.ExitStack() as stack:
        rules, usual = experiment.rules, read_policy(policy, experiment.rules)
        tip = _tip(do, str(when or ""), rules)
        follower = changed(usual, tips=(tip, *usual.tips), label=f"{usual.label} with the tip")
        columns = Columns(rules, forked_choices(follower, usual))
        counter, add_rows = ForkCounter(_facts(by, columns)), None
        if out is not None:
            check_room(NAME, out, replace)
            add_rows = stack.enter_context(
                storage.streams.StreamedTable(out, columns.table_of, Situation.array(0))
            )
        forks = Forks(usual, has_facts=bool(counter.by or add_rows))
        forked = play_forked(experiment, follower, forks, counter, add_rows)
        gain = gain_in_games(experiment, forked, usual)
        words = [
            *as_list(do),
            *["--when", when] * bool(when),
            *["--by", ",".join(counter.by)] * bool(counter.by),
        ]
        command = repeating(experiment, [NAME, *words, "--policy", usual.label])
        result = whatif_of(experiment, tip, usual, forked, gain, counter.by, command)
        if add_rows and out is not None:
            result.save(out, replace, {"situations": add_rows.finished()})
    return result


def _tip(do: str | Sequence[str], when: str, rules: Rules) -> Tip:
    steps, asked = list(map(str, as_list(do))), protocol_of(rules).asked_under(rules)
    for tip in (
        tip for tip in built_in_tips(rules) if [tip.name] == [s.strip().lower() for s in steps]
    ):
        both = " and ".join(f"({each})" for each in (tip.when, when) if each)
        if not when:
            return tip
        steps, when = list(tip.do), both
    tip = read_tip(steps, when, rules)
    for step, action in zip(steps, tip.actions, strict=True):
        if action.choice not in asked:
            raise InputError(
                f"Under these rules nobody is asked to {quoted(step)}. Name other --rules, as "
                "phase10-masters."
            )
    return tip


def _facts(by: str | Sequence[str], columns: Columns) -> tuple[str, ...]:
    names = read_names(by)
    if len(names) > _MOST_FACTS:
        raise InputError(
            f"--by takes one or two facts, not {len(names)}. For more, query the rows of --out."
        )
    return tuple(map(columns.require, names))
