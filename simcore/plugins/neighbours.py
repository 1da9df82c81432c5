"""The modules that lie beside a policy file, kept apart from those beside any other."""

import contextlib
import importlib
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

_OUR_PACKAGES = {"simcore", "analysis", "cli"}
_LIBRARY_FOLDERS = [
    Path(folder).resolve()
    for folder in (
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
    )
]
_ONE_FOLDER_AT_A_TIME = threading.RLock()


def _file_of(module: object) -> Path | None:
    names = getattr(module, "__dict__", {})
    place = names.get("__file__") or next(iter(names.get("__path__") or ()), None)
    return Path(place).resolve() if isinstance(place, str) else None


def is_library(module: ModuleType) -> bool:
    """Whether a module is installed, and so is none of the user's own files."""
    if file := _file_of(module):
        is_ours = module.__name__.partition(".")[0] in _OUR_PACKAGES
        return is_ours or any(map(file.is_relative_to, _LIBRARY_FOLDERS))
    return module.__name__.partition(".")[0] in sys.stdlib_module_names


class Neighbours:
    """Python has one `settings` for a whole process, and each folder may have its own."""

    def __init__(self, folder: Path) -> None:
        importlib.invalidate_caches()
        self._folder = folder
        self.modules: dict[str, ModuleType] = {}
        # Those of other folders that would be imported in place of this one's.
        self._namesakes = [
            name
            for name, module in list(sys.modules.items())
            if (file := self._source_of(name.partition(".")[0]))
            and name != "__main__"
            and not is_library(module)
            and _file_of(sys.modules.get(name.partition(".")[0])) != file.resolve()
        ]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """The import system's hook."""
        if path is not None or name in sys.stdlib_module_names | _OUR_PACKAGES:
            return None
        spec = PathFinder.find_spec(name, [str(self._folder)])
        is_bare_folder = spec and not spec.loader
        return None if is_bare_folder and PathFinder.find_spec(name) else spec

    @contextlib.contextmanager
    def importable(self) -> Iterator[None]:
        with _ONE_FOLDER_AT_A_TIME:
            shadowed = [name for name in (*self._namesakes, *self.modules) if name in sys.modules]
            hidden = {name: sys.modules.pop(name) for name in dict.fromkeys(shadowed)}
            known, wrote_none = len(sys.modules), sys.dont_write_bytecode
            sys.modules.update(self.modules)
            sys.meta_path.insert(0, self)
            sys.dont_write_bytecode = True  # a .pyc misses an edit within the same second
            try:
                yield
            finally:
                sys.dont_write_bytecode = wrote_none
                sys.meta_path.remove(self)
                if len(sys.modules) > known + len(self.modules):
                    self._claim(list(sys.modules)[known:])
                for name in self.modules:
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)

    def sources(self, mentioned: Iterable[str]) -> list[bytes]:
        """The text of each module that has been imported, or that the policy's code names."""
        files = {*map(_file_of, self.modules.values()), *map(self._source_of, mentioned)}
        texts = [file.read_bytes() for file in files if file and file.is_file()]
        return sorted({text.replace(b"\r", b"") for text in texts})

    def _claim(self, names: list[str]) -> None:
        for name in names:
            module = sys.modules[name]
            file = _file_of(module)
            if file and file.is_relative_to(self._folder) and not is_library(module):
                self.modules[name] = module

    def _source_of(self, name: str) -> Path | None:
        spec = self.find_spec(name, None) if name.isidentifier() else None
        return Path(spec.origin) if spec and spec.origin else None
