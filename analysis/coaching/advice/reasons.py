"""The reason for each move: a claim about the cards, which the playouts bear out."""

import functools
import itertools
from collections.abc import Sequence

from analysis.coaching import family_part
from analysis.coaching.advice.claims import Claim, Claims
from analysis.coaching.advice.move_race import MoveRace

_BORNE_OUT = 2.0  # standard errors
_MOST_OTHERS, _NEAREST = 12, 3  # the moves that the best is set against: for a danger; for the rest

_OBVIOUS = ("wild", "needed", "costly")  # true of nearly every move, so no reason for the best


class Reasons:
    """Moves are the numbers of a race's lines."""

    def __init__(self, race: MoveRace) -> None:
        self._race = race
        self._claims: Claims = family_part(race.position.rules, "claims").CLAIMS(race.position)
        self._outcome = functools.cache(lambda line: self._claims.outcome(race.lines[line]))

    def claim(self, better: int, worse: int) -> Claim | None:
        good, bad = self._outcome(better), self._outcome(worse)
        shared = {feat.kind for feat in self._claims.feats(bad)}
        feats = (feat for feat in self._claims.feats(good) if feat.kind not in shared)
        found = itertools.chain(feats, self._claims.contrasts(good, bad))
        return next((each for each in found if self._is_borne_out(each, better, worse)), None)

    def _is_borne_out(self, claim: Claim, better: int, worse: int) -> bool:
        if not claim.aim:
            return True
        lead = self._race.aims[claim.aim].lead(better, worse)
        return lead.value > _BORNE_OUT * lead.error

    def in_favour(self, best: int, worse: Sequence[int]) -> str:
        """Against the first of some moves that are clearly worse."""
        outcome = self._outcome(best)
        remark = self._claims.remark(outcome)
        for feat in self._claims.feats(outcome):
            return feat.in_favour
        claims = [self.claim(best, other) for other in worse[:_MOST_OTHERS]]
        urgent = [claim for claim in claims if claim and claim.kind == "feeds out"]
        plain = [claim for claim in claims[:_NEAREST] if claim and claim.kind not in _OBVIOUS]
        for claim in [*urgent, *plain, *([] if remark else filter(None, claims[:_NEAREST]))]:
            return claim.in_favour
        if len(self._race.lines) == 1:
            return "it is the only move"
        verdict = "the playouts favour it" if worse else "no other move does better in the playouts"
        return ", and ".join(filter(None, [remark, verdict]))

    def against(self, line: int, best: int, is_tied: bool) -> str:
        if is_tied:
            remark = self._claims.remark(self._outcome(line))
            return ", and ".join(
                filter(None, [remark, "the playouts cannot tell it from the best"])
            )
        claim = self.claim(best, line)
        return claim.against if claim else "the playouts favour the best move"
