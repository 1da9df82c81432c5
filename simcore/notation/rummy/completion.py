"""Set a round of one of the Phase 10 games to a position, and refuse one that cannot be."""

from collections import Counter
from typing import Any

from simcore.cards import NAMES, SKIP, set_of
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games.rummy.choices import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_RETRIEVE,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
    BEFORE_DRAW,
)
from simcore.games.rummy.hidden import take_up
from simcore.games.rummy.legal import hittable
from simcore.games.rummy.moves import seat_from
from simcore.games.rummy.offers import can_draw, offer_to
from simcore.games.rummy.saving import may_retrieve
from simcore.games.rummy.scoreboard import completed
from simcore.games.rummy.state import NOBODY, State
from simcore.games.rummy.turn import next_choice, parting_choice, throwing_choice
from simcore.jit import kernel
from simcore.limits import MAX_ROUNDS, MAX_TURNS
from simcore.melds.card_lists import CardList
from simcore.notation.cards import counts_of, stack
from simcore.notation.documents import at_place, require
from simcore.notation.rummy import house_rules
from simcore.notation.rummy.melds import complete_melds
from simcore.notation.rummy.position import RummyPosition, RummySeat
from simcore.prose import counted
from simcore.rules.model import SHOWN_CARDS, Rules


@kernel
def _take_up(game: State, seat: int, cards: CardList) -> None:
    game.views[seat].me.next = seat_from(game.table.playing, seat + 1)
    take_up(game.views[seat], cards)


@kernel
def _settle_choice(game: State, may_move_on: bool) -> bool:
    """Whether the seat can be facing it. If not, it may get the first that follows the draw."""
    view = game.views[game.seat]
    if view.me.floats and game.choice in BEFORE_DRAW:
        offer_to(game.table, view.me)
    if game.choice == ASK_RETRIEVE and may_move_on and not may_retrieve(view):
        game.choice = ASK_TAKE
    if game.choice in BEFORE_DRAW:
        has_cards = can_draw(game.table) or game.table.offers != 0
        return has_cards and (game.choice != ASK_RETRIEVE or may_retrieve(view))
    choices = 1 << next_choice(view)
    if not (view.me.floats and hittable(view)):
        choices |= 1 << parting_choice(view) | 1 << throwing_choice(view)
    choices |= (choices >> ASK_TIMING & 1) * (1 << ASK_SKIP | 1 << ASK_DISCARD)
    if may_move_on and not choices >> game.choice & 1:
        game.choice = next_choice(view)
    return choices >> game.choice & 1 != 0


def complete(rules: Rules, position: RummyPosition, game: Any) -> None:
    """In a partial position, the choices `retrieve` and `lay` stand for whichever are due."""
    table, has_drawn = game.table, game.choice not in BEFORE_DRAW
    table.round, table.starter, table.discarder = game.round, game.starter, NOBODY
    turn = int(has_drawn) if position.turn is None else position.turn
    require(turn - has_drawn < MAX_TURNS, f"a round has no more than {MAX_TURNS} turns")
    table.turn = turn
    _complete_seating(rules, position, game)
    _complete_phase_cards(rules, position, game)
    for seat, given in enumerate(position.seats):
        with at_place(f"Seat {seat}"):
            _complete_player(rules, given, table, seat)
            house_rules.complete_pile(rules, given, game, seat)
            house_rules.complete_floater(rules, given, game, seat)
    house_rules.check_declarations(rules, position, game)
    phases = [min(p.phase + 1, len(rules.phases)) for p in table.seats[: game.players]]
    scores = tuple(seat.score for seat in position.seats)
    completed(rules, Scoreboard(scores, tuple(phases) if rules.rounds else (), game.round))
    _complete_piles(rules, position, game, complete_melds(rules, position, table))
    for seat, given in enumerate(position.seats):
        with at_place(f"Seat {seat}"):
            _complete_hand(rules, given, game, seat)
    all_got = table.playing.bit_count() * rules.hand_size + has_drawn
    held = sum(len(seat.hand) for seat in position.seats) + table.melded_count
    has_floater = any(seat.floating for seat in position.seats)
    is_all_there = held == all_got or (has_floater and held > all_got) or position.is_partial
    require(is_all_there, f"hands and groups have {held} cards, and must have {all_got}")
    choice = f"seat {game.seat} cannot be facing the choice '{position.choice}'"
    require(_settle_choice(game, position.is_partial), f"with these cards, {choice}")


def _complete_seating(rules: Rules, position: RummyPosition, game: Any) -> None:
    table, seats = game.table, [n for n, seat in enumerate(position.seats) if not seat.sits_out]
    table.tiebreak, table.playing = position.tiebreak, set_of(seats)
    table.skipped = set_of(n for n, seat in enumerate(position.seats) if seat.skipped)
    require(rules.is_race or not table.tiebreak, "these rules have no tie-break")
    require(len(seats) == game.players or table.tiebreak, "only a tie-break is sat out")
    require(len(seats) > 1, "a round needs two players")
    tied = {game.scores[seat] for seat in seats}
    require(len(tied) == 1 or not table.tiebreak, "a tie-break is between equal scores")
    if game.choice == ASK_DECLARE:
        is_turned_up = SKIP in position.top + position.out_of_play
        is_right = table.skipped == is_turned_up << game.starter
        require(is_right, "before the first turn only a skip turned up makes the starter 'skipped'")
        return
    require((table.playing & ~table.skipped) >> game.seat & 1, f"seat {game.seat} has no turn")
    require(not table.skipped & ~table.playing, "a seat that sits out is skipped")
    barred = seats if rules.skip_next_only else [seats[seats.index(game.seat) - 1]]
    require(not table.skipped & set_of(barred), "more skips are waiting than can have been played")


def _complete_phase_cards(rules: Rules, position: RummyPosition, game: Any) -> None:
    if not rules.is_quickplay:
        position.require_unset("phase_cards", "phase_deck")
        return
    shown, deck = (
        [n - 1 for n in each] for each in (position.phase_cards, position.phase_deck or ())
    )
    count = len(rules.goals)
    require(max(shown + deck, default=0) < count, f"there are only {count} phase cards")
    is_open = len(shown) == SHOWN_CARDS or (shown and position.is_partial)
    require(is_open, f"{SHOWN_CARDS} 'phase_cards' lie face up")
    require(len({*shown, *deck}) == len(shown + deck), "a phase card is there twice")
    others = (
        sorted(set(range(len(rules.phases))) - set(shown)) if position.phase_deck is None else []
    )
    stack(game.phase_deck, deck, others)
    game.table.shown = (shown * SHOWN_CARDS)[:SHOWN_CARDS]
    game.table.in_phase_deck = [card in deck + others for card in range(len(rules.phases))]
    if position.engine.phase_deck is not None:
        game.phase_deck.stream.state = position.engine.phase_deck


def _open_goals(rules: Rules, given: RummySeat, table: Any, seat: int) -> list[int]:
    """It sets how far the seat has come."""
    player, last = table.seats[seat], len(rules.phases)
    require(max([given.phase or 1, *given.made]) <= last, f"these rules have phases 1 to {last}")
    if rules.is_quickplay:
        given.require_unset("phase", "made")
        return list(table.shown.tolist())
    given.require_unset("phase" if rules.any_order else "made")
    player.made = set_of(phase - 1 for phase in given.made) or player.made  # by a head start
    if table.tiebreak and not given.sits_out:
        player.phase = last
        return [last - 1]
    if rules.any_order:
        player.phase = player.made.bit_count()
        require(player.phase < last or table.tiebreak, "who has made every phase has finished")
        return [phase for phase in range(last) if not player.made >> phase & 1]
    player.phase = (given.phase or (table.round % last if rules.rounds else player.phase) + 1) - 1
    player.declared_offset = given.goal - 1 - player.phase if given.goal else 0
    return [player.phase + player.declared_offset]


def _complete_player(rules: Rules, given: RummySeat, table: Any, seat: int) -> None:
    if not rules.other_phases:
        given.require_unset("goal")
    if not rules.move_on_after:
        given.require_unset("failed")
    player, goals = table.seats[seat], _open_goals(rules, given, table, seat)
    is_last = player.phase >= len(rules.phases) - 1
    most = MAX_ROUNDS if is_last else max(rules.move_on_after - 1, 0)
    require(given.failed <= most, f"it cannot have 'failed' more than {counted(most, 'time')}")
    house_rules.complete_declaration(rules, given, table, seat)
    goals = [given.declared - 1] if given.declared else goals
    if given.laid:
        require(given.laid is not True or len(goals) == 1, "say which phase it has 'laid'")
        goal = goals[0] if given.laid is True else given.laid - 1
        require(goal in goals, f"phase {goal + 1} is not open to it")
        player.laid, player.goal = True, goal
    for card in given.known + given.taken:
        require(rules.can_take(card), f"nobody may take {NAMES[card]}, so it is not 'known'")
    require(SKIP not in given.refused, "a skip is played, and never 'refused'")
    player.failed, player.draws, player.known = given.failed, given.draws, counts_of(given.known)
    player.taken, player.refused = set_of(given.taken), set_of(given.refused)
    player.takes = max(given.takes, len(given.taken))


def _complete_piles(rules: Rules, position: RummyPosition, game: Any, unnamed: int) -> None:
    table, top, face_up, spent = game.table, position.top, position.face_up, position.out_of_play
    has_top, is_partial = game.choice in BEFORE_DRAW and not rules.boneyard, position.is_partial
    may_lack_top = is_partial or (rules.uncovers_discards and position.turn and not face_up)
    reason = "one card is on 'top' of a discard pile, before the draw only"
    require(len(top) == has_top or (may_lack_top and not top), reason)
    require(not (rules.boneyard and SKIP in face_up), "a skip never lies in the boneyard")
    is_spent = set(spent) <= ({SKIP} if rules.boneyard else set()) or is_partial
    require(is_spent, "only the skips of a game with a boneyard go 'out_of_play'")
    hidden = position.hide_the_rest(game.deck, rules, unnamed)
    left = len(hidden) + len(top + face_up) + (game.choice not in BEFORE_DRAW)
    left -= rules.untakeable - spent.count(SKIP) if rules.boneyard else 1
    can_go_on = left > 0 and (hidden or top or not has_top)  # a reshuffle leaves the top card
    if is_partial:
        require(can_go_on, "that leaves too few cards to draw from. Name fewer as seen")
    elif rules.floating and game.choice in BEFORE_DRAW:
        require(hidden or face_up, "nothing is left to draw, so the round has stalled")
    table.hidden, table.face_up = len(hidden), counts_of(top + face_up)
    table.top = top[0] if top else SKIP  # which nobody takes
    if rules.uncovers_discards:
        table.discards, table.discard_count = (top + face_up)[::-1], len(top + face_up)
    table.spent, table.recycled = table.spent + counts_of(spent), counts_of(position.reshuffled)
    table.offers = set_of(face_up if rules.boneyard else top) & table.rules.takeable
    require(not (position.reshuffled and rules.boneyard), "a boneyard is never 'reshuffled'")
    if position.reshuffled and not is_partial:
        for card in Counter(hidden) - Counter(position.reshuffled):
            raise InputError(f"The hidden {NAMES[card]} is not among the 'reshuffled'.")


def _complete_hand(rules: Rules, given: RummySeat, game: Any, seat: int) -> None:
    player, size = game.table.seats[seat], given.hand.size
    holds_draw = game.choice not in BEFORE_DRAW and seat == game.seat
    due = 0 if given.sits_out else rules.hand_size + holds_draw
    laid = rules.goals[player.goal].size if player.laid else 0
    is_possible = given.floating or (0 < size <= due - laid if laid else size == due)
    require(is_possible, f"it holds {counted(size, 'card')} and has laid {laid}, having got {due}")
    require((player.known <= counts_of(given.hand)).all(), "'known' has cards not in its hand")
    is_guessed = given.unhit is None and given.hand.unseen
    player.size, player.unhit = size, game.table.wanted if is_guessed else set_of(given.unhit or ())
    _take_up(game, seat, CardList(cards=given.hand, size=len(given.hand)))
