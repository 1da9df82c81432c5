"""Make any policy ready to play, with the playouts and the chance to win that `search` needs."""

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
from simcore.catalog.assembly import Assembly, built_in
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import PolicySpec, read_policy
from simcore.chance.fitting import Fitting, model_from
from simcore.chance.standings import WinModel
from simcore.engine.steps import NO_LOG
from simcore.engine.view import CompiledPolicy
from simcore.games import protocol_of
from simcore.jit.cache import recall, remember
from simcore.jit.kernel import address_of
from simcore.rules.caveats import as_printed
from simcore.rules.model import Rules
from simcore.search.playouts import Determinization, Lookahead
from simcore.version import sources_digest

_FITTED_TURNS = 10_000_000  # of the usual cost
_FIT_DEPENDS_ON = ("catalog", "chance", "engine", "games", "melds", "networks", "policies")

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
    if spec.agent and defers:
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
) -> Lookahead:
    """Each seat's policy plays rounds out, which are valued under the judge's rules."""
    kernel, view = catalog_of(rules).play_out_moves, protocol_of(rules).view
    playouts = functools.partial(address_of, kernel, view, Determinization)
    lookahead = Lookahead(
        win_model=win_model_of(judge, len(policies), stop, meanwhile=playouts),
        play_out_moves=playouts(),
        policies=[policy._address for policy in policies],
        own=own,
        memories=np.zeros(len(policies) * max(policy.memory for policy in policies), np.int64),
        no_log=NO_LOG,
    )
    lookahead.keep(policies)
    return lookahead


def win_model_of(
    rules: Rules, players: int, stop: np.ndarray, meanwhile: _Chore = lambda: None
) -> WinModel:
    """Among experts. It is kept between runs, and `meanwhile` is done if it must be fitted."""
    sources = [sources_digest(Path(__file__).parents[1] / name) for name in _FIT_DEPENDS_ON]
    rules = replace(rules.level, name=rules.base, color_names=COLORS)  # which change no chance
    key = f"{rules.as_dict()} {players} {_FITTED_TURNS} {sources}"
    name = f"chances.{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    with _fitting.setdefault(name, threading.Lock()):
        if name not in _fitted_before:
            if not (content := recall(name)):
                remember(name, content := _fitted(rules, players, stop, meanwhile))
            _fitted_before[name] = content
    return model_from(_fitted_before[name])


def _fitted(rules: Rules, players: int, stop: np.ndarray, meanwhile: _Chore) -> bytes:
    turns, base = _FITTED_TURNS // catalog_of(rules).expert_cost(), as_printed(rules)
    fitting = Fitting(rules, players, built_in("expert", rules, stop), turns)
    like = functools.partial(win_model_of, base, players, stop) if rules != base else None
    logging.getLogger("meldlab").info(
        "Fitting the chance to win for %d players. This happens once.", players
    )
    with ThreadPoolExecutor(1) as pool:
        fitted = pool.submit(fitting.fitted, like)
        meanwhile()
        return fitted.result()
