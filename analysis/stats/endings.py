"""Games that nobody won and rounds that nobody ended, which colour every other figure."""

from dataclasses import astuple, dataclass

from simcore.limits import MAX_ROUNDS

_MATTERS = 0.01


@dataclass(frozen=True)
class Endings:
    games: int = 0
    unfinished: int = 0
    rounds: int = 0
    stalled: int = 0

    def __add__(self, other: "Endings") -> "Endings":
        return Endings(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def unfinished_share(self) -> float:
        return self.unfinished / max(self.games, 1)

    @property
    def stalled_share(self) -> float:
        return self.stalled / max(self.rounds, 1)


def warnings_of(*experiments: Endings) -> list[str]:
    """A sentence for each of the two, if it is common in any of the experiments."""
    unfinished = max((endings.unfinished_share for endings in experiments), default=0)
    stalled = max((endings.stalled_share for endings in experiments), default=0)
    lead = "Beware:" if len(experiments) == 1 else "Beware: in one of the experiments,"
    sentences = {
        f"{lead} {unfinished:.0%} of the games were unfinished after {MAX_ROUNDS} rounds. Nobody "
        "won those, so win shares add up to less than 100%, and lengths are cut short.": unfinished,
        f"{lead} {stalled:.0%} of the rounds stalled, with nobody out. How such a round ends is a "
        "rule that we assumed, and these figures depend on it.": stalled,
    }
    return [sentence for sentence, share in sentences.items() if share >= _MATTERS]
