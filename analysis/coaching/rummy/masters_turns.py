"""The lines of a real table that only Masters' rules have: declaring, and the save pile."""

import re
from collections.abc import Iterator
from typing import ClassVar

from analysis.coaching.rummy.turns import Turns, own_cards
from analysis.coaching.rummy.words import goals_to_ask, open_goals
from analysis.coaching.taps import Tap
from simcore.cards import NAMES
from simcore.notation.cards import Cards, less, names_of
from simcore.notation.documents import require
from simcore.notation.position import Holding
from simcore.rules.lookup import phase_number, read_goal
from simcore.rules.model import SAVED_CARDS


class MastersTurns(Turns):
    VERBS: ClassVar = Turns.VERBS | {
        "declare": "declares?|declared",
        "pile": "(?:my )?(?:saved? )?pile(?: is| has)?",
        "save": "saves?|saved",
        "retrieve": "retrieves?|retrieved",
    }

    @property
    def help(self) -> str:
        lines = {
            self.HELP: True,
            "After the deal say: Bo declares 4, for each player.": self.rules.declare_phase,
            "For the save pile: saves and retrieves, with the card if it is yours. If you lose "
            "track, type pile and your saved cards, or Bo pile 2.": self.rules.save_pile,
        }
        return "\n".join(line for line, applies in lines.items() if applies)

    def _declare(self, seat: int | None, text: str) -> None:
        """Another's may be told late, or not at all."""
        require(self.rules.declare_phase, "under these rules nobody declares a phase")
        require(not self.position.tiebreak, "nobody declares in a tie-break")
        seat = self._mine(seat) if seat is None else seat
        player, named = self.position.seats[seat], re.sub(r"^phase ?", "", text)
        require(named, "say which phase, as in: declares 4")
        require(not player.laid, f"seat {seat} has laid phase {player.laid}")
        if (index := phase_number(named, self.rules)) is None:
            goal = read_goal(named, self.rules)
            require(goal in self.rules.phases, f"'{goal}' is no phase of this game")
            index = self.rules.phases.index(goal)
        require(index + 1 not in player.made, f"seat {seat} has made phase {index + 1} already")
        move, is_due = f"declare phase {index + 1}", seat == self.me and self._must_declare
        if is_due:
            self._decide(seat, move)
        player.declared = index + 1
        if is_due:
            self._open_play()
        self._note(seat, move)

    def _pile(self, seat: int | None, text: str) -> None:
        require(self.rules.save_pile, "these rules have no save pile")
        seat = self._mine(seat) if seat is None else seat
        player = self.position.seats[seat]
        player.saved, text = Holding(), re.sub("^(empty|none|nothing)$", "0", text)
        if seat == self.me and text != "0":
            require(cards := self.read.cards(text), "name your saved cards, or type pile 0")
            self._require_unseen(cards)
            player.saved = Holding(sorted(cards))
        else:
            require(re.fullmatch("[0-9]", text), f"say how many, as in: seat {seat} pile 2")
            player.saved = Holding.of((), int(text))
        require(player.saved.size <= SAVED_CARDS, f"a pile holds {SAVED_CARDS} cards at most")
        self._note(seat, f"pile {names_of(player.saved) or text}")

    def _secret_card(self, seat: int, text: str, among: Cards, verb: str) -> int | None:
        require(self.rules.save_pile, "these rules have no save pile")
        if seat != self.me:
            require(text in ("", "a card"), "only your own saved cards are seen")
            return None
        require(text or len(set(among)) == 1, f"say which card, as in: {verb} W")
        return self.read.card(text, among) if text else among[0]

    def _save(self, seat: int | None, text: str) -> None:
        player = self.position.seats[seat := self._after_the_draw(seat)]
        card, pile = self._secret_card(seat, text, own_cards(player), "saves"), player.saved
        require(not player.has_saved, f"seat {seat} has saved a card in this round already")
        require(pile.size < SAVED_CARDS, f"seat {seat}'s pile is full. If not, type {_mend(seat)}")
        require(player.hand.size > self.rules.floating, "the last card must be discarded")
        self._decide(seat, move := "save" if card is None else f"save {NAMES[card]}")
        self._see_unhit(seat)
        if card is None:
            player.hand, player.saved = Holding.of((), player.hand.size - 1), _grown(pile)
        else:
            self._lose(seat, card)
            player.saved = _grown(pile, card)
        player.known, player.has_saved = Cards(), True
        self._note(seat, move)
        self._uncover()
        self._end_turn(seat)

    def _retrieve(self, seat: int | None, text: str) -> None:
        player = self.position.seats[seat := self._mover(seat)]
        require(not self._has_drawn, f"seat {seat} has drawn already")
        require(not player.floating, "who floats must take or draw")
        pile = player.saved
        has_any = pile.size or not self.rules.save_pile
        require(has_any, f"seat {seat}'s pile is empty. If not, type {_mend(seat)}")
        card = self._secret_card(seat, text, pile, "retrieves")
        held = f"you have saved {names_of(pile)}. If not, type pile and your saved cards"
        require(card is None or card in pile, held)
        self._decide(seat, move := "retrieve" if card is None else f"retrieve {NAMES[card]}")
        player.saved = Holding.of(less(pile, [] if card is None else [card]), pile.size - 1)
        self._see_draw(seat, card)
        self._note(seat, move)

    def taps(self) -> Iterator[Tap]:
        yield from super().taps()
        position, goals = self.position, goals_to_ask(self.rules)[0]
        for seat, player in enumerate(position.seats):
            if self.rules.declare_phase and not (position.tiebreak or player.declared):
                among = {str(n): goals[str(n)] for n in open_goals(position, player, self.rules)}
                line = f"seat {seat} declares"
                if seat != self.me:
                    yield Tap(line, line, picks=1, among=among, is_rare=bool(position.turn))
            if self.rules.save_pile and seat == self.me:
                yield Tap("your saved cards", "pile", picks=0, picked=player.saved, is_rare=True)
            elif self.rules.save_pile:
                sizes = {str(size): str(size) for size in range(SAVED_CARDS + 1)}
                label, line = f"how many seat {seat} has saved", f"seat {seat} pile"
                yield Tap(label, line, picks=1, among=sizes, is_rare=True)
        player = position.seats[position.seat]
        if self.rules.save_pile and position.seat != self.me and not player.floating:
            if player.saved.size and not self._has_drawn:
                yield Tap("retrieves", "retrieve")
            if not player.has_saved and player.saved.size < SAVED_CARDS:
                yield Tap("saves" if self._has_drawn else "draws, and saves", "save")


def _grown(pile: Holding, *cards: int) -> Holding:
    return Holding.of(sorted([*pile, *cards]), pile.size + 1)


def _mend(seat: int) -> str:
    return f"seat {seat} pile and what it holds"
