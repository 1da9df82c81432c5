"""What all results share: they show themselves, at a prompt and in a notebook."""

from abc import ABC, abstractmethod

from analysis import display
from analysis.display.table import Table
from simcore.prose import printable_lines

Blocks = list[str | Table]


class Result(ABC):
    _wraps = False  # whether its paragraphs may be broken to fit a terminal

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


def _as_text(table: Table) -> str:
    return str(display.DataFrame(table.cells, columns=table.headers).to_string(index=False))
