"""`odds`: how hard a phase is for one player alone."""

from analysis.experiments.odds import DEFAULT_GAMES, Odds, odds_of
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.lookup import read_goal
from simcore.rules.text.counts import Count, read_count, read_seed

MAX_GAMES = 10_000_000


def odds(
    phase: str | int,
    *,
    rules: RulesSource = "phase10",
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
) -> Odds:
    """The chance to be dealt a phase, and its mean turns under optimal solitaire play.

    `games` and `seed` matter only where the answer has to be simulated.
    """
    rules = load_rules(rules)
    goal, games, seed = (
        read_goal(phase, rules),
        read_count(games, "games", MAX_GAMES),
        read_seed(seed),
    )
    return odds_of(goal, rules, games, seed, with_offer=True)
