"""A position in mahjong, from what one player can see."""

from dataclasses import dataclass

from simcore.cards import NO_CARD, RACK_SIZE, name_of
from simcore.games.mahjong.hidden import take_up
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import ASK_CALL, ASK_THROW, PLAYERS, UNKNOWN, expose
from simcore.melds.card_lists import CardList
from simcore.melds.fit import least_missing
from simcore.play.advice import Option, Position
from simcore.play.family import Family
from simcore.play.position import counts_of
from simcore.rules.model import Rules


@dataclass(frozen=True)
class Rival:
    board: int = UNKNOWN
    shown: tuple[int, ...] = ()


@dataclass(frozen=True)
class Observation:
    rules: Rules
    hand: list[int]
    board: int
    rivals: list[Rival]
    turns: int  # that each player has had
    thrown: list[int]
    gone: list[int]
    thrower: int


class TilePosition(Position):
    def __init__(self, family: Family, seen: Observation) -> None:
        rows, self._seen = list(seen.rules.boards[seen.board].rows), seen
        shown = [tile for rival in seen.rivals for tile in rival.shown]
        super().__init__(family, PLAYERS, rows, [*seen.hand, *seen.thrown, *seen.gone, *shown])
        table = self.game.table
        table.hidden = self.unseen.sum() - RACK_SIZE * len(seen.rivals) + len(shown)
        self.require_cards_to_draw(table.hidden)
        table.dead, table.seat = counts_of(seen.thrown + seen.gone), seen.thrower
        table.thrown, table.turn = [*seen.thrown, NO_CARD][0], seen.turns * PLAYERS
        self.view.boards = [seen.board, *(rival.board for rival in seen.rivals)]
        self.game.boards = self.view.boards.clip(0)
        for seat, rival in enumerate(seen.rivals, 1):
            if rival.shown:
                take_up(self.game, seat, CardList(cards=rival.shown, size=RACK_SIZE))
                expose(self.game, seat)
        take_up(self.game, 0, CardList(cards=seen.hand, size=len(seen.hand)))

    def options(self, names: dict[int, str]) -> list[Option]:
        hand, thrown = self._seen.hand, self._seen.thrown
        if made := [row for row in self.goals if not least_missing(hand, [row], self.rules)[0]]:
            best = max(made, key=lambda row: row.points)
            self.settled = (f"mahjong with {best}", best.points)
            return []
        if not thrown:
            return self.partings(ASK_THROW, "throw", hand, names)
        tile, may_call = name_of(thrown[0]), possible_callers(self.game) & 1
        calling = [Option(f"call {tile}", ASK_CALL, 1, hand + thrown)] * may_call
        return [Option(f"let {tile} go", ASK_CALL, 0, hand), *calling]
