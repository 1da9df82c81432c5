"""Make a plug-in's choices ready for the engine: compiled and cross-checked, or in plain Python."""

import functools
import logging
import pickle
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.engine.view import BaseView, Closure
from simcore.errors import Disagreement, Stopped
from simcore.games import protocol_of
from simcore.jit import call, kernel
from simcore.plugins.compiled import NotCompilable, compiled_address, numbers_type, silenced
from simcore.plugins.guard import Guarded, calling_back
from simcore.plugins.interpreted import memory_of, plain_move
from simcore.plugins.plugin import Plugin
from simcore.rules.model import Rules

CHECKED_DECISIONS = 2000  # of each choice, under each rule set
_Choice = Callable[[BaseView], int]

_log = logging.getLogger("meldlab")


@dataclass
class _Compiled:
    address: int
    checked: Counter[object] = field(default_factory=Counter)
    is_random: bool = False  # it draws numbers that do not come from the seed


_compiled_before: dict[object, _Compiled] = {}


def _compile(plugin: Plugin, choice: str, view: type[BaseView]) -> _Compiled:
    names = tuple(plugin.policy.numbers)
    key = (plugin.fingerprint, choice, view, names)
    if not (plugin.fingerprint.digest and key in _compiled_before):
        with plugin.at_home():
            _compiled_before[key] = _Compiled(
                compiled_address(plugin.policy.choices[choice], view, names)
            )
    return _compiled_before[key]


def compiled_choices(plugin: Plugin, view: type[BaseView], wanted: bool) -> dict[str, _Compiled]:
    """All or none, for compiled code would not see what a plain choice has changed."""
    if (view, wanted) not in plugin.compiled:
        compiled, name = {}, plugin.name or "your policy"
        try:
            for choice in plugin.policy.choices:
                if not wanted:
                    raise NotCompilable("compile=no was asked for")
                compiled[choice] = _compile(plugin, choice, view)
        except NotCompilable as why:
            compiled = {}
            _log.warning(f"For its choice '{choice}', {name} runs in plain Python, slowly: {why}")
        plugin.compiled[view, wanted] = compiled
    return plugin.compiled[view, wanted]


def closure_of(
    plugin: Plugin,
    choice: str,
    rules: Rules,
    *,
    inherited: Closure,
    numbers: list[float],
    stop: np.ndarray,
    is_plain: bool,
) -> Closure:
    protocol, named = protocol_of(rules), numbers_type(tuple(plugin.policy.numbers))(*numbers)
    guarded = Guarded(inherited=inherited, numbers=np.array(numbers, float))
    if is_plain:
        choose = _plain_choice(plugin, choice, named, stop)
    else:
        choose = _checked_choice(plugin, choice, named, rules, guarded)
    return calling_back(choose, protocol, guarded)


def _plain_choice(plugin: Plugin, choice: str, numbers: Any, stop: np.ndarray) -> _Choice:

    def choose(seat: BaseView) -> int:
        if stop[0]:
            raise Stopped
        with plugin.at_home():
            return plain_move(plugin.policy.choices[choice], seat, numbers)

    return choose


def _checked_choice(
    plugin: Plugin, choice: str, numbers: Any, rules: Rules, guarded: Guarded
) -> _Choice:
    """Plays a compiled choice in plain Python as well, until it has earned its place."""
    compiled = compiled_choices(plugin, protocol_of(rules).view, True)[choice]
    plain = functools.partial(plain_move, silenced(plugin.policy.choices[choice]), numbers=numbers)

    def choose(seat: BaseView) -> int:
        try:
            move, comparable = _agreed_move(plain, compiled.address, seat)
        except BaseException:
            compiled.checked.clear()  # so that trying again meets the same fault
            raise
        compiled.is_random |= not comparable
        compiled.checked[rules] += 1 if comparable else CHECKED_DECISIONS
        if compiled.checked[rules] >= CHECKED_DECISIONS:
            guarded.kernel = compiled.address
        return move

    return choose


@kernel
def _compiled_move(address: int, seat: BaseView) -> int:
    return call(address, seat)


def _agreed_move(plain: Callable[[Any], int], address: int, seat: BaseView) -> tuple[int, bool]:
    """The compiled move, and whether plain Python could be expected to make it too."""
    stream, memory = seat.stream.as_array(), memory_of(seat)
    before = stream.copy(), memory.copy()

    def rerolled(ask: Callable[[BaseView], int]) -> int:
        stream[:], memory[:] = before
        return ask(seat)

    expected, remembered = rerolled(plain), memory.copy()
    try:
        move = rerolled(functools.partial(_compiled_move, address))
    except Stopped:
        raise
    except Exception as error:
        raise Disagreement(expected, error) from None
    if move == expected and np.array_equal(memory, remembered):
        return move, True
    streams = _global_streams()
    rerolled(plain)
    if streams == _global_streams():
        raise Disagreement(expected, move)
    return move, False


def _global_streams() -> object:
    return pickle.dumps((random.getstate(), np.random.get_state()))
