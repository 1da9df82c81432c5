"""A real round of one of the Phase 10 games."""

from analysis.coaching.rummy.masters_turns import MastersTurns


class CardRound(MastersTurns):
    @property
    def ends_the_game(self) -> bool:
        return 0 < self.rules.target <= max(player.score for player in self.position.seats)


ROUND = CardRound
