"""What an opening hand is worth, by the cards that it lacks."""

import numpy as np

from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums
from simcore.columns.columns import columns_in
from simcore.engine.log import whole_win
from simcore.limits import MAX_DEALT
from simcore.rules.model import Rules
from simcore.simulation.simulator import Job, Played


def rates_first_hands_only(rules: Rules) -> bool:
    """Where a player picks among the phases left, a late hand lacks more just for being late."""
    return rules.is_race and not columns_in(rules).holdings


def count_openings(job: Job, played: Played) -> Sums:
    """By the phase or board that a hand is dealt for, if it has one, and by what it lacks."""
    columns, games = columns_in(job.rules), played.games
    rounds = played.rounds[~played.rounds["tiebreak"] & ~played.rounds["favoured"]]
    if rates_first_hands_only(job.rules):
        rounds = rounds[rounds["round"] == 0]
    game, goals = rounds["game"] - games["game"][0], max(len(columns.holdings), 1)
    goal = rounds[columns.holding_word] - 1 if goals > 1 else np.zeros_like(game)
    by_hand = count(games["deal"][game], (goal, goals), (rounds["missing_dealt"], MAX_DEALT + 1))
    wins = played.players["win"][game * job.players + rounds["seat"]]
    return {"hands": by_hand(), "laid": by_hand(rounds["laid"]), "wins": by_hand(wins)}


def surplus_of(sums: dict[str, Statistic], players: int) -> Statistic:
    """The games won beyond those of a usual hand for the same phase, by phase and by what it lacks.

    The deal is random, so this is its effect.
    """
    wins, hands = sums["wins"] / whole_win(players), sums["hands"]
    usual = wins.values.sum(axis=-1) / np.maximum(hands.values.sum(axis=-1), 1)
    return wins - hands.apply(lambda counts: counts * usual[..., None])
