"""The games of a seed, pinned as text. A speed-up must leave them as they are.

Other games need a new version in the game's catalog, and `pytest --rewrite`. Those of `greedy` and
`random` never change.
"""

import zlib

import pytest

import analysis
from tests.support import DATA, GAMES, tables_of

SEED = 2026
QUICK = [
    pytest.param(policy, marks=pytest.mark.kernels)
    for policy in ("greedy", "random", "expert", "learned")
]
SLOW = pytest.param("search:budget=24", marks=pytest.mark.thorough)


def playthrough(rules, policy):
    """One game move by move, and then a line for each of many."""
    tables = tables_of(1 if "search" in policy else 100, rules=rules, policy=policy, seed=SEED)
    first = repr(analysis.replay(0, seed=SEED, rules=rules, policy=policy)).split("\n\n")
    lines = [block for block in first if block.startswith("Round")]
    scores = tables["players"].groupby("game").score.agg(list)
    for game, events in tables["events"].groupby("game"):
        moves = zlib.crc32(events.to_csv(index=False, lineterminator="\n").encode())
        lines.append(f"game {game}: scores {scores[game]}, events {moves:08x}")
    return "\n".join(lines) + "\n"


@pytest.mark.true_chances
@pytest.mark.parametrize("policy", [*QUICK, SLOW])
@pytest.mark.parametrize("rules", GAMES)
def test_a_seed_still_gives_the_same_games(rules, policy, request):
    file = DATA / "playthroughs" / f"{rules}-{policy.partition(':')[0]}.txt"
    played = playthrough(rules, policy)
    if request.config.getoption("--rewrite") and policy not in ("greedy", "random"):
        file.write_text(played)
    assert played.splitlines() == file.read_text().splitlines()
