"""Whether a saved policy still plays as it did."""

from collections.abc import Iterable, Mapping
from typing import Any

# Raised when all games of `search` change. A game's catalog has the versions of other ways.
SEARCH_VERSION = 4

# What `least-useful` read in the releases whose manifests did not say.
_FIRST_NUMBERS = {
    "phase10": {"decay": 0.4, "half_outs": 24.1, "ambition": 1.0},
    "tiles-classic": {"decay": 0.0593, "half_outs": 28.5, "ambition": 1.33},
    "tiles-quickplay": {"decay": 0.01, "half_outs": 28.9, "ambition": 1.8},
}


def corrected_choices(
    choices: Iterable[tuple[str, str]], versions: Mapping[tuple[str, str], int]
) -> dict[str, int]:
    """The version of each choice that is past its first. A search plays out all of expert's."""
    chosen = set(choices)
    searches = any(way == "search" for _, way in chosen)
    return {
        f"{choice}={way}": version
        for (choice, way), version in versions.items()
        if (choice, way) in chosen or (searches and way == "expert")
    }


def as_described_now(
    saved: dict[str, Any], now: dict[str, Any], rules: Mapping[str, Any]
) -> dict[str, Any]:
    """Fill in what the manifests of 1.0 and 1.1 left unsaid about a policy."""
    policy = dict(saved)
    if "least-useful" in policy.get("choices", {}).values():
        policy.setdefault("numbers", _FIRST_NUMBERS.get(rules.get("base", "")))
    if "call_gain" in policy.get("numbers", ()) and "numbers" in now and "versions" not in now:
        # Only the corrected call reads these, and they changed with it.
        idle = {name: now["numbers"].get(name) for name in ("call_gain", "call_gain_next")}
        policy["numbers"] = policy["numbers"] | idle
    if "code_sha256" in policy:
        policy.setdefault("reads_sha256", now.get("reads_sha256"))
    return policy
