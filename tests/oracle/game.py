"""Checks one saved game against the rules."""

from .classic_game import ClassicGame
from .event_log import EventLog
from .mahjong_game import MahjongGame
from .quickplay_game import QuickplayGame
from .tables import check_tables
from .tally import GameTally

# For each base game: its follower, and the numbers of players it allows.
GAMES = {
    "phase10": (ClassicGame, range(2, 9)),
    "phase10-masters": (ClassicGame, range(2, 9)),
    "tiles-classic": (ClassicGame, range(2, 9)),
    "tiles-quickplay": (QuickplayGame, range(2, 9)),
    "mahjong": (MahjongGame, [4]),
}


def check_game(rules, game, players, rounds, events, greedy_seats=(), lacking=()):
    """Raises `Violation` at the first thing that is illegal, missing, surplus or wrongly scored.

    `game` is a row of `games` as a dict, and the three lists hold that game's rows of the other
    tables. Seats in `greedy_seats` must also play as `greedy` does. Naming any is much slower,
    and checks `rounds.missing_dealt` too, for every seat. An older run is `lacking` some columns.
    """
    follower, player_counts = GAMES[rules["base"]]
    log = EventLog(game["game"], events)
    log.require(len(players) in player_counts, f"the game is not for {len(players)} players")
    if firsts := rules.get("handicap", {}).get("phases"):
        by_seat = [firsts[(seat - game["rotation"]) % len(firsts)] for seat in range(len(firsts))]
        rules = rules | {"handicap": {"phases": by_seat}}
    tally = GameTally(len(players))
    follower(log, rules, tally, sorted(greedy_seats)).follow()
    log.end_game()
    check_tables(tally, game, players, rounds, lacking)
