"""Who wins from a scoreboard."""

import shlex

import numpy as np
import pytest

import analysis
from simcore import Game, load_rules
from tests.support import GAMES, run, run_json, tables_of


@pytest.mark.parametrize("rules", GAMES)
def test_a_level_scoreboard_gives_the_shares_of_simulate(rules):
    options = {"rules": rules, "games": 2000, "seed": 1, "policy": ["expert", "greedy"] * 2}
    level, summary = analysis.chances(scores="0,0,0,0", **options), analysis.simulate(**options)
    columns = ["win_share", "ci_low", "ci_high"]
    assert level.players[columns].equals(summary.players[columns])
    assert level.rounds_left == summary.rounds / summary.games


@pytest.mark.thorough
def test_a_position_is_played_on_as_often_as_was_asked():
    game, done = Game("tiles-quickplay", players=2, seed=1), []
    chances = analysis.chances(
        position=game, policy="greedy", games=60_000, progress=lambda *counts: done.append(counts)
    )
    assert chances.games == 60_000 and done[-1] == (60_000, 60_000) and len(done) > 2
    assert chances.players.win_share.sum() == pytest.approx(1)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "changes", "players", "number"),
    [
        ("phase10", {"phases": ["set 3 + run 4", "run 7", "set 4 + run 4"]}, 2, 1),
        ("tiles-classic", {"phases": ["set 4", "run 7"], "game.rounds": 3}, 3, 1),
        ("tiles-quickplay", {}, 3, 2),
        ("mahjong", {}, 4, 3),
    ],
)
def test_it_agrees_with_the_games_that_reached_the_same_scoreboard(name, changes, players, number):
    rules = load_rules(name, changes)
    tables = tables_of(60_000, rules=rules, players=players, record="rounds")
    rows = tables["rounds"].query(f"round == {number}").merge(tables["players"])
    by_game = {c: rows[c].to_numpy().reshape(-1, players) for c in ("phase", "score_before", "win")}
    starters = rows.seat[rows.started].to_numpy()
    phases = by_game["phase"] * rules.plays_in_order
    boards = np.column_stack([phases, by_game["score_before"], starters])
    commonest, counts = np.unique(boards, axis=0, return_counts=True)
    errors = []
    for board in commonest[np.argsort(-counts)[:8]]:
        reached = (boards == board).all(axis=1)
        chances = analysis.chances(
            board[:players] if rules.plays_in_order else (),
            board[players:-1],
            starter=board[-1],
            round=number,
            rules=rules,
            policy="greedy",
            games=10_000,
            seed=2,
        )
        share, seen = chances.players.win_share, by_game["win"][reached].mean(axis=0)
        errors += list((share - seen) / np.sqrt(0.25 / reached.sum() + 0.25 / 10_000))
        left = tables["games"].rounds[rows.game.to_numpy()[::players][reached]] - number
        assert chances.rounds_left == pytest.approx(left.mean(), abs=4 * left.sem() + 0.02)
    assert np.abs(errors).max() < 3.5 and np.std(errors) < 1.3


def test_the_command_answers_and_a_head_start_helps():
    answer = run_json(
        *"chances --phases 4,6,2,5 --scores 85,40,130,60 --games 4000 --seed 1".split()
    )
    shares = [player["win_share"] for player in answer["players"]]
    assert list(np.argsort(shares)) == [2, 0, 3, 1] and sum(shares) == pytest.approx(1)
    assert answer["rounds_left_low"] < answer["rounds_left"] < answer["rounds_left_high"] < 14
    assert "Rounds left" in run("chances", "--phases", "3, 1", "--games", 10).stdout


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--phases 11,1", "no phase 11"),
        ("--phases 0,1", "least is 1"),
        ("--phases 1,2,3 --scores 0,5", "3 phases and 2 scores"),
        ("--phases 1,2 --players 3", "2 phases and 3 players"),
        ("--phases 4", "not 1"),
        ("--scores 5,-5", "negative"),
        ("--scores 5,5 --starter 2", "limit of 1"),
        ("--scores 10,3 --rules tiles-quickplay", "already won"),
        ("--phases 1,2 --rules tiles-quickplay", "nobody is on a phase"),
        ("--scores 0,0,0 --rules mahjong", "4 players"),
        ("--scores 0,0,0,0 --round 4 --rules mahjong", "over by then"),
        ("--phases 2,3 --set game.rounds=10", "moves on together"),
    ],
)
def test_an_impossible_scoreboard_is_refused(options, reason):
    result = run("chances", *shlex.split(options))
    assert result.exit_code == 2 and reason in result.stderr
