"""What a real round of the Phase 10 games asks for next, in words and in buttons."""

from collections.abc import Iterator

from analysis.coaching.rummy.round import CardRound
from analysis.coaching.rummy.words import card_word, goals_to_ask, open_goals
from analysis.coaching.taps import DECK, Tap, correction_taps, lying
from simcore.cards import NAMES
from simcore.notation.cards import Cards
from simcore.notation.moves import Move
from simcore.rules.model import SAVED_CARDS, SHOWN_CARDS, Rules


def help_for(rules: Rules) -> str:
    lines = {
        "To keep the score, end each round with a line like: end Ann 55, Bo 0, Cy R5 R12 W. To "
        "follow a round, begin with hand and your cards, and top and the card turned up.": True,
        "Also type cards and the three phase cards.": rules.is_quickplay,
        "A card alone, R7, says that whoever's turn it is drew and threw it. On your own turn, "
        "give the card that you drew and then the one that you threw. The rest: takes (or t), lays "
        "R3 B3 W + G8 Y8 R8, hits R8, hits W=9 on Cy 2, skips Cy.": True,
        "If you lose track: ? for a turn that you missed, Bo's turn, Bo laid …, Bo group 2 is …, "
        "Bo has 3 cards, Bo is skipped.": True,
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
        return "For advice, type top and what lies face up. Or tell your turn."
    if now.has_drawn or not position.top:
        return f"seat {seat} to {'finish the turn' if now.has_drawn else 'play'}."
    return f"seat {seat} to play, with {position.top.text} face up."


def why_no_advice(now: CardRound) -> str:
    position = now.position
    if now.is_over or not now.is_a_position:
        return f"There is nothing to advise on. {prompt(now)}"
    if position.seats[now.me or 0].hand.unseen:
        return "First tell your cards, as in: hand R3 B3 G5 …"
    if position.seat != now.me:
        return f"It is seat {position.seat}'s turn, and advice is for yours."
    if _lacks_offers(now) and now.rules.boneyard and position.turn:
        return "First tell all the tiles that lie face up, as in: top G8 R2 B11."
    return "First tell the card that lies face up: top G8." if _lacks_offers(now) else ""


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
    position, seat, goals = now.position, now.position.seat, goals_to_ask(now.rules)[0]
    if not now.is_a_position:
        yield Tap("the three phase cards", "cards", picks=SHOWN_CARDS, among=goals, is_due=True)
        return
    yield from correction_taps(position, now.me)
    if not now.has_drawn:
        is_due = _lacks_offers(now) and (seat == now.me or not position.turn)
        picks, picked = (0, now.lying) if now.rules.boneyard and position.turn else (1, Cards())
        yield Tap(
            "what lies face up", "top", picks=picks, picked=picked, is_due=is_due, is_rare=True
        )
        if position.turn and not now.rules.boneyard:
            yield Tap("the discards were shuffled", "reshuffle", is_rare=True)
    if seat == now.me and not (now.has_drawn or now.must_declare):
        yield Tap("you drew", "draw", DECK, picks=1)
    elif seat != now.me:
        yield from _rivals_taps(now, seat)
    for other, player in enumerate(position.seats):
        if not (player.laid or player.sits_out or now.must_declare):
            yield Tap(f"seat {other} has laid", f"seat {other} laid", picks=0, is_rare=True)
        is_undeclared = now.rules.declare_phase and not (position.tiebreak or player.declared)
        if is_undeclared and other != now.me:
            among = {str(n): goals[str(n)] for n in open_goals(position, player, now.rules)}
            line = f"seat {other} declares"
            yield Tap(line, line, picks=1, among=among, is_rare=bool(position.turn))
        if now.rules.save_pile and other == now.me:
            yield Tap("your saved cards", "pile", picks=0, picked=player.saved, is_rare=True)
        elif now.rules.save_pile:
            sizes = {str(size): str(size) for size in range(SAVED_CARDS + 1)}
            label, line = f"how many seat {other} has saved", f"seat {other} pile"
            yield Tap(label, line, picks=1, among=sizes, is_rare=True)


def _rivals_taps(now: CardRound, seat: int) -> Iterator[Tap]:
    offers = [] if now.has_drawn else sorted(set(filter(now.rules.can_take, now.lying)))
    opening = "" if now.has_drawn else "draws, and "
    yield Tap(f"seat {seat} {opening}throws", "discard", picks=1, is_due=True)
    for card in offers:
        yield Tap(f"takes {NAMES[card]}", f"take {NAMES[card]}", lying(card), len(offers) < 2)
    verb = "hit" if now.position.seats[seat].laid else "lay"
    yield Tap(f"{verb}s", verb, picks=int(verb == "hit"))
    yield Tap("missed it", "?")
    for move in now.secret_moves():
        yield Tap(f"{'' if move.choice.gains_card else opening}{move.verb.text}s", move)
