"""The warnings about a run of games, for its result."""

from collections.abc import Iterable

from analysis.stats.endings import Endings, warnings_of
from simcore.catalog.spec import PolicySpec
from simcore.catalog.weights_warnings import weights_warnings
from simcore.rules.caveats import causes_of_stalls
from simcore.rules.model import Rules


def warnings_about(
    rules: Rules, players: int, policies: Iterable[PolicySpec], *endings: Endings
) -> list[str]:
    """About the games of one table: how they ended, and who played them."""
    return [*warnings_of(*endings), *table_warnings(rules, players, policies, *endings)]


def table_warnings(
    rules: Rules, players: int, policies: Iterable[PolicySpec], *endings: Endings
) -> list[str]:
    """Those that give no figure, and so read alike for each of several experiments."""
    stalls = causes_of_stalls(rules) if any(each.stalled for each in endings) else []
    return [*stalls, *weights_warnings(policies, rules, players)]
