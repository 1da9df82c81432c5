"""Check the actions that a user's code gives for a batch of games."""

import numpy as np

from simcore.errors import WrongAction, quoted
from simcore.prose import counted, listed


def legal_actions(
    given: object, masks: np.ndarray, excused: np.ndarray | None = None
) -> np.ndarray:
    """One for each row of the masks. In a row that is excused, any number will do."""
    wanted = f"one whole number for each of the {counted(len(masks), 'game')}"
    try:
        actions = np.asarray(given)
    except (TypeError, ValueError, RuntimeError):
        raise WrongAction(f"{quoted(given)}, and not {wanted}") from None
    if actions.shape != masks.shape[:1] or actions.dtype.kind not in "iu":
        found = "None" if given is None else f"{actions.dtype} in the shape {actions.shape}"
        raise WrongAction(f"{found}, and not {wanted}")
    within = np.clip(actions.astype(np.int64), 0, masks.shape[1] - 1)
    is_wrong = (within != actions) | ~masks[np.arange(len(masks)), within]
    for row in np.flatnonzero(is_wrong if excused is None else is_wrong & ~excused)[:1]:
        legal = listed(list(map(str, np.flatnonzero(masks[row]))), 20)
        raise WrongAction(f"the action {actions[row]}, where its mask allows {legal}", int(row))
    return within
