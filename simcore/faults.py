"""Say which policy stopped a run, where, and with what move."""

from typing import Any

import numpy as np

from simcore.cards import NAMES
from simcore.engine.match import IllegalMove
from simcore.engine.seat import NO_MOVE
from simcore.errors import PolicyError
from simcore.families import family_of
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


def explain_fault(
    error: Exception, game: Any, policy: PolicySpec, rules: Rules, place: str
) -> PolicyError:
    from simcore.plugins.interpreted import pop_failure

    view = game.views[game.asked_seat]
    choice, answer = family_of(rules).choices[view.choice], view.answer
    hand = " ".join(np.repeat(NAMES, view.hand.count[: len(NAMES)].clip(0)))
    cause = pop_failure() or error
    if isinstance(cause, IllegalMove):
        is_card = choice in _CARD_CHOICES and 0 <= answer < len(NAMES)
        move = NAMES[answer] if is_card else "NO_MOVE" if answer == NO_MOVE else answer
        what = f"made the illegal move {choice} = {move}. Legal is {_LEGAL[choice]}"
    else:
        what = (
            f"failed in its move '{choice}': "
            f"{describe(cause, policy.plugin.path if policy.plugin else '')}"
        )
    return PolicyError(
        f"The policy {policy.label} {what}. This was {place}, seat {game.asked_seat}, "
        f"holding {hand}."
    )
