"""What the environments share: their spaces, and the words for a wrong action."""

from typing import Any

import numpy as np
from gymnasium import spaces

from simcore.encoding.encoder import Rows
from simcore.errors import InputError, WrongAction


def observation_space(rows: Rows) -> spaces.Box:
    return spaces.Box(0, np.iinfo(np.int16).max, (rows.width,), np.int16)


class Actions(spaces.MultiDiscrete):
    """One for each game. `sample` also takes the masks as one array."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        rows = tuple(mask.astype(np.int8)) if isinstance(mask, np.ndarray) else mask
        return super().sample(rows, probability)


def refusal(error: WrongAction, game: str) -> InputError:
    """The game is named if its action alone was wrong."""
    where = "" if error.row is None else f", and so it is not legal in {game}"
    return InputError(f"That is {error}{where}. Nothing was changed.")
