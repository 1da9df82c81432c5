"""Run a policy file's source, which travels as text so that a cluster needs no shared disk."""

import hashlib
import linecache
import traceback
from types import ModuleType

from simcore.errors import InputError, quoted, suggestion
from simcore.plugins.neighbours import Neighbours
from simcore.plugins.policy import Policy


def _run(path: str, source: str, neighbours: Neighbours) -> ModuleType:
    module = ModuleType(f"meldlab_policy_{hashlib.sha256(source.encode()).hexdigest()[:12]}")
    module.__file__, neighbours.modules[module.__name__] = path, module
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    try:
        with neighbours.importable():
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(
            f"The policy file {quoted(path, 200)} fails: {describe(error, path)}"
        ) from error
    return module


def describe(error: BaseException, path: str) -> str:
    """An exception in one line, with the last line of the user's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == path]
    return f"{type(error).__name__}: {error}{lines[-1] if lines else ''}"


def policy_in(path: str, source: str, name: str, neighbours: Neighbours) -> Policy:
    names = vars(_run(path, source, neighbours))
    found = {key: value for key, value in names.items() if isinstance(value, Policy)}
    if not name and found:
        raise InputError(f"Name the policy too, as in {path}:{next(iter(found))}")
    if name not in found:
        example = (
            f'Add a line like: {name or "mine"} = simcore.Policy("greedy", discard=my_discard)'
        )
        hint = suggestion(name, found) if found else example
        raise InputError(f"{quoted(path, 200)} has no policy named {quoted(name)}. {hint}")
    return found[name]
