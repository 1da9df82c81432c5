"""Set a round of mahjong from plain data, and refuse one that cannot be."""

from typing import Any

from simcore.cards import JOKER, NO_CARD, RACK_SIZE
from simcore.games.mahjong.hidden import take_up
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import (
    ASK_CALL,
    ASK_LUCKY,
    ASK_PASS,
    ASK_SWAP,
    ASK_THROW,
    LUCKY_TILES,
    MOST_JOKERS,
    NOBODY,
    PLAYERS,
    UNKNOWN,
    expose,
)
from simcore.limits import MAX_TURNS
from simcore.melds.card_lists import CardList
from simcore.play.mahjong.description import places_before
from simcore.play.position import Fields, counts_of
from simcore.prose import counted
from simcore.rules.model import Rules


def restore(rules: Rules, game: Any, fields: Fields) -> None:
    table, is_in_play = game.table, game.choice in (ASK_THROW, ASK_CALL)
    fields.require(is_in_play or rules.charleston, "these rules have no passes")
    last_turn = (MAX_TURNS - (game.choice == ASK_CALL)) * is_in_play
    table.round, table.starter = game.round, game.starter
    table.turn = fields.number("turn", int(is_in_play), last_turn, int(is_in_play))
    usual = {ASK_THROW: game.seat, ASK_CALL: None}.get(game.choice, game.starter)
    table.seat, game.winner = fields.number("player", 0, PLAYERS - 1, usual), NOBODY
    fields.require(usual in (None, table.seat), f"the 'player' here is seat {usual}")
    table.passing = fields.number("passing", 1, PLAYERS - 1, 1) if game.choice == ASK_PASS else 0
    thrown, dead = fields.cards("thrown"), fields.cards("dead")
    fields.require(
        len(thrown) <= is_in_play, "at most one tile was last 'thrown', after the passes"
    )
    fields.require(is_in_play or not dead, "no tile is 'dead' before the first turn")
    table.thrown, table.dead = [*thrown, NO_CARD][0], counts_of(dead)
    game.boards = boards = [seat.number("board", 1, len(rules.boards)) - 1 for seat in fields.seats]
    fields.require(len(set(boards)) == PLAYERS, "two players have the same board")
    hands, down = ([seat.cards(key) for seat in fields.seats] for key in ("hand", "put_down"))
    placed = [tile for tiles in (dead, *hands, *down) for tile in tiles]
    table.hidden = len(fields.hide_the_rest(game.deck, rules.copies, placed))
    for seat, given in enumerate(fields.seats):
        due = RACK_SIZE + (game.choice == ASK_THROW and seat == game.seat)
        given.require(len(hands[seat] + down[seat]) == due, f"it must have {due} tiles")
        has_too_many = (
            game.choice in (ASK_PASS, ASK_LUCKY) and hands[seat].count(JOKER) > MOST_JOKERS
        )
        given.require(not has_too_many, "a hand with five jokers is dealt again")
        given.require(JOKER not in down[seat], "no joker is ever passed")
        game.views[seat].put_down = counts_of(down[seat])
        _restore_seat(game, seat, given, hands[seat], fields.seats)
    _restore_face_down(game, fields, down)
    if game.choice == ASK_CALL:
        fields.require(thrown and thrown[0] in dead, "the tile just 'thrown' is among the 'dead'")
        _restore_answers(game, fields)


def _restore_seat(game: Any, seat: int, given: Fields, hand: list[int], all_: list[Fields]) -> None:
    view, player = game.views[seat], game.table.seats[seat]
    take_up(game, seat, CardList(cards=hand, size=len(hand)))
    given.require(view.hand.missing, "its tiles make mahjong, which ends the round")
    player.score = game.scores[seat]
    if given.flag("exposed"):
        given.require(game.table.turn, "nobody is exposed before the first turn")
        expose(game, seat)
    seen = {seat, *given.numbers("boards_seen", 0, PLAYERS - 1)}
    seen |= {other for other in range(PLAYERS) if all_[other].flag("exposed")}
    view.boards = [game.boards[other] if other in seen else UNKNOWN for other in range(PLAYERS)]
    for receiver, text in enumerate(given.items("passed")):
        tiles = given.cards_in("passed", text)
        is_possible = receiver < PLAYERS and len(tiles) <= RACK_SIZE - 1 - view.passed.sum()
        given.require(
            is_possible, "'passed' has up to six tiles, in a list with an entry for each seat"
        )
        view.passed, view.passed_to[tiles] = view.passed + counts_of(tiles), receiver


def _restore_face_down(game: Any, fields: Fields, down: list[list[int]]) -> None:
    table, counts = game.table, list(map(len, down))
    owners = [[seat] * count for seat, count in enumerate(counts)]
    for seat, (given, count) in enumerate(zip(fields.seats, counts, strict=True)):
        most = {ASK_PASS: PLAYERS - table.passing, ASK_LUCKY: LUCKY_TILES}.get(game.choice)
        if most:  # the seats choose one after another
            least = most if seat < game.seat and game.choice == ASK_PASS else 0
            most = most if seat < game.seat else most - 1 if seat == game.seat else 0
        else:
            least, most = 0, LUCKY_TILES * (game.choice == ASK_SWAP)
        given.require(
            least <= count <= most, f"it cannot have 'put_down' {counted(count, 'tile')} by now"
        )
    if game.choice == ASK_SWAP:
        lucky = fields.value("lucky", owners)
        is_shaped = isinstance(lucky, list) and all(isinstance(row, list) for row in lucky)
        fields.require(
            is_shaped
            and list(map(len, lucky)) == counts
            and sorted(str(n) for row in lucky for n in row)
            == [str(n) for row in owners for n in row],
            "'lucky' lists, for each seat, who put down each tile that lies before it",
        )
        fields.require(0 < counts[game.seat] < sum(counts), f"seat {game.seat} has no swap to make")
        place = fields.number("lucky_place", 0, counts[game.seat] - 1, 0)
        owners, table.lucky_place = lucky, game.seat * LUCKY_TILES + place
    game.put_down, left = counts, list(map(iter, down))
    table.lucky_owner = [place // LUCKY_TILES for place in range(PLAYERS * LUCKY_TILES)]
    for seat, row in enumerate(owners):
        table.seats[seat].set_out = len(row) * (game.choice == ASK_SWAP)
        for place, owner in zip(places_before(seat, len(row)), map(int, row), strict=True):
            table.lucky_owner[place], game.face_down[place] = owner, next(left[owner])


def _restore_answers(game: Any, fields: Fields) -> None:
    game.unasked = possible_callers(game)
    for seat, given in enumerate(fields.seats):
        if answer := given.value("answer", ""):
            given.require(answer in ("call", "let go"), 'its \'answer\' is "call" or "let go"')
            given.require(game.unasked >> seat & 1, "it may not call that tile")
            game.unasked ^= 1 << seat
            game.calling |= (answer == "call") << seat
    fields.require(game.unasked >> game.seat & 1, f"seat {game.seat} may not call that tile now")
