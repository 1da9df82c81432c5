"""The skip report: what a skip is worth, and how to play it."""

from dataclasses import replace
from typing import Any

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.arms import Outcome, play_strategies, wins_of
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.reports import card_worth
from analysis.reports.findings import Finding, Section, best_of, judged, lead_of, verdict
from analysis.reports.model import Report, report_on
from analysis.stats.estimate import CHANGE, SHARE
from analysis.stats.statistic import count
from analysis.stats.sums import Sums
from simcore.engine.log import whole_win
from simcore.limits import MIN_PLAYERS
from simcore.prose import counted
from simcore.rules.text.counts import Count
from simcore.simulation.simulator import Job, Played

DEFAULT_GAMES = 60_000  # fewer than the other reports, for it has the most arms
_TITLE = "Skip value"


def skip_report(*, games: Count = DEFAULT_GAMES, **settings: Any) -> Report:
    """What is a skip worth? Takes rules, players, policy, games, seed, threads and scheduler."""
    with open_experiment(games=games, **settings) as experiment:
        if not experiment.rules.skips:
            return report_on(
                experiment,
                "skips",
                _TITLE,
                ["These rules have no skips, so this report does not apply."],
                [],
                [],
            )
        headline, worth = card_worth.worth(experiment)
        on_stages, stages = card_worth.through_the_game(experiment)
        parts = [card_worth.by_table_size, card_worth.who_pays, _whom, _when, _skips_in_deck]
        answer, sections = zip(*(part(experiment) for part in parts), strict=True)
    method = [
        f"The worth of one card comes from {card_worth.ORDINARY_GAMES * experiment.games:,} "
        "ordinary games. What a hand is dealt is random, so the slope of a result on its wilds and "
        "skips is the effect of one in place of an ordinary card, in that round. Hands that a "
        "catch-up rule may have changed are left out.",
        "For one in every deal, one of the subject's cards is exchanged in each round with such a "
        "card from anywhere else in the deck. That is not the worth of one card times the rounds, "
        "for a player who is far ahead or behind has little more to gain or lose.",
        f"Each way to play a skip gets {counted(experiment.games, 'game')} on the same deals, "
        "with its subject in every seat in turn.",
    ]
    answer = (headline, *answer[:2], on_stages, *answer[2:])
    sections = (*worth, *sections[:2], *stages, *sections[2:])
    return report_on(experiment, "skips", _TITLE, list(answer), list(sections), method)


def _strategies_section(name: str, title: str, text: str, outcomes: dict[str, Outcome]) -> Section:
    (first, baseline), rows = next(iter(outcomes.items())), []
    for strategy, outcome in outcomes.items():
        gain = lead_of(wins_of(outcomes), strategy, first)
        points = outcome.points() - baseline.points()
        row = {name: strategy, "win_chance": gain, "points_a_round": points.estimate(CHANGE)}
        rows.append(row | {"verdict": verdict(gain) if strategy != first else ""})
    chart = Chart(DOTS, name, "win_chance", title, f"Win chance against '{first}'", reference=0)
    return Section(name, title, text, ResultTable(rows, chart=chart))


def _whom(experiment: Experiment) -> Finding:
    strategies = ["next", "previous", "leader", "closest", "random", "expert"]
    choiceless = experiment.players == MIN_PLAYERS or experiment.rules.skip_next_only
    outcomes = play_strategies(experiment, "skip", strategies[:1] if choiceless else strategies)
    text = (
        "Against skipping the next player. 'closest' holds the fewest cards; 'expert' weighs "
        "several signs."
    )
    sentence = "Under these rules there is no choice of whom to skip."
    if not choiceless:
        sentence = best_of(wins_of(outcomes), "next", "target")
    section = _strategies_section("target", "Whom to skip", text, outcomes)
    return sentence, section


def _when(experiment: Experiment) -> Finding:
    outcomes = play_strategies(experiment, "timing", ["now", "hold", "random"])
    text = (
        "Against playing it at once. 'hold' waits until somebody has laid, or no other "
        "card is spare."
    )
    gain = lead_of(wins_of(outcomes), "hold", "now")
    sentence = (
        f"Holding a skip until somebody has laid changes the chance to win by {judged(gain)}."
    )
    section = _strategies_section("timing", "At once, or held", text, outcomes)
    return sentence, section


def _count_games(job: Job, played: Played) -> Sums:
    games, rounds = played.games, played.rounds
    by_game, by_round = count(games["deal"]), count(rounds["game"])
    sums = {name: by_game(games[name]) for name in ("rounds", "turns")} | {"games": by_game()}
    sums["first_wins"] = by_game(played.players["win"][:: job.players])
    return sums | {"hands": by_round(), "laid": by_round(rounds["laid"])}


def _skips_in_deck(experiment: Experiment) -> Finding:
    rows, turns = list[Record](), []
    decks = [replace(experiment.rules, skips=skips) for skips in (0, 4, 8)]
    needed = max(goal.cards_in("skip") for goal in experiment.rules.goals)
    if needed or min(deck.most_players for deck in decks) < experiment.players:
        why = "These rules cannot be played with both no skips and eight, so they are not compared."
        return why, Section("deck", "The game with 0, 4 and 8 skips", why, ResultTable(rows))
    for deck in decks:
        sums = experiment.play(_count_games, experiment.games, deck)
        turns.append(sums["turns"] / sums["games"])
        rows.append(
            {
                "skips": deck.skips,
                "rounds": (sums["rounds"] / sums["games"]).estimate(),
                "turns": turns[-1].estimate(),
                "hands_laid": (sums["laid"] / sums["hands"]).estimate(SHARE),
                "first_seat_wins": (
                    sums["first_wins"] / sums["games"] / whole_win(experiment.players)
                ).estimate(SHARE),
            }
        )
    change = judged((turns[-1] - turns[0]).estimate(CHANGE))
    section = Section(
        "deck", "The game with 0, 4 and 8 skips", "Means for a game.", ResultTable(rows)
    )
    return f"Going from no skips to eight changes the turns of a game by {change}.", section
