"""Which built-in choices play other games than they once did.

A saved run goes on only while its own policies are unchanged, so each correction is listed with the
choices and the rules that it touches.
"""

from collections.abc import Iterable

from simcore.rules.model import Rules

# Raised when all games of `search` change.
SEARCH_VERSION = 2


def _versions(rules: Rules) -> dict[tuple[str, str], int]:
    if rules.is_mahjong:
        return {("call", "expert"): 2}
    return {("take", "expert"): 2} if rules.boneyard else {}


def corrected_choices(choices: Iterable[tuple[str, str]], rules: Rules) -> dict[str, int]:
    """The version of each choice that is past its first. A search imagines all of expert's."""
    chosen = set(choices)
    searches = any(way == "search" for _, way in chosen)
    return {
        f"{choice}={way}": version
        for (choice, way), version in _versions(rules).items()
        if (choice, way) in chosen or (searches and way == "expert")
    }
