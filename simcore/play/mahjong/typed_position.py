"""Set a round of mahjong up as far as one player has described it. They sit in seat 0."""

from dataclasses import dataclass

from simcore.cards import NO_CARD, RACK_SIZE
from simcore.games.mahjong.hidden import take_up
from simcore.games.mahjong.state import (
    ASK_CALL,
    ASK_LUCKY,
    ASK_PASS,
    ASK_THROW,
    LUCKY_TILES,
    PLAYERS,
    UNKNOWN,
    expose,
)
from simcore.melds.card_lists import CardList
from simcore.play.family import Family
from simcore.play.position import counts_of
from simcore.play.question import require_cards_to_draw
from simcore.play.stepper import Stepper
from simcore.rules.model import Rules

LUCKY_PASS = 4


@dataclass(frozen=True)
class Rival:
    board: int = UNKNOWN
    shown: tuple[int, ...] = ()


@dataclass(frozen=True)
class Observation:
    rules: Rules
    hand: list[int]
    board: int
    rivals: list[Rival]
    scores: tuple[int, ...]
    round: int
    turns: int  # that each player has had
    passing: int
    is_made: bool
    thrown: list[int]
    gone: list[int]
    thrower: int


def set_up(family: Family, seen: Observation) -> Stepper:
    stepper, hand, thrown, thrower = Stepper(family, PLAYERS), seen.hand, seen.thrown, seen.thrower
    if seen.is_made:  # posed as a call that nobody can outbid, which ends the round alike
        thrown, hand, thrower = sorted(hand)[:1], sorted(hand)[1:], PLAYERS - 1
    game, table, view = stepper.game, stepper.game.table, stepper.game.views[0]
    table.hidden = (
        sum(seen.rules.copies) - len(hand + thrown + seen.gone) - RACK_SIZE * (PLAYERS - 1)
    )
    require_cards_to_draw(table.hidden)
    table.dead, table.thrown = counts_of(thrown + seen.gone), [*thrown, NO_CARD][0]
    table.seat, table.turn, table.round = thrower, seen.turns * PLAYERS, seen.round
    table.passing, table.starter = seen.passing % LUCKY_PASS, seen.round % PLAYERS
    table.lucky_owner = [place // LUCKY_TILES for place in range(PLAYERS * LUCKY_TILES)]
    view.boards = [seen.board, *(rival.board for rival in seen.rivals)]
    game.boards = view.boards.clip(0)
    for seat, rival in enumerate([Rival(), *seen.rivals]):
        table.seats[seat].score = seen.scores[seat]
        if rival.shown:
            take_up(game, seat, CardList(cards=rival.shown, size=RACK_SIZE))
            expose(game, seat)
    take_up(game, 0, CardList(cards=hand, size=len(hand)))
    playing = ASK_CALL if thrown else ASK_THROW
    game.choice = ASK_PASS if table.passing else ASK_LUCKY if seen.passing else playing
    return stepper
