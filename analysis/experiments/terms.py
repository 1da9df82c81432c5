"""What the measures take for granted: how long a turn lasts, and what counts as stuck."""

from dataclasses import asdict, dataclass

from simcore.limits import MAX_SECONDS, MAX_STUCK_AFTER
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
