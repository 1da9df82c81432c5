"""The rules that a search has found: in words, in tables, and as a page for the box."""

from dataclasses import dataclass
from typing import Any

from analysis import display
from analysis.display.result import Blocks, Result
from analysis.display.table import Record, ResultTable, flat, json_ready
from analysis.experiments.constraints import Constraint
from analysis.reports.measures import Measured, definitions, players_section
from simcore.prose import counted, listed
from simcore.rules.caveats import as_printed, caveat, changes_in, title_of
from simcore.rules.in_words import instructions, numbers_among
from simcore.rules.model import Rules


@dataclass(frozen=True, repr=False)
class Design(Result):
    """`rules` are the new ones, and `text` is their file. All figures are from `fresh_seed`."""

    _wraps = True
    rules: Rules
    text: str
    seed: int
    fresh_seed: int
    games: int
    candidates: int
    command: str
    out: str | None
    page: str | None
    warnings: list[str]
    _heats: list[int]
    _constraints: list[Constraint]
    _original: Measured
    _found: list[Measured]  # the choice, and its alternatives

    @property
    def met(self) -> bool:
        return not missed(self._constraints, self._found[0])

    @property
    def before(self) -> dict[str, Any]:
        return self._side(self._original)

    @property
    def after(self) -> dict[str, Any]:
        return self._side(self._found[0])

    @property
    def alternatives(self) -> list[dict[str, Any]]:
        return list(map(self._side, self._found[1:]))

    @property
    def answer(self) -> list[str]:
        best = self._found[0]
        wanted = listed(list(map(str, self._constraints)), len(self._constraints))
        changes = self._in_words(best)
        is_close = self.met and missed(self._constraints, best, doubt=1)
        verdict = (
            f"The least change that meets it: {changes}" if changes else "It meets that as is."
        )
        if not self.met:
            verdict = f"No rules that were tried meet that. The nearest: {changes or 'no change.'}"
        return [
            f"{title_of(self._original.table.rules)}, for {best.table.table_in_words}, with "
            f"{wanted}.",
            verdict,
            *missed(self._constraints, best),
            *(["These games are too few to be sure of that."] if is_close else []),
            " ".join(best.in_words()),
        ]

    def _in_words(self, found: Measured) -> str:
        return " ".join(instructions(self._original.table.rules, found.table.rules))

    def _side(self, found: Measured) -> dict[str, Any]:
        own = {
            "changes": changes_in(found.table.rules),
            "met": not missed(self._constraints, found),
        }
        return json_ready(own | flat(found.row) | found.details())

    _json_keys = (
        "answer met before after alternatives seed fresh_seed games candidates command out page "
        "warnings text changes caveat"
    )

    def _blocks(self) -> Blocks:
        others = {f"alternative {n}": found for n, found in enumerate(self._found[1:], 1)}
        sides = {"before": self._original, "after": self._found[0]}
        shown = dict.fromkeys(["minutes", "rounds", "failed", "stuck", "leader_wins", "skill"])
        shown |= {
            constraint.measure: None
            for constraint in self._constraints
            if constraint.measure in self._original.row
        }
        rows: list[Record] = [
            {"rules": name, "met": not missed(self._constraints, found)}
            | {key: found.row[key] for key in shown}
            for name, found in (sides | others).items()
        ]
        alternatives = [
            f"{name.capitalize()}: {self._in_words(found) or 'The rules as they are.'}"
            for name, found in others.items()
        ]
        method = (
            f"{counted(self.candidates, 'candidate')} from seed {self.seed} ran in heats of "
            f"{listed([f'{games:,}' for games in self._heats])} games. The figures are from "
            f"{counted(self.games, 'game')} of seed {self.fresh_seed}, which the search never "
            f"saw. Brackets hold 95% intervals. {definitions(self._original.table.terms)}"
        )
        saved = f"Written to {self.out}, with a page to print in {self.page}."
        return [
            "\n".join([*self.answer, *self.warnings]),
            *filter(None, ["\n".join(alternatives)]),
            ResultTable(rows),
            *(section.table for section in players_section(list(sides.items()), "rules")),
            f"{method}\n{caveat(self.rules)}",
            saved if self.out else f"--out FILE saves this, and a page to print:\n\n{self.text}",
        ]

    def _box_page(self) -> str:
        best, old = self._found[0], as_printed(self.rules)
        return display.pages.render(
            "box.html",
            design=self,
            instructions=instructions(old, self.rules),
            phases=self.rules.phases if self.rules.is_race else (),
            printed=numbers_among(old, self.rules),
            best=best,
            missed=missed(self._constraints, best),
            caveat=caveat(self.rules),
        )


def missed(constraints: list[Constraint], found: Measured, doubt: float = 0) -> list[str]:
    """A sentence for each constraint that is not met."""
    sentences = []
    for constraint in constraints:
        figures = constraint.figures(found.measures, found.players)
        miss, worst = max((constraint.miss(figure, doubt), str(figure)) for figure in figures)
        sentences += [f"It misses {constraint}, with {worst}."] if miss else []
    return sentences
