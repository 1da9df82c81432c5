"""What can be said for a move in mahjong."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from analysis.coaching.advice.claims import DECISIVE, MINOR, Claim, Claims, Outcome
from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.move_race import OWN_POINTS, PROGRESS, RIVALS_POINTS
from simcore.cards import JOKER, NAMES
from simcore.prose import counted, listed
from simcore.rules.goals import Goal, has_space
from simcore.simulation.infoset import Candidate


class TileClaims(Claims):
    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        self._position: Any = decision.position

    def outcome(self, candidate: Candidate) -> Outcome:
        return self._outcome(
            candidate, list((Counter(self.hand) - Counter(candidate.hand)).elements())
        )

    def feats(self, move: Outcome) -> Iterator[Claim]:
        if not move.missing:
            does = f"makes mahjong, for {counted(self._row_for(move.hand).points, 'point')}"
            yield Claim("ends", f"it {does}", f"it passes up a tile that {does}")

    def contrasts(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        yield from self._holding_back(good, bad, to_win=True)
        yield from self._nearness(good, bad)
        yield from self._wild_thrown(good, bad)
        yield from self._calling(good, bad)
        yield from self._no_space(good, bad)
        yield from self._prospects(good, bad)
        yield from self._other_rows(good, bad)
        yield from self._holding_back(good, bad, to_win=False)

    def remark(self, move: Outcome) -> str:
        if move.lost and not any(
            tile == JOKER or has_space(self.goals, tile) for tile in move.lost
        ):
            return f"no space on your board takes {self.formatter.cards(move.lost)}"
        is_spare = move.lost and move.missing == self._missing(self.hand)
        tiles = self.formatter.cards(move.lost)
        if is_spare and len(move.lost) == 1 and not move.fact("rows"):
            return f"the {tiles} counts toward none of your nearest rows"
        if move.gained and move.missing < self._missing(self.hand):
            return f"it leaves you {self._short(move.missing)} of {self._use_of(0, move.hand)}"
        if self._position.choice == "call" and not (
            move.gained or move.fact("needed", self.decision.view.table.thrown)
        ):
            return f"the {self._position.thrown.text} would bring you no nearer to mahjong"
        return f"{self._use_of(0, move.hand)}, your nearest, can spare {tiles}" if is_spare else ""

    def _alike(self, tile: int) -> tuple[str, list[int]]:
        return NAMES[tile], [tile] if has_space(self.goals, tile) else []

    def _row_for(self, hand: list[int]) -> Goal:
        return min(self.goals, key=lambda row: (self._missing(hand, [row]), -row.points))

    def _use_of(self, tile: int, hand: list[int]) -> str:
        return f"row {self.goals.index(self._row_for(hand)) + 1}"

    def _goal_name(self, goal: Goal) -> str:
        return f"row {self.goals.index(goal) + 1}, worth {goal.points}"

    def _calling(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        is_hidden = not self._position.seats[self.decision.seat].exposed
        for tile in bad.gained:
            if bad.missing == good.missing:
                fact = f"the {NAMES[tile]} brings you no nearer to mahjong"
                fact += ", and calling shows your tiles" if is_hidden else ""
                yield Claim("useless", fact, fact)
            elif is_hidden:
                fact = f"calling leaves you {self._short(bad.missing)}, but shows your tiles"
                yield Claim("exposes", fact, fact, MINOR)
        for tile in good.gained:
            if good.hand.count(tile) == 2:
                fact = f"a pair of {NAMES[tile]}s"
                yield Claim("pairs up", f"it gives you {fact}", f"it passes up {fact}", PROGRESS)
            thrower, players = self._position.player, self.formatter.players
            between = range(thrower + 1, thrower + (self.decision.seat - thrower) % players)
            if names := [self.formatter.who(seat % players) for seat in between]:
                fact = f"calling takes a turn from {listed(names)}"
                yield Claim("passes over", fact, f"it lets play go on, where {fact}", RIVALS_POINTS)

    def _no_space(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        for tile in self._swapped(good, bad)[0]:
            if tile != JOKER and not has_space(self.goals, tile):
                fact = f"no space on your board takes the {NAMES[tile]}"
                yield Claim(
                    "no space", fact, f"it keeps the {NAMES[tile]}, though {fact}", PROGRESS
                )

    def _other_rows(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        cheap, dear = self._row_for(bad.hand), self._row_for(good.hand)
        if bad.missing < good.missing and cheap.points < dear.points:
            fact = (
                f"{self._use_of(0, good.hand)} is worth {dear.points}, and "
                f"{self._use_of(0, bad.hand)} only {cheap.points}"
            )
            against = f"it leaves you {self._short(bad.missing)}, but {fact}"
            yield Claim("dearer row", fact, against, OWN_POINTS)
        yield from self._other_goals(good, bad)

    def _holding_back(self, good: Outcome, bad: Outcome, to_win: bool) -> Iterator[Claim]:
        if (fact := self._caller(bad, to_win)) and not self._caller(good, to_win):
            kind, aim = ("feeds out", DECISIVE) if to_win else ("feeds", RIVALS_POINTS)
            yield Claim(kind, f"it keeps the {self._name(bad.lost[0])}, for {fact}", fact, aim)

    def _caller(self, move: Outcome, to_win: bool) -> str:
        """Who is seen to want the tile that is thrown, if anybody."""
        thrown = move.lost if self._position.choice == "throw" else []
        for tile, (seat, player) in itertools.product(thrown, enumerate(self._position.seats)):
            if player.exposed and seat != self.decision.seat and tile != JOKER:
                rows, hand = self.rules.boards[player.board - 1].rows, list(player.hand)
                before, after = (self._missing(each, rows) for each in (hand, [*hand, tile]))
                if after < before and (after == 0) == to_win:
                    gain = "for mahjong" if to_win else f"and be {self._short(after)}"
                    return f"{self.formatter.who(seat)} can call the {NAMES[tile]} {gain}"
        return ""


CLAIMS = TileClaims
