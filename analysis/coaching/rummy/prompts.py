"""What a real round of the Phase 10 games asks for next, in words and in buttons."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.coaching.rummy.round import CardRound
from analysis.coaching.rummy.words import card_word, goals_to_ask
from analysis.coaching.taps import DECK, CatchUp, Tap, at_seat, correction_taps, lying, on_group
from simcore.cards import NAMES
from simcore.notation.cards import Cards
from simcore.notation.moves import Move
from simcore.prose import counted
from simcore.rules.model import SAVED_CARDS, SHOWN_CARDS, Rules


def help_for(rules: Rules) -> str:
    lines = {
        "To keep the score, end each round with a line like: end Ann 55, Bo 0, Cy R5 R12 W. To "
        "follow a round, begin with hand and your cards, and top and the card turned up.": True,
        "Also type cards and the three phase cards.": rules.is_quickplay,
        "A card alone, R7, says that whoever's turn it is drew and threw it. On your own turn, "
        "give the card that you drew and then the one that you threw. The rest: takes (or t), lays "
        "R3 B3 W + G8 Y8 R8, hits R8, hits W=9 on Cy 2, skips Cy.": True,
        "If you lose track: ? for a turn that you missed, catch up to Bo, Bo laid …, "
        "Bo group 2 is …, Bo has 3 cards, Bo is skipped.": True,
        "After the deal say: Bo declares 4, for each player.": rules.declare_phase,
        "For the save pile: saves and retrieves, with the card if it is yours. To correct a pile, "
        "type pile and your saved cards, or Bo pile 2.": rules.save_pile,
    }
    return "\n".join(line for line, applies in lines.items() if applies)


def _lacks_offers(now: CardRound) -> bool:
    """Whether a turn is to begin, and what may be taken is not known."""
    return not (now.has_drawn or now.position.top or now.knows_discards)


def prompt(now: CardRound) -> str:
    seat, position = now.position.seat, now.position
    if now.is_over:
        return "Type end and the points, as in: end seat 0 55, seat 1 R5 R12 W."
    if not now.is_a_position:
        return "Type end when the round is over. To follow it, type cards and the three."
    if not now.told:
        return "Type end when the round is over. To follow it, type hand and top with their cards."
    if now.must_declare:
        return "Say which phase you declare, as in: declares 4; and likewise for the others."
    if _lacks_offers(now) and seat == now.me:
        return "For advice, type top and what lies face up. Or enter your turn."
    if now.has_drawn or not position.top:
        return f"seat {seat} to {'finish the turn' if now.has_drawn else 'play'}."
    return f"seat {seat} to play, with {position.top.text} face up."


def why_no_advice(now: CardRound) -> str:
    position = now.position
    if now.is_over or not now.is_a_position:
        return f"There is nothing to advise on. {prompt(now)}"
    if position.seats[now.me or 0].hand.unseen:
        return "First enter your cards, as in: hand R3 B3 G5 …"
    if position.seat != now.me:
        return f"It is seat {position.seat}'s turn, and advice is for yours."
    if _lacks_offers(now) and now.rules.boneyard and position.turn:
        return "First enter all the tiles that lie face up, as in: top G8 R2 B11."
    return "First enter the card that lies face up: top G8." if _lacks_offers(now) else ""


def why_not_with_the_pile(now: CardRound, seat: int, move: Move) -> str:
    player, remedy = now.position.seats[seat], f"If not, type seat {seat} pile and what it holds."
    if move.choice.gains_card:
        return f"Seat {seat}'s pile holds {player.saved.text or 'nothing'}. {remedy}"
    if player.has_saved:
        return f"Seat {seat} has saved a card in this round already."
    if player.saved.size == SAVED_CARDS:
        return f"Seat {seat}'s pile is full. {remedy}"
    return f"The last {card_word(now.rules)} must be discarded."


def taps(now: CardRound) -> Iterator[Tap]:
    position, seat = now.position, now.position.seat
    if not now.is_a_position:
        goals = goals_to_ask(now.rules)[0]
        yield Tap("the three phase cards", "cards", picks=SHOWN_CARDS, among=goals, is_due=True)
        return
    yield from correction_taps(position, now.me)
    yield from _face_up_taps(now)
    if seat == now.me and not (now.has_drawn or now.must_declare):
        yield Tap("you drew", "draw", DECK, picks=1)
    elif seat != now.me:
        yield from _rivals_taps(now, seat)
    for other in (n for n, player in enumerate(position.seats) if not player.sits_out):
        yield from _declaration_taps(now, other)
        for tap in _seat_taps(now, other):
            yield replace(tap, spot=tap.spot or at_seat(other), is_correction=True)


def _face_up_taps(now: CardRound) -> Iterator[Tap]:
    position, is_heap = now.position, now.rules.boneyard and now.position.turn
    if now.has_drawn and not is_heap:
        return
    is_due = _lacks_offers(now) and (position.seat == now.me or not position.turn)
    picks, picked = (0, now.lying.text) if is_heap else (1, "")
    top = Tap("what lies face up", "top", picks=picks, picked=picked, is_correction=True)
    yield replace(top, is_due=is_due)
    for card in sorted(set(now.lying)):
        yield replace(top, label="correct what lies face up", spot=lying(card), is_shown=False)
    if (position.face_up or position.out_of_play) and not now.rules.boneyard:
        yield Tap("the discards were shuffled", "reshuffle", is_correction=True)


def _declaration_taps(now: CardRound, seat: int) -> Iterator[Tap]:
    """A rival's is asked for until play begins. Any can be corrected until it is laid."""
    position, player, goals = now.position, now.position.seats[seat], goals_to_ask(now.rules)[0]
    is_open = now.rules.declare_phase and not (position.tiebreak or player.laid)
    if is_open and (player.declared or seat != now.me):
        among = {n: goal for n, goal in goals.items() if int(n) not in player.made}
        tap = Tap(line := f"seat {seat} declares", line, picks=1, among=among)
        yield replace(tap, spot=at_seat(seat), is_correction=True)
        if not (player.declared or position.turn):
            yield tap


def _seat_taps(now: CardRound, seat: int) -> Iterator[Tap]:
    """What can be corrected of one player."""
    position, player, who = now.position, now.position.seats[seat], f"seat {seat}"
    if not (player.laid or now.must_declare):
        yield Tap(f"{who} has laid", f"{who} laid", picks=0)
    if player.laid:
        sizes = {f"{n} cards": counted(n, card_word(now.rules)) for n in _hand_sizes(now, seat)}
        yield Tap(f"how many {who} holds", f"{who} has", picks=1, among=sizes)
    has_just_played = (seat + 1) % now.players == position.seat
    if player.skipped:
        yield Tap(line := f"{who} is not skipped", line)
    elif not (now.must_declare or has_just_played or (seat == position.seat and now.has_drawn)):
        yield Tap(line := f"{who} is skipped", line)
    if now.rules.save_pile and seat == now.me:
        yield Tap("your saved cards", "pile", picks=0, picked=player.saved.text)
    elif now.rules.save_pile:
        sizes = {str(size): str(size) for size in range(SAVED_CARDS + 1)}
        yield Tap(f"how many {who} has saved", f"{who} pile", picks=1, among=sizes)
    for place, group in enumerate(each.cards for each in position.groups if each.seat == seat):
        label, line = f"all that lies in {who} group {place}", f"{who} group {place} is"
        yield Tap(label, line, on_group(seat, place), False, picks=0, picked=group.text)


def _hand_sizes(now: CardRound, seat: int) -> range:
    """Of a player who has laid."""
    holds_draw = now.has_drawn and seat == now.position.seat
    most = (
        now.rules.hand_size + holds_draw - now.rules.goals[now.position.seats[seat].laid - 1].size
    )
    return range(0 if now.rules.floating and not holds_draw else 1, most + 1)


def catch_up(now: CardRound) -> CatchUp | None:
    if now.must_declare or not now.is_a_position:
        return None
    players, is_heap = dict(enumerate(now.position.seats)), now.rules.boneyard
    rivals = {n: each for n, each in players.items() if each.laid and n != now.me}
    seats, due = [n for n, player in players.items() if not player.sits_out], now.position.seat
    return CatchUp(
        seats,
        seats[(seats.index(due) + (now.has_drawn and due != now.me)) % len(seats)],
        "All the tiles that lie face up" if is_heap else "The top card",
        now.lying.text if is_heap else "",
        0 if is_heap else 1,
        {seat: (player.hand.size, _hand_sizes(now, seat)) for seat, player in rivals.items()},
    )


def _rivals_taps(now: CardRound, seat: int) -> Iterator[Tap]:
    offers = [] if now.has_drawn else sorted(set(filter(now.rules.can_take, now.lying)))
    opening = "" if now.has_drawn else "draws, and "
    yield Tap(f"seat {seat} {opening}throws", "discard", picks=1, is_due=True)
    for card in offers:
        yield Tap(f"takes {NAMES[card]}", f"take {NAMES[card]}", lying(card), len(offers) < 2)
    if not now.position.seats[seat].laid:
        yield Tap("lays", "lay", picks=0)
    elif fitting := now.hittable(seat):
        yield Tap("hits", "hit", picks=1, only=Cards(fitting).text, repeats=True)
    yield Tap("missed it", "?")
    for move in now.secret_moves():
        yield Tap(f"{'' if move.choice.gains_card else opening}{move.verb.text}s", move)
