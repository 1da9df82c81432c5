"""Wording that follows from an estimate, so that a report never claims more than it measured."""

from collections.abc import Mapping, Sequence

from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.sample import Sample


def judged(difference: Estimate) -> str:
    return str(difference) + ("" if difference.sign else " (not significant)")


def verdict(difference: Estimate) -> str:
    return {1: "better", -1: "worse", 0: "not significant"}[difference.sign]


def listed(names: Sequence[str], most: int = 6) -> str:
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"


def best_of(wins: Mapping[str, Sample], baseline: str, what: str) -> str:
    """Which of several ways wins most, what it gains, and which ways it cannot be told from."""
    best, others = max(wins, key=lambda name: wins[name].value), len(wins) - 1
    leads = {name: (wins[best] - wins[name]).estimate(GAIN, others) for name in wins}
    close = [name for name, lead in leads.items() if name != best and not lead.sign]
    sentence = f"The best {what} here is '{best}'"
    if best != baseline:
        sentence += f", at {leads[baseline]} against '{baseline}'"
    if close:
        quoted = [f"'{name}'" for name in close]
        return f"{sentence}; its lead over {listed(quoted)} is not significant."
    return f"{sentence}, significantly ahead of {'all the others' if others > 1 else 'the other'}."
