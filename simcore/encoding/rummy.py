"""The observation and the actions of the Phase 10 games."""

import numpy as np

from simcore.cards import NAMES, NATURALS, SKIP, WILDS
from simcore.encoding.fields import (
    Encoding,
    Field,
    Numbering,
    Writer,
    put,
    put_choice,
    put_counts,
    put_one,
    put_set,
)
from simcore.engine.faces import same_color
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import (
    ASK_DECLARE,
    ASK_HIT,
    ASK_LAY,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
    BEFORE_DRAW,
)
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.legal import ends_for
from simcore.games.rummy.melds import parts_of_hit
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.state import View, goal_due
from simcore.jit import kernel, lowest, scratch
from simcore.limits import MAX_OPTION_BITS
from simcore.melds.card_lists import Counts
from simcore.melds.goal_tables import goal_of
from simcore.melds.queries import helpful, spare
from simcore.melds.tables.picks import count_picks, layouts_of, list_picks
from simcore.rules.model import SHOWN_CARDS, Rules
from simcore.rules.options import options_of

CARDS = SKIP + 1
_MOST_LAYS = 1024
_OF_A_SEAT = ("score", "made", "cards", "failures", "laid", "skipped", "started", "in_round")


def encoding_of(rules: Rules, players: int) -> Encoding:
    layouts = [np.zeros(0, np.int64)] * len(rules.phases)
    for index, goal in enumerate(rules.phases):
        if count_picks(goal, choices := options_of(goal, rules.meld_rules)) <= _MOST_LAYS:
            layouts[index] = index << MAX_OPTION_BITS | layouts_of(list_picks(goal, choices))
    lays = max(len(listed) or _MOST_LAYS for listed in layouts)
    goals, groups = len(rules.phases), players * max(len(goal.groups) for goal in rules.phases)
    numbering = Numbering(layouts=np.concatenate(layouts), lays=lays, groups=groups)
    numbering.first_layout = np.cumsum([0, *map(len, layouts)])
    cards, seats, shown = NAMES[:CARDS], range(players), [range(SHOWN_CARDS)] * rules.is_quickplay
    asked = PROTOCOL.asked_under(rules)
    observation = [
        Field("choice", [asked], "1 for what the seat is asked, in the order of the actions"),
        Field(
            "clock",
            [("round", "turn", "hidden", "tiebreak")],
            "the round, the turns played in it, the hidden cards, and 1 in a tie-break",
        ),
        Field("hand", [cards], "the copies held of each card"),
        Field("missing", [], "the fewest further cards that complete a goal; 0 after laying"),
        Field("helpful", [cards], "1 for each card that would lower that"),
        Field("spare", [cards], "1 for each natural held whose loss would not raise it"),
        Field(
            "goals",
            [*shown, range(1, goals + 1)],
            "1 for each phase that it may lay in this round; in quickplay, a separate block for "
            "each card shown, with a 1 at its number",
        ),
        Field("offers", [cards], "1 for each card that may be taken"),
        Field("face_up", [cards], "the copies in the discard pile or boneyard"),
        Field("unseen", [cards], "the copies whose place the seat does not know"),
        Field("wanted", [cards], "1 for each card that some group takes as a hit"),
        Field(
            "seats",
            [seats, _OF_A_SEAT],
            "for each seat: its score, phases made, cards held, and how many rounds in a row it "
            "has failed its phase (0 without the rule `catch_up.move_on_after`); 1 if it has "
            "laid, is skipped, started this round, takes part in it",
        ),
        Field(
            "known", [seats[1:], cards], "for each rival, the copies that it took and still holds"
        ),
        Field(
            "refused",
            [seats[1:], cards],
            "for each rival, 1 for each card that it discarded or left lying",
        ),
        Field(
            "groups",
            [range(groups), ("owner", "low", "high", "color")],
            "for each group laid: 1 + its owner, its lowest and highest number, 1 + its colour; 0 "
            "for none",
        ),
    ]
    actions = [
        Field("take", [range(1 + CARDS)], "draw; then take each card"),
        Field(
            "lay",
            [range(1 + rules.goals_to_lay * lays)],
            "wait; then for each open phase or shown card, each way to lay it",
        ),
        Field(
            "hit",
            [range(1 + groups * CARDS)],
            "stop hitting; then one action for each group and card code. A skip cannot be hit, so "
            "its code means a wild at the low end of a run",
        ),
        Field("timing", [range(2)], "hold the skip; play it"),
        Field("skip", [range(players - 1)], "each rival"),
        Field("discard", [range(CARDS)], "each card"),
        Field("declare", [range(goals)], "each phase"),
        Field("retrieve", [range(1 + CARDS)], "none; then each card"),
        Field("save", [range(1 + CARDS)], "none; then each card"),
    ]
    actions = [field for field in actions if field.name in asked]
    observation += _house_fields(rules, seats)
    return Encoding(observation, actions, numbering, observe, action_of)


def _house_fields(rules: Rules, seats: range) -> list[Field]:
    """Only some rules have them. A floater is a seat that holds no card."""
    phases, cards = range(1, len(rules.phases) + 1), NAMES[:CARDS]
    declaring = [
        Field("made", [seats, phases], "for each seat, 1 for each phase that it has made"),
        Field("declared", [seats, phases], "for each seat, 1 for the phase that it declared"),
    ]
    saving = [
        Field("saved", [cards], "the copies on the seat's own save pile"),
        Field(
            "piles",
            [seats, ("cards", "used")],
            "for each seat: the cards on its save pile; 1 if it has saved in this round",
        ),
    ]
    return declaring * rules.declare_phase + saving * rules.save_pile


@kernel
def _put_house_fields(out: Writer, view: View) -> None:
    table, rules = view.table, view.table.rules
    for step in range(table.players * rules.declare_phase):
        put_set(out, table.seats[(view.seat + step) % table.players].made, rules.phases)
    for step in range(table.players * rules.declare_phase):
        player = table.seats[(view.seat + step) % table.players]
        put_one(out, goal_due(table, player) if player.has_declared else -1, rules.phases)
    for place in range(view.me.saved):
        out.row[out.place + view.saved[place]] += 1
    out.place += CARDS * rules.save_pile
    for step in range(table.players * rules.save_pile):
        put(out, table.seats[(view.seat + step) % table.players].saved)
        put(out, table.seats[(view.seat + step) % table.players].has_saved)


@kernel
def _put_hand(out: Writer, view: View) -> None:
    hand, table, goals = view.hand, view.table, view.table.rules.phases
    if table.playing >> view.seat & 1:
        put_counts(out, hand.count, CARDS)
        put(out, hand.missing)
        put_set(out, helpful(hand, NATURALS | WILDS | 1 << SKIP) if hand.missing else 0, CARDS)
        put_set(out, spare(hand, NATURALS), CARDS)
        for index in range(hand.goal_count * (not table.rules.quickplay)):
            out.row[out.place + hand.goals[index]] = 1
    else:
        out.place += 3 * CARDS + 1
    for place in range(SHOWN_CARDS if table.rules.quickplay else 1):
        put_one(out, table.shown[place] if table.rules.quickplay else -1, goals)


@kernel
def _put_seats(out: Writer, view: View) -> None:
    table = view.table
    for step in range(table.players):
        seat = (view.seat + step) % table.players
        player, plays = table.seats[seat], table.playing >> seat & 1
        put(out, player.score)
        put(out, player.phase)
        put(out, plays * (player.size if step else view.hand.size))
        put(out, player.failed)
        put(out, player.laid)
        put(out, table.skipped >> seat & 1)
        put(out, seat == table.starter)
        put(out, plays)
    for step in range(1, table.players):
        put_counts(out, table.seats[(view.seat + step) % table.players].known, CARDS)
    for step in range(1, table.players):
        put_set(out, table.seats[(view.seat + step) % table.players].refused, CARDS)


@kernel
def observe(view: View, out: Writer, numbering: Numbering, choice: int) -> int:
    table, unseen = view.table, scratch(Counts)
    put_choice(out, choice, numbering)
    put(out, table.round)
    put(out, table.turn)
    put(out, table.hidden)
    put(out, table.tiebreak)
    _put_hand(out, view)
    put_set(out, table.offers * (choice in BEFORE_DRAW or table.rules.boneyard), CARDS)
    put_counts(out, table.face_up, CARDS)
    count_unseen(unseen.of, view)
    put_counts(out, unseen.of, CARDS)
    put_set(out, table.wanted, CARDS)
    _put_seats(out, view)
    for index in range(table.meld_count):
        meld, color = table.melds[index], lowest(table.melds[index].eligible) & 3
        put(out, 1 + (meld.owner - view.seat) % table.players)
        put(out, max(meld.low, 0))
        put(out, max(meld.high, 0))
        put(out, (1 + color) * (meld.eligible != 0 and not meld.eligible & ~same_color(color)))
    out.place += 4 * (numbering.groups - table.meld_count)
    _put_house_fields(out, view)
    return out.place


@kernel
def _lay_number(numbering: Numbering, layout: int, place: int) -> int:
    """A goal with too many to number has them in the order in which they are legal."""
    first = numbering.first_layout[goal_of(layout)]
    end = numbering.first_layout[goal_of(layout) + 1]
    low, high = first, end - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if numbering.layouts[middle] < layout else (low, middle)
    return low - first if end > first else min(place, numbering.lays - 1)


@kernel
def action_of(view: View, numbering: Numbering, choice: int, move: int, place: int) -> int:
    table = view.table
    if move == NO_MOVE:
        return 0
    if choice == ASK_LAY:
        goal, shown = goal_of(move), table.shown
        slot = (
            (goal == shown[1]) + 2 * (goal == shown[2])
            if table.rules.quickplay
            else goal * (table.rules.any_order and not table.rules.declare_phase)
        )
        return 1 + slot * numbering.lays + _lay_number(numbering, move, place)
    if choice == ASK_HIT:
        card, meld, at_low_end = parts_of_hit(move)
        return 1 + meld * CARDS + card + (at_low_end and ends_for(table.melds[meld], card) == 2)
    if choice == ASK_SKIP:
        return (move - view.seat) % table.players - 1
    may_decline = choice == ASK_TAKE or choice == ASK_RETRIEVE or choice == ASK_SAVE
    return move + may_decline - (choice == ASK_DECLARE)
