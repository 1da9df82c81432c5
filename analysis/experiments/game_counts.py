"""Count what a designer asks of whole games: their length, who is stuck, who comes back."""

import numpy as np

from analysis.experiments.standings import Standings
from analysis.stats.histogram import Bins
from analysis.stats.statistic import count
from analysis.stats.sums import Sums
from simcore.limits import MAX_ROUNDS, MAX_STUCK_AFTER, MAX_TURNS
from simcore.simulation.simulator import Job, Played

STAGES = 30  # the rounds after which the chances of those behind are counted
MOST_BEHIND = 8  # which stands for that many or more, as does the next
_RUNS = MAX_STUCK_AFTER + 1  # the lengths of a run of failures
ANY_TIE = 840  # a number that any number of players can share evenly
TURN_BINS = Bins(MAX_ROUNDS * MAX_TURNS)


def count_measures(job: Job, played: Played) -> Sums:
    return _measures(job, played, Standings(job, played))


def count_distributions(job: Job, played: Played) -> Sums:
    """With the measures."""
    standings = Standings(job, played)
    sums = _measures(job, played, standings) | _comebacks(job, standings)
    seat, at = np.nonzero((standings.failures > 0) & (standings.failures < _RUNS))
    phases = standings.progress_before[seat, at], len(job.rules.goals) + 1
    by_run = count(standings.deal[at], (standings.failures[seat, at], _RUNS), phases)
    return sums | {"stuck_on": by_run()}


def _measures(job: Job, played: Played, standings: Standings) -> Sums:
    games, deals = played.games, played.games["deal"]
    by_game = count(deals)
    by_seat = count(np.repeat(deals, job.players), (played.players["seat"], job.players))
    firsts = np.flatnonzero(standings.round == 0)
    longest = np.maximum.reduceat(standings.failures, firsts, axis=1).clip(max=MAX_STUCK_AFTER)
    player = standings.player[:, firsts].ravel(), job.players
    by_player = count(np.tile(deals, job.players), player)
    halfway = standings.round + 1 == (standings.rounds_in_game + 1) // 2
    strength = standings.strength[:, halfway]
    leads = strength == strength.max(axis=0)
    leaders_wins = (standings.win[:, halfway] * leads).sum(axis=0) * (ANY_TIE // leads.sum(axis=0))
    return {
        "games": by_game(),
        "rounds": by_game(games["rounds"]),
        "turns": by_game(games["turns"]),
        "by_turns": count(deals, TURN_BINS.key(games["turns"]))(),
        "by_rounds": count(deals, (games["rounds"], MAX_ROUNDS + 1))(),
        "by_failures": count(deals, (longest.max(axis=0), _RUNS))(),
        "scored_rounds": by_game(standings.rounds_in_game[firsts]),
        "player_wins": by_player(standings.win[:, firsts].ravel()),
        "player_lays": by_player(np.add.reduceat(standings["laid"], firsts, 1, int).ravel()),
        "player_runs": count(np.tile(deals, job.players), player, (longest.ravel(), _RUNS))(),
        "leaders_wins": by_game(leaders_wins),
        "seat_wins": by_seat(played.players["win"]),
    }


def _comebacks(job: Job, standings: Standings) -> Sums:
    """By phases behind, or where there are none by the number of players ahead."""
    going_on = standings.round < np.minimum(standings.rounds_in_game - 1, STAGES)
    if job.rules.is_race:
        progress = standings.progress[:, going_on]
        behind = np.minimum(progress.max(axis=0) - progress, MOST_BEHIND)
    else:
        strength = standings.strength[:, going_on]
        behind = (strength[:, None] > strength).sum(axis=0)
    deal, stage = (
        np.tile(each[going_on], job.players) for each in (standings.deal, standings.round)
    )
    by_place = count(deal, (stage, STAGES), (behind.ravel(), MOST_BEHIND + 1))
    return {"behind": by_place(), "behind_wins": by_place(standings.win[:, going_on].ravel())}
