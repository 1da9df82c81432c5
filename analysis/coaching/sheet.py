"""The score sheet of a game, and what is said about it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis import display
from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from analysis.display.table import Record, csv_of
from simcore.engine.scoreboard import RoundResult, Scoreboard
from simcore.limits import MAX_PLAYERS
from simcore.prose import capitalized, listed
from simcore.rules.model import Rules
from simcore.simulation.scoring import first_scoreboard, scoreboard_after


class RoundEnd(NamedTuple):
    """One player's."""

    name: str
    points: int
    score: int
    progress: str
    hand: str


@dataclass(frozen=True)
class Sheet:
    """People may come and go, so a seat belongs to one round. A person is a place in `people`."""

    rules: Rules
    people: tuple[str, ...]  # the names of all who have played
    me: int | None  # the person who is spoken to
    seatings: tuple[tuple[int, ...], ...]  # the person in each seat, for each scoreboard
    scoreboards: tuple[Scoreboard, ...]  # before each round, and after the last
    results: tuple[RoundResult, ...] = ()

    @classmethod
    def blank(cls, formatter: Formatter) -> "Sheet":
        rules, seating = formatter.rules, tuple(range(formatter.players))
        board = first_scoreboard(rules, formatter.players)
        return cls(rules, formatter.names, formatter.me, (seating,), (board,))

    def after(self, result: RoundResult) -> "Sheet":
        return replace(
            self,
            seatings=(*self.seatings, self.seating),
            scoreboards=(*self.scoreboards, scoreboard_after(self.rules, self.board, result)),
            results=(*self.results, result),
        )

    def before_round(self, number: int) -> "Sheet":
        return replace(
            self,
            seatings=self.seatings[: number + 1],
            scoreboards=self.scoreboards[: number + 1],
            results=self.results[:number],
        )

    def reseated(self, seating: Sequence[int], board: Scoreboard) -> "Sheet":
        """For the round to come."""
        return replace(
            self,
            seatings=(*self.seatings[:-1], tuple(seating)),
            scoreboards=(*self.scoreboards[:-1], board),
        )

    @property
    def seating(self) -> tuple[int, ...]:
        return self.seatings[-1]

    @functools.cached_property
    def formatter(self) -> Formatter:
        return self.formatter_in(-1)

    def formatter_in(self, number: int) -> Formatter:
        """With the seats of that round, and the names that people have now."""
        seating = self.seatings[number]
        me = seating.index(self.me) if self.me in seating else None
        return Formatter(self.rules, len(seating), me, tuple(self.people[n] for n in seating))

    @property
    def board(self) -> Scoreboard:
        return self.scoreboards[-1]

    @property
    def is_over(self) -> bool:
        return self.board.winners is not None

    @property
    def dealer(self) -> int:
        """Of the round to come. The next player starts it."""
        return _in_turn(self.board)[-1]

    @property
    def leaders(self) -> list[int]:
        """By phases, and then by score. While all are level, nobody leads."""
        board = self.board
        phases = board.phases or (0,) * len(board.scores)
        ranks = [(n, self.rules.score_sign * s) for n, s in zip(phases, board.scores, strict=True)]
        return [seat for seat, rank in enumerate(ranks) if min(ranks) < rank == max(ranks)]

    def score_after(self, number: int, seat: int) -> int:
        return self.scoreboards[number].scores[seat] + self.results[number].points[seat]

    def phase(self, seat: int, before: int = -1) -> int | None:
        """That which a seat is on, before a round."""
        phases = self.scoreboards[before].phases
        return min(phases[seat], len(self.rules.phases)) if phases else None

    def made(self, number: int, seat: int) -> int:
        """The phase that a seat made in a round, or 0. A tie-break's winner made the last one."""
        result, has_won = self.results[number], self.results[number].out == seat
        is_tiebreak = bool(self.scoreboards[number].tied)
        return len(self.rules.phases) if is_tiebreak and has_won else result.laid[seat]

    def entry(self, number: int, seat: int) -> str:
        """A seat's round in words."""
        result, made = self.results[number], self.board.phases and self.made(number, seat)
        is_out = seat == result.out and not self.board.phases
        return f"{result.points[seat]}{f' made phase {made}' if made else ' out' * is_out}"

    def rows(self) -> list[Record]:
        """One for each round and each of its players."""
        return [
            {"round": number, "name": self.people[self.seatings[number][seat]]}
            | {"phase": result.laid[seat] or self.phase(seat, number)}
            | {"made": self.made(number, seat) > 0 if self.board.phases else None}
            | {"points": result.points[seat], "score": self.score_after(number, seat)}
            | {"won": seat in (self.scoreboards[number + 1].winners or ())}
            for number, result in enumerate(self.results)
            for seat in sorted(_in_turn(self.scoreboards[number]))
        ]

    def frame(self) -> "display.DataFrame":
        columns = ["round", "name", "phase", "made", "points", "score", "won"]
        frame = display.DataFrame(self.rows(), columns=columns)
        return frame.astype({"phase": "Int64", "made": "boolean", "won": bool})

    def csv(self) -> bytes:
        return csv_of(self.frame(), is_marked=True)

    def in_words(self, scores: Sequence[int] = ()) -> list[str]:
        """With the scores in the middle of a round, if they are given."""
        lines = []
        for number, board in enumerate(self.scoreboards[:-1]):
            names = self.formatter_in(number).names
            entries = (f"{names[n]} {self.entry(number, n)}" for n in sorted(_in_turn(board)))
            kind = ", a tie-break" if board.tied else ""
            lines.append(f"Round {number + 1}{kind}: {', '.join(entries)}")
        totals = (
            f"{self.formatter.name(n)} {score}"
            for n, score in enumerate(scores or self.board.scores)
        )
        return [*lines, f"In all: {', '.join(totals)}"]

    def last_round(self, hands: Sequence[str] = ()) -> list[RoundEnd]:
        """With what each player still held."""
        progress = family_part(self.rules, "words").progress
        return [
            RoundEnd(
                capitalized(self.formatter.name(seat)),
                self.results[-1].points[seat],
                self.board.scores[seat],
                progress(self, seat),
                hands[seat] if hands else "",
            )
            for seat in sorted(_in_turn(self.scoreboards[-2]))
        ]

    def last_round_in_words(
        self, hands: Sequence[str] = (), chances: Sequence[str] = ()
    ) -> list[str]:
        lines = [f"Round {len(self.results)} is over."]
        seats = sorted(_in_turn(self.scoreboards[-2]))
        for seat, end in zip(seats, self.last_round(hands), strict=True):
            parts = [f"+{end.points}, {end.score} in all", end.progress]
            parts += [end.hand and f"holding {end.hand}", *chances[seat : seat + 1]]
            lines.append(f"  {end.name}: {', '.join(filter(None, parts))}")
        return lines

    def outlook(self) -> str:
        """Who has won and why, or else who plays next."""
        formatter, winners, seats = self.formatter, self.board.winners, _in_turn(self.board)
        if winners is None:
            tied = f"{listed([formatter.name(n) for n in sorted(seats)], MAX_PLAYERS)} are tied. "
            begins = (
                f"{formatter.does(seats[-1], 'deals')}, and {formatter.does(seats[0], 'starts')}"
            )
            kind = ", a tie-break" if self.board.tied else ""
            heading = f"Round {len(self.results) + 1}{kind}: {begins}."
            return capitalized(tied + heading) if self.board.tied else heading
        if not winners:
            return f"The game is over: nobody has won after {len(self.results)} rounds."
        names = listed(list(map(formatter.name, winners)), MAX_PLAYERS)
        who = f"{names} share the win" if winners[1:] else formatter.does(winners[0], "wins")
        return f"The game is over: {who} {family_part(formatter.rules, 'words').why_won(self)}."


def _in_turn(board: Scoreboard) -> list[int]:
    """Those who play the next round, from its starter on."""
    players = len(board.scores)
    return sorted(board.tied or range(players), key=lambda n: (n - (board.starter or 0)) % players)
