"""What can be said for declaring a phase, and for using the save pile."""

from collections.abc import Callable, Iterator

import numpy as np

from analysis.coaching.advice.claims import MINOR, Claim, Outcome
from analysis.coaching.advice.decision import Decision
from simcore.cards import WILD
from simcore.games.rummy.state import settings_of
from simcore.prose import counted


class MastersClaims:
    def __init__(self, decision: Decision, name: Callable[[int], str], noun: str) -> None:
        self._usual_draws = np.asarray(settings_of(decision.rules).paces)["usual"]
        self._name, self._noun = name, noun

    def lack(self, move: Outcome) -> str:
        short = f"are {counted(move.missing, self._noun)} short of" if move.missing else "hold"
        return f"you {short} phase {move.more.declares}"

    def declaring(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        ours, theirs = good.more.declares, bad.more.declares
        if self._usual_draws[ours - 1] > self._usual_draws[theirs - 1]:
            fact = f"{self.lack(good)}, which is usually slower to make than phase {theirs}"
            yield Claim("slower", fact, f"it can wait for another deal: {fact}")
        elif good.missing < bad.missing:
            fact = f"{self.lack(good)}, and {bad.missing} short of phase {theirs}"
            yield Claim("nearer phase", fact, fact)

    def putting_by(self, move: Outcome) -> Iterator[Claim]:
        if move.more.saves == WILD:
            fact = "a saved wild costs no points, and is yours in a later round"
            yield Claim("saves a wild", fact, f"it does not save the wild, though {fact}")

    def saving(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        ours, theirs = good.more.saves, bad.more.saves
        if theirs is not None and bad.missing > good.missing:
            fact = f"your phase needs the {self._name(theirs)}"
            yield Claim("saves a needed", fact, fact)
        elif ours is not None and theirs is None:
            fact = f"nobody else can take the {self._name(ours)}, and you can retrieve it later"
            yield Claim("saves", fact, f"it passes up saving the {self._name(ours)}", MINOR)
        elif theirs is not None and ours is None and good.hand:
            fact = "this round's one save"
            yield Claim("keeps the save", f"it keeps {fact} for later", f"it uses up {fact}", MINOR)

    def retrieving(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if bad.more.retrieves == WILD != good.more.retrieves:
            fact = "your saved wild for a time when it does more"
            yield Claim("keeps the wild", f"it keeps {fact}", "it spends a wild that can wait")
        elif bad.more.retrieves is not None and good.more.retrieves is None:
            fact = f"your saved {self._name(bad.more.retrieves)}"
            yield Claim("keeps saved", f"it keeps {fact} for later", f"it spends {fact}", MINOR)
