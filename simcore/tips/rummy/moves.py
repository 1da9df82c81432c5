"""Facts of a move in the Phase 10 games: of its card, of its victim, or of its phase."""

from simcore.cards import NATURALS, SKIPS, WILD, WILDS
from simcore.engine.faces import count_alike, number_of, numbers_in, same_color, with_number
from simcore.games.rummy.choices import ASK_RETRIEVE, ASK_TAKE
from simcore.games.rummy.saving import saved_cards
from simcore.games.rummy.state import View
from simcore.jit import count_among, each, kernel, popcount, scratch
from simcore.melds import queries
from simcore.melds.assignment import Assignment
from simcore.melds.goal_tables import goal_of
from simcore.melds.prospects import missing_for
from simcore.policies.rummy.melds import lay_and_hit
from simcore.policies.rummy.reading import fitting_own_groups, likely_goal, near_runs, next_player
from simcore.tips.facts import move_facts
from simcore.tips.rummy.position import phase_of, rivals_of
from simcore.tips.target import needed_by, needed_by_target


@kernel
def _is_gaining(view: View) -> bool:
    return view.choice == ASK_TAKE or view.choice == ASK_RETRIEVE


@kernel
def _on_offer(view: View) -> int:
    return saved_cards(view) if view.choice == ASK_RETRIEVE else view.table.offers


@kernel
def number(view: View, card: int) -> int:
    """Its number. It is 0 for a wild or a skip."""
    return number_of(card) * (card < WILD)


@kernel
def points(view: View, card: int) -> int:
    """What it counts against you if it is left in your hand."""
    return int(view.table.rules.points[card])


@kernel
def wild(view: View) -> int:
    """1 for a wild."""
    return WILDS


@kernel
def needed(view: View) -> int:
    """1 if you would lack more without it; for a card to take, if you would lack fewer with it."""
    return needed_by(view.hand, _on_offer(view), _is_gaining(view))


@kernel
def spare(view: View) -> int:
    """1 for a numbered card in your hand that is not needed."""
    return queries.spare(view.hand, NATURALS)


@kernel
def for_target(view: View) -> int:
    """As `needed`, but for your target alone."""
    return needed_by_target(view.hand, _on_offer(view), _is_gaining(view))


@kernel
def copies(view: View, card: int) -> int:
    """The cards of its number in your hand, or the wilds if it is one."""
    return count_alike(view.hand.count, card) if card < WILD else int(view.hand.count[card])


@kernel
def color_copies(view: View, card: int) -> int:
    """The cards of its colour in your hand."""
    return count_among(view.hand.count, same_color(card)) * (card < WILD)


@kernel
def saved_copies(view: View, card: int) -> int:
    """The cards of its number on your save pile."""
    found = 0
    for place in range(view.me.saved):
        found += number_of(view.saved[place]) == number_of(card)
    return found


@kernel
def neighbors(view: View, card: int) -> int:
    """The other numbers in your hand that are within three of its own."""
    near = 0
    for other in range(max(number_of(card) - 3, 1), min(number_of(card) + 3, 12) + 1):
        near |= with_number(other) * (other != number_of(card))
    return popcount(numbers_in(view.hand.held & near)) // 4 * (card < WILD)


@kernel
def seen(view: View, card: int) -> int:
    """The cards of its number that have been laid, or that lie among the discards."""
    table = view.table
    if card >= WILD:
        return table.face_up[card] + table.spent[card]
    return count_alike(table.face_up, card) + count_alike(table.spent, card)


@kernel
def hittable(view: View) -> int:
    """1 if a group on the table takes it."""
    return view.table.wanted


@kernel
def fits_own(view: View) -> int:
    """1 if you could lay now, and then hit it on your own groups."""
    return fitting_own_groups(view.hand) if not (view.hand.missing or view.me.laid) else 0


@kernel
def near_run(view: View) -> int:
    """1 if a run on the table would take it after one more card."""
    return near_runs(view.table)


@kernel
def next_can_hit(view: View) -> int:
    """1 if the next player has laid, and a group takes it."""
    return view.table.wanted * next_player(view).laid


@kernel
def next_collects(view: View) -> int:
    """1 if the next player has yet to lay, and has taken its number for a set or its colour for
    a colour."""
    rival, found = next_player(view), 0
    goal = likely_goal(view.table, rival)
    for card in each(0 if rival.laid else rival.taken & NATURALS):
        found |= numbers_in(1 << card) * goal.has_set | same_color(card) * goal.has_color
    return found


@kernel
def next_refused(view: View) -> int:
    """1 if the next player has yet to lay, and has thrown its number or left it lying."""
    rival = next_player(view)
    return 0 if rival.laid else numbers_in(rival.refused & NATURALS)


OF_CARD = move_facts(
    *(number, points, wild, needed, spare, for_target, copies, color_copies, neighbors, seen),
    *(saved_copies, hittable, fits_own, near_run, next_can_hit, next_collects, next_refused),
)


@kernel
def victim_cards(view: View, seat: int) -> int:
    """The cards that they hold."""
    return view.table.seats[seat].size


@kernel
def victim_laid(view: View, seat: int) -> int:
    """1 if they have laid."""
    return int(view.table.seats[seat].laid)


@kernel
def victim_phase(view: View, seat: int) -> int:
    """The phase that they are on."""
    return phase_of(view, view.table.seats[seat])


@kernel
def victim_rank(view: View, seat: int) -> int:
    """Their place among your rivals, by phases and then by score. The leader has 1."""
    table, rank = view.table, 1
    sign, victim = 1 if table.rules.quickplay else -1, table.seats[seat]
    for other in each(rivals_of(view)):
        rival = table.seats[other]
        rank += (rival.phase, sign * rival.score) > (victim.phase, sign * victim.score)
    return rank


@kernel
def victim_distance(view: View, seat: int) -> int:
    """1 for the next player, 2 for the one after, and so on."""
    return (seat - view.seat) % view.table.players


OF_VICTIM = move_facts(
    victim_cards, victim_laid, victim_phase, victim_rank, victim_distance, prefix="victim_"
)


@kernel
def declared_number(view: View, phase: int) -> int:
    """Its number."""
    return phase


@kernel
def declared_missing(view: View, phase: int) -> int:
    """The cards that you lack for it."""
    index = 0
    while view.hand.goals[index] != phase - 1:
        index += 1
    return missing_for(view.hand, index)


@kernel
def declared_size(view: View, phase: int) -> int:
    """The cards in it."""
    return view.hand.tables.goals[phase - 1].size


@kernel
def declared_difficulty(view: View, phase: int) -> int:
    """Its place among the phases by the draws that it usually takes. The quickest has 1."""
    paces, place = view.table.rules.paces, 1
    for other in range(view.table.rules.phases):
        place += paces[other].usual < paces[phase - 1].usual
    return place


OF_DECLARED = move_facts(
    declared_number, declared_missing, declared_size, declared_difficulty, prefix="declared_"
)


@kernel
def lay_points(view: View, layout: int) -> int:
    """In quickplay, the points of its phase card."""
    return view.hand.tables.goals[goal_of(layout)].points


@kernel
def lay_cards_left(view: View, layout: int) -> int:
    """The cards that you would hold after laying and hitting, not counting wilds."""
    left = scratch(Assignment)
    lay_and_hit(left, view, layout)
    return count_among(left.left, NATURALS | SKIPS)


@kernel
def lay_wins(view: View, layout: int) -> int:
    """In quickplay, 1 if its points win the game."""
    return int(0 < view.table.rules.target <= view.me.score + lay_points(view, layout))


OF_LAY = move_facts(lay_points, lay_wins, lay_cards_left, prefix="lay_")
