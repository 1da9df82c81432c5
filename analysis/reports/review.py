"""The review of one seat's game: its costly decisions, its luck, and its chance along the way."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis import display
from analysis.coaching.advice import playing_on
from analysis.coaching.losses import Loss, MadeMove
from analysis.coaching.real_chances import FitError, endings_of
from analysis.display.chart import LINES, Chart
from analysis.display.table import Record, Table, flat, json_ready
from analysis.reports.model import Report
from analysis.reports.sections import Section
from analysis.runs.cautions import cautions_about
from analysis.stats.endings import Endings
from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.intervals import Z, around
from simcore.prose import counted
from simcore.rules.caveats import caveat
from simcore.simulation.game import Game

_MOST_SHOWN = 10
_METHOD = [
    "Each move is played to the end of the round on samples of the cards that the seat could not "
    "see, and judged by the fitted chance to win from there. The chance that is shown is "
    "corrected, round by round, by games that were played to their end.",
    "The better move is picked on some samples and priced on fresh ones, so noise invents no "
    "losses. A loss may then come out below zero, and the total keeps those. A better move that "
    "the samples were too few to find is not counted.",
    "Brackets hold 95% intervals. Those of the losses hold for all decisions together, so for the "
    "costliest too. A percentage point is written pp.",
]


@dataclass(frozen=True, repr=False)
class Review(Report):
    """`decisions` has the costliest first. `play` and `luck` add up to the result less par."""

    _figures: dict[str, Estimate]
    _decisions: Table

    _wraps = True

    @property
    def decisions(self) -> "display.DataFrame":
        return self._decisions.frame()

    @property
    def total_loss(self) -> float:
        return self._figures["total_loss"].value

    @property
    def play(self) -> float:
        return self._figures["play"].value

    @property
    def luck(self) -> float:
        return self._figures["luck"].value

    def as_dict(self) -> dict[str, Any]:
        own = {"decisions": self._decisions.records()} | flat(self._figures)
        return json_ready(own) | super().as_dict()


def _total(parts: Iterable[tuple[float, float]]) -> Estimate:
    """Of independent estimates, each with its standard error."""
    values, errors = zip((0.0, 0.0), *parts, strict=True)
    return around(sum(values), math.hypot(*errors), Z, GAIN)


def _rows(decisions: list[MadeMove], prices: list[Loss], seat: int) -> list[Record]:
    sizes, done, rows = Counter(each.game.round for each in decisions), Counter[int](), []
    pairs = list(zip(decisions, prices, strict=True))
    fit_errors = {
        number: FitError.of(np.concatenate([p.games for d, p in pairs if d.game.round == number]))
        for number in sizes
    }
    for number, (decision, price) in enumerate(pairs):
        game, seen = decision.game, decision.game.observe(seat)
        row = {"round": game.round, "move": decision.move, "best": price.best, "loss": price.loss}
        row |= {key: seen[key] or "" for key in ("hand", "thrown") if key in seen}
        win = fit_errors[game.round].corrected(*price.fitted, price.doubt)
        row |= {"win": win, "decision": number}
        rows.append(row | {"time": game.round + done[game.round] / sizes[game.round]})
        done[game.round] += 1
    return rows


def _by_round(rows: list[Record], prices: list[Loss]) -> list[Record]:
    firsts = {row["round"]: row["win"] for row in reversed(rows)}
    return [
        {"round": number, "win_at_first": firsts[number]}
        | {
            "loss": _total(
                (price.loss.value, price.error)
                for row, price in zip(rows, prices, strict=True)
                if row["round"] == number
            )
        }
        for number in sorted(firsts)
    ]


def _outcome(end: Game, seat: int, rows: list[Record]) -> tuple[Estimate, str]:
    if not end.over:
        chance = rows[-1]["win"]
        return chance, f"The game is not over; at its last decision the seat stood at {chance}"
    share = end.wins[seat]
    words = f"The seat {'won' if share == 1 else 'shared the win' if share else 'lost'}"
    return Estimate.exact(share), words


def review_of(
    decisions: list[MadeMove],
    prices: list[Loss],
    end: Game,
    seat: int,
    who: str,
    seed: int,
    command: str,
) -> Review:
    rows = _rows(decisions, prices, seat)
    ranked = sorted(rows, key=lambda row: -row["loss"].value)
    (result, outcome), par = _outcome(end, seat, rows), 1 / end.players
    loss = _total((price.loss.value, price.error) for price in prices)
    play = _total(price.skill for price in prices)
    luck = _total([(result.value - par, result.margin / Z), (-play.value, play.margin / Z)])
    clear = [row for row in ranked if row["loss"].sign > 0][:_MOST_SHOWN]
    policies = decisions[0].policies
    answer = [
        f"Over {counted(len(rows), 'decision')}, seat {seat} ({who}) gave away {loss} of its "
        "chance to win.",
        *(
            f"The costliest was '{row['move']}' in round {row['round']}, where '{row['best']}' "
            f"was better by {row['loss']}."
            for row in clear[:1]
        ),
        f"{outcome}. From an even share of {par:.0%}, its play was worth {play} against "
        f"{policies[seat].label}'s. The cards, and what the others did with theirs, were worth "
        f"{luck}.",
    ]
    hidden = dict.fromkeys(["win", "decision", "time"], "")
    chart = Chart(LINES, "time", "win", "Round", "Chance to win", reference=par)
    costly = "The hand is that before the move." if clear else "No decision was clearly wrong."
    sections = [
        Section(
            "costliest",
            "The costliest decisions",
            costly,
            Table(clear, "loss", labels=hidden, needed=4),
        ),
        Section(
            "decisions",
            "The chance to win",
            "After each decision.",
            Table(rows, "loss", chart),
            True,
        ),
        Section(
            "rounds",
            "Round by round",
            "The chance at its first decision, and the loss in it.",
            Table(_by_round(rows, prices), "loss"),
        ),
    ]
    method = [*_METHOD, f"In all this, {playing_on(policies)}.", caveat(end.rules)]
    rounds = sum((price.endings for price in prices), Endings())
    endings = endings_of(np.concatenate([price.games for price in prices]), rounds)
    warnings = cautions_about(end.rules, end.players, policies, endings)
    report = Report.about(
        end.rules, "review", "Review", answer, warnings, method, seed, command, sections
    )
    figures = {"total_loss": loss, "play": play, "luck": luck}
    return Review(**vars(report), _figures=figures, _decisions=Table(ranked, "loss"))
