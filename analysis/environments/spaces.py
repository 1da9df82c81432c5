"""What both environments share: their spaces, and the words for a wrong action."""

import numpy as np
from gymnasium import spaces

from simcore.encoding.encoder import Rows
from simcore.errors import InputError, quoted
from simcore.prose import listed


def observation_space(rows: Rows) -> spaces.Box:
    return spaces.Box(0, np.iinfo(np.int16).max, (rows.width,), np.int16)


def wrong_action(action: object, game: str, mask: np.ndarray) -> InputError:
    legal = np.flatnonzero(mask).tolist()
    return InputError(
        f"The action {quoted(action)} is not legal in {game}. Its mask allows "
        f"{listed(list(map(str, legal)), 20)}. Nothing was changed."
    )
