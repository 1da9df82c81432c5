"""Try tips on a casual player, and keep those that hold up."""

from dataclasses import dataclass, replace

from analysis.experiments.arms import Arm, play_arms
from analysis.experiments.experiment import Experiment
from analysis.experiments.forked import ForkCounter, Forked, play_forked, with_fit_error
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import GAIN, Estimate
from simcore.catalog.spec import PolicySpec, read_policy
from simcore.rules.model import Rules
from simcore.simulation.forks import Forks
from simcore.tips.tip import Tip

MOST_TIPS = 15
BASE = "casual"
_IN_THE_GUIDE, _ELSEWHERE = 1 / 4, 1 / 10  # of the games


@dataclass(frozen=True)
class Tried:
    tip: Tip
    alone: Estimate  # in whole games, for a player who follows no other
    is_promising: bool  # by its own interval, which is not widened for the number of tips
    is_idle: bool


@dataclass(frozen=True)
class Kept:
    tip: Tip
    omitted: Forked  # a follower of the others, against one who follows this too
    fails_against: list[str]


def follower_of(tips: list[Tip], rules: Rules) -> PolicySpec:
    label = BASE + f":tips={'+'.join(tip.name for tip in tips)}" * bool(tips)
    return replace(read_policy(BASE, rules), tips=tuple(tips), label=label)


def tried_alone(experiment: Experiment, tips: list[Tip]) -> list[Tried]:
    arms = {f"tip {n}": Arm(follower_of([tip], experiment.rules)) for n, tip in enumerate(tips)}
    without, *outcomes = play_arms(
        experiment, {"": Arm(follower_of([], experiment.rules))} | arms, record="games"
    ).values()
    gains = (outcome.wins() - without.wins() for outcome in outcomes)
    return [
        Tried(
            tip,
            alone=gain.estimate(GAIN, len(tips)),
            is_promising=gain.estimate(GAIN).sign > 0,
            is_idle=not (gain.value or gain.error),
        )
        for tip, gain in zip(tips, gains, strict=True)
    ]


def guide_from(experiment: Experiment, tried: list[Tried], fields: list[PolicySpec]) -> list[Kept]:
    """Of the tips that seem to help alone, those that add to the others on fresh deals.

    Two tips may do each other's work, so they are dropped one at a time, the weakest first.
    """
    rules = experiment.rules
    table = replace(experiment, seed=fresh_seeds(experiment.seed, 2)[1])
    guide = [each.tip for each in tried if each.is_promising]
    fitted_to = follower_of(guide, rules)  # so that one fit serves all the smaller guides
    by_phase = ("phase",) * rules.is_race

    def omitting(tip: Tip, table: Experiment, by: tuple[str, ...] = ()) -> Forked:
        fewer = follower_of([each for each in guide if each is not tip], rules)
        forks = Forks(follower_of(guide, rules), has_facts=bool(by), fitted_to=fitted_to)
        return play_forked(table, fewer, forks, ForkCounter(by))

    def fails(tip: Tip, field: PolicySpec) -> bool:
        there = table.at_table(table.players, field).scaled(_ELSEWHERE)
        return with_fit_error(omitting(tip, there).all.worth, len(guide)).sign > 0

    omitted, doubtful = dict[str, Forked](), list(guide)
    while doubtful or guide[MOST_TIPS:]:
        omitted |= {t.name: omitting(t, table.scaled(_IN_THE_GUIDE), by_phase) for t in doubtful}
        doubtful = [tip for tip in doubtful if omitted[tip.name].lead.sign >= 0]
        if weak := doubtful or (guide if guide[MOST_TIPS:] else []):
            weakest = max(weak, key=lambda tip: omitted[tip.name].lead.value)
            guide, doubtful = ([t for t in tips if t is not weakest] for tips in (guide, doubtful))
    return [
        Kept(tip, omitted[tip.name], [f.label for f in fields if fails(tip, f)]) for tip in guide
    ]
