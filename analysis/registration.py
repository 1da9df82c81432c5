"""Register `meldlab/Seat-v0` with Gymnasium, whichever of the two is imported first.

Importing Gymnasium here, or a library of import hooks, would slow every command's start.
"""

import sys
from typing import Any


def _register(gymnasium: Any) -> None:
    """With no wrapper, the environment's own methods are at hand."""
    gymnasium.register(
        "meldlab/Seat-v0",
        entry_point="analysis.commands.environments:make_seat",
        vector_entry_point="analysis.commands.environments:make_vector_env",
        order_enforce=False,
        disable_env_checker=True,
    )


class _OnImport:
    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        others = [finder for finder in sys.meta_path if finder is not self and name == "gymnasium"]
        spec: Any = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: [step(module) for step in (run, _register)]
        return spec


def register_with_gymnasium() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    elif not any(type(finder).__module__ == __name__ for finder in sys.meta_path):  # on a reload
        sys.meta_path.insert(0, _OnImport())
