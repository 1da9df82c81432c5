"""Facts of the position in the Phase 10 games: of the player, and then of the table."""

from simcore.cards import NATURALS, SKIP, WILD
from simcore.engine.faces import count_alike, numbers_in
from simcore.games.rummy.saving import may_save, saved_copies
from simcore.games.rummy.state import Player, View, goal_due
from simcore.jit import each, kernel
from simcore.melds.prospects import missing_for
from simcore.melds.queries import helpful
from simcore.policies.rummy.reading import next_player
from simcore.tips.facts import position_facts
from simcore.tips.target import target_of

_OUT_OF_REACH = 9
_FIRST_COLOR = NATURALS // 15


@kernel
def rivals_of(view: View) -> int:
    return view.table.playing & ~(1 << view.seat)


@kernel
def phase_of(view: View, player: Player) -> int:
    rules = view.table.rules
    return (
        0
        if rules.quickplay
        else player.goal + 1
        if player.laid
        else goal_due(view.table, player) + 1
    )


@kernel
def missing(view: View) -> int:
    """The cards that you still lack to lay. It is 0 once you have laid."""
    return view.hand.missing


@kernel
def laid(view: View) -> int:
    """1 if you have laid in this round."""
    return int(view.me.laid)


@kernel
def phase(view: View) -> int:
    """The phase that you are on, or have declared. While you may choose, 1 more than you have
    made. 0 in quickplay."""
    return phase_of(view, view.me)


@kernel
def phases_left(view: View) -> int:
    """The phases that you have yet to make, this one too. 0 in quickplay."""
    rules = view.table.rules
    return 0 if rules.quickplay else rules.phases - view.me.phase


@kernel
def has_set(view: View) -> int:
    """1 if a phase that you may still lay in this round has a set."""
    hand, found = view.hand, False
    for index in range(hand.goal_count):
        found |= hand.tables.goals[hand.goals[index]].has_set
    return int(found)


@kernel
def has_run(view: View) -> int:
    """1 if it has a run."""
    hand, found = view.hand, False
    for index in range(hand.goal_count):
        found |= hand.tables.goals[hand.goals[index]].has_run
    return int(found)


@kernel
def has_color(view: View) -> int:
    """1 if colours matter to it."""
    hand, found = view.hand, False
    for index in range(hand.goal_count):
        found |= hand.tables.goals[hand.goals[index]].has_color
    return int(found)


@kernel
def cards(view: View) -> int:
    """The cards in your hand."""
    return view.hand.size


@kernel
def wilds(view: View) -> int:
    """The wilds in your hand."""
    return int(view.hand.count[WILD])


@kernel
def skips(view: View) -> int:
    """The skips in your hand."""
    return int(view.hand.count[SKIP])


@kernel
def pairs(view: View) -> int:
    """The numbers that you hold twice or more."""
    found = 0
    for card in each(numbers_in(view.hand.held & NATURALS) & _FIRST_COLOR):
        found += count_alike(view.hand.count, card) > 1
    return found


@kernel
def turn(view: View) -> int:
    """Your turns so far in this round. A turn counts from its draw."""
    return view.me.draws + view.me.takes


@kernel
def round(view: View) -> int:
    """The rounds before this one."""
    return view.table.round


@kernel
def score(view: View) -> int:
    """Your score."""
    return view.me.score


@kernel
def useful_offers(view: View) -> int:
    """1 if a face-up card would bring your phase nearer, or you could hit it."""
    offers = view.table.offers
    return int((offers & view.table.wanted if view.me.laid else helpful(view.hand, offers)) != 0)


@kernel
def ready_points(view: View) -> int:
    """In quickplay, the points of the richest phase card that you can lay now."""
    hand, most = view.hand, 0
    for index in range(hand.goal_count):
        most = max(
            most, hand.tables.goals[hand.goals[index]].points * (missing_for(hand, index) == 0)
        )
    return most


@kernel
def richer_missing(view: View) -> int:
    """In quickplay, the fewest tiles that you lack for a richer card than that, or else 9."""
    hand, ready, fewest = view.hand, ready_points(view), _OUT_OF_REACH
    for index in range(hand.goal_count):
        if hand.tables.goals[hand.goals[index]].points > ready:
            fewest = min(fewest, missing_for(hand, index))
    return fewest


@kernel
def target_missing(view: View) -> int:
    """The cards that you lack for your target: the richest phase, once its points are halved for
    each card that you lack."""
    return missing_for(view.hand, target_of(view.hand)) if view.hand.goal_count else 0


@kernel
def points_to_win(view: View) -> int:
    """In quickplay, the points that you lack to win."""
    return max(view.table.rules.target - view.me.score, 0)


@kernel
def saved(view: View) -> int:
    """The cards on your save pile."""
    return int(view.me.saved)


@kernel
def saved_wilds(view: View) -> int:
    """The wilds among them."""
    return saved_copies(view, WILD)


@kernel
def can_save(view: View) -> int:
    """1 if you may still save a card in this round."""
    return int(may_save(view))


@kernel
def rivals_laid(view: View) -> int:
    """The rivals who have laid."""
    found = 0
    for seat in each(rivals_of(view)):
        found += view.table.seats[seat].laid
    return found


@kernel
def rival_cards(view: View) -> int:
    """The fewest cards that any rival holds."""
    fewest = view.table.rules.hand_size
    for seat in each(rivals_of(view)):
        fewest = min(fewest, view.table.seats[seat].size)
    return fewest


@kernel
def next_cards(view: View) -> int:
    """The cards of the next player who is not skipped."""
    return next_player(view).size


@kernel
def phases_behind(view: View) -> int:
    """How many phases the foremost rival is ahead of you. It is negative if you lead."""
    most = 0
    for seat in each(rivals_of(view)):
        most = max(most, view.table.seats[seat].phase)
    return most - view.me.phase


@kernel
def points_behind(view: View) -> int:
    """By how many points the rival with the best score leads you. It is negative if you lead."""
    sign, most = 1 if view.table.rules.quickplay else -1, -(1 << 40)
    for seat in each(rivals_of(view)):
        most = max(most, sign * (view.table.seats[seat].score - view.me.score))
    return most


OF_POSITION = position_facts(
    *(missing, laid, phase, phases_left, has_set, has_run, has_color, cards, wilds, skips, pairs),
    *(turn, round, score, useful_offers, target_missing, ready_points, richer_missing),
    *(points_to_win, saved, saved_wilds, can_save),
    *(rivals_laid, rival_cards, next_cards, phases_behind, points_behind),
)
