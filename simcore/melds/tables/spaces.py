"""The table with which a whole mahjong board is followed by its spaces."""

from collections.abc import Sequence

import numpy as np

from simcore.cards import CODES, members
from simcore.jit.byte_lanes import LANES
from simcore.melds.goal_tables import SPACES_IN_ROW, SpaceTable
from simcore.melds.methods.by_spaces import COPY_ROOM
from simcore.melds.tables.cases import cases_of
from simcore.melds.tables.picks import as_blocks, packed_sets
from simcore.rules.goals import Goal


def space_table(rows: Sequence[Goal]) -> SpaceTable | None:
    """None if their cases do not fit one vector."""
    cases = [case for row in rows for case in cases_of(row)[1:]]
    if len(cases) > LANES:
        return None
    uses = np.zeros((CODES, COPY_ROOM, LANES, SPACES_IN_ROW), bool)
    strict = np.zeros((LANES, SPACES_IN_ROW), bool)
    for lane, case in enumerate(cases):
        groups = case["groups"][: case["count"]].tolist()
        spaces = [
            (tiles, nth, first) for tiles, size, first in groups for nth in range(1, size + 1)
        ]
        for place, (tiles, nth, strict_spaces) in enumerate(spaces):
            strict[lane, place] = nth <= strict_spaces
            if nth < COPY_ROOM - 1:
                uses[members(tiles), nth, lane, place] = True
    return SpaceTable(
        rows=len(rows),
        strict=packed_sets(strict.ravel()),
        unused=packed_sets(np.arange(strict.size) >= len(cases) * SPACES_IN_ROW),
        uses=as_blocks(packed_sets(uses.reshape(-1, strict.size))),
    )
