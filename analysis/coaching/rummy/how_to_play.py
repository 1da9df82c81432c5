"""The rules of a Phase 10 game in a few sentences, for a player on the page."""

from analysis.coaching.rummy.words import card_word
from simcore.prose import counted
from simcore.rules.model import SAVED_CARDS, Rules


def how_to_play(rules: Rules) -> list[str]:
    card = card_word(rules)
    face_up = f"any {card} that lies face up" if rules.boneyard else "the top discard"
    sentences = {
        f"Everybody is dealt {counted(rules.hand_size, card)}. A phase is made of groups: a set is "
        f"{card}s of one number, and a run is numbers in a row. A wild fits anywhere.": True,
        "Three phase cards lie face up, and anybody may lay any of them.": rules.is_quickplay,
        "After the deal, each player declares a phase that they have not made yet.": (
            rules.declare_phase
        ),
        f"On your turn, draw a hidden {card} or take {face_up}. Then discard one. If you discard a "
        "skip, somebody loses a turn.": True,
        f"Once a round you may save a {card} face down in place of discarding it, up to "
        f"{SAVED_CARDS} in all. Later you may take one back in place of drawing.": rules.save_pile,
        f"When you hold your whole phase, lay it. From then on you may also hit: add {card}s that "
        f"fit to any group on the table. The round ends when somebody has no {card} left.": True,
        "Laying scores the points of that phase card. Going out scores one more card as a bonus. "
        f"The first to {counted(rules.target, 'point')} wins.": rules.is_quickplay,
        f"The {card}s left in your hand count against you: {rules.low} for a 1 to 9, {rules.high} "
        f"for a higher number, {rules.skip} for a skip and {rules.wild} for a wild.": (
            not rules.is_quickplay
        ),
        "If you laid your phase, you go on to another. The first to make them all wins. If several "
        "do so in the same round, the lowest score wins.": rules.is_race,
    }
    return [sentence for sentence, holds in sentences.items() if holds]
