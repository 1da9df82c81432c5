"""What one dealt skip or wild is worth: to whom, when, and why."""

from dataclasses import replace

from analysis.display.table import DOTS, LINES, Chart, Record, ResultTable
from analysis.experiments.arms import Arm, Outcome, play_arms
from analysis.experiments.dealt_cards import (
    AT_EACH_SEAT,
    LAST_ROUND,
    OWN,
    count_worth,
    count_worth_in_detail,
    effects_of,
    hands_in,
)
from analysis.experiments.experiment import DealSums, Experiment
from analysis.reports.findings import Finding, Section, judged
from analysis.reports.robustness import at_other_tables, by_sign, chart_of
from analysis.stats.estimate import CHANGE, GAIN
from analysis.stats.statistic import Statistic
from simcore.cards import NATURALS, SKIPS, WILDS
from simcore.engine.log import whole_win
from simcore.engine.state import ANY_CARD
from simcore.limits import MIN_PLAYERS
from simcore.prose import listed
from simcore.rules.text.words import NUMBER_WORDS

# In arms, for one card is lost in much noise.
ORDINARY_GAMES, _ELSEWHERE = 3, 1 / 5
_USUAL_MOST_PLAYERS = 6
_IN_WORDS = list(NUMBER_WORDS)
_RARE_STAGE = 0.01  # of all hands
_ONE_CARD = "win_chance_a_card"
_LABELS = {
    _ONE_CARD: "win chance",
    "points_a_round": "points in that round",
    "win_chance": "win chance, for one in every deal",
}


def _in_detail(experiment: Experiment) -> DealSums:
    return experiment.play(count_worth_in_detail, ORDINARY_GAMES * experiment.games)


def _one_card(table: Experiment, effects: Statistic) -> Record:
    return {
        _ONE_CARD: (effects[0] / whole_win(table.players)).estimate(GAIN),
        "points_a_round": effects[1].estimate(CHANGE),
    }


def _one_skip(table: Experiment, experiment: Experiment) -> Record:
    sums = _in_detail(table) if table is experiment else table.play(count_worth, table.games)
    return _one_card(table, effects_of("skip", sums["own"]))


def _dealt_one_of(table: Experiment, forced_card: int) -> Outcome:
    """With such a card in every one of the subject's deals."""
    return play_arms(table, {"": Arm(table.policy, forced_card)})[""]


def _cards(experiment: Experiment) -> list[str]:
    return ["skip", "wild"] if experiment.rules.wilds else ["skip"]


def worth(experiment: Experiment) -> tuple[str, list[Section]]:
    pairs = {"skip": (SKIPS, NATURALS), "wild": (WILDS, NATURALS), "placebo": (ANY_CARD, 0)}
    rows: dict[str, Record] = {}
    for card in [*_cards(experiment), "placebo"]:
        given, usual = (_dealt_one_of(experiment, forced_card) for forced_card in pairs[card])
        effects = _one_card(experiment, effects_of(card, _in_detail(experiment)["own"]))
        rows[card] = {"card": card} | effects | {"win_chance": given.gain_over(usual)}
    skip = rows["skip"][_ONE_CARD]

    def check(table: Experiment) -> Record:
        if table.policy == experiment.policy and table is not experiment:
            table = replace(table, games=experiment.games)  # the games of `by_table_size`
        row = _one_skip(table, experiment)
        return row | {"verdict": by_sign(row[_ONE_CARD], skip.sign)}

    text = "One dealt skip, in place of an ordinary card."
    chart = chart_of(_ONE_CARD, "Win chance", 0)
    elsewhere, other_tables = at_other_tables(experiment, _ELSEWHERE, check, text, chart, _LABELS)
    than = {1: "more than", -1: "less than", 0: "not measurably more or less than"}[skip.sign]
    sentence = (
        f"With {experiment.table_in_words}, a dealt skip is worth {than} an ordinary card: it "
        f"changes the chance to win by {judged(skip)}. It costs a rival a turn, but it takes the "
        f"place of a card that might have helped. {elsewhere}"
    )
    text = (
        "One such card in place of an ordinary one, in one round. The last column is for a player "
        "who gets one in every deal. The placebo must measure zero but for chance: it is a coin "
        "tossed for each hand, and in the last column the exchange of a card for any other. "
        f"{'More' if experiment.rules.score_sign > 0 else 'Fewer'} points are better."
    )
    chart = Chart(DOTS, "card", _ONE_CARD, "Card dealt", "Win chance for one card", reference=0)
    table = ResultTable(list(rows.values()), chart=chart, labels=_LABELS)
    return sentence, [Section("worth", "What a dealt card is worth", text, table), other_tables]


def through_the_game(experiment: Experiment) -> tuple[str, list[Section]]:
    sums, rules, card = _in_detail(experiment), experiment.rules, _cards(experiment)[-1]
    text = f"Rounds count from 0, and {LAST_ROUND} stands for the later ones too."
    sections = [_by_stage(experiment, "round", sums["by_round"], 0, text)]
    if rules.is_race:
        text = "By the phase that the holder is on; with phases in any order, by the number made."
        sections.append(_by_stage(experiment, "phase", sums["by_phase"], 1, text))
    overall = _one_card(experiment, effects_of(card, sums["own"]))
    rows = [row for section in sections for row in section.table.rows if row["card"] == card]
    first, last = rows[0], rows[-1]
    early = f"in round {first['round']}" if first["round"] else "in the first round"
    late = f"on phase {last['phase']}" if "phase" in last else f"in round {last['round']}"
    sentence = (
        f"One dealt {card} changes the chance to win by {judged(overall[_ONE_CARD])}, and that "
        f"round's points by {judged(overall['points_a_round'])}. That is the mean over a game: it "
        f"is {judged(first[_ONE_CARD])} {early}, and {judged(last[_ONE_CARD])} {late}."
    )
    return sentence, sections


def _by_stage(
    experiment: Experiment, stage: str, sums: Statistic, first: int, text: str
) -> Section:
    hands, effects = hands_in(sums), {card: effects_of(card, sums) for card in _cards(experiment)}
    rows = [
        {"card": card, stage: place + first} | _one_card(experiment, effect[place])
        for card, effect in effects.items()
        for place in range(len(hands))
        if hands[place] >= _RARE_STAGE * hands.sum()
    ]
    label = stage.capitalize()
    chart = Chart(LINES, stage, _ONE_CARD, label, "Win chance for one card", "card", reference=0)
    table = ResultTable(rows, chart=chart, labels=_LABELS)
    return Section(f"worth_by_{stage}", f"A card's worth by {stage}", text, table, data_only=True)


def who_pays(experiment: Experiment) -> Finding:
    aimed = experiment.at_table(experiment.players, experiment.variant("skip=next,timing=now"))
    sums = _in_detail(aimed)
    skip = _dealt_one_of(aimed, SKIPS)
    ordinary = _dealt_one_of(aimed, NATURALS)
    names = ["holder", "victim", *(f"{n} seats on" for n in range(2, experiment.players))]
    rows, effects, size = list[Record](), effects_of("skip", sums["seats"]), len(AT_EACH_SEAT)
    for seat, name in enumerate(names):
        own = effects[seat * size : (seat + 1) * size]
        row = {
            "player": name,
            "turns_lost": own[AT_EACH_SEAT.index("skips_suffered")].estimate(CHANGE),
        }
        row["chance_to_lay"] = own[AT_EACH_SEAT.index("laid")].estimate(GAIN)
        rows.append(
            row | _one_card(experiment, own) | {"win_chance": skip.gain_over(ordinary, seat)}
        )
    lacking = effects_of("skip", sums["own"])[OWN.index("missing_dealt")].estimate(CHANGE)
    holder, victim, *bystanders = rows
    sentence = (
        "A skip takes the place of a card that might have helped, so the cards that its holder "
        f"lacks change by {judged(lacking)}, and their chance to lay by "
        f"{judged(holder['chance_to_lay'])}. Played on the next player, it changes the victim's "
        f"chance to win by {judged(victim[_ONE_CARD])}."
    )
    if bystanders:
        gains = [f"{judged(row[_ONE_CARD])} for the player {row['player']}" for row in bystanders]
        sentence += f" The bystanders give up no card, and their chances change by {listed(gains)}."
    text = (
        "What one dealt skip does to each seat, where everybody plays theirs at once on the next "
        "player. The win chances add up to zero: what the victim loses, the whole table shares, "
        "and the holder alone has paid a card for it."
    )
    chart = Chart(DOTS, "player", _ONE_CARD, "Player", "Win chance for one skip", reference=0)
    table = ResultTable(rows, chart=chart, labels=_LABELS)
    return sentence, Section("victims", "Who pays, and why", text, table)


def by_table_size(experiment: Experiment) -> Finding:
    rows: list[Record] = []
    most = min(max(experiment.players, _USUAL_MOST_PLAYERS), experiment.rules.most_players)
    for players in range(MIN_PLAYERS, most + 1):
        table = experiment.at_table(players, experiment.policy)
        always = _dealt_one_of(table, SKIPS).gain_over(_dealt_one_of(table, NATURALS))
        rows.append({"players": players} | _one_skip(table, experiment) | {"win_chance": always})
    parts = [
        f"{verdict} with {listed(sizes, joint='or')} players"
        for sign, verdict in {
            1: "helps its holder",
            -1: "costs its holder",
            0: "is unclear",
        }.items()
        if (sizes := [str(row["players"]) for row in rows if row[_ONE_CARD].sign == sign])
    ]
    few, many = (judged(row[_ONE_CARD]) for row in (rows[0], rows[-1]))
    sentence = f"A skip {', and '.join(parts)}: it is worth {few} with two, and {many} with "
    sentence += f"{_IN_WORDS[most]}."
    chart = Chart(LINES, "players", _ONE_CARD, "Players", "Win chance for one skip", reference=0)
    title, text = f"From two players to {_IN_WORDS[most]}", "In place of an ordinary card."
    return sentence, Section("players", title, text, ResultTable(rows, chart=chart, labels=_LABELS))
