"""Set a round of one of the Phase 10 games from plain data, and refuse one that cannot be."""

from typing import Any

from simcore.cards import CODES, NAMES, SKIP, WILD
from simcore.games.rummy.deal import aim_hand
from simcore.games.rummy.legal import can_draw
from simcore.games.rummy.melds import wanted_by_melds
from simcore.games.rummy.moves import seat_from
from simcore.games.rummy.state import (
    ASK_DISCARD,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
    CHOICES,
    NOBODY,
    SHOWN_CARDS,
    State,
)
from simcore.games.rummy.turn import next_choice, parting_choice
from simcore.jit import kernel
from simcore.limits import MAX_ROUNDS, MAX_TURNS
from simcore.melds.card_lists import CardList, cards_of
from simcore.melds.updates import FAST_PATH, SOLVED, hold_on_path
from simcore.play.position import Fields, counts_of, set_of, stack
from simcore.play.rummy.laid_groups import restore_melds
from simcore.prose import counted
from simcore.rules.model import Rules

_HITS = [int(card <= WILD) for card in range(CODES)]  # a group may want what a small deck lacks


@kernel
def _take_up(game: State, seat: int, cards: CardList, path: int) -> None:
    table, view = game.table, game.views[seat]
    view.me.next, table.wanted = seat_from(table.playing, seat + 1), wanted_by_melds(table)
    aim_hand(view.hand, table, view.me)
    hold_on_path(view.hand, cards_of(cards), path if view.hand.goal_count else FAST_PATH)


@kernel
def _possible_choices(game: State) -> int:
    """The set of those that the seat could be facing, given its cards."""
    view = game.views[game.seat]
    if game.choice == ASK_TAKE:
        return (can_draw(game.table) or game.table.offers != 0) << ASK_TAKE
    choices = 1 << next_choice(view) | 1 << parting_choice(view)
    return choices | (choices >> ASK_TIMING & 1) * (1 << ASK_SKIP | 1 << ASK_DISCARD)


def restore(rules: Rules, game: Any, fields: Fields) -> None:
    table, has_drawn = game.table, game.choice != ASK_TAKE
    table.round, table.starter, table.discarder = game.round, game.starter, NOBODY
    table.turn = fields.number("turn", 0, MAX_TURNS - (not has_drawn), int(has_drawn))
    _restore_seating(rules, game, fields)
    if rules.is_quickplay:
        _restore_phase_cards(rules, game, fields)
    for seat, given in enumerate(fields.seats):
        _restore_player(rules, table, seat, given)
    melded = restore_melds(rules, table, fields)
    hands = [given.cards("hand") for given in fields.seats]
    _restore_piles(rules, game, fields, [card for cards in hands for card in cards])
    paths = fields.table("engine").numbers("paths", FAST_PATH, SOLVED) + [FAST_PATH] * game.players
    for seat, (given, hand) in enumerate(zip(fields.seats, hands, strict=True)):
        player, is_playing = table.seats[seat], table.playing >> seat & 1
        due = is_playing * rules.hand_size + (has_drawn and seat == game.seat)
        cards = len(hand) + len(melded[seat])
        given.require(
            len(hand) == due if not player.laid else 0 < len(hand) and cards <= due,
            f"it holds {counted(len(hand), 'card')} and has laid {len(melded[seat])}, having got "
            f"{due}",
        )
        given.require((player.known <= counts_of(hand)).all(), "'known' has cards not in its hand")
        player.size = len(hand)
        _take_up(game, seat, CardList(cards=hand, size=len(hand)), paths[seat])
    all_got = table.playing.bit_count() * rules.hand_size + has_drawn
    held = sum(map(len, hands)) + table.melded_count
    fields.require(held == all_got, f"hands and groups have {held} cards, and must have {all_got}")
    choice = f"seat {game.seat} cannot be facing the choice '{CHOICES[game.choice]}'"
    fields.require(_possible_choices(game) >> game.choice & 1, f"with these cards, {choice}")


def _restore_seating(rules: Rules, game: Any, fields: Fields) -> None:
    table = game.table
    table.tiebreak = fields.flag("tiebreak")
    table.playing = set_of(n for n, seat in enumerate(fields.seats) if not seat.flag("sits_out"))
    table.skipped = set_of(n for n, seat in enumerate(fields.seats) if seat.flag("skipped"))
    has_tiebreaks = not (rules.is_quickplay or rules.rounds)
    fields.require(has_tiebreaks or not table.tiebreak, "these rules have no tie-break")
    fields.require(not 0 < rules.score_limit <= max(game.scores), "a score has ended the game")
    playing = table.playing.bit_count()
    fields.require(playing == game.players or table.tiebreak, "only a tie-break is sat out")
    fields.require(playing > 1, "a round needs two players")
    tied = {game.scores[seat] for seat in range(game.players) if table.playing >> seat & 1}
    fields.require(len(tied) == 1 or not table.tiebreak, "a tie-break is between equal scores")
    fields.require(
        (table.playing & ~table.skipped) >> game.seat & 1, f"seat {game.seat} has no turn"
    )
    fields.require(not table.skipped & ~table.playing, "a seat that sits out is skipped")
    seats = [seat for seat in range(game.players) if table.playing >> seat & 1]
    later = seats[seats.index(game.seat) :] + seats[: seats.index(game.seat)]
    barred = later if rules.skip_next_only else later[-1:]
    is_too_many = table.skipped & set_of(barred)
    fields.require(not is_too_many, "more skips are waiting than can have been played")


def _restore_phase_cards(rules: Rules, game: Any, fields: Fields) -> None:
    count = len(rules.phases)
    shown = [card - 1 for card in fields.numbers("phase_cards", 1, count)]
    deck = [card - 1 for card in fields.numbers("phase_deck", 1, count)]
    fields.require(len(shown) == SHOWN_CARDS, f"{SHOWN_CARDS} 'phase_cards' lie face up")
    fields.require(len({*shown, *deck}) == len(shown + deck), "a phase card is there twice")
    fields.require(max(game.scores) < rules.target, f"a score of {rules.target} has won")
    game.table.shown, stream = shown, game.phase_deck.stream
    stack(game.phase_deck, deck, () if fields.has("phase_deck") else set(range(count)) - set(shown))
    left = game.phase_deck.cards[: game.phase_deck.left].view("u1")
    game.table.in_phase_deck = [card in left for card in range(count)]
    stream.state = fields.table("engine").word("phase_deck", stream.state)


def _restore_player(rules: Rules, table: Any, seat: int, given: Fields) -> None:
    player, last = table.seats[seat], len(rules.phases)
    if rules.any_order:
        player.made = set_of(phase - 1 for phase in given.numbers("made", 1, last))
        player.phase = player.made.bit_count()
        given.require(
            player.phase < last or table.tiebreak, "who has made every phase has finished"
        )
        open_goals = [phase for phase in range(last) if not player.made >> phase & 1]
    elif rules.plays_in_order:
        due = table.round % last + 1
        player.phase = given.number("phase", 1, last, due if rules.rounds else 1) - 1
        given.require(not rules.rounds or player.phase == due - 1, f"everybody is on phase {due}")
        open_goals = [player.phase]
    else:
        open_goals = table.shown.tolist()
    if table.tiebreak and table.playing >> seat & 1:
        player.phase, open_goals = last, [last - 1]
    if rules.move_on_after:
        most = MAX_ROUNDS if player.phase >= last - 1 else rules.move_on_after - 1
        player.failed = given.number("failed", 0, most, 0)
    player.laid = given.value("laid", False) is not False
    if player.laid:
        is_named = given.value("laid") is not True or len(open_goals) > 1
        player.goal = given.number("laid", 1, last) - 1 if is_named else open_goals[0]
        given.require(player.goal in open_goals, f"phase {player.goal + 1} is not open to it")
    known, taken, refused = map(given.cards, ("known", "taken", "refused"))
    for card in known + taken:
        given.require(rules.can_take(card), f"nobody may take {NAMES[card]}, so it is not 'known'")
    given.require(SKIP not in refused, "a skip is played, and never 'refused'")
    player.draws, player.known = given.number("draws", 0, MAX_TURNS, 0), counts_of(known)
    player.taken, player.refused = set_of(taken), set_of(refused)
    player.unhit = set_of(given.cards_in("unhit", given.value("unhit", ""), _HITS))


def _restore_piles(rules: Rules, game: Any, fields: Fields, held: list[int]) -> None:
    table, top, face_up = game.table, fields.cards("top"), fields.cards("face_up")
    out_of_play, has_top = (
        fields.cards("out_of_play"),
        game.choice == ASK_TAKE and not rules.boneyard,
    )
    fields.require(
        len(top) == has_top, "one card is on 'top' of a discard pile, before the draw only"
    )
    fields.require(not (rules.boneyard and SKIP in face_up), "a skip never lies in the boneyard")
    is_spent = set(out_of_play) <= ({SKIP} if rules.boneyard else set())
    fields.require(is_spent, "only the skips of a game with a boneyard go 'out_of_play'")
    held += [entry.card for entry in table.melded[: table.melded_count]]
    hidden = fields.hide_the_rest(game.deck, rules.copies, held + top + face_up + out_of_play)
    table.hidden, table.face_up, table.top = len(hidden), counts_of(top + face_up), [*top, WILD][0]
    table.spent = table.spent + counts_of(out_of_play)
    table.offers = set_of(face_up if rules.boneyard else top) & table.rules.takeable
    table.recycled = counts_of(reshuffled := fields.cards("reshuffled"))
    fields.require(not (reshuffled and rules.boneyard), "a boneyard is never 'reshuffled'")
    for card in hidden if reshuffled else ():
        is_from_there = hidden.count(card) <= reshuffled.count(card)
        fields.require(is_from_there, f"the hidden {NAMES[card]} is not among the 'reshuffled'")
