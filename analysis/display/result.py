"""What all results share: they show themselves at a prompt and in a notebook, and become JSON."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from analysis import display
from analysis.display.table import ResultTable, flat, json_ready
from simcore.prose import printable_lines
from simcore.rules.caveats import caveat, changes_in
from simcore.rules.model import Rules

Blocks = list[str | ResultTable]
_ABOUT_RULES = {"changes": changes_in, "caveat": caveat}


class AsFrame:
    """In a result, `players = AsFrame()` gives users the table `_players` as a DataFrame."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._table = f"_{name}"

    def __get__(self, result: object, owner: type) -> "display.DataFrame":
        return self if result is None else getattr(result, self._table).frame()


class Result(ABC):
    _wraps = False  # whether its paragraphs may be broken to fit a terminal

    _json_keys: ClassVar[str] = ""  # with spaces between them

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. An estimate `x` also gives `x_low` and `x_high`."""
        return json_ready(flat({key: self._json_value(key) for key in self._json_keys.split()}))

    def _json_value(self, key: str) -> Any:
        """From the attribute `_key` if there is one, for `key` may be its DataFrame or number."""
        if key in _ABOUT_RULES and not hasattr(self, key):
            return _ABOUT_RULES[key](self._attribute("rules"))
        match value := self._attribute(key):
            case ResultTable():
                return value.records()
            case Result():
                return value.as_dict()
            case Rules():
                return value.name
        return value

    def _attribute(self, name: str) -> Any:
        return getattr(self, f"_{name}" if hasattr(self, f"_{name}") else name)

    @abstractmethod
    def _blocks(self) -> Blocks:
        """Paragraphs and tables, the answer first."""

    def __repr__(self) -> str:
        return "\n\n".join(
            printable_lines(block) if isinstance(block, str) else _as_text(block)
            for block in self._blocks()
        )

    def _repr_html_(self) -> str:
        return display.pages.render("result.html", blocks=self._blocks())


def _as_text(table: ResultTable) -> str:
    return str(display.DataFrame(table.cells, columns=table.headers).to_string(index=False))
