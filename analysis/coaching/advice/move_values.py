"""From a race between lines to ranked rows.

The rows are picked and ordered by their own figures, so their intervals all hold together.
"""

from typing import NamedTuple

from analysis.coaching.advice.decision import POINTS
from analysis.coaching.advice.grades import grade_of
from analysis.coaching.advice.move_race import SOON, MoveRace
from analysis.coaching.advice.real_chances import beside
from analysis.coaching.advice.reasons import Reasons
from analysis.display.table import Record
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.pairs import Means
from simcore.cards import names_in_brief
from simcore.melds.fit import helpful_cards
from simcore.simulation.infoset import Line

Ranks = dict[int, int]  # by line, best first


def ranks_of(race: MoveRace, of_all: bool = False) -> Ranks:
    """Each rank goes to the best line that is left, and to all that are not clearly behind it."""
    leader, among, figures = race.leader, len(race.lines) - 1, (race.wins, race.values)

    def order(line: int) -> tuple[float, ...]:
        wins, values = (race.difference(each, line, leader).value for each in figures)
        first, second = (wins, values) if race.for_the_win else (values, wins)
        return first, line in race.running, second, -race.figures["points"].mean(line)

    left, ranks = sorted(range(len(race.lines)), key=order, reverse=True), Ranks()
    left = left if of_all else _worth_showing(race, left)
    while left:
        tied = [line for line in left if not race.lead(left[0], line, among).sign]
        ranks |= dict.fromkeys(tied, len(ranks) + 1)
        left = [line for line in left if line not in ranks]
    return ranks


def _worth_showing(race: MoveRace, order: list[int]) -> list[int]:
    """Every way to end the best plan, and only the best way to end each other one."""
    plans = [race.lines[line].plan for line in order]
    return [
        line
        for place, (line, plan) in enumerate(zip(order, plans, strict=True))
        if plan == plans[0] or plans.index(plan) == place
    ]


def figure_of(race: MoveRace, means: Means, line: int, unit: str = SHARE) -> Estimate:
    return means.sample(line).estimate(unit, len(race.lines))


class Verdict(NamedTuple):
    line: Line
    grade: str
    reason: str
    win: Estimate
    gain: Estimate  # against the best


def verdicts_on(race: MoveRace, best_win: Estimate) -> dict[int, Verdict]:
    """On every line, best first."""
    ranks, reasons, verdicts = ranks_of(race, of_all=True), Reasons(race), dict[int, Verdict]()
    best, worse = next(iter(ranks)), [line for line in ranks if ranks[line] > 1]
    # Expert's line and plan come first, for that is what a player would otherwise do.
    worse.sort(key=lambda line: (line != 0, race.lines[line].plan != race.lines[0].plan))
    for line, rank in ranks.items():
        gain = race.gain(line, best, len(race.lines) - 1)
        goes_on = 1 - min(map(race.figures["ends_game"].mean, (line, best)))
        reason = (
            reasons.against(line, best, rank == 1) if verdicts else reasons.in_favour(best, worse)
        )
        grade = grade_of(-gain if rank > 1 else Estimate.exact(0), line == best)
        win = beside(best_win, gain, goes_on)
        verdicts[line] = Verdict(race.lines[line], grade, reason, win, gain)
    return verdicts


def ranked_rows(race: MoveRace, verdicts: dict[int, Verdict]) -> list[Record]:
    ranks, unit = ranks_of(race), "" if race.position.unit == POINTS else SHARE
    return [
        {"rank": rank, "tied": list(ranks.values()).count(rank) > 1}
        | {"move": race.lines[line].text, "value": figure_of(race, race.values, line, unit)}
        | _outlook(race, line)
        | {"win": verdicts[line].win, "against_best": verdicts[line].gain}
        | {"samples": int(race.wins.counts[line])}
        | {"grade": verdicts[line].grade, "reason": verdicts[line].reason}
        for line, rank in ranks.items()
    ]


def _outlook(race: MoveRace, line: int) -> Record:
    position, figures = race.position, race.figures
    if position.has_laid:
        left = figure_of(race, figures["points"], line, "")
        return {"points_left": left} if position.counts_penalties else {}
    goals, unseen = position.goals_after(race.lines[line]), position.unseen
    helpful = helpful_cards(list(race.lines[line].hand), goals, position.rules)
    live = [card for card in helpful if unseen[card]]
    names = " ".join(names_in_brief(live, any(goal.needs_colors for goal in goals)))
    return {
        **{f"lay_in_{n}": figure_of(race, figures[f"lay_in_{n}"], line) for n in SOON},
        **({"go_out": figure_of(race, figures["out"], line)} if position.can_go_out else {}),
        "outs": int(unseen[live].sum()),
        "helpful": position.rules.palette.shown(names),
    }
