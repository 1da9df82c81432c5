"""The skip report: what a skip is worth, and how to play it."""

from dataclasses import replace
from typing import Any

from analysis.experiments.arms import Arm, Outcome, play_arms, play_ways
from analysis.experiments.experiment import Experiment, open_experiment
from analysis.reports.model import Report, report_on
from analysis.reports.sections import Chart, Finding, Section
from analysis.reports.sentences import best_of, judged, verdict
from analysis.stats.estimate import CHANGE, GAIN, SHARE
from analysis.stats.sample import count
from analysis.stats.sums import Sums
from analysis.stats.table import Record, Table
from simcore.cards import NATURALS, SKIPS, WILDS
from simcore.engine.records import whole_win
from simcore.engine.state import ANY_CARD
from simcore.limits import MIN_PLAYERS
from simcore.play.simulator import Job, Played
from simcore.rules.text.words import NUMBER_WORDS

_TITLE = "Skip value"
_USUAL_MOST_PLAYERS = 6
_IN_WORDS = list(NUMBER_WORDS)


def skip_report(**settings: Any) -> Report:
    """What is a skip worth? Takes rules, players, policy, games, seed, threads and scheduler."""
    with open_experiment(**settings) as experiment:
        if not experiment.rules.skips:
            return report_on(
                experiment,
                "skips",
                _TITLE,
                ["These rules have no skips, so this report does not apply."],
                [],
                [],
            )
        parts = [_worth, _whom, _when, _who_pays, _table_size, _skips_in_deck]
        findings = [part(experiment) for part in parts]
    method = [
        f"Each arm plays {experiment.games:,} games on the same deals, with its subject in every "
        "seat in turn.",
        "To deal a chosen card, one of the subject's is exchanged with such a card from "
        "anywhere else in the deck, in every round. No other card moves, so the arms differ by "
        "that alone.",
        "The worth of one card is the effect of one in every deal, divided by the "
        "rounds of a game.",
    ]
    answer, sections = zip(*findings, strict=True)
    return report_on(experiment, "skips", _TITLE, list(answer), list(sections), method)


def _against(outcome: Outcome, baseline: Outcome, seat: int = 0) -> Record:
    return {
        "win_chance": outcome.gain_over(baseline, seat),
        "points_a_round": (outcome.points(seat) - baseline.points(seat)).estimate(CHANGE),
    }


def _worth(experiment: Experiment) -> Finding:
    gifts = {
        "skip": SKIPS,
        "wild": WILDS * bool(experiment.rules.wilds),
        "ordinary": NATURALS,
        "placebo": ANY_CARD,
    }
    arms = {name: Arm(experiment.policy, gift) for name, gift in gifts.items() if gift}
    outcomes = play_arms(experiment, arms | {"untouched": Arm(experiment.policy)})
    rows: dict[str, Record] = {}
    for name, other in [("skip", "ordinary"), ("wild", "ordinary"), ("placebo", "untouched")]:
        if name in outcomes:
            outcome, baseline = outcomes[name], outcomes[other]
            each = (outcome.wins() - baseline.wins()) / outcome.rounds
            rows[name] = {"card": name} | _against(outcome, baseline)
            rows[name]["win_chance_a_card"] = each.estimate(GAIN)
    skip = rows["skip"]
    worth = {1: "more than", -1: "less than", 0: "not measurably more or less than"}
    sentence = (
        f"A dealt skip is worth {worth[skip['win_chance_a_card'].sign]} an ordinary card: it "
        f"changes the chance to win by {judged(skip['win_chance_a_card'])}, and the round's "
        f"points by {judged(skip['points_a_round'])}."
    )
    if wild := rows.get("wild"):
        sentence += (
            f" For a wild these are {judged(wild['win_chance_a_card'])} and "
            f"{judged(wild['points_a_round'])}."
        )
    text = (
        "One such card in every deal, against an ordinary one. The placebo exchanges a card for "
        "any other, which changes the games and not their odds, so it must measure zero but for "
        f"chance. {'More' if experiment.rules.goals[0].points else 'Fewer'} points "
        "are better."
    )
    chart = Chart(
        "dots", "card", "win_chance_a_card", "Card dealt", "Win chance for each card", reference=0
    )
    section = Section(
        "worth", "What a dealt card is worth", text, Table(list(rows.values())), chart
    )
    return sentence, section


def _ways_section(name: str, title: str, text: str, outcomes: dict[str, Outcome]) -> Section:
    first, baseline = next(iter(outcomes.items()))
    rows = []
    for way, outcome in outcomes.items():
        gains = _against(outcome, baseline)
        rows.append(
            {name: way} | gains | {"verdict": verdict(gains["win_chance"]) if way != first else ""}
        )
    chart = Chart("dots", name, "win_chance", title, f"Win chance against '{first}'", reference=0)
    return Section(name, title, text, Table(rows), chart)


def _whom(experiment: Experiment) -> Finding:
    ways = ["next", "previous", "leader", "closest", "random", "expert"]
    choiceless = experiment.players == MIN_PLAYERS or experiment.rules.skip_next_only
    outcomes = play_ways(experiment, "skip", ways[:1] if choiceless else ways)
    text = (
        "Against skipping the next player. 'closest' holds the fewest cards; 'expert' weighs "
        "several signs."
    )
    sentence = "Under these rules there is no choice of whom to skip."
    if not choiceless:
        sentence = best_of(
            {way: outcome.wins() for way, outcome in outcomes.items()}, "next", "target"
        )
    section = _ways_section("target", "Whom to skip", text, outcomes)
    return sentence, section


def _when(experiment: Experiment) -> Finding:
    outcomes = play_ways(experiment, "timing", ["now", "hold", "random"])
    text = (
        "Against playing it at once. 'hold' waits until somebody has laid, or no other "
        "card is spare."
    )
    gain = _against(outcomes["hold"], outcomes["now"])["win_chance"]
    sentence = (
        f"Holding a skip until somebody has laid changes the chance to win by {judged(gain)}."
    )
    section = _ways_section("timing", "At once, or held", text, outcomes)
    return sentence, section


def _skip_against_ordinary(
    experiment: Experiment, options: str, players: int
) -> tuple[Outcome, Outcome]:
    policy = experiment.variant(options) if options else experiment.policy
    outcomes = play_arms(
        experiment, {"skip": Arm(policy, SKIPS), "ordinary": Arm(policy, NATURALS)}, players
    )
    return outcomes["skip"], outcomes["ordinary"]


def _who_pays(experiment: Experiment) -> Finding:
    outcomes = _skip_against_ordinary(experiment, "skip=next,timing=now", experiment.players)
    names = ["holder", "victim", *(f"{n} seats on" for n in range(2, experiment.players))]
    rows: list[Record] = [
        {"player": name} | _against(*outcomes, seat) for seat, name in enumerate(names)
    ]
    sentence = (
        "A skip in every deal, played on the next player, changes the victim's chance by "
        f"{judged(rows[1]['win_chance'])}"
    )
    if experiment.players > MIN_PLAYERS:
        gains = [
            outcomes[0].wins(seat) - outcomes[1].wins(seat) for seat in range(2, experiment.players)
        ]
        others = (sum(gains[1:], gains[0]) / len(gains)).estimate(GAIN)
        sentence += f", and a bystander's by {judged(others)}"
    text = (
        "The holder is dealt a skip for an ordinary card in every round, and plays it on the "
        "next player."
    )
    chart = Chart("dots", "player", "win_chance", "Player", "Change in win chance", reference=0)
    section = Section("victims", "Who pays", text, Table(rows), chart)
    return f"{sentence}.", section


def _table_size(experiment: Experiment) -> Finding:
    rows: list[Record] = []
    most = min(max(experiment.players, _USUAL_MOST_PLAYERS), experiment.rules.most_players)
    for players in range(MIN_PLAYERS, most + 1):
        skip, ordinary = _skip_against_ordinary(experiment, "", players)
        each = ((skip.wins() - ordinary.wins()) / skip.rounds).estimate(GAIN)
        rows.append({"players": players} | _against(skip, ordinary) | {"win_chance_a_card": each})
    few, many = (judged(row["win_chance_a_card"]) for row in (rows[0], rows[-1]))
    chart = Chart(
        "lines", "players", "win_chance_a_card", "Players", "Win chance for each skip", reference=0
    )
    text = "A skip in every deal, against an ordinary card."
    sentence = f"With two players one skip is worth {few}, and with {_IN_WORDS[most]} {many}."
    section = Section("players", f"From two players to {_IN_WORDS[most]}", text, Table(rows), chart)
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
        return why, Section("deck", "The game with 0, 4 and 8 skips", why, Table(rows))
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
    section = Section("deck", "The game with 0, 4 and 8 skips", "Means for a game.", Table(rows))
    return f"Going from no skips to eight changes the turns of a game by {change}.", section
