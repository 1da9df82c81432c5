"""Run a policy file's source, which travels as text so that a cluster needs no shared disk."""

import functools
import hashlib
import linecache
import sys
import traceback
from pathlib import Path
from types import ModuleType

from simcore.errors import InputError, quoted, suggestion
from simcore.plugins.policy import Policy


@functools.lru_cache(maxsize=64)
def _run(path: str, source: str) -> ModuleType:
    module = ModuleType(f"meldlab_policy_{hashlib.sha256(source.encode()).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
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


def policy_in(path: str, source: str, name: str) -> Policy:
    found = {
        key: value for key, value in vars(_run(path, source)).items() if isinstance(value, Policy)
    }
    if not name and found:
        raise InputError(f"Name the policy too, as in {path}:{next(iter(found))}")
    if name not in found:
        example = (
            f'Add a line like: {name or "mine"} = simcore.Policy("greedy", discard=my_discard)'
        )
        hint = suggestion(name, found) if found else example
        raise InputError(f"{quoted(path, 200)} has no policy named {quoted(name)}. {hint}")
    return found[name]
