"""What is measured: some rules and their players, and what the measures take for granted."""

from dataclasses import asdict, dataclass

from simcore.catalog.spec import PolicySpec
from simcore.limits import MAX_SECONDS, MAX_STUCK_AFTER
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_amount, read_count


@dataclass(frozen=True)
class Terms:
    stuck_after: int = 5  # failures running
    seconds_per_turn: float = 15
    seconds_per_round: float = 90  # to score, shuffle and deal

    @classmethod
    def read(cls, stuck_after: Count, seconds_per_turn: Count, seconds_per_round: Count) -> "Terms":
        return cls(
            read_count(stuck_after, "stuck after", MAX_STUCK_AFTER),
            read_amount(seconds_per_turn, "seconds per turn", MAX_SECONDS),
            read_amount(seconds_per_round, "seconds per round", MAX_SECONDS),
        )

    @property
    def options(self) -> list[str]:
        """For the command line: those that are not the usual ones."""
        changed = {key: x for key, x in asdict(self).items() if x != getattr(Terms, key)}
        return [word for k, x in changed.items() for word in (f"--{k.replace('_', '-')}", f"{x:g}")]

    @property
    def pace_in_words(self) -> str:
        turn, between = (
            f"{seconds:g} seconds{' (assumed)' * (seconds == usual)}"
            for seconds, usual in [
                (self.seconds_per_turn, Terms.seconds_per_turn),
                (self.seconds_per_round, Terms.seconds_per_round),
            ]
        )
        return f"{turn} a turn and {between} between rounds"


@dataclass(frozen=True)
class Setup:
    rules: Rules
    policies: tuple[PolicySpec, ...]  # one for each player
    terms: Terms

    @property
    def players(self) -> int:
        return len(self.policies)

    @property
    def policy(self) -> PolicySpec:
        """Everybody's, where the table is not mixed."""
        return self.policies[0]

    @property
    def first_phases(self) -> tuple[int, ...]:
        return self.rules.head_starts or (1,) * self.players

    @property
    def is_mixed(self) -> bool:
        return len(set(self.policies)) > 1

    @property
    def is_uneven(self) -> bool:
        return self.is_mixed or bool(self.rules.head_starts)

    @property
    def table_in_words(self) -> str:
        if self.is_mixed:
            return f"{self.players} players ({', '.join(p.label for p in self.policies)})"
        return f"{self.players} {self.policy.label} players"
