"""A real round of one of the Phase 10 games, and how it ends."""

import math
from collections.abc import Iterator

from analysis.coaching.rummy.ending import completed_entries
from analysis.coaching.rummy.masters_turns import MastersTurns
from analysis.coaching.rummy.words import open_goals
from analysis.coaching.table.ending import Blank, Entries
from simcore.engine.scoreboard import RoundResult
from simcore.games.rummy.state import points_of
from simcore.notation.documents import require
from simcore.rules.text.hands import check_supply, read_cards, with_colors


class CardRound(MastersTurns):
    def blank(self, seat: int) -> Blank | None:
        player, is_out = self.position.seats[seat], seat == self.out
        if self.board.tied:
            return None if player.sits_out else Blank(None, is_out=is_out)
        if self.rules.is_quickplay:
            laid = player.score - self.board.scores[seat]
            return Blank(f"{laid}+" if is_out else str(laid or ""), is_out=is_out)
        is_known = self.is_over and not player.hand.unseen
        points = str(points_of(player.hand, self.rules)) if is_known else ""
        return Blank(
            points, True, tuple(open_goals(self.position, player, self.rules)), player.laid
        )

    @property
    def ends_the_game(self) -> bool:
        return 0 < self.rules.target <= max(player.score for player in self.position.seats)

    def points_in(self, text: str) -> int:
        if self.rules.is_quickplay:
            return super().points_in(text)
        cards = read_cards(text, self.rules.wild_card)
        check_supply(cards, self.rules.copies)
        most = self.rules.hand_size
        require(len(cards) <= most, f"that is {len(cards)} cards, and a hand has at most {most}")
        return points_of(with_colors(cards, self.rules.copies), self.rules)

    def doubts(self, result: RoundResult) -> Iterator[str]:
        rules = self.rules
        if rules.is_quickplay and result.out is None:
            yield "Nobody is marked out, so the start moves on by one."
        values = (rules.low, rules.high, rules.skip, rules.wild)
        if all(values) and not self.board.tied:
            if not 1 <= result.points.count(0) <= (self.players if rules.floating else 1):
                yield "One player goes out with 0 points, unless the round was broken off."
            for points in (points for points in result.points if points % math.gcd(*values)):
                yield f"No cards count {points} points. One card is written with its colour."

    def completed(self, entries: Entries) -> Entries:
        return completed_entries(entries, self.position, self.board, self.rules, self.out)


ROUND = CardRound
