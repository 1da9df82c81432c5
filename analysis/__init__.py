"""Run games and answer questions about them. docs/python.md describes the API."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.advice.advising import advise
    from analysis.checking import check
    from analysis.comparison import compare
    from analysis.listing import list_policies, list_rules, rule_file
    from analysis.phase_odds import odds
    from analysis.replaying import replay
    from analysis.reports.discards import discard_report
    from analysis.reports.phases import phase_report
    from analysis.reports.skips import skip_report
    from analysis.simulation import simulate
    from analysis.storage.run import open_run
    from analysis.tuning import tune

__all__ = [
    "advise",
    "check",
    "compare",
    "discard_report",
    "list_policies",
    "list_rules",
    "odds",
    "open_run",
    "phase_report",
    "replay",
    "rule_file",
    "simulate",
    "skip_report",
    "tune",
]

# Imported on first use, so that a command loads only the libraries that it needs.
_HOMES = {
    "advise": "advice.advising",
    "check": "checking",
    "compare": "comparison",
    "discard_report": "reports.discards",
    "list_policies": "listing",
    "list_rules": "listing",
    "odds": "phase_odds",
    "open_run": "storage.run",
    "phase_report": "reports.phases",
    "replay": "replaying",
    "rule_file": "listing",
    "simulate": "simulation",
    "skip_report": "reports.skips",
    "tune": "tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
