"""From an evaluation to a verdict on every move, and the rows of `advise`.

The rows are ordered by their own figures, so their intervals all hold together.
"""

from analysis.coaching.advice.decision import POINTS
from analysis.coaching.advice.evaluation import Evaluation, Verdict
from analysis.coaching.advice.grades import BEST, share_lost
from analysis.coaching.advice.move_race import SOON, MoveRace
from analysis.display.table import Record
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.pairs import Means
from simcore.cards import names_in_brief
from simcore.melds.fit import helpful_cards
from simcore.simulation.infoset import Candidate


def ranked_verdicts(evaluation: Evaluation, prices: MoveRace) -> list[Verdict]:
    """The recommended move, those that are tied with it, and then the rest."""
    order = {place: number for number, place in enumerate(prices.ranking(0))}

    def key(verdict: Verdict) -> tuple[int, ...]:
        is_other = verdict.candidate is not evaluation.best
        return (
            is_other,
            verdict.grade != BEST,
            not verdict.is_tied,
            order[prices.place_of(verdict.candidate)],
        )

    return sorted((evaluation.verdict_on(each, prices) for each in evaluation.candidates), key=key)


def worth_showing(verdicts: list[Verdict]) -> list[Verdict]:
    """Every way to end the best plan, and only the best way to end each other one."""
    plans = [verdict.candidate.plan for verdict in verdicts]
    return [
        v
        for place, v in enumerate(verdicts)
        if plans[place] == plans[0] or plans.index(plans[place]) == place
    ]


def _ranks(verdicts: list[Verdict], prices: MoveRace) -> list[int]:
    """A move shares the rank of the one that begins its group, unless it is clearly behind that."""
    ranks, first, among = list[int](), 0, len(prices.candidates) - 1
    for number, verdict in enumerate(verdicts):
        own, other = (prices.place_of(verdicts[n].candidate) for n in (number, first))
        is_level = verdict.is_tied or (first and not prices.lead(own, other, among).sign)
        first = first if is_level else number
        ranks.append(first + 1)
    return ranks


def figure_of(prices: MoveRace, means: Means, place: int, unit: str = SHARE) -> Estimate:
    return means.sample(place).estimate(unit, len(prices.candidates))


def rows_of(
    verdicts: list[Verdict], wins: list[Estimate], prices: MoveRace, stakes: float
) -> list[Record]:
    rows, ranks, unit = (
        [],
        _ranks(verdicts, prices),
        "" if prices.position.unit == POINTS else SHARE,
    )
    for verdict, rank, win in zip(verdicts, ranks, wins, strict=True):
        place = prices.place_of(verdict.candidate)
        rows.append(
            {"rank": rank, "tied": ranks.count(rank) > 1, "move": verdict.candidate.text}
            | {"value": figure_of(prices, prices.values, place, unit)}
            | _outlook(prices, verdict.candidate)
            | {"win": win, "against_best": verdict.gain, "samples": int(prices.wins.counts[place])}
            | {"share_lost": share_lost(verdict.gain, stakes)}
            | {"grade": verdict.grade, "reason": verdict.reason}
        )
    return rows


def _outlook(prices: MoveRace, candidate: Candidate) -> Record:
    position, figures, place = prices.position, prices.figures, prices.place_of(candidate)
    if position.has_laid:
        left = figure_of(prices, figures["points"], place, "")
        return {"points_left": left} if position.counts_penalties else {}
    goals, unseen = position.goals_after(candidate), position.unseen
    helpful = helpful_cards(list(candidate.hand), goals, position.rules)
    live = [card for card in helpful if unseen[card]]
    names = " ".join(names_in_brief(live, any(goal.needs_colors for goal in goals)))
    return {
        **{f"lay_in_{n}": figure_of(prices, figures[f"lay_in_{n}"], place) for n in SOON},
        **({"go_out": figure_of(prices, figures["out"], place)} if position.can_go_out else {}),
        "outs": int(unseen[live].sum()),
        "helpful": position.rules.palette.shown(names),
    }
