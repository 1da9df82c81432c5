"""`odds`: how hard a phase is for one player alone."""

from analysis.experiments.odds import DEFAULT_GAMES, Odds, odds_of
from simcore.errors import InputError
from simcore.limits import MAX_SOLITAIRE_GAMES
from simcore.rules.loader import Changes, RulesSource, read_rules
from simcore.rules.lookup import read_goal
from simcore.rules.text.counts import Count, read_count, read_seed


def odds(
    phase: str | int,
    *,
    rules: RulesSource = "phase10",
    changes: Changes = (),
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
) -> Odds:
    """The chance to be dealt a phase, and its mean turns under optimal solitaire play.

    `games` and `seed` matter only where the answer has to be simulated.
    """
    rules = read_rules(rules, changes)
    if sum(rules.copies) <= rules.hand_size:
        raise InputError("The deal leaves no card to draw. Raise deck.copies, or lower deal.cards.")
    goal = read_goal(phase, rules)
    games = read_count(games, "games", MAX_SOLITAIRE_GAMES)
    seed = read_seed(seed)
    return odds_of(goal, rules, games, seed, with_offer=True)
