"""The tips report: a guide of one page, and the evidence for it."""

from dataclasses import replace
from typing import Any

from analysis.display.table import DOTS, Chart, Record, ResultTable
from analysis.experiments.arms import Arm, play_arms
from analysis.experiments.experiment import DealSums, Experiment, open_experiment
from analysis.experiments.guide import MOST_TIPS, Kept, Tried, follower_of, guide_from, tried_alone
from analysis.experiments.openings import count_openings
from analysis.reports.findings import Section
from analysis.reports.model import Report, report_on
from analysis.reports.openings import good_deals, opening_hands
from analysis.reports.strategy_words import plain_way
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import GAIN, SHARE
from simcore.catalog.spec import PolicySpec, read_policy
from simcore.columns.columns import columns_in
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.prose import command_line, counted, listed
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count
from simcore.rules.text.words import as_list
from simcore.tips.tip import Tip, built_in_tips, read_tip_file

DEFAULT_GAMES = 80_000
_VERDICTS = {1: "helps", 0: "nothing shown", -1: "hurts"}
_IDLE = "changed no game"
_TIPS_A_PHASE = 3


def tip_report(
    *, policy: Any = "people", tips: Any = (), games: Count = DEFAULT_GAMES, **settings: Any
) -> Report:
    """How should a person play? Takes the options of the other reports; `policy` is the table's.

    `tips` names files of your own, which are tried before the built-in ones.
    """
    files = list(map(str, as_list(tips or ())))
    with open_experiment(policy=policy, games=games, **settings) as experiment:
        rules, players = experiment.rules, experiment.players
        others = [read_policy(name, rules) for name in ("greedy", "expert")]
        others = [field for field in others if field != experiment.policy]
        tried = tried_alone(experiment, _candidates(files, rules))
        guide = guide_from(experiment, tried, others)
        follower = follower_of([each.tip for each in guide], rules)
        fresh = replace(experiment, seed=fresh_seeds(experiment.seed, 1)[0])
        together, openings = (
            _together(fresh, follower, others),
            experiment.play(count_openings, experiment.games),
        )
    evidence = [_guide(guide), _together_section(together), _each_alone(tried, guide, experiment)]
    sections = [*_by_goal(guide, openings, experiment), opening_hands(openings, rules, players)]
    sections += [replace(section, is_printed=False) for section in evidence]
    method = [
        "The follower is `casual`, who plays the plain way and makes no slips.",
        f"Each tip by itself gets {counted(experiment.games, 'game')} on the same deals, with its "
        "follower in every seat in turn. Its interval is widened for the number of tips.",
        "A tip that seems to help by itself is then left out of the guide, on fresh deals. "
        "Wherever that "
        "changes a move, both moves are played out. It stays if leaving it out does harm, and it "
        f"fails against a table where leaving it out does good. At most {MOST_TIPS} stay.",
        f"The follower of the whole guide is the policy {_label_of(follower, files)}.",
    ]
    answer = _answer(guide, tried, together, rules)
    report = report_on(experiment, "tips", "How to win", answer, sections, method)
    return replace(
        report,
        command=" ".join([report.command, *(command_line(["--tips", file]) for file in files)]),
    )


def _candidates(files: list[str], rules: Rules) -> list[Tip]:
    own = [tip for file in files for tip in read_tip_file(file, rules)]
    names = [tip.name for tip in own]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"Two of those files have a tip named {quoted(name)}. Rename one.")
    return [
        *own,
        *(tip for tip in built_in_tips(rules) if tip.suits(rules) and tip.name not in names),
    ]


def _label_of(follower: PolicySpec, files: list[str]) -> str:
    return follower.label + f", where your own tips are those of {listed(files)}" * bool(files)


def _answer(
    guide: list[Kept], tried: list[Tried], together: list[Record], rules: Rules
) -> list[str]:
    if not guide:
        return ["These games show a gain for no tip."]
    shares = [f"{row['with_tips']} against {row['opponents']}" for row in together]
    answer = [
        f"The plain way to play is to {plain_way(rules)}. That wins "
        f"{together[0]['without']} of games against {together[0]['opponents']}. With the tips "
        f"below it wins {listed(shares)}. Where two tips disagree, follow the earlier."
    ]
    for number, each in enumerate(guide, 1):
        warning = f" It fails against {listed(each.fails_against)}." * bool(each.fails_against)
        answer.append(f"{number}. {each.tip.says} Worth {-each.omitted.lead}.{warning}")
    covered = {action.choice for each in guide for action in each.tip.actions}
    topics = {c.topic for c in protocol_of(rules).choices_under(rules)} - {
        protocol_of(rules).choice_named(name).topic for name in covered
    }
    if topics:
        answer.append(f"For {listed(sorted(topics), 9)}, no tip was shown to add to the plain way.")
    if harmful := [f"'{each.tip.says.rstrip('.')}'" for each in tried if each.alone.sign < 0]:
        answer.append(
            f"As fixed rules, these do harm: {'; '.join(harmful)}. A strong player does some of "
            "them at the right moments, which `explain learned` shows."
        )
    return answer


def _by_goal(guide: list[Kept], openings: DealSums, experiment: Experiment) -> list[Section]:
    rules, columns = experiment.rules, columns_in(experiment.rules)
    deals, by_phase = (
        good_deals(openings, rules, experiment.players),
        [each.omitted.groups for each in guide],
    )
    rows: list[Record] = [{columns.holding_word: name} for name, _ in columns.holdings]
    if any(by_phase):
        rows = [
            {"phase": number, "groups": str(goal)} for number, goal in enumerate(rules.phases, 1)
        ]
        for row in rows:
            worths = {
                n: each[row["phase"],].worth.estimate(GAIN)
                for n, each in enumerate(by_phase, 1)
                if (row["phase"],) in each
            }
            best = sorted((n for n in worths if worths[n].sign < 0), key=lambda n: worths[n].value)
            row["tips_that_count_most"] = ", ".join(map(str, best[:_TIPS_A_PHASE]))
    rows = [row | deal for row, deal in zip(rows, deals or [{}] * len(rows), strict=True)]
    text = "Tips are named by their numbers above. " * any(by_phase)
    text += "A good deal lacks at most so many cards." * bool(deals)
    labels = {
        "good_deal_lacks": "a good deal lacks",
        "good_deals": "such deals",
        "good_deal_worth": "worth",
    }
    word = columns.holding_word
    return (
        [
            Section(
                f"by_{word}",
                f"{word.capitalize()} by {word}",
                text.strip(),
                ResultTable(rows, labels=labels),
            )
        ]
        if rows[1:]
        else []
    )


def _guide(guide: list[Kept]) -> Section:
    rows = [
        {"number": number, "name": each.tip.name, "tip": each.tip.says, "when": each.tip.when}
        | {"do": "; ".join(each.tip.do), "worth": -each.omitted.lead}
        | {"fails_against": ", ".join(each.fails_against)}
        for number, each in enumerate(guide, 1)
    ]
    text = (
        "Worth is what a tip adds for a player who follows all the others. That differs from its "
        "worth by itself, below, for one tip may do part of another's work."
    )
    return Section(
        "guide", "The guide as data", text, ResultTable(rows, "worth", labels={"tip": ""})
    )


def _each_alone(tried: list[Tried], guide: list[Kept], experiment: Experiment) -> Section:
    confirmed = [each.tip for each in guide]
    rows: list[Record] = [
        {"name": each.tip.name, "tip": each.tip.says, "worth": each.alone}
        | {
            "verdict": _IDLE
            if each.is_idle
            else _VERDICTS[each.tip in confirmed or each.alone.sign]
        }
        | {"opponents": experiment.policy.label}
        for each in sorted(tried, key=lambda each: -each.alone.value)
    ]
    chart = Chart(DOTS, "tip", "worth", "", "Gain in the chance to win", reference=0)
    text = (
        "For a casual player who follows that one and no other, always. A tip that hurts may still "
        "be right at times: `whatif NAME --by FACT` shows when."
    )
    return Section(
        "tips", "Each tip by itself", text, ResultTable(rows, "worth", chart, {"opponents": ""})
    )


def _together_section(rows: list[Record]) -> Section:
    return Section(
        "together", "The whole guide", "In whole games, on fresh deals.", ResultTable(rows, "gain")
    )


def _together(
    experiment: Experiment, follower: PolicySpec, others: list[PolicySpec]
) -> list[Record]:
    arms, rows = {"without": Arm(follower_of([], experiment.rules)), "with": Arm(follower)}, []
    for field in [experiment.policy, *others]:
        without, followed = play_arms(experiment, arms, field, "games").values()
        is_level = field == without.arm.policy
        before = experiment.par(field) if is_level else without.wins().estimate(SHARE)
        row = {"opponents": field.label, "without": before}
        row |= {"with_tips": followed.wins().estimate(SHARE), "gain": followed.gain_over(without)}
        rows.append(row)
    return rows
