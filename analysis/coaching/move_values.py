"""From a race between lines to ranked rows."""

import numpy as np

from analysis.coaching.move_race import MoveRace
from analysis.display.table import Record
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.sample import Sample
from simcore.cards import names_in_brief
from simcore.melds.fit import helpful_cards
from simcore.play.advice import POINTS

Ranks = dict[int, int]  # by line, best first


def mean_of(values: np.ndarray) -> Estimate:
    return Sample.of_mean(values).estimate()


def share_of(outcomes: np.ndarray) -> Estimate:
    return Sample.of_mean(outcomes).estimate(SHARE)


def ranks_of(race: MoveRace) -> Ranks:
    """A line shares the rank of the best one above it that it is not clearly behind."""
    leader = race.leader

    def merits(line: int) -> tuple[float, ...]:
        ahead, points = race.lead(line, leader).value, race.playouts(line)["points"].mean()
        then = race.values(line) if race.for_the_win else race.wins(line)
        return ahead if race.for_the_win else race.values(line).mean(), then.mean(), -points

    order = _worth_showing(race, sorted(range(len(race.lines)), key=merits, reverse=True))
    ranks, first = Ranks(), 0
    for place, line in enumerate(order):
        if race.lead(order[first], line, among=len(race.lines) - 1).sign:
            first = place
        ranks[line] = first + 1
    return ranks


def _worth_showing(race: MoveRace, order: list[int]) -> list[int]:
    """Every way to end the best plan, and only the best way to end each other one."""
    plans = [race.lines[line].plan for line in order]
    return [
        line
        for place, (line, plan) in enumerate(zip(order, plans, strict=True))
        if plan == plans[0] or plans.index(plan) == place
    ]


def ranked_rows(race: MoveRace, ranks: Ranks) -> list[Record]:
    estimate, best = mean_of if race.position.unit == POINTS else share_of, next(iter(ranks))
    return [
        {"rank": rank, "tied": list(ranks.values()).count(rank) > 1, "move": race.lines[line].text}
        | {"value": estimate(race.values(line))}
        | _outlook(race, line)
        | {"win": race.win(line), "against_best": race.gain(line, best)}
        | {"samples": len(race.playouts(line))}
        for line, rank in ranks.items()
    ]


def _outlook(race: MoveRace, line: int) -> Record:
    position, playouts = race.position, race.playouts(line)
    if position.has_laid:
        return {"points_left": mean_of(playouts["points"])} if position.counts_penalties else {}
    goals, turns, unseen = position.goals, playouts["turns_to_lay"], position.unseen
    helpful = helpful_cards(list(race.lines[line].hand), goals, position.rules)
    live = [card for card in helpful if unseen[card]]
    return {
        **{f"lay_in_{n}": share_of((turns >= 0) & (turns <= n)) for n in (1, 3, 5)},
        **({"go_out": share_of(playouts["out"])} if position.can_go_out else {}),
        "outs": int(unseen[live].sum()),
        "helpful": " ".join(names_in_brief(live, any(goal.needs_colors for goal in goals))),
    }
