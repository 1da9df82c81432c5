"""The skip report: what a skip is worth, and how to play it."""

from dataclasses import replace
from typing import Any

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.arms import play_strategies, wins_of
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.reports import card_worth
from analysis.reports.findings import Finding, Section, best_of, judged, lead_of, verdict
from analysis.reports.model import Report, report_on
from analysis.reports.strategy_words import instructions_for
from analysis.stats.estimate import CHANGE, SHARE
from analysis.stats.statistic import count
from analysis.stats.sums import Sums
from simcore.engine.log import whole_win
from simcore.limits import MIN_PLAYERS
from simcore.prose import capitalized, counted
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
        (whom, targets), (when, timing) = _whom(experiment), _when(experiment)
        further = [card_worth.by_table_size, card_worth.who_pays, _skips_in_deck]
        size, victims, deck = (_led_by(*part(experiment)) for part in further)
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
    stages[0] = _led_by(on_stages, stages[0])
    sections = [targets, timing, *worth, size, victims, *stages, deck]
    return report_on(experiment, "skips", _TITLE, [whom, when, headline], sections, method)


def _led_by(sentence: str, section: Section) -> Section:
    return (
        section if sentence == section.text else replace(section, text=f"{sentence} {section.text}")
    )


def _strategies(
    experiment: Experiment, choice: str, name: str, title: str, most: int | None = None
) -> Finding:
    words = instructions_for(choice)
    outcomes, rows = play_strategies(experiment, choice, list(words)[:most]), []
    (first, baseline), wins = next(iter(outcomes.items())), wins_of(outcomes)
    for strategy, outcome in outcomes.items():
        gain, points = lead_of(wins, strategy, first), outcome.points() - baseline.points()
        row = {name: strategy, "does": words[strategy], "win_chance": gain}
        row |= {"points_a_round": points.estimate(CHANGE)}
        rows.append(row | {"verdict": verdict(gain) if strategy != first else ""})
    chart = Chart(DOTS, "does", "win_chance", "", "Gain over the usual rule", reference=0)
    text = f"Against the usual rule, which is to {words[first]}."
    section = Section(name, title, text, ResultTable(rows, chart=chart))
    return best_of(wins, words, experiment.table_in_words), section


def _whom(experiment: Experiment) -> Finding:
    choiceless = experiment.players == MIN_PLAYERS or experiment.rules.skip_next_only
    sentence, section = _strategies(
        experiment, "skip", "target", "Whom to skip", choiceless or None
    )
    return (
        "Under these rules there is no choice of whom to skip." if choiceless else sentence,
        section,
    )


def _when(experiment: Experiment) -> Finding:
    sentence, section = _strategies(experiment, "timing", "timing", "At once, or held")
    now, held, other = section.table.rows
    if max(held["win_chance"].value, other["win_chance"].value) <= 0:
        sentence = (
            f"{capitalized(now['does'])}. Keeping it until somebody has laid changes the chance "
            f"to win by {judged(held['win_chance'])}."
        )
    caution = (
        " These rules are followed always. `explain learned` may find that holding a skip pays, "
        "for that player holds one only when it suits the hand."
    )
    return sentence, replace(section, text=section.text + caution)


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
