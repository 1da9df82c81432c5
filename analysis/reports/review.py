"""The review of one player's games: costly decisions, luck, and the chance along the way."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from analysis.coaching.advice.grades import (
    BEST,
    BLUNDER,
    BLUNDER_SHARE,
    MISTAKE,
    MISTAKE_SHARE,
    share_lost,
)
from analysis.coaching.advice.made_moves import MadeMove, Price
from analysis.coaching.advice.real_chances import FitError, endings_of
from analysis.coaching.reviewed import ReviewedGame, Step
from analysis.coaching.screen import screen_of
from analysis.display.result import AsFrame
from analysis.display.table import LINES, Chart, Record, ResultTable
from analysis.reports.findings import Finding, Section
from analysis.reports.model import Report
from analysis.stats.endings import Endings
from analysis.stats.estimate import ALPHA, GAIN, SHARE, Estimate, Z, around, t_quantile
from simcore.catalog.people import assumptions_about
from simcore.notation.cards import names_of
from simcore.prose import capitalized, counted, printable
from simcore.rules.caveats import caveat

_MOST_SHOWN = 10
_METHOD = [
    "Each move is played to the end of the round on samples of the cards that the seat could not "
    "see, and judged by the fitted chance to win from there. The chance that is shown is "
    "corrected, round by round, by games that were played to their end.",
    "The better move is picked on some samples and priced on fresh ones, so noise invents no "
    "losses. A loss may then come out below zero, and the total keeps those. A better move that "
    "the samples were too few to find is not counted.",
    f"A move is a mistake if it gives away {MISTAKE_SHARE:.0%} of what the round can change, and a "
    f"blunder from {BLUNDER_SHARE:.0%}. Moves that were made for the player are left out.",
    "Brackets hold 95% intervals. Those of the losses hold for all decisions together, so for the "
    "costliest too. A percentage point is written pp.",
]


@dataclass(frozen=True, repr=False)
class Review(Report):
    """`decisions` has the costliest first. `play` and `luck` add up to the result less par."""

    _figures: dict[str, Estimate]
    _decisions: ResultTable
    _steps: list[Step]  # in the order of play

    _wraps = True
    _json_keys = f"decisions **figures {Report._json_keys}"

    decisions = AsFrame()

    @property
    def total_loss(self) -> float:
        return self._figures["total_loss"].value

    @property
    def play(self) -> float:
        return self._figures["play"].value

    @property
    def luck(self) -> float:
        return self._figures["luck"].value

    def steps_and_kinds(self) -> tuple[list[Step], list[Record]]:
        """For the page: each decision with its position, and the losses by kind of decision."""
        return self._steps, next(s.table.rows for s in self._sections if s.name == "kinds")


def _total(parts: Iterable[tuple[float, float]]) -> Estimate:
    """Of independent estimates, each with its standard error."""
    values, errors = zip((0.0, 0.0), *parts, strict=True)
    return around(sum(values), math.hypot(*errors), Z, GAIN)


class _Priced(NamedTuple):
    row: Record
    made: MadeMove
    price: Price

    @property
    def is_mistake(self) -> bool:
        return self.row["grade"] in (MISTAKE, BLUNDER)


def _priced(game: ReviewedGame, prices: list[Price], is_one: bool, among: int) -> list[_Priced]:
    """The intervals of so many losses hold together, and so for the costliest too."""
    critical = t_quantile(math.inf, ALPHA / among)
    found: list[_Priced] = []
    pairs = zip(game.decisions, prices, strict=True)
    for number, run in itertools.groupby(pairs, lambda pair: pair[0].position.round or 0):
        in_round = list(run)
        fit_error = FitError.of([price.games for _, price in in_round])
        for done, (made, price) in enumerate(in_round):
            position = made.position
            row = ({} if is_one else {"game": game.title}) | {"round": number, "move": made.move}
            verdict = price.verdict
            loss = around(0.0 - verdict.gain.value, verdict.error, critical, GAIN)
            row |= {"best": str(price.best), "loss": loss, "grade": verdict.grade}
            row |= {"share_lost": share_lost(verdict.gain, price.stakes)}
            row |= {"reason": verdict.reason, "kind": price.topic}
            row |= {"hand": names_of(position.seats[position.seat].hand)}
            row |= {"thrown": names_of(position.thrown)} if hasattr(position, "thrown") else {}
            row |= {
                "position": "; ".join(map(str.strip, screen_of(position, made.formatter).lines()))
            }
            row |= {"win": fit_error.corrected(*price.fitted, price.doubt), "decision": len(found)}
            found.append(_Priced(row | {"time": number + done / len(in_round)}, made, price))
    return found


def _loss_in(decisions: Iterable[_Priced]) -> Estimate:
    return _total((each.row["loss"].value, each.price.verdict.error) for each in decisions)


def _by(key: str, decisions: list[_Priced]) -> dict[Any, list[_Priced]]:
    groups = defaultdict(list)
    for each in decisions:
        groups[each.row[key]].append(each)
    return groups


def _case(decision: _Priced) -> list[str]:
    row, said = decision.row, decision.made.formatter.said
    where = ", ".join(filter(None, [row.get("game"), f"round {row['round'] + 1}"]))
    better = [f"Better: {said(row['best'])}, by {row['loss']}."] if row["grade"] != BEST else []
    return [
        f"{capitalized(where)}: {said(row['move'])} ({row['grade']})",
        " ".join([f"Why: {row['reason']}.", *better]),
        *map(printable, screen_of(decision.made.position, decision.made.formatter).lines()),
    ]


def _kinds(decisions: list[_Priced], games: int) -> Finding:
    """The costliest is picked among several, so their intervals hold together."""
    groups = _by("kind", decisions)
    critical = t_quantile(math.inf, ALPHA / len(groups))
    rows = []
    for kind, some in groups.items():
        loss = _loss_in(some) * (1 / games)
        mistakes = sum(each.is_mistake for each in some)
        rows.append({"kind": kind, "decisions": len(some), "mistakes": mistakes})
        rows[-1]["loss"] = around(loss.value, loss.margin / Z, critical, GAIN)
    first, *others = rows = sorted(rows, key=lambda row: -row["loss"].value)
    sentence = f"The kind of decision that costs most is {first['kind']}: {first['loss']} a game."
    if first["loss"].sign <= 0:
        sentence = "No kind of decision clearly costs anything."
    elif others and others[0]["loss"].high >= first["loss"].low:
        sentence += f" {capitalized(others[0]['kind'])} may cost as much."
    return sentence, Section(
        "kinds", "By kind of decision", "The loss in a game.", ResultTable(rows, "loss")
    )


def _course(decisions: list[_Priced], par: float) -> list[Section]:
    """Of one game."""
    chart = Chart(LINES, "time", "win", "Rounds played", "Chance to win", reference=par)
    table = ResultTable([each.row for each in decisions], "loss", chart)
    rounds = [
        {"round": number, "name": f"Round {number + 1}", "win_at_first": some[0].row["win"]}
        | {"loss": _loss_in(some)}
        for number, some in _by("round", decisions).items()
    ]
    cases = list(map(_case, decisions))
    return [
        Section(
            "rounds",
            "Round by round",
            "The chance at its first decision, and the loss in it.",
            ResultTable(rounds, "loss", labels={"round": "", "name": "round"}),
        ),
        Section(
            "decisions", "Every decision", "And the chance to win after it.", table, True, cases
        ),
    ]


def _par(first: _Priced) -> tuple[float, float]:
    """The chance to win before the game, and its standard error."""
    playing = first.made.playing
    return (1 / len(playing.seats), 0.0) if playing.is_even else first.price.at_the_deal


def _results(games: list[ReviewedGame], priced: list[list[_Priced]]) -> list[Estimate]:
    return [
        some[-1].row["win"] if game.won is None else Estimate.exact(game.won, SHARE)
        for game, some in zip(games, priced, strict=True)
    ]


def _outcome(games: list[ReviewedGame], results: list[Estimate]) -> str:
    if games[1:]:
        over = [game.won for game in games if game.won is not None]
        return f"Of {counted(len(over), 'finished game')}, {sum(over):g} won"
    if (won := games[0].won) is None:
        return f"The game is not over; at the last decision the chance to win stood at {results[0]}"
    return f"The game was {'won' if won == 1 else 'shared' if won else 'lost'}"


def review_of(
    games: list[ReviewedGame],
    prices: list[list[Price]],
    skipped: list[str],
    seed: int,
    command: str,
) -> Review:
    """Of several games, the figures are sums."""
    priced = [
        _priced(*pair, len(games) == 1, sum(map(len, prices)))
        for pair in zip(games, prices, strict=True)
    ]
    decisions, results = [*itertools.chain(*priced)], _results(games, priced)
    ranked = sorted(decisions, key=lambda each: -each.row["loss"].value)
    pars = [_par(some[0]) for some in priced]
    loss, play = _loss_in(decisions), _total(each.price.skill for each in decisions)
    gains = [
        (result.value - par, math.hypot(result.margin / Z, error))
        for result, (par, error) in zip(results, pars, strict=True)
    ]
    luck = _total([*gains, (-play.value, play.margin / Z)])
    clear = [each for each in ranked if each.is_mistake][:_MOST_SHOWN]
    (by_kind, kinds), first, who = _kinds(decisions, len(games)), decisions[0].made, games[0].who
    among = f" in {len(games)} games" if games[1:] else ""
    answer = [
        f"Over {counted(len(decisions), 'decision')}{among}, {who} gave away {loss} of the chance "
        "to win.",
        *(f"The costliest: {heading}. {why}" for heading, why, *_ in map(_case, clear[:1])),
        by_kind,
        f"{_outcome(games, results)}. From a chance of {np.mean(pars, axis=0)[0]:.0%} at the "
        "start, the play was worth "
        f"{play} against {first.playing.seats[first.position.seat].label}'s. The cards, and what "
        f"the others did with theirs, were worth {luck}.",
    ]
    costly = "Each with the table before the move." if clear else "No decision was clearly wrong."
    table = ResultTable([each.row for each in clear], "loss")
    sections = [
        Section(
            "costliest", "The costliest decisions", costly, table, False, list(map(_case, clear))
        ),
        kinds,
    ]
    if games[1:]:
        rows = [
            {"game": game.title, "decisions": len(some), "loss": _loss_in(some), "result": result}
            for game, some, result in zip(games, priced, results, strict=True)
        ]
        text = "The result is the share of the win, or the chance of it at the last decision."
        sections.append(Section("games", "Game by game", text, ResultTable(rows, "loss")))
    else:
        sections += _course(decisions, pars[0][0])
    playing = "; ".join([str(first.playing), *assumptions_about(first.playing.seats)])
    caveats = dict.fromkeys(caveat(game.formatter.rules) for game in games)
    method = [*_METHOD, f"In the playouts, {playing}.", *caveats]
    warnings = [*skipped, *dict.fromkeys(w for some in priced for w in _run_warnings(some))]
    rules = first.formatter.rules
    report = Report.about(
        rules, "review", "Review", answer, warnings, method, seed, command, sections
    )
    if any(game.formatter.rules != rules for game in games):
        report = replace(report, title="Review: games under several rules", changes={})
    figures = {"total_loss": loss, "play": play, "luck": luck}
    return Review(
        **vars(report),
        _figures=figures,
        _decisions=ResultTable([each.row for each in ranked], "loss"),
        _steps=[
            Step(row, made.position, made.formatter, price.best, made.moves[-1])
            for row, made, price in decisions
        ],
    )


def _run_warnings(decisions: list[_Priced]) -> list[str]:
    made, prices = decisions[0].made, [each.price for each in decisions]
    rounds = sum((price.endings for price in prices), Endings())
    endings = endings_of(sum((price.games.endings for price in prices), Endings()), rounds)
    return made.playing.warnings(made.formatter.rules, endings)
