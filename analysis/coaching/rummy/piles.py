"""Keep track of where the cards are, in a real round of one of the Phase 10 games."""

import itertools
import re
from collections.abc import Iterable
from typing import Self

from analysis.coaching.rummy.told_melds import phase_cards_in
from analysis.coaching.rummy.words import card_word
from analysis.coaching.table.reader import Clause
from analysis.coaching.table.round import Round
from simcore.cards import SKIP, members
from simcore.limits import MIN_HIDDEN
from simcore.notation.cards import Cards, less, names_of
from simcore.notation.documents import require
from simcore.notation.position import Holding
from simcore.notation.rummy.position import RummyPosition, RummySeat, Wanted
from simcore.prose import counted


class Piles(Round):
    position: RummyPosition

    def _begin(self, before: Self | None) -> None:
        board, rules = self.board, self.rules
        self.position = RummyPosition(round=board.round, starter=board.starter, turn=0)
        self.position.tiebreak = bool(board.tied)
        for seat, score in enumerate(board.scores):
            player = RummySeat(score, sits_out=bool(board.tied) and seat not in board.tied)
            player.hand = Holding.of((), 0 if player.sits_out else rules.hand_size)
            player.failed, player.unhit = board.failed[seat] if board.failed else 0, Wanted()
            if rules.any_order:
                player.made = [phase + 1 for phase in members(board.made[seat])]
            elif rules.plays_in_order:
                player.phase = min(board.phases[seat], len(rules.phases))
            player.saved = before.position.seats[seat].saved if before else Holding()
            self.position.seats.append(player)
        self._phase_deck: list[int] = (before and before.position.phase_deck) or []
        self._buried = 0  # the discards that lie under one that was missed
        self._knows_discards = False  # whether every card that lies face up has been told
        self._open_play()

    def _open_play(self) -> None:
        """Before the first turn. A skip that was turned up waits until I have declared."""
        position, starter = self.position, self.board.starter or 0
        position.seats[starter].skipped = False
        self._pass_turn_to(starter)  # who may sit a tie-break out
        position.seats[position.seat].skipped = SKIP in position.top + position.out_of_play
        if self._must_declare:
            position.seat, position.choice = self.me or 0, "declare"
        else:
            self._pass_turn_to(starter)

    @property
    def _must_declare(self) -> bool:
        is_asked = self.rules.declare_phase and not self.position.tiebreak
        return is_asked and self.me is not None and not self.position.seats[self.me].declared

    @property
    def _is_a_position(self) -> bool:
        return not (self.is_over or self._lacks_cards)

    @property
    def _lacks_cards(self) -> bool:
        return self.rules.is_quickplay and not self.position.phase_cards

    @property
    def _has_drawn(self) -> bool:
        return self.position.choice == "lay"

    @property
    def _lacks_offers(self) -> bool:
        """Whether a turn is to begin, and what may be taken is not known."""
        return not (self._has_drawn or self.position.top or self._knows_discards)

    @property
    def _offers(self) -> Cards:
        lying = self.position.face_up if self.rules.boneyard else self.position.top
        return Cards(filter(self.rules.can_take, lying))

    def _placed(self) -> Iterable[int]:
        position = self.position
        held = [
            *(seat.hand + seat.saved for seat in position.seats),
            *(group.cards for group in position.groups),
        ]
        return itertools.chain(*held, position.top, position.face_up, position.out_of_play)

    @property
    def _hidden(self) -> int:
        unseen = sum(player.unseen for player in self.position.seats)
        return sum(self.rules.copies) - len(list(self._placed())) - unseen

    def _require_unseen(self, cards: Iterable[int], remedy: str = "") -> None:
        is_low = self._hidden < MIN_HIDDEN and not self.rules.boneyard
        super()._require_unseen(
            cards, "; if the pile has been shuffled, reshuffle" if is_low else ""
        )

    def _lose(self, seat: int, card: int) -> None:
        super()._lose(seat, card)
        self.position.seats[seat].known = less(self.position.seats[seat].known, [card])

    def _hand(self, seat: int | None, text: str) -> None:
        player, cards = self.position.seats[self._mine(seat)], self.read.cards(text)
        due = counted(player.hand.size, card_word(self.rules))
        require(len(cards) == player.hand.size, f"you hold {due} now, and that is {len(cards)}")
        player.hand = Holding()
        self._require_unseen(cards)
        player.hand, player.known = (
            Holding.of(sorted(cards), len(cards)),
            less(player.known, less(player.known, cards)),
        )
        self._note(self.me, f"hand {names_of(player.hand)}")

    def _top(self, seat: int | None, text: str) -> None:
        """In a boneyard, all that lies there."""
        position, cards = self.position, self.read.cards(text)
        is_pile = not (self.rules.boneyard and position.turn)
        require(len(cards) == 1 or not is_pile, "one card lies face up. Name it, as in top G8")
        require(not self._has_drawn or not is_pile, "the top card is told between two turns")
        require(SKIP not in cards or is_pile, "a skip never lies in the boneyard")
        position.top, position.face_up = (
            Cards(),
            Cards() if self.rules.boneyard else position.face_up,
        )
        position.out_of_play = position.out_of_play if position.turn else Cards()
        self._require_unseen(cards)
        for card in cards:
            self._turn_up(card)
        self._knows_discards |= self.rules.boneyard or not position.turn
        if not position.turn:
            self._open_play()
        self._note(None, f"top {names_of(cards)}".strip())

    def _clauses(self, line: str) -> list[Clause]:
        cards = re.fullmatch(rf"(?:{self.VERBS['cards']})\b[: ]*(.*)", line)
        return [Clause(None, "cards", cards[1])] if cards else super()._clauses(line)

    def _cards(self, seat: int | None, text: str) -> None:
        require(self.rules.is_quickplay, "phase cards are for quickplay. For your own, type hand")
        require(not self.position.groups, "somebody has laid, so the phase cards are settled")
        shown, deck = phase_cards_in(text, self.rules), self._phase_deck
        for place, number in enumerate(shown):  # a card that has been put away shows a refill
            everything = set(range(1, len(self.rules.phases) + 1)) - set(shown[:place])
            deck = sorted((set(deck) if number in deck else everything) - {number})
        self.position.phase_cards, self.position.phase_deck = shown, deck
        self._note(None, f"cards {' '.join(map(str, shown))}")

    def _turn_up(self, card: int) -> None:
        position = self.position
        if not self.rules.boneyard:
            position.top = Cards([card])
        elif card == SKIP:
            position.out_of_play = Cards([*position.out_of_play, card])
        else:
            position.face_up = Cards(sorted([*position.face_up, card]))

    def _uncover(self) -> None:
        """After a turn that threw no card."""
        position = self.position
        if not self.rules.boneyard and len(position.face_up) > self._buried:
            position.top, position.face_up = (
                Cards(position.face_up[:1]),
                Cards(position.face_up[1:]),
            )

    def _reshuffle(self, seat: int | None = None, text: str = "") -> None:
        position = self.position
        require(position.face_up and not self.rules.boneyard, "there are no discards to shuffle")
        position.reshuffled, position.face_up = Cards(sorted(position.face_up)), Cards()
        self._buried = 0
        self._note(None, "reshuffle")

    def _pass_turn_to(self, seat: int) -> None:
        while (player := self.position.seats[seat % self.players]).sits_out or player.skipped:
            player.skipped, seat = False, seat + 1
        self.position.seat = seat % self.players
        self.position.choice = "retrieve" if self.rules.save_pile else "take"
