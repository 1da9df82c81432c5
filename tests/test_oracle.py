"""The oracle's search is the yardstick for the engine's, so it is held to known answers."""

import pytest

from tests.oracle import brute_missing, brute_missing_row
from tests.oracle.edge_cases import MELDS

# The kinds of group that MELDS leaves out.
OTHER_KINDS = [
    ("R1 R2 B3 R4", "color run 4", 1),
    ("R2 B4 G6 Y7", "even 4", 1),
    ("R2 B4 G6 Y7", "odd 4", 3),
    ("R1 R1 B3 G6 Y8", "even or odd 4", 1),
    ("R2 R2 R3 B4 B5", "color even 3", 1),
    ("R2 R2 R3 B4 B5", "color odd 3", 2),
    ("R1 R3 R4 B5 W", "color even or odd 4", 1),
    ("R5 B5 G5", "run 3", 2),
    ("", "set 3 + run 4", 7),
    ("RD RD RD R1 G5 G5 B5 B5", "4 x red + 4 x 5", 3),
    ("G7 G7 B7 BD BD RD RD RD", "3 x green 7 + 3 x blue dragon + 2 x dragon", 2),
    ("R2 R2 R2 R2 J J J J", "2 x red + 2 x 2 + 4 x blue*", 0),
    ("R2 R2 R2 G1 G1 G1 G1 J", "3 x red* + 1 x 2 + 4 x green", 0),
]


@pytest.mark.parametrize(("hand", "goal", "missing"), MELDS + OTHER_KINDS)
def test_known_hands(hand, goal, missing):
    search = brute_missing_row if " x " in goal else brute_missing
    assert search(hand.split(), goal) == missing


@pytest.mark.parametrize(
    ("hand", "missing"),
    [("R2 W W W W W", 1), ("R2 B2 W W W W", 0), ("W W W W W W", 2), ("R2 B2 G2 W W W", 0)],
)
def test_natural_in_every_group(hand, missing):
    assert brute_missing(hand.split(), "set 3 + set 3", natural_in_every_group=True) == missing
