"""The lines that tell or correct a part of the position, in a real round of the Phase 10 games."""

import functools
import re
from collections import Counter
from collections.abc import Iterable

from analysis.coaching.rummy.round import CardRound
from analysis.coaching.rummy.told_lays import group_meant, lay_meant
from analysis.coaching.rummy.words import card_word, open_goals
from analysis.coaching.table.round import CHECK_YOUR_HAND, Fact, tell_out
from simcore.cards import SKIP
from simcore.errors import quoted
from simcore.limits import MAX_TURNS
from simcore.notation.cards import Cards, less
from simcore.notation.documents import require
from simcore.notation.position import Holding
from simcore.notation.rummy.position import GroupPosition
from simcore.prose import counted
from simcore.rules.lookup import phase_number, read_goal
from simcore.rules.model import SAVED_CARDS, SHOWN_CARDS, Rules


def _named(seat: int | None, example: str) -> int:
    require(seat is not None, f"say who, as in: {example}")
    return seat or 0


def _hand(now: CardRound, seat: int | None, text: str) -> None:
    me, cards = now.mine(seat), now.read.cards(text)
    now.replace_hand(me, cards, card_word(now.rules))
    player = now.position.seats[me]
    player.known = less(player.known, less(player.known, cards))
    now.note(me, f"hand {player.hand.text}")


def _top(now: CardRound, seat: int | None, text: str) -> None:
    _turn_up(now, now.read.cards(text))


def _turn_up(now: CardRound, told: Iterable[int]) -> None:
    """The top discard, or all of the boneyard."""
    position, cards = now.position, Cards(sorted(told))
    is_heap = now.rules.boneyard and position.turn
    require(len(cards) == 1 or is_heap, "one card lies face up. Name it, as in top G8")
    require(not now.has_drawn or is_heap, "the top card is told between two turns")
    require(SKIP not in cards or not is_heap, "a skip never lies in the boneyard")
    place = "top" if not now.rules.boneyard else "out_of_play" if SKIP in cards else "face_up"
    for cleared in (place,) if position.turn else ("top", "face_up", "out_of_play"):
        setattr(position, cleared, Cards())
    now.require_unseen(cards)
    setattr(position, place, cards)
    now.knows_discards |= now.rules.boneyard or not position.turn
    if not position.turn:
        now.open_play()
    now.note(None, f"top {cards.text}".strip())


def _add(now: CardRound, seat: int | None, text: str) -> None:
    require(now.rules.boneyard, "that is for a boneyard. To change the top card, type top")
    _turn_up(now, now.lying + now.read.cards(text))


def _remove(now: CardRound, seat: int | None, text: str) -> None:
    require(now.rules.boneyard, "that is for a boneyard. To change the top card, type top")
    tiles = now.read.cards(text, now.lying)
    require(not less(tiles, now.lying), f"the boneyard holds {now.lying.text or 'nothing'}")
    _turn_up(now, less(now.lying, tiles))


def _phase_cards(now: CardRound, seat: int | None, text: str) -> None:
    rules, position = now.rules, now.position
    require(rules.is_quickplay, "phase cards are for quickplay. For your own, type hand")
    require(not position.groups, "somebody has laid, so the phase cards are settled")
    shown, deck = _phase_cards_in(text, rules), now.phase_deck
    for place, number in enumerate(shown):  # a card that has been put away shows a refill
        everything = set(range(1, len(rules.phases) + 1)) - set(shown[:place])
        deck = sorted((set(deck) if number in deck else everything) - {number})
    position.phase_cards, position.phase_deck = shown, deck
    if not position.turn:
        now.open_play()
    now.note(None, f"cards {' '.join(map(str, shown))}")


def _phase_cards_in(text: str, rules: Rules) -> list[int]:
    """Their numbers, from those or from what they say."""
    is_numbers = re.fullmatch("[0-9,; ]+", text)
    parts = re.split("[,; ]+" if is_numbers else "[;/]" if re.search("[;/]", text) else ",", text)
    found: list[int] = []
    for part in filter(str.strip, parts):
        index, groups = phase_number(part, rules), Counter(read_goal(part, rules).groups)
        alike = [n for n, card in enumerate(rules.phases, 1) if Counter(card.groups) == groups]
        named = quoted(part.strip())
        require(alike, f"these rules have no card {named}. Put your own in a rule file")
        unused = [n for n in (alike if index is None else [index + 1]) if n not in found]
        require(unused, f"the card {named} is there twice")
        found.append(unused[0])
    require(
        len(found) == SHOWN_CARDS, "name three phase cards, as in: cards 4, run 7, set 3 + run 4"
    )
    return found


def _laid(now: CardRound, seat: int | None, text: str) -> None:
    """In this turn; or in one that was missed, and then with its hits."""
    position = now.position
    if seat is None or (seat == position.seat and now.has_drawn):
        now.tell_move(seat, f"lay {text}")
        return
    player = position.seats[seat]
    require(not (player.laid or player.sits_out), f"seat {seat} cannot lay again in this round")
    goals = open_goals(position, player, now.rules)
    (typed,) = now.read.parser.readings(f"lay {text}")
    told = lay_meant(typed, goals, now.rules, now.known_hand(seat), f"seat {seat} laid")
    now.reveal(seat, told.cards)
    player.hand = Holding.of(less(player.hand, told.cards), player.hand.size - len(told.cards))
    require(player.hand.size, "that would leave no card. Type end")
    player.known, player.laid = less(player.known, told.cards), told.phase or min(goals)
    player.score += goals[player.laid].points
    position.groups = [*position.groups, *(GroupPosition(seat, group) for group in told.groups)]
    now.is_over = now.ends_the_game
    now.note(seat, f"laid{told.removeprefix(told.verb.text)}")


def _group(now: CardRound, seat: int | None, text: str) -> None:
    """All the cards that lie in it now."""
    example = "seat 0 group 0 is R4 R5 R6 R7"
    seat, found = _named(seat, example), re.fullmatch(r"([0-9]{1,2})\b(?: is| has)?:? (.+)", text)
    require(found, f"say which group and its cards, as in: {example}")
    assert found
    position, place = now.position, int(found[1]) - now.read.is_typed
    own = [index for index, group in enumerate(position.groups) if group.seat == seat]
    require(0 <= place < len(own), f"seat {seat} has laid {counted(len(own), 'group')}")
    kind = now.rules.goals[position.seats[seat].laid - 1].groups[place]
    line = f"seat {seat} group {place} is"
    cards = group_meant(now.read.cards(found[2]), kind, now.rules, line)
    now.require_unseen(less(cards, position.groups[own[place]].cards))
    position.groups = position.groups.copy()
    position.groups[own[place]] = GroupPosition(seat, cards)
    now.note(None, f"{line} {cards.text}")


def _count(now: CardRound, seat: int | None, text: str) -> None:
    """What was known of that hand may have left it, so it is forgotten."""
    seat, found = _named(seat, "seat 1 has 3 cards"), re.match("[0-9]{1,2}", text)
    player, size = now.position.seats[seat], int(found[0]) if found else 0
    holds_draw = now.has_drawn and seat == now.position.seat
    is_floating = now.rules.floating and not (size or holds_draw)
    require(size or is_floating, "whoever has no card is out. Type end and the points")
    if size != player.hand.size:
        require(
            player.laid, f"seat {seat} has not laid. First type seat {seat} laid and the groups"
        )
        player.hand, player.known, player.floating = Holding.of((), size), Cards(), is_floating
    now.note(seat, f"has {counted(size, card_word(now.rules))}")


def _skipped(now: CardRound, seat: int | None, text: str, is_skipped: bool = True) -> None:
    seat = _named(seat, "seat 1 is skipped")
    is_due = seat == now.position.seat and is_skipped
    require(not (is_due and now.has_drawn), f"seat {seat} has drawn already. Undo that first")
    if is_due:  # that costs the turn at once
        now.pass_turn_to(_next_seat(now, seat))
    else:
        now.position.seats[seat].skipped = is_skipped
    now.note(seat, "is skipped" if is_skipped else "is not skipped")


def _next_seat(now: CardRound, seat: int) -> int:
    return int(now.game().game.table.seats[seat].next)


def _miss_the_rest(now: CardRound) -> None:
    """Of the turn. Nothing is known of that hand any more, nor of the card that was thrown."""
    position, player = now.position, now.position.seats[now.position.seat]
    size = player.hand.size - now.has_drawn
    player.hand, player.known, position.choice = Holding.of((), size), Cards(), "take"
    if not now.rules.boneyard:  # the discards under the missed card cannot come to the top
        position.out_of_play = Cards(position.out_of_play + position.top + position.face_up)
        position.top = position.face_up = Cards()
    now.knows_discards = False
    if not (size or player.floating):
        now.is_over, now.out = True, position.seat


def _missed(now: CardRound, seat: int | None, text: str) -> None:
    _miss_turn(now, seat := now.mover(seat))
    now.note(seat, "?")


def _miss_turn(now: CardRound, seat: int) -> None:
    position, following = now.position, _next_seat(now, seat)
    if not now.has_drawn:
        if not (now.hidden or now.rules.boneyard):
            now.reshuffle()
        player, position.turn = position.seats[seat], (position.turn or 0) + 1
        player.draws += 1
    _miss_the_rest(now)
    now.is_over |= position.turn == MAX_TURNS
    if not now.is_over:
        now.pass_turn_to(following)


def _turn(now: CardRound, seat: int | None, text: str) -> None:
    """Any skip on the way there has been served."""
    seat, due = _named(seat, "seat 1's turn"), now.mover(None)
    require(not now.position.seats[seat].sits_out, f"seat {seat} is not in the tie-break")
    if now.has_drawn:
        _miss_the_rest(now)
    for step in range((seat - due) % now.players + 1):
        now.position.seats[(due + step) % now.players].skipped = False
    if not now.is_over:
        now.position.seat = seat
        now.pass_turn_to(seat)
    now.note(None, f"seat {seat}'s turn")


def _is_under_way(now: CardRound) -> bool:
    """A rival's turn. To catch up to that same rival is to go once round the table."""
    return now.has_drawn and now.position.seat != now.me


def _catch_up(now: CardRound, seat: int | None, text: str) -> None:
    """The turns up to this player's were missed. My own hand stays as it was told."""
    require(text, "say whose turn it is, as in: catch up to seat 1")
    seat, position = now.read.names.place(text)[0], now.position
    require(not position.seats[seat].sits_out, f"seat {seat} is not in the tie-break")
    position.seats[seat].skipped = False
    while not now.is_over and ((due := now.mover(None)) != seat or _is_under_way(now)):
        hand, is_kept = now.position.seats[due].hand, due == now.me and not now.has_drawn
        _miss_turn(now, due)
        if is_kept:
            now.position.seats[due].hand = hand
            now.remarks += (CHECK_YOUR_HAND,)
    now.note(None, f"catch up to seat {seat}")


def _pile(now: CardRound, seat: int | None, text: str) -> None:
    require(now.rules.save_pile, "these rules have no save pile")
    seat = now.mine(seat) if seat is None else seat
    player = now.position.seats[seat]
    player.saved, text = Holding(), re.sub("^(empty|none|nothing|)$", "0", text)
    if seat == now.me and text != "0":
        now.require_unseen(cards := now.read.cards(text))
        player.saved = Holding(sorted(cards))
    else:
        require(re.fullmatch("[0-9]", text), f"say how many, as in: seat {seat} pile 2")
        player.saved = Holding.of((), int(text))
    require(player.saved.size <= SAVED_CARDS, f"a pile holds {SAVED_CARDS} cards at most")
    now.note(seat, f"pile {player.saved.text or text}")


FACTS = {
    "hand": Fact("(?:my )?hand(?: is)?", _hand),
    "add": Fact("(?:top )?add", _add),
    "remove": Fact("(?:top )?remove", _remove),
    "top": Fact("(?:the )?top(?: card)?(?: is)?", _top),
    "cards": Fact("(?:phase )?cards", _phase_cards),
    "laid": Fact("laid|has laid", _laid),
    "group": Fact("group", _group),
    "count": Fact("(?:has|have|holds?)(?= [0-9])", _count),
    "skipped": Fact("(?:is|am|are) skipped", _skipped),
    "not skipped": Fact("(?:is|am|are) not skipped", functools.partial(_skipped, is_skipped=False)),
    "turn": Fact("turn|to play", _turn),
    "catch up": Fact("catch up(?: to)?", _catch_up),
    "missed": Fact(r"\?|missed", _missed),
    "reshuffle": Fact("reshuffled?", lambda now, *_: now.reshuffle()),
    "pile": Fact("(?:my )?(?:saved? )?pile(?: is| has)?", _pile),
    "out": Fact("(?:is |went |goes )?out", tell_out),
    "floats": Fact("floats?", lambda *_: None),  # which follows from the last hit
}
