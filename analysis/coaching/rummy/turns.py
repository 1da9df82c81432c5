"""The lines in which the turns of a real round of the Phase 10 games are told."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from analysis.coaching.refusals import require_one
from analysis.coaching.rummy.piles import Piles
from analysis.coaching.rummy.told_melds import lay_in, lay_text, next_hit
from analysis.coaching.rummy.words import card_word, goals_to_ask, open_goals
from analysis.coaching.taps import DECK, Tap, lying
from simcore.cards import NAMES, SKIP, members
from simcore.games.rummy.state import ASK_SKIP
from simcore.limits import MAX_PLAYERS, MAX_TURNS
from simcore.notation.cards import Cards, less, names_of
from simcore.notation.documents import require
from simcore.notation.laid import Laid
from simcore.notation.position import Holding
from simcore.notation.rummy.position import GroupPosition, RummySeat, Wanted
from simcore.prose import listed
from simcore.rules.model import SHOWN_CARDS
from simcore.simulation.stepper import Stepper

_ON = re.compile(r" ?\(?\b(?:on|onto)\b ?")
_THEN_A_NUMBER = re.compile(r"(\w+[0-9]|w|s) ([0-9]+)")
_SKIP_ON = re.compile(r"(.*\b(?:s|skip))(?: on| at)? (.+)")
_CARD = re.compile(r"[rbgy]? ?[0-9].*|[ws]|wild|skip")


class Turns(Piles):
    VERBS: ClassVar = {
        "hand": "(?:my )?hand(?: is)?",
        "top": "(?:the )?top(?: card)?(?: is)?",
        "cards": "(?:phase )?cards",
        "draw": "draws?|drew",
        "take": "(?:t|takes?|took|pick(?:s|ed)? up)(?: it)?",
        "lay": "l|lays?(?: down)?",
        "laid": "laid|has laid",
        "hit": "h|hits?",
        "skip": "skips?|skipped",
        "out": "(?:is |went |goes )?out",
        "discard": "discards?|discarded|(?:throws?|threw)(?: away)?",
        "either": "d",
        "miss": r"\?|missed",
        "reshuffle": "reshuffled?",
        "silent": "wait|stop hitting|hold skip|play skip|no retrieve|no save|floats?",
    }
    HELP = (
        "To keep the score, end each round with a line like: end Ann 55, Bo 0, Cy R5 R12 W. "
        "To follow a round, begin with hand and your cards, and top and the card turned up; "
        "in quickplay also cards and the three phase cards.\nA card alone, R7, says that whoever's "
        "turn it is drew and threw it. On your own turn, give the card that you drew and then the "
        "one that you threw. The rest: takes (or t), lays R3 B3 W + G8 Y8 R8, hits R8, hits W=9 on "
        "Cy 2, skips Cy; ? for a turn that you missed, and Bo laid … for a lay."
    )

    def prompt(self) -> str:
        seat, position = self.position.seat, self.position
        if self.is_over:
            return "Type end and the points, as in: end seat 0 55, seat 1 R5 R12 W."
        if self._lacks_cards:
            return "Type end when the round is over. To follow it, type cards and the three."
        if not self.moves:
            return (
                "Type end when the round is over. To follow it, type hand and top with their cards."
            )
        if self._must_declare:
            return "Say which phase you declare, as in: declares 4; and likewise for the others."
        if self._lacks_offers and seat == self.me:
            return "For advice, type top and what lies face up. Or tell your turn."
        if self._has_drawn or self.rules.boneyard or not position.top:
            return f"seat {seat} to {'finish the turn' if self._has_drawn else 'play'}."
        return f"seat {seat} to play, with {names_of(position.top)} face up."

    def why_no_advice(self) -> str:
        if self.me is None:
            return "Advice is for one player. Begin a table with --me."
        if self.is_over or self._lacks_cards:
            return f"There is nothing to advise on. {self.prompt()}"
        if self.position.seats[self.me].hand.unseen:
            return "First tell your cards, as in: hand R3 B3 G5 …"
        if self.position.seat != self.me:
            return f"It is seat {self.position.seat}'s turn, and advice is for yours."
        if self._lacks_offers and self.rules.boneyard and self.position.turn:
            return "First tell all the tiles that lie face up, as in: top G8 R2 B11."
        return "First tell the card that lies face up: top G8." if self._lacks_offers else ""

    def _mover(self, seat: int | None) -> int:
        due = self.position.seat
        require(
            not self._lacks_cards, "first tell the three phase cards, as in: cards 4, run 7, 17"
        )
        require(not self._must_declare, "first say which phase you declare, as in: declares 4")
        require(
            seat in (None, due),
            f"it is seat {due}'s turn, and not seat {seat}'s. "
            + (
                f"Say what seat {due} threw"
                if self._has_drawn
                else "Type ? for each turn that you missed"
            ),
        )
        return due

    def _begin_turn(self, seat: int, card: int | None) -> None:
        position = self.position
        position.face_up, position.top = Cards(position.top + position.face_up), Cards()
        position.choice, position.turn = "lay", (position.turn or 0) + 1
        self._gain(seat, card)

    def _draw(self, seat: int | None, text: str) -> None:
        seat, card = self._mover(seat), self.read.card(text) if text else None
        player = self.position.seats[seat]
        require(not self._has_drawn, f"seat {seat} has drawn already")
        require(seat == self.me or card is None, "only your own draw has a card")
        is_needed = seat == self.me and not player.hand.unseen
        require(card is not None or not is_needed, "say which card you drew, as in: draws Y4")
        self._decide(seat, "draw")
        if not self._hidden:
            require(not self.rules.boneyard, "no hidden tile is left. Say which one was taken")
            self._reshuffle()
        self._require_unseen([] if card is None else [card])
        self._see_draw(seat, card)
        self._note(seat, "draw" if card is None else f"draw {NAMES[card]}")

    def _see_draw(self, seat: int, card: int | None) -> None:
        player = self.position.seats[seat]
        player.draws, player.refused = player.draws + 1, _joined(player.refused, self._offers)
        self._begin_turn(seat, card)

    def _take(self, seat: int | None, text: str) -> None:
        seat, position = self._mover(seat), self.position
        if not self._has_drawn and len(parts := text.split(",")) == 2:  # and then what was thrown
            self._take(seat, parts[0])
            self._discard(seat, parts[1].strip())
            return
        require(not self._has_drawn, f"seat {seat} has drawn already")
        lying = position.face_up if self.rules.boneyard else position.top
        require(text or len(set(lying)) == 1, "say which card was taken, as in: takes G8")
        card = self.read.card(text, lying) if text else lying[0]
        require(
            self.rules.can_take(card), f"nobody may take a {'skip' if card == SKIP else 'wild'}"
        )
        if lying or self.rules.boneyard:
            require(
                card in lying,
                f"no {NAMES[card]} lies face up, but {names_of(lying) or 'nothing'}. If that is "
                "wrong, type top and what lies there",
            )
        else:
            self._require_unseen([card])
        self._decide(seat, move := f"take {NAMES[card]}")
        position.top = Cards()
        position.face_up = less(lying, [card]) if self.rules.boneyard else position.face_up
        player = position.seats[seat]
        player.known, player.taken = (
            Cards(sorted([*player.known, card])),
            _joined(player.taken, [card]),
        )
        self._begin_turn(seat, card)
        self._note(seat, move)

    def _after_the_draw(self, seat: int | None) -> int:
        """A draw that was not told goes without saying."""
        seat = self._mover(seat)
        if not self._has_drawn:
            self._draw(seat, "")
        return seat

    def _lay(self, seat: int | None, text: str) -> None:
        self._put_down(self._after_the_draw(seat), text, "lay")
        self._see_if_out(self.position.seat)

    def _laid(self, seat: int | None, text: str) -> None:
        """In this turn, or in one that was missed."""
        if seat is None or (seat == self.position.seat and self._has_drawn):
            self._lay(seat, text)
            return
        self._put_down(seat, text, "laid")
        require(self.position.seats[seat].hand.size, "that would leave no card. Type end")

    def _put_down(self, seat: int, text: str, verb: str) -> None:
        position, player = self.position, self.position.seats[seat]
        require(not (player.laid or player.sits_out), f"seat {seat} cannot lay again in this round")
        goals = open_goals(position, player, self.rules)
        told = verb if verb == "lay" else f"seat {seat} {verb}"
        number, groups = lay_in(told, text, goals, self.rules, self.read, own_cards(player))
        require(sum(map(len, groups)) <= player.hand.size, f"seat {seat} has not so many cards")
        move = f"{verb} {lay_text(number, groups, len(goals) > 1)}"
        self._decide(seat, move)
        for group in groups:
            position.groups = [*position.groups, GroupPosition(seat, Laid())]
            for card, meaning in zip(group, group.meanings, strict=True):
                self._add_to(len(position.groups) - 1, seat, card, meaning)
        player.laid, player.score = number, player.score + goals[number].points
        self.is_over = self.ends_the_game
        self._note(seat, move)

    def _add_to(self, index: int, seat: int, card: int, meaning: str) -> None:
        self._lose(seat, card)
        groups = self.position.groups = self.position.groups.copy()
        owner, laid = groups[index].seat, groups[index].cards
        groups[index] = GroupPosition(owner, Laid.of([*laid, card], [*laid.meanings, meaning]))

    def _hit(self, seat: int | None, text: str) -> None:
        seat = self._after_the_draw(seat)
        require(
            self.position.seats[seat].laid,
            f"seat {seat} has not laid. If you missed that, type seat {seat} laid and the groups",
        )
        named, *target = _ON.split(text.rstrip(")"), 1)
        cards = self.read.cards(named, own_cards(self.position.seats[seat]))
        require(left := list(zip(cards, cards.meanings, strict=True)), "say which card was hit")
        while left:
            require(self._has_drawn and not self.is_over, f"seat {seat} has not so many cards")
            found = next_hit(
                self._with_in_hand, left, "".join(target), self.read.people, self.rules
            )
            self._decide(seat, found.move)
            self._add_to(found.group, seat, left.pop(found.place)[0], found.meaning)
            self._note(seat, found.move)
            self._see_if_out(seat)

    def _with_in_hand(self, card: int) -> Stepper:
        """The game, if the player whose turn it is can hold this card."""
        probe, seat = copy.copy(self), self.position.seat
        probe.position = self.position.copy()
        probe._lose(seat, card)
        probe._gain(seat, card)
        return Stepper.at(probe.position, self.rules)

    def _see_if_out(self, seat: int) -> None:
        player = self.position.seats[seat]
        if self.rules.floating and not player.hand.size:
            player.floating = True
            self._uncover()
            self._end_turn(seat, floats=True)
        elif not player.hand.size:
            require(self.rules.go_out_by_hit, f"the last {card_word(self.rules)} must be discarded")
            self.is_over, self.out = True, seat

    def _skip_in(self, text: str) -> re.Match[str] | None:
        """The cards and then the victim, as in "Y4 S Bo". A player may be called Skip."""
        found = _SKIP_ON.fullmatch(text)
        is_card = found and _CARD.fullmatch(found[2]) and found[2] not in self.read.people.spellings
        return None if is_card else found

    def _discard(self, seat: int | None, text: str) -> None:
        if skip := self._skip_in(text):
            self._skip(seat, skip[2])
            return
        player = self.position.seats[self._mover(seat)]
        if (card := self.read.card(text, own_cards(player))) == SKIP:
            self._skip(seat, "")
            return
        self._part_with(self._after_the_draw(seat), card, f"discard {NAMES[card]}")

    def _skip(self, seat: int | None, text: str) -> None:
        seat = self._after_the_draw(seat)
        at = self._with_in_hand(SKIP)
        at.game.choice = ASK_SKIP
        victims = listed([f"seat {victim}" for victim in at.codes()], MAX_PLAYERS, "or")
        require_one([] if text else at.legal_moves(), "Say who is skipped")
        victim = self.read.people.place(text.removeprefix("on "))[0] if text else at.codes()[0]
        require(victim in at.codes(), f"seat {victim} cannot be skipped now, but only {victims}")
        self._part_with(seat, SKIP, f"skip seat {victim}", victim)

    def _part_with(self, seat: int, card: int, move: str, victim: int | None = None) -> None:
        position, player = self.position, self.position.seats[seat]
        self._decide(seat, move)
        self._see_unhit(seat)
        self._lose(seat, card)
        self._turn_up(card)
        if victim is None:
            player.refused = _joined(player.refused, [card])
        else:
            position.seats[victim].skipped = True
        self._note(seat, move)
        self._end_turn(seat)

    def _see_unhit(self, seat: int) -> None:
        if (player := self.position.seats[seat]).laid and seat != self.me:
            player.unhit = Wanted(members(Stepper.at(self.position, self.rules).game.table.wanted))

    def _end_turn(self, seat: int, floats: bool = False) -> None:
        self.out = None if floats or self.position.seats[seat].hand.size else seat
        self.is_over = self.out is not None or self.position.turn == MAX_TURNS
        self._pass_turn_to(seat + 1)

    def _miss(self, seat: int | None, text: str) -> None:
        """Nothing is known of that player's cards any more, nor of the one that they threw."""
        seat = self._mover(seat)
        player = self.position.seats[seat]
        if not self._has_drawn:
            if not (self._hidden or self.rules.boneyard):
                self._reshuffle()
            self._begin_turn(seat, None)
            player.draws += 1
        player.hand, player.known = Holding.of((), player.hand.size - 1), Cards()
        self._buried, self._knows_discards = len(self.position.face_up), False
        self._note(seat, "?")
        self._end_turn(seat, player.floating)

    def _cards_alone(self, seat: int | None, text: str) -> None:
        skip = self._skip_in(text)
        player, is_mine = self.position.seats[self._mover(seat)], self.position.seat == self.me
        if is_mine and not self._has_drawn and (both := _THEN_A_NUMBER.fullmatch(text)):
            self._draw(seat, both[1])
            text = both[2]
        cards = self.read.cards_alone(
            skip[1] if skip else text, own_cards(player) if self._has_drawn else ()
        )
        names = [self.read.palette.shown(NAMES[card]).lower() for card in cards]
        if is_mine and not self._has_drawn and names:
            require(not player.hand.unseen or names[1:], self.why_no_advice().rstrip("."))
            self._draw(seat, names.pop(0))
            require(names or not skip, "give the card that you drew, and then the skip")
        require(len(names) < 2, f"give only the card that seat {self.position.seat} threw")
        for name in names:
            self._discard(seat, f"{name} {skip[2]}" if skip else name)

    def taps(self) -> Iterator[Tap]:
        position, seat = self.position, self.position.seat
        if self._lacks_cards:
            yield Tap(
                "the three phase cards",
                "cards",
                picks=SHOWN_CARDS,
                among=goals_to_ask(self.rules)[0],
                is_due=True,
            )
            return
        yield from self._mending_taps()
        if not self._has_drawn:
            is_due = self._lacks_offers and (seat == self.me or not position.turn)
            is_heap = self.rules.boneyard and position.turn
            picks, picked = (0, position.face_up) if is_heap else (1, Cards())
            label = "what lies face up"
            yield Tap(label, "top", picks=picks, picked=picked, is_due=is_due, is_rare=True)
            if position.turn and not self.rules.boneyard:
                yield Tap("the discards were shuffled", "reshuffle", is_rare=True)
        if self._must_declare:
            return
        if seat == self.me and not self._has_drawn:
            yield Tap("you drew", "draw", DECK, picks=1)
        elif seat != self.me:
            yield from self._rivals_taps(seat)
        for other, player in enumerate(position.seats):
            if not (player.laid or player.sits_out):
                yield Tap(f"seat {other} has laid", f"seat {other} laid", picks=0, is_rare=True)

    def _rivals_taps(self, seat: int) -> Iterator[Tap]:
        offers = [] if self._has_drawn else sorted(set(self._offers))
        does = "throws" if self._has_drawn else "draws, and throws"
        yield Tap(f"seat {seat} {does}", "discard", picks=1, is_due=True)
        for card in offers:
            yield Tap(f"takes {NAMES[card]}", f"take {NAMES[card]}", lying(card), len(offers) < 2)
        verb = "hit" if self.position.seats[seat].laid else "lay"
        yield Tap(f"{verb}s", verb, picks=int(verb == "hit"))
        yield Tap("missed it", "?")


def own_cards(player: RummySeat) -> Cards:
    """The cards that a bare number may mean."""
    return Cards() if player.hand.unseen else player.hand


def _joined(cards: Iterable[int], others: Iterable[int]) -> Cards:
    return Cards(sorted({*cards, *others}))
