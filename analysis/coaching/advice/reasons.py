"""The reason for each move: the claim about the cards that accounts for most of the difference."""

import functools
import itertools
from collections.abc import Sequence

from analysis.coaching.advice.claims import DECISIVE, MINOR, Claim, Claims
from analysis.coaching.advice.move_race import MoveRace
from simcore.simulation.infoset import Candidate

_MOST_OTHERS, _NEAREST = 12, 3  # the moves that the best is set against: for a danger; for the rest
_OBVIOUS = ("wild", "needed", "costly")  # true of nearly every move, so no reason for the best
_RISKS = ("wild", "feeds out")  # which are told even of a move that is tied with the best


class Reasons:
    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self._outcome = functools.cache(claims.outcome)

    def oddness(self, candidate: Candidate) -> tuple[int, ...]:
        return self._claims.oddness(self._outcome(candidate))

    def throws_a_wild(self, candidate: Candidate) -> bool:
        return self._claims.rules.wild_card in self._outcome(candidate).lost

    def _true_claims(self, better: Candidate, worse: Candidate) -> list[Claim]:
        good, bad = self._outcome(better), self._outcome(worse)
        shared = {feat.kind for feat in self._claims.feats(bad)}
        feats = (feat for feat in self._claims.feats(good) if feat.kind not in shared)
        return list(itertools.chain(feats, self._claims.contrasts(good, bad)))

    def claim(self, better: Candidate, worse: Candidate, race: MoveRace) -> Claim | None:
        """A decisive one; or the one whose aim explains most in the playouts; or a minor one."""
        claims = self._true_claims(better, worse)
        good, bad = race.place_of(better), race.place_of(worse)
        for claim in (claim for claim in claims if claim.aim == DECISIVE):
            return claim
        measured = [claim for claim in claims if claim.aim != MINOR]
        sizes = [race.explained_by(claim.aim, good, bad, claim.at_most) for claim in measured]
        if max(sizes, default=0) > 0:
            return measured[sizes.index(max(sizes))]
        return next((claim for claim in claims if claim.aim == MINOR), None)

    def in_favour(
        self, best: Candidate, tied: Sequence[Candidate], worse: Sequence[Candidate], race: MoveRace
    ) -> str:
        """Against a plainer move if there is one, and else against the nearest that are worse."""
        outcome, others = (
            self._outcome(best),
            [each for each in tied if each.likeness != best.likeness],
        )
        for feat in self._claims.feats(outcome):
            return feat.in_favour
        plainer = [each for each in worse[:_MOST_OTHERS] if self.oddness(each) < self.oddness(best)]
        for other in sorted(plainer, key=self.oddness)[:_NEAREST]:
            if claim := self.claim(best, other, race):
                return claim.in_favour
        remark, found = self._claims.remark(outcome), []
        sensible = [each for each in worse[:_MOST_OTHERS] if not self.throws_a_wild(each)]
        for place, other in enumerate(sensible or worse[:1]):
            claim = self.claim(best, other, race) if place < _NEAREST else self._danger(best, other)
            if claim and not self._is_shared(claim, others, other):
                found.append(claim)
        found.sort(key=lambda claim: (claim.kind != "feeds out", claim.kind in _OBVIOUS))
        if found and not (remark and found[0].kind in _OBVIOUS):
            return found[0].in_favour
        if not (others or worse):
            return "it is the only move"
        return remark or (
            "the playouts favour it" if worse else "no other move does better in the playouts"
        )

    def _danger(self, best: Candidate, other: Candidate) -> Claim | None:
        claims = self._true_claims(best, other)
        return next((each for each in claims if each.kind == "feeds out"), None)

    def _is_shared(self, claim: Claim, tied: Sequence[Candidate], worse: Candidate) -> bool:
        """What the tied moves do too is no reason to pick this one, unless it is urgent."""
        is_kept = claim.in_favour.startswith("it keeps") and claim.kind != "feeds out"
        said = (
            {each.in_favour for each in self._true_claims(other, worse)}
            for other in tied[:_NEAREST]
        )
        return is_kept and any(claim.in_favour in each for each in said)

    def against(self, candidate: Candidate, best: Candidate, race: MoveRace, is_tied: bool) -> str:
        if is_tied:
            for risk in (c for c in self._true_claims(best, candidate) if c.kind in _RISKS):
                return f"{risk.against}, though the playouts show little loss in that here"
            remark = self._claims.remark(self._outcome(candidate))
            return "; ".join(filter(None, [remark, "it is about as good as the best"]))
        claim = self.claim(best, candidate, race)
        return claim.against if claim else "the playouts favour the best move"
