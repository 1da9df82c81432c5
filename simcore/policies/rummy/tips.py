"""The tips for the Phase 10 games. Where two disagree on a move, the earlier one holds."""

from simcore.policies.tips import Tip
from simcore.rules.model import Rules


def _has_penalties(rules: Rules) -> bool:
    return not rules.is_quickplay


def _may_aim(rules: Rules) -> bool:
    return bool(rules.skips) and not rules.skip_next_only


TIPS = (
    Tip(
        "aim",
        "Halve each phase card's points for every tile that you lack, and go for the richest.",
        lambda rules: rules.is_quickplay,
    ),
    Tip(
        "give-up",
        "When a rival is down to two cards and you lack three, throw your wilds and high cards.",
        _has_penalties,
    ),
    Tip("starve", "Do not throw what the next player can hit."),
    Tip("keep-hits", "Before you have laid, keep the cards that fit a group on the table."),
    Tip("keep-pairs", "For a phase with a set, keep your pairs and throw single cards."),
    Tip("no-doubles", "For a run and no set, throw first a number that you hold twice."),
    Tip("watch", "Do not throw a number that the next player has picked up for a set."),
    Tip("count", "Throw the number of which you have seen the most go."),
    Tip("ends", "For a run, throw 1, 2, 11 and 12 before the middle numbers."),
    Tip("high", "Of the cards that you do not need, throw the highest."),
    Tip("lay-most", "Lay and hit so that you are left with the fewest cards."),
    Tip("ambush", "Keep a finished phase in hand until you can go out, or a rival has laid."),
    Tip("secret", "Give nothing away: take a face-up card only if it finishes your phase."),
    Tip("skip-leader", "Skip the player who leads the game.", _may_aim),
    Tip("skip-closest", "Skip the player with the fewest cards.", _may_aim),
    Tip("save-skip", "Save a skip until somebody has laid.", lambda rules: rules.skips),
)
AIM, GIVE_UP, STARVE, KEEP_HITS, KEEP_PAIRS, NO_DOUBLES, WATCH, COUNT, ENDS, HIGH = range(10)
LAY_MOST, AMBUSH, SECRET, SKIP_LEADER, SKIP_CLOSEST, SAVE_SKIP = range(10, len(TIPS))
