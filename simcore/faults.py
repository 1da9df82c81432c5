"""Say which policy stopped a run, where, and with what move."""

from typing import Any

import numpy as np

from simcore.cards import NAMES
from simcore.engine.match import IllegalMove
from simcore.engine.seat import NO_MOVE, UNANSWERED
from simcore.errors import Disagreement, PolicyError, Stopped
from simcore.families import family_of
from simcore.jit.callback import pop_failure
from simcore.plugins.loading import describe
from simcore.policies.spec import PolicySpec
from simcore.rules.model import Rules

_CARD_CHOICES = ("take", "discard", "pass", "lucky", "throw")
_LEGAL = {
    "take": "one of view.offers(), or NO_MOVE if view.can_draw()",
    "lay": "a layout from view.next_layout(), or NO_MOVE",
    "hit": "view.hit(card, group, low_end) for a card in hand that the group takes, or NO_MOVE",
    "timing": "True or False",
    "skip": "one of view.skippable()",
    "discard": "a card in hand other than a skip",
    "pass": "a tile in hand other than a joker",
    "lucky": "a tile in hand other than a joker, or NO_MOVE",
    "swap": "one of view.swap_places(), or NO_MOVE",
    "throw": "a tile in hand",
    "call": "True or False",
}


def _named(choice: str, move: object) -> object:
    if isinstance(move, Exception):
        return describe(move, "")
    if choice in _CARD_CHOICES and move in range(len(NAMES)):
        return NAMES[move]  # type: ignore[call-overload]
    return "NO_MOVE" if move == NO_MOVE else move


def explain_fault(
    error: BaseException, game: Any, policy: PolicySpec, rules: Rules, place: str
) -> BaseException:
    """A `PolicyError` if the user's code is at fault, and else the error itself with its place."""
    view, cause = game.views[game.asked_seat], pop_failure() or error
    choice = family_of(rules).choices[view.choice]
    if isinstance(cause, Stopped | MemoryError | KeyboardInterrupt):
        return cause
    was_asked = isinstance(error, IllegalMove) or view.answer == UNANSWERED
    if not (was_asked and choice in policy.own) or view.inheriting:
        cause.add_note(f"This is a fault in meldlab, and in no policy of yours. It was {place}.")
        return cause
    if isinstance(cause, IllegalMove):
        move = _named(choice, view.answer)
        what = f"made the illegal move {choice} = {move}. Legal is {_LEGAL[choice]}"
    elif isinstance(cause, Disagreement):
        plain, compiled = (_named(choice, move) for move in cause.args)
        what = (
            f"gives {choice} = {plain} in plain Python, but {compiled} when compiled. Compiled "
            "integers have 64 bits and stay integers, so write 2.0 ** -n and not 2 ** -n; or "
            "add compile=no"
        )
    else:
        path = policy.plugin.path if policy.plugin else ""
        what = f"failed in its move '{choice}': {describe(cause, path)}"
    hand = " ".join(np.repeat(NAMES, view.hand.count[: len(NAMES)].clip(0)))
    return PolicyError(
        f"The policy {policy.label} {what}. This was {place}, seat {game.asked_seat}, "
        f"holding {hand}."
    )
