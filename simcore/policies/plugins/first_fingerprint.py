"""How meldlab 1.0 and 1.1 described a `Policy` object. Their saved runs resume by it."""

import hashlib
import pickle
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from simcore.policies.plugins.policy import Policy


def first_fingerprint(policy: Policy) -> str:
    try:
        return "\n".join(_described(list(policy.choices.items()), set()))
    except Exception:  # it uses something that cannot be described, so only this object will do
        return policy.identity


def _described(value: object, visited: set[int]) -> Iterator[str]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _described(item, visited)
    elif isinstance(value, ModuleType):
        yield value.__name__
    elif isinstance(value, CodeType):
        yield from _described([value.co_code, value.co_names, value.co_consts], visited)
    elif not isinstance(value, FunctionType):
        yield hashlib.sha256(pickle.dumps(value)).hexdigest()
    elif id(value) not in visited:
        visited.add(id(value))
        named = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        yield from _described([value.__code__, value.__defaults__, enclosed, named], visited)


def _names_in(code: CodeType) -> list[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*code.co_names, *(name for nested in inner for name in _names_in(nested))]
