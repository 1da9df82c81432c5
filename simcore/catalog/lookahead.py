"""Make any policy ready to play, with the playouts and the fitted chance that `search` needs."""

import functools
import hashlib
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from simcore import plugins
from simcore.cards import COLORS
from simcore.catalog.assembly import Assembly, is_interpreted
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import DEFAULT_BUDGET, PolicySpec, canonical, read_policy
from simcore.chance.fitting import Fitting, model_from
from simcore.chance.standings import WinModel
from simcore.engine.steps import NO_LOG
from simcore.engine.view import CompiledPolicy
from simcore.games import protocol_of
from simcore.jit.cache import recall, remember
from simcore.jit.kernel import Build
from simcore.prose import listed
from simcore.rules.caveats import as_printed
from simcore.rules.model import Rules
from simcore.search.playouts import Determinization, Lookahead
from simcore.version import sources_digest

_FITTED_TURNS = 10_000_000  # of the usual cost
_FIT_DEPENDS_ON = ("catalog", "chance", "engine", "games", "melds", "networks", "policies", "tips")
_LEARNED_COST, _PLAIN_PYTHON_COST = 8, 200  # of a turn, against expert's

_Chore = Callable[[], object]
_fitting: dict[str, threading.Lock] = {}
_fitted_before: dict[str, bytes] = {}


def compile_policy(
    spec: PolicySpec,
    rules: Rules,
    players: int,
    stop: np.ndarray,
    plain: bool = False,
    defers: bool = False,
) -> CompiledPolicy:
    """With `plain`, the user's own choices are not compiled. With `defers`, an agent waits."""
    lookahead, agents = None, None
    if spec.uses("search"):
        expert, learned = (
            Assembly(
                replace(read_policy(name, rules), numbers=spec.numbers, weights=weights), rules
            ).compiled(stop)
            for name, weights in (("expert", None), ("learned", spec.weights))
        )
        lookahead = lookahead_of(rules, rules, [expert] * players, learned, stop)
    if spec.agent and defers and not spec.tips:  # a tip needs the agent's move at once
        agents = plugins.agents.deferring(rules)
    elif spec.agent and spec.plugin:
        agents = plugins.agents.answering(spec.plugin, rules, players, stop)
    return Assembly(spec, rules, lookahead).compiled(stop, plain, agents)


def lookahead_of(
    rules: Rules,
    judge: Rules,
    policies: Sequence[CompiledPolicy],
    own: CompiledPolicy,
    stop: np.ndarray,
    fitted_to: Sequence[PolicySpec] = (),
) -> Lookahead:
    """Each seat's policy plays rounds out, which are valued under the judge's rules.

    The chance to win is that of the first of `fitted_to` at their table, or else among experts.
    """
    playouts = playouts_build(rules).compiled
    lookahead = Lookahead(
        win_model=win_model_of(
            judge, fitted_to or experts_for(judge, len(policies)), stop, playouts
        ),
        play_out_moves=playouts(),
        policies=[policy._address for policy in policies],
        own=own,
        memories=np.zeros(len(policies) * max(each.memory for each in [own, *policies]), np.int64),
        no_log=NO_LOG,
    )
    lookahead.keep(policies)
    return lookahead


def playouts_build(rules: Rules) -> Build:
    return Build(catalog_of(rules).play_out_moves, (protocol_of(rules).view, Determinization))


def experts_for(rules: Rules, players: int) -> list[PolicySpec]:
    return [read_policy("expert", rules)] * players


def without_search(spec: PolicySpec, rules: Rules) -> PolicySpec:
    """The nearest policy that is quick enough for playouts: `learned` stands in for `search`."""
    if not spec.uses("search"):
        return spec
    learned = dict(catalog_of(rules).choices_of("learned"))
    choices = tuple((c, learned[c] if name == "search" else name) for c, name in spec.choices)
    return replace(spec, choices=choices, label="learned", base="learned", budget=DEFAULT_BUDGET)


def turn_cost(policies: Sequence[PolicySpec], rules: Rules) -> float:
    """At a table of these, roughly, against a turn of an expert in Phase 10. It sizes work."""
    if any(is_interpreted(spec, rules) for spec in policies):
        return _PLAIN_PYTHON_COST
    learners = np.mean([spec.needs_weights for spec in policies])
    return catalog_of(rules).expert_cost() + _LEARNED_COST * float(learners)


def win_model_of(
    rules: Rules, table: Sequence[PolicySpec], stop: np.ndarray, meanwhile: _Chore = lambda: None
) -> WinModel:
    """For the first of these players. It is kept between runs, and `meanwhile` is done if it must
    be fitted."""
    rules = replace(rules.level, name=rules.base, color_names=COLORS)  # which change no chance
    table = [canonical(without_search(spec, rules), rules) for spec in table]
    plays = [spec.as_dict() | {"policy": ""} for spec in table]
    key = f"{rules.as_dict()} {plays} {_FITTED_TURNS} {_sources()}"
    name = f"chances.{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    with _fitting.setdefault(name, threading.Lock()):
        if name not in _fitted_before:
            if not (content := recall(name)):
                remember(name, content := _fitted(rules, table, stop, meanwhile))
            _fitted_before[name] = content
    return model_from(_fitted_before[name])


@functools.cache
def _sources() -> list[str]:
    return [sources_digest(Path(__file__).parents[1] / name) for name in _FIT_DEPENDS_ON]


def _fitted(rules: Rules, table: list[PolicySpec], stop: np.ndarray, meanwhile: _Chore) -> bytes:
    built = {spec: compile_policy(spec, rules, len(table), stop) for spec in dict.fromkeys(table)}
    turns, base = int(_FITTED_TURNS / turn_cost(table, rules)), as_printed(rules)
    fitting = Fitting(rules, [built[spec] for spec in table], turns)
    experts = experts_for(base, len(table))
    is_usual = rules == base and set(table) == {canonical(experts[0], base)}
    like = None if is_usual else functools.partial(win_model_of, base, experts, stop)
    players = listed(list(dict.fromkeys(spec.label for spec in table)))
    logging.getLogger("meldlab").info(
        "Fitting the chance to win for %d players who play as %s.", len(table), players
    )
    with ThreadPoolExecutor(1) as pool:
        fitted = pool.submit(fitting.fitted, like)
        meanwhile()
        return fitted.result()
