"""What can be said for a move in the Phase 10 games, from what the others have shown."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from analysis.coaching.advice.claims import MINOR, Claim, Outcome
from analysis.coaching.advice.move_race import HINDRANCE, OWN_POINTS, PROGRESS
from analysis.coaching.rummy.decision import CardDecision
from analysis.coaching.rummy.words import card_word, open_goals
from simcore.cards import SKIP, number_on
from simcore.prose import counted


class Rivals:
    def __init__(self, decision: CardDecision, name: Callable[[int], str]) -> None:
        self._rules, self._formatter, self._name = decision.rules, decision.formatter, name
        self._position: Any = decision.position
        self._players, self._seats, self._takers = (
            self._position.seats,
            decision.rivals,
            decision.takers,
        )
        self._noun = card_word(self._rules)

    def _cards(self, seat: int) -> str:
        return counted(self._players[seat].hand.size, self._noun)

    def urgency(self) -> str:
        laid = [seat for seat in self._seats if self._players[seat].laid]
        nearest = sorted(laid, key=lambda seat: self._players[seat].hand.size)[:1]
        return "".join(
            f", and {self._formatter.who(seat)} is {self._state(seat)}" for seat in nearest
        )

    def _state(self, seat: int) -> str:
        return "floating" if self._players[seat].floating else f"down to {self._cards(seat)}"

    def _hitter(self, move: Outcome, to_go_out: bool) -> str:
        """Who can take the move's discard and hit it, if anybody."""
        for card, seat in itertools.product(move.lost, self._takers if move.hand else ()):
            player = self._players[seat]
            can_hit = player.laid and self._rules.can_take(card) and move.more.wanted >> card & 1
            if can_hit and (player.hand.size == 1) == to_go_out:
                can = f"{self._formatter.who(seat)} can hit the {self._name(card)}"
                return f"{can} and go out" if to_go_out else can
        return ""

    def letting_out(self, move: Outcome) -> Iterator[Claim]:
        """It is the better move that does."""
        if fact := self._hitter(move, True):
            in_favour = f"{fact}, and the playouts favour ending the round now"
            yield Claim(
                "lets out", in_favour, f"the playouts favour ending the round now, and {fact}"
            )

    def hastening(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if (fact := self._hitter(good, False)) and not self._hitter(bad, False):
            fact += ", which leaves the others less time to lay"
            yield Claim("hastens", fact, f"it keeps the round going, where {fact}", HINDRANCE)

    def holding_back(self, good: Outcome, bad: Outcome, to_go_out: bool) -> Iterator[Claim]:
        if (fact := self._hitter(bad, to_go_out)) and not self._hitter(good, to_go_out):
            kept = f"{good.spares(bad.lost[0], self._name(bad.lost[0]))}, for {fact}"
            if to_go_out:
                yield Claim("feeds out", kept, fact)
            else:  # the round ends sooner, which may cost the phase or points
                yield from (
                    Claim("feeds", kept, fact, aim) for aim in (PROGRESS, OWN_POINTS, MINOR)
                )

    def collecting(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        for seat in (seat for seat in self._takers if not self._players[seat].laid):
            who = self._formatter.who(seat)
            for card in bad.lost:
                sort, took = self._collected(seat, card)
                if took and not any(self._collected(seat, other)[1] for other in good.lost):
                    fact = (
                        f"{who} has taken {self._formatter.cards(took)}, and may want more {sort}"
                    )
                    kept = f"{good.spares(card, self._name(card))}, for {fact}"
                    yield Claim("collects", kept, fact, HINDRANCE)

    def refusing(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        for seat, ours, theirs in itertools.product(self._takers[:1], good.lost, bad.lost):
            player, number = self._players[seat], number_on(ours)
            refused = set(map(number_on, player.refused)) - {0}
            is_by_number = not any(group.color for group in self._groups_of(seat))
            if (
                is_by_number
                and not player.laid
                and {number, number_on(theirs)} & refused == {number}
            ):
                fact = f"{self._formatter.who(seat)} has already let another {number} go"
                yield Claim("refused", fact, f"the {self._name(ours)} is safer: {fact}", HINDRANCE)

    def _groups_of(self, seat: int) -> list[Any]:
        goals = open_goals(self._position, self._players[seat], self._rules).values()
        return [group for goal in goals for group in goal.groups]

    def _collected(self, seat: int, card: int) -> tuple[str, list[int]]:
        """What a player's phase would make of a card, and those like it that they took."""
        player, groups = self._players[seat], self._groups_of(seat)
        naturals = [each for each in player.known if number_on(each) and number_on(card)]
        same = [each for each in naturals if number_on(each) == number_on(card)]
        if same and any(group.pattern == "set" for group in groups):
            return f"{number_on(card)}s", same
        has_colors = any(group.has_one_color for group in groups)
        same = [each for each in naturals if each % 4 == card % 4 and has_colors]
        return f"{self._rules.color_names[card % 4]} {self._noun}s", same

    def skipping(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        ours, theirs = good.more.victim, bad.more.victim
        if ours is not None and theirs is not None:
            for fact in self._threats(ours, theirs):
                yield Claim("victim", fact, fact)
        elif (
            good.more.skips
            and bad.thrown_but_kept_by(good)
            and good.more.has_laid == bad.more.has_laid
        ):
            whom = "somebody" if ours is None else self._formatter.who(ours)
            claim = Claim(
                "skips",
                f"it costs {whom} a turn, and you keep the {self._name(bad.lost[0])}",
                f"it gives up the {self._name(bad.lost[0])}, where the skip would cost {whom} a "
                "turn",
            )
            yield from (claim._replace(aim=aim) for aim in (HINDRANCE, PROGRESS, MINOR))
        elif bad.more.skips and SKIP in good.hand and not good.more.skips and not self.urgency():
            fact = "the skip, though nobody else has laid yet"
            yield Claim(
                "holds", "it saves the skip until somebody has laid", f"it spends {fact}", MINOR
            )

    def _threats(self, seat: int, other: int) -> Iterator[str]:
        """In what the one is more of a danger than the other."""
        (first, second), who = (self._players[n] for n in (seat, other)), self._formatter.who
        ahead, behind = ((len(p.made) + 1 if p.made else p.phase or 1) for p in (first, second))
        if first.laid and first.hand.size < second.hand.size:
            theirs = f"{who(other)} has {second.hand.size}"
            yield f"{who(seat)} is {self._state(seat)}, and {theirs}"
        if ahead > behind:
            yield f"{who(seat)} is {counted(ahead - behind, 'phase')} ahead of {who(other)}"
        if second.laid and not first.laid:
            yield f"{who(seat)} can still be kept from laying, and {who(other)} has laid"
        if ahead == behind and self._rules.score_sign * (first.score - second.score) > 0:
            yield f"{who(seat)} has the better score: {first.score} against {second.score}"
        if self._seats.index(seat) < self._seats.index(other):
            yield f"{who(seat)} would play sooner than {who(other)}"
