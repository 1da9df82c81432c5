"""The scoreboard: points, moving up the phases, and the winner."""

from simcore.cards import NATURALS, SKIP, WILD, natural
from simcore.engine.log import LISTED_PHASES
from simcore.engine.state import (
    Start,
    best_scores,
    close_round,
    count_goal,
    declare_winners,
    open_game,
)
from simcore.engine.streams import FOR_BOX, address
from simcore.games.rummy.declaring import phases_left
from simcore.games.rummy.quickplay import pay_bonus
from simcore.games.rummy.saving import count_saved, start_piles
from simcore.games.rummy.state import NOBODY, Player, Settings, State, Table
from simcore.jit import count_among, each, kernel, popcount, rarely
from simcore.melds.hand import Hand

_TEN = natural(10, 0)
_HIGH_CARDS = NATURALS >> _TEN << _TEN


@kernel
def points_in(hand: Hand, rules: Settings) -> int:
    wilds, skips, points = hand.count[WILD], hand.count[SKIP], rules.points
    high = count_among(hand.count, _HIGH_CARDS)
    low = hand.size - high - wilds - skips
    return low * points[0] + high * points[_TEN] + wilds * points[WILD] + skips * points[SKIP]


@kernel
def moves_on(player: Player, rules: Settings) -> bool:
    """By laying, or by failing often enough at any phase but the last."""
    is_let_off = player.failed + 1 == rules.move_on_after and player.phase + 1 < rules.phases
    return player.laid or is_let_off


@kernel
def leading_phase(table: Table) -> int:
    lead = 0
    for seat in each(table.playing):
        lead = max(lead, table.seats[seat].phase)
    return lead


@kernel
def _leaders(table: Table) -> int:
    """In a game of so many rounds that is everybody, for all move on together."""
    lead, seats = leading_phase(table), 0
    for seat in each(table.playing):
        seats |= (table.seats[seat].phase == lead) << seat
    return seats


@kernel
def _score_and_move_on(game: State) -> None:
    table, rules, done, worst = game.table, game.table.rules, 0, 0
    for seat in each(table.playing):
        player, row = table.seats[seat], game.rows[seat]
        row.points = points_in(game.views[seat].hand, rules)
        player.score = game.scores[seat] = player.score + row.points
        player.made |= (player.laid & rules.any_order) << (player.goal & 63)
        steps = moves_on(player, rules)
        player.phase = (game.round + 1) % rules.phases if rules.rounds else player.phase + steps
        player.failed = (player.failed + 1) * (not steps and rules.move_on_after > 0)
        done, worst = done | (player.phase == rules.phases) << seat, max(worst, player.score)
    if 0 < rules.most_rounds <= game.round + 1 or 0 < rules.score_limit <= worst:
        declare_winners(game, best_scores(game, _leaders(table), -1))
    elif done:
        lowest_scores = best_scores(game, done, -1)
        if popcount(lowest_scores) == 1:
            declare_winners(game, lowest_scores)
        else:
            table.playing, table.tiebreak = lowest_scores, True


@kernel
def score_round(game: State) -> int:
    table, seats = game.table, game.table.playing
    stalled = game.went_out == NOBODY and not game.finished
    for seat in each(seats):
        count_goal(game.log.made, table.seats[seat].goal, table.seats[seat].laid)
        game.rows[seat].cards_left = game.views[seat].hand.size
    if not (table.tiebreak or table.rules.quickplay):
        _score_and_move_on(game)
    elif game.went_out != NOBODY and table.tiebreak:
        declare_winners(game, 1 << game.went_out)
    elif game.went_out != NOBODY:
        pay_bonus(game)
    for seat in range(game.players):
        row = game.rows[seat]
        row.progress = table.seats[seat].phase
        if rarely(table.rules.any_order):
            left = phases_left(table.seats[seat], table.rules)
            row.assets.phases_left = left & (1 << LISTED_PHASES) - 1
        if rarely(table.rules.save_pile):
            count_saved(row.assets, game.views[seat])
    close_round(game, seats, stalled)
    if table.rules.quickplay and game.went_out != NOBODY:
        game.starter = game.went_out
    return 0


@kernel
def begin(game: State, start: Start) -> int:
    table = game.table
    open_game(game, start)
    for seat in range(game.players):
        player = table.seats[seat]
        place = seat - game.deal_override.seat
        head_start = table.rules.head_starts[place + game.players * (place < 0)]
        player.phase, player.score = max(start.phases[seat], head_start), start.scores[seat]
        player.made = table.rules.any_order * (start.made[seat] or (1 << player.phase) - 1)
        player.failed, player.saved = start.failed[seat], 0
        game.rows[seat].progress = player.phase
    if rarely(table.rules.save_pile):
        start_piles(game, start)
    table.playing, table.tiebreak = start.tied or (1 << game.players) - 1, start.tied != 0
    game.went_out = NOBODY
    address(game.phase_deck.stream, game.key, 0, FOR_BOX)
    game.phase_deck.left = 0
    return 0
