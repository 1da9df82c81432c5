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


class AsNumber(AsFrame):
    """Likewise `gain = AsNumber()` gives the value of the estimate `_gain`."""

    def __get__(self, result: object, owner: type) -> Any:
        return self if result is None else getattr(result, self._table).value


class Result(ABC):
    _main = ""  # the estimate whose interval is `ci_low` and `ci_high`
    _wraps = False  # whether its paragraphs may be broken to fit a terminal

    _json_keys: ClassVar[str] = ""  # with spaces between. `**key` stands for the keys of a dict

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. An estimate `x` also gives `x_low` and `x_high`."""
        values: dict[str, Any] = {}
        for key in self._json_keys.split():
            if key in _ABOUT_RULES and not hasattr(self, key):
                values[key] = _ABOUT_RULES[key](self._attribute("rules"))
            else:
                value = self._attribute(key.removeprefix("**"))
                values |= value if key.startswith("**") else {key: value}
        return json_ready(_as_data(flat(values, self._main)))

    def _attribute(self, name: str) -> Any:
        """`_name` if there is one, for `name` may be its DataFrame or number."""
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


def _as_data(value: Any) -> Any:
    match value:
        case ResultTable():
            return value.records()
        case Result():
            return value.as_dict()
        case Rules():
            return value.name
        case dict():
            return flat({key: _as_data(item) for key, item in value.items()})
    return value


def _as_text(table: ResultTable) -> str:
    return str(display.DataFrame(table.cells, columns=table.headers).to_string(index=False))
