"""A whole game: rounds, scores, moving up the phases, and the winner."""

from simcore.cards import NATURALS, SKIP, WILD, natural
from simcore.engine.match import best_scores, close_round, declare_winners
from simcore.jit import clear, count_among, each, kernel, popcount
from simcore.limits import MAX_ROUNDS
from simcore.melds.hand import Hand
from simcore.rummy.dealing import deal_round, link_view
from simcore.rummy.moves import seat_from
from simcore.rummy.quickplay import pay_bonus
from simcore.rummy.state import NOBODY, Game, Settings
from simcore.rummy.turn import AT_DRAW, play_out

_TEN = natural(10, 0)
_HIGH_CARDS = NATURALS >> _TEN << _TEN


@kernel
def points_in(hand: Hand, rules: Settings) -> int:
    wilds, skips, points = hand.count[WILD], hand.count[SKIP], rules.points
    high = count_among(hand.count, _HIGH_CARDS)
    low = hand.size - high - wilds - skips
    return low * points[0] + high * points[_TEN] + wilds * points[WILD] + skips * points[SKIP]


@kernel
def _score_and_move_on(game: Game) -> None:
    table, rules, done = game.table, game.table.rules, 0
    for seat in each(table.playing):
        player, row = table.seats[seat], game.rows[seat]
        row.points = points_in(game.views[seat].hand, rules)
        player.score = game.scores[seat] = player.score + row.points
        player.made |= (player.laid & rules.any_order) << (row.phase - 1 & 63)
        player.phase = (
            (game.round + 1) % rules.phases if rules.rounds else player.phase + player.laid
        )
        done |= (player.phase == rules.phases) << seat
    if game.round + 1 == rules.rounds:
        declare_winners(game, best_scores(game, table.playing, -1))
    elif done:
        lowest_scores = best_scores(game, done, -1)
        if popcount(lowest_scores) == 1:
            declare_winners(game, lowest_scores)
        else:
            table.playing, table.tiebreak = lowest_scores, True


@kernel
def _finish_round(game: Game) -> None:
    table, seats = game.table, game.table.playing
    stalled = game.went_out == NOBODY and not game.finished
    for seat in each(seats):
        game.log.made[max(game.rows[seat].phase - 1, 0)] += game.rows[seat].laid
    if not (table.tiebreak or table.rules.quickplay):
        _score_and_move_on(game)
    elif game.went_out != NOBODY and table.tiebreak:
        declare_winners(game, 1 << game.went_out)
    elif game.went_out != NOBODY:
        pay_bonus(game)
    close_round(game, seats, stalled)


@kernel
def play_game(game: Game) -> int:
    table = game.table
    clear(table.seats)
    for seat in range(game.players):
        link_view(game, seat)
    table.playing, table.tiebreak = (1 << game.players) - 1, False
    game.went_out, starter = NOBODY, 0
    while not game.finished and game.round < MAX_ROUNDS:
        deal_round(game, seat_from(table.playing, starter))
        play_out(game, AT_DRAW)
        _finish_round(game)
        starter = starter + 1 if starter + 1 < game.players else 0
        if table.rules.quickplay and game.went_out != NOBODY:
            starter = game.went_out
    return 0
