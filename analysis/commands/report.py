"""Several reports from one command."""

from dataclasses import dataclass
from typing import Any

from analysis.display.result import Blocks, Result
from analysis.reports.discards import discard_report
from analysis.reports.files import check_room
from analysis.reports.game import game_report
from analysis.reports.model import Report
from analysis.reports.phases import phase_report
from analysis.reports.skips import skip_report
from analysis.reports.standings import standings_report
from analysis.reports.tips import tip_report
from analysis.storage.disk import Folder
from simcore.errors import InputError
from simcore.rules.text.counts import read_seed

_REPORTS: dict[str, Any] = {
    "phases": phase_report,
    "skips": skip_report,
    "discards": discard_report,
    "game": game_report,
    "standings": standings_report,
    "tips": tip_report,
}


@dataclass(frozen=True, repr=False)
class Reports(Result):
    reports: list[Report]

    _json_keys = "**contents"

    @property
    def _contents(self) -> dict[str, Any]:
        first, by_name = self.reports[0], {report.name: report for report in self.reports}
        return {"seed": first.seed, "changes": first.changes, "reports": by_name}

    def _blocks(self) -> Blocks:
        return [block for report in self.reports for block in report._blocks()]


def report_series(
    names: list[str],
    out: Folder | None = None,
    replace: bool = False,
    tips: Any = (),
    **settings: Any,
) -> Reports:
    if "run" not in settings:
        settings["seed"] = read_seed(settings.get("seed"))
    elif names != ["phases"]:
        raise InputError(
            "Only the phases report can be made from a saved run; the others are experiments."
        )
    if tips and "tips" not in names:
        raise InputError(
            "Only the tips report takes --tips. For another, name a --policy with tips=FILE."
        )
    if out is not None:
        for name in names:
            check_room(name, out, replace)
    reports = []
    for name in names:
        reports.append(_REPORTS[name](**settings | ({"tips": tips} if name == "tips" else {})))
        if out is not None:
            reports[-1].save(out, replace)
    return Reports(reports)
