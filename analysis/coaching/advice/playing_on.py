"""How the table plays on after a move."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.coaching.advice.decision import Decision
from analysis.runs.settings import seat_policies
from analysis.runs.warnings import warnings_about
from analysis.stats.endings import Endings
from simcore.catalog.assembly import NEVER_STOP
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import win_model_of, without_search
from simcore.catalog.spec import PolicySource, PolicySpec, is_file, read_policy
from simcore.catalog.weights_warnings import weights_warnings
from simcore.errors import InputError
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator, compile_for_advice

Named = PolicySource | Sequence[PolicySource] | None


@dataclass(frozen=True)
class PlayingOn:
    seats: tuple[PolicySpec, ...]
    own: PolicySpec | None = None  # for the seat that asks, in the rest of this round

    def evaluator(self, position: Decision, stop: np.ndarray) -> Evaluator[Decision]:
        return Evaluator(position, self.seats, stop, self.own)

    def fit_chance(self, rules: Rules) -> None:
        """For the first seat, before advice has to wait for it."""
        win_model_of(rules, self.seats, NEVER_STOP)

    def warnings(self, rules: Rules, endings: Endings) -> list[str]:
        if rules.stalls_are_normal:
            endings = replace(endings, stalled=0)
        return warnings_about(rules, len(self.seats), self.seats, endings)

    @property
    def is_even(self) -> bool:
        return len(set(self.seats)) == 1

    @property
    def table_in_words(self) -> str:
        """For a player."""
        labels = [policy.label for policy in self.seats]
        if not self.is_even:
            return f"if the seats play as {', '.join(labels)}"
        return (
            "for ordinary players, as we assume them"
            if labels[0] == "people"
            else f"if all play as {labels[0]}"
        )

    def __str__(self) -> str:
        labels = [policy.label for policy in self.seats]
        others = f"the seats play on as {', '.join(labels)}"
        others = f"everybody plays on as {labels[0]}" if self.is_even else others
        has_own = self.own and {self.own} != set(self.seats)
        return (
            f"you play this round out as {self.own.label}, and otherwise {others}"
            if self.own and has_own
            else others
        )


def playing_on(
    rules: Rules,
    players: int,
    named: Named = None,
    bots: Sequence[str] = (),
    seat: int = 0,
    for_the_round: bool = False,
) -> PlayingOn:
    """As named; or else as the `bots`, which has a label for each seat; or else as `people`.

    Unless a policy is named, the asking `seat` plays this round out as well as it can.
    """
    compile_for_advice(rules)
    if named is not None:
        return PlayingOn(seat_policies(named, rules, players))
    expert = read_policy("expert", rules)
    seats = tuple(expert if n == seat else _bot(label, rules) for n, label in enumerate(bots))
    own = read_policy("learned" if catalog_of(rules).offers("learned") else "expert", rules)
    if for_the_round or weights_warnings([own], rules, players):
        own = expert  # learned gives a round up where that helps it to win the game
    return PlayingOn(seats or seat_policies("people", rules, players), own)


def playing_at_table(rules: Rules, first: int, seating: Sequence[int], named: Named) -> PlayingOn:
    """`named` is for the `first` players, wherever they sit now. See `Sheet` for the seating."""
    if named is None:
        return playing_on(rules, len(seating))
    given = playing_on(rules, first, named)
    newcomer = given.seats[0] if given.is_even else read_policy("people", rules)
    return PlayingOn(tuple(given.seats[n] if n < first else newcomer for n in seating))


def _bot(label: str, rules: Rules) -> PolicySpec:
    """A record is not to run code, so `expert` stands in for a plug-in."""
    with contextlib.suppress(InputError):
        if not is_file(label):
            return without_search(read_policy(label, rules), rules)
    return read_policy("expert", rules)
