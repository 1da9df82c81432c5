"""Set a round of mahjong to a position, and refuse one that cannot be."""

from itertools import chain
from typing import Any

from simcore.cards import JOKER, NO_CARD, RACK_SIZE
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_PASS, ASK_SWAP, ASK_THROW
from simcore.games.mahjong.hidden import take_up
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import LUCKY_TILES, MOST_JOKERS, NOBODY, PLAYERS, UNKNOWN, expose
from simcore.limits import MAX_TURNS
from simcore.melds.card_lists import CardList
from simcore.notation.cards import counts_of
from simcore.notation.documents import at_place, require
from simcore.notation.mahjong.description import places_before
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.prose import counted
from simcore.rules.model import Rules


def complete(rules: Rules, position: MahjongPosition, game: Any) -> None:
    _complete_table(rules, position, game)
    named = [seat.board for seat in position.seats if seat.board]
    require(len(set(named)) == len(named), "two players have the same board")
    require(
        max(named, default=0) <= len(rules.boards), f"there are only {len(rules.boards)} boards"
    )
    game.boards = [(seat.board or 1) - 1 for seat in position.seats]
    unnamed = sum(seat.put_down.unseen for seat in position.seats)
    hidden = position.hide_the_rest(game.deck, rules, unnamed)
    game.table.hidden = len(hidden)
    for seat, given in enumerate(position.seats):
        with at_place(f"Seat {seat}"):
            _complete_hand(given, game, seat)
            _complete_knowledge(given, position, game, seat)
    _complete_face_down(position, game)
    _complete_answers(position, game)


def _complete_table(rules: Rules, position: MahjongPosition, game: Any) -> None:
    table, is_in_play = game.table, game.choice in (ASK_THROW, ASK_CALL)
    require(is_in_play or rules.charleston, "these rules have no passes")
    turn = int(is_in_play) if position.turn is None else position.turn
    first = 0 if game.choice == ASK_CALL and position.is_partial else 1
    turns = range(first, MAX_TURNS + (game.choice == ASK_THROW)) if is_in_play else range(1)
    require(turn in turns, f"the 'turn' here is from {turns[0]} to {turns[-1]}")
    table.round, table.starter, table.turn, game.winner = game.round, game.starter, turn, NOBODY
    usual = {ASK_THROW: game.seat, ASK_CALL: position.player}.get(game.choice, game.starter)
    require(usual is not None, "say which 'player' has thrown the tile")
    require(position.player in (None, usual), f"the 'player' here is seat {usual}")
    table.seat, table.passing = usual, position.passing if game.choice == ASK_PASS else 0
    if game.choice != ASK_PASS:
        position.require_unset("passing")
    require(
        len(position.thrown) <= is_in_play, "at most one tile was last 'thrown', after the passes"
    )
    require(is_in_play or not position.dead, "no tile is 'dead' before the first turn")
    table.thrown, table.dead = [*position.thrown, NO_CARD][0], counts_of(position.dead)


def _complete_hand(given: MahjongSeat, game: Any, seat: int) -> None:
    view, hand = game.views[seat], given.hand
    due = RACK_SIZE + (game.choice == ASK_THROW and seat == game.seat)
    require(hand.size + given.put_down.size == due, f"it must have {due} tiles")
    require(given.board or hand.unseen, "say which 'board' it has")
    has_too_many = game.choice in (ASK_PASS, ASK_LUCKY) and hand.count(JOKER) > MOST_JOKERS
    require(not has_too_many, f"a hand with over {MOST_JOKERS} jokers is dealt again")
    require(JOKER not in given.put_down, "no joker is ever passed")
    view.put_down, game.table.seats[seat].score = counts_of(given.put_down), given.score
    take_up(game, seat, CardList(cards=hand, size=len(hand)))
    require(view.hand.missing, "its tiles make mahjong, which ends the round")
    if given.exposed:
        require(game.table.turn, "nobody is exposed before the first turn")
        expose(game, seat)


def _complete_knowledge(
    given: MahjongSeat, position: MahjongPosition, game: Any, seat: int
) -> None:
    view, exposed = game.views[seat], [n for n, other in enumerate(position.seats) if other.exposed]
    seen = {seat, *given.boards_seen, *exposed}
    view.boards = [game.boards[other] if other in seen else UNKNOWN for other in range(PLAYERS)]
    require(sum(map(len, given.passed)) < RACK_SIZE, "it has 'passed' up to six tiles")
    for receiver, tiles in enumerate(given.passed):
        view.passed, view.passed_to[list(tiles)] = view.passed + counts_of(tiles), receiver


def _complete_face_down(position: MahjongPosition, game: Any) -> None:
    table, counts = game.table, [seat.put_down.size for seat in position.seats]
    owners = [[seat] * count for seat, count in enumerate(counts)]
    for seat, count in enumerate(counts):
        most = {ASK_PASS: PLAYERS - table.passing, ASK_LUCKY: LUCKY_TILES}.get(game.choice)
        if most:  # the seats choose one after another
            has_passed = seat < game.seat and game.choice == ASK_PASS and not position.is_partial
            least = most if has_passed else 0
            most = most if seat < game.seat else most - 1 if seat == game.seat else 0
        else:
            least, most = 0, LUCKY_TILES if game.choice == ASK_SWAP else 0
        reason = f"seat {seat} cannot have 'put_down' {counted(count, 'tile')} by now"
        require(least <= count <= most, reason)
    if game.choice == ASK_SWAP:
        lucky = owners if position.lucky is None else position.lucky
        is_shuffled = list(map(len, lucky)) == counts and sorted(chain(*lucky)) == [*chain(*owners)]
        require(
            is_shuffled, "'lucky' lists, for each seat, who put down each tile that lies before it"
        )
        has_swap = position.lucky_place < counts[game.seat] < sum(counts)
        require(has_swap, f"seat {game.seat} has no such swap to make")
        owners, table.lucky_place = lucky, game.seat * LUCKY_TILES + position.lucky_place
    else:
        position.require_unset("lucky", "lucky_place")
    game.put_down, left = counts, [iter(seat.put_down) for seat in position.seats]
    table.lucky_owner = [place // LUCKY_TILES for place in range(PLAYERS * LUCKY_TILES)]
    for seat, row in enumerate(owners):
        table.seats[seat].set_out = len(row) if game.choice == ASK_SWAP else 0
        for place, owner in zip(places_before(seat, len(row)), row, strict=True):
            table.lucky_owner[place], game.face_down[place] = owner, next(left[owner], 0)


def _complete_answers(position: MahjongPosition, game: Any) -> None:
    # One player's account may be between two turns, and not know the tile.
    if game.choice == ASK_CALL and (position.thrown or not position.is_partial):
        is_dead = position.thrown and position.thrown[0] in position.dead
        require(is_dead, "the tile just 'thrown' is among the 'dead'")
        game.unasked = possible_callers(game)
    for seat, given in enumerate(position.seats):
        if given.answer:
            require(game.unasked >> seat & 1, f"seat {seat} has no 'answer' to give")
            game.unasked ^= 1 << seat
            game.calling |= (given.answer == "call") << seat
    may_call = game.choice != ASK_CALL or game.unasked >> game.seat & 1
    require(may_call or position.is_partial, f"seat {game.seat} may not call that tile now")
