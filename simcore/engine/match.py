"""The part of a game's state that every game has, with asking policies and logging."""

from typing import Annotated

from simcore.engine.deck import Deck
from simcore.engine.dice import FOR_DECK, address
from simcore.engine.records import DEAL, NONE, WHOLE_WIN, Log, RoundRow
from simcore.engine.seat import UNANSWERED, Seat, Strategy, adopt
from simcore.errors import Stopped
from simcore.jit import Int8, Ref, Row, Struct, UInt64, call, clear, each, kernel, popcount, rarely
from simcore.limits import MAX_PLAYERS
from simcore.melds.hand import wilds_in
from simcore.melds.holding import hold


class IllegalMove(Exception):
    """The last answer of a policy broke the rules."""


class Lineup(Struct):
    """Who sits where in one of the games on a deal, and how an experiment rigs that game."""

    strategies: Annotated[Row[Ref[Strategy]], MAX_PLAYERS]
    policies: Annotated[Row[Int8], MAX_PLAYERS]
    rotation: int
    gift_cards: int  # the set that the first card dealt to seat `rotation` must come from
    gift_rounds: int


class Match(Struct):
    deck: Deck
    rows: Annotated[Row[RoundRow], MAX_PLAYERS]  # this round's, filled as it is played
    scores: Annotated[Row[int], MAX_PLAYERS]
    wins: Annotated[Row[int], MAX_PLAYERS]
    log: Ref[Log]
    lineup: Ref[Lineup]
    key: UInt64
    number: int
    players: int
    round: int
    turns: int
    stalled: int
    step: int
    finished: bool
    recording: bool
    asked_seat: int


@kernel
def ask(match: Match, view: Seat, choice: int) -> int:
    match.asked_seat, view.choice, view.answer = view.seat, choice, UNANSWERED
    view.answer = call(view.strategy.kernels[choice], view)
    return view.answer


@kernel
def require(legal: bool) -> None:
    if rarely(not legal):
        raise IllegalMove


@kernel
def check_stop(strategy: Strategy) -> None:
    if strategy.stop[0]:
        raise Stopped


@kernel
def note(
    match: Match,
    action: int,
    seat: int,
    card: int = NONE,
    target: int = NONE,
    group: int = NONE,
    value: int = NONE,
) -> None:
    if rarely(match.recording):
        event = match.log.events[match.log.event_count]
        event.game, event.round, event.step = match.number, match.round, match.step
        event.action, event.seat, event.card = action, seat, card
        event.target, event.group, event.value = target, group, value
        match.log.event_count += 1
        match.step += 1


@kernel
def open_round(match: Match) -> None:
    check_stop(match.lineup.strategies[0])
    address(match.deck.dice, match.key, match.round, FOR_DECK)
    match.step = 0
    clear(match.rows)


@kernel
def deal_to(match: Match, view: Seat, cards: Row[Int8]) -> None:
    """Give a seat, whose hand already has its goals, its cards, and begin its row."""
    hand, row = view.hand, match.rows[view.seat]
    adopt(view, match.lineup.strategies[view.seat])
    address(view.dice, match.key, match.round, view.seat)
    hold(hand, cards)
    row.game, row.round, row.seat = match.number, match.round, view.seat
    row.score_before = match.scores[view.seat]
    row.missing_dealt, row.wilds_dealt = hand.missing, wilds_in(hand)
    row.phase = row.turns_to_lay = NONE
    for index in range(hand.goal_count):
        match.log.tried[hand.goals[index]] += 1
    for index in range(len(cards) if match.recording else 0):
        note(match, DEAL, view.seat, cards[index])


@kernel
def close_round(match: Match, seats: int, stalled: bool) -> None:
    log = match.log
    for seat in each(seats):
        match.turns += match.rows[seat].turns
        if len(log.rounds):
            log.rounds[log.round_count] = match.rows[seat]
            log.rounds[log.round_count].stalled = stalled
            log.round_count += 1
    match.stalled += stalled
    match.round += 1


@kernel
def best_scores(match: Match, seats: int, sign: int) -> int:
    """Those of the seats with the highest score, or with a sign of -1 the lowest."""
    best, found = 0, 0
    for seat in each(seats):
        score = sign * match.scores[seat]
        if not found or score > best:
            best, found = score, 0
        found |= (score == best) << seat
    return found


@kernel
def declare_winners(match: Match, seats: int) -> None:
    for seat in each(seats):
        match.wins[seat] = WHOLE_WIN // popcount(seats)
    match.finished = True
