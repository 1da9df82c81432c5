"""A function of observations and masks, as a policy."""

import pickle

import numpy as np
import pandas as pd
import pytest

import analysis
from simcore import Game, InputError, PolicyError
from tests.house_rules import SHORT
from tests.support import assert_same_tables, run_json, tables_of, write

FILE = """
import analysis

agent = analysis.Agent(lambda observations, masks: masks.shape[1] - 1 - masks[:, ::-1].argmax(1))
"""
QUICK = [
    SHORT,
    SHORT | {"base": "phase10-masters", "handicap.phases": [1, 2, 1, 1]},
    {"base": "tiles-quickplay", "game.target": 3},
    {"base": "mahjong", "game.rounds": 1},
]


def choose(observations, masks):
    """A legal action that depends on all of the observation. It never waits to lay."""
    key = observations.astype(np.int64) @ np.arange(observations.shape[1])
    masks[:, 51] &= masks.sum(axis=1) == 1
    return (
        (key[:, None] * 7919 + np.arange(masks.shape[1]) * 104729) % 1009 * masks + masks
    ).argmax(1)


AGENT = analysis.Agent(choose)


def first_games(envs, act):
    (observations, info), wins = envs.reset(seed=3), np.full(envs.num_envs, np.nan)
    seats = info["seat"]
    while np.isnan(wins).any():
        observations, rewards, ended, cut, info = envs.step(act(observations, info))
        wins = np.where(np.isnan(wins) & (ended | cut), rewards, wins)
    return seats, wins


def compared(policy, field, rules, deals):
    """The wins, by deal, by the seat of the policy, and by seat."""
    options = {"rules": rules, "games": 4 * deals, "seed": 3, "record": "games"}
    analysis.compare(policy, field=field, out="run", **options)
    return pd.read_parquet("run/players").win.to_numpy().reshape(-1, 4, 4)


@pytest.mark.kernels
@pytest.mark.parametrize("rules", [QUICK[0], *QUICK[2:]])
def test_it_wins_the_same_games_in_compare_as_in_the_environment(rules):
    envs = analysis.make_vector_env(64, rules, "random")
    seats, wins = first_games(envs, lambda seen, info: choose(seen, info["action_mask"] > 0))
    assert wins.tolist() == compared(AGENT, "random", rules, 64)[range(64), seats, seats].tolist()
    assert 0 < wins.mean() < 1


def test_it_may_be_the_opponents_and_the_adviser():
    envs = analysis.make_vector_env(32, SHORT, ["random", AGENT, "greedy"])
    observations, info = envs.reset(seed=1)
    expected, observations[:] = choose(observations, info["action_mask"] > 0), 0
    assert envs.suggest(AGENT).tolist() == expected.tolist()
    envs = analysis.make_vector_env(32, SHORT, AGENT)
    seats, wins = first_games(envs, lambda *_: envs.suggest("greedy"))
    assert wins.tolist() == compared("greedy", AGENT, SHORT, 32)[range(32), seats, seats].tolist()


@pytest.mark.parametrize("rules", QUICK)
def test_its_games_do_not_depend_on_the_batch(rules):
    sizes = []

    def played(batch):
        agent = analysis.Agent(
            lambda *rows: sizes.append(len(rows[0])) or choose(*rows), batch=batch
        )
        return tables_of(12, rules=rules, policy=[agent, "expert:mistakes=0.2", AGENT, "random"])

    tables = played(1)
    assert max(sizes) == 1
    assert_same_tables(played(5), tables)
    assert max(sizes) == 5
    game = Game(rules, seed=1, number=11)
    while not game.over:
        game.play(game.suggest([AGENT, "expert:mistakes=0.2", AGENT, "random"][game.seat]))
    assert game.scores == tables["players"].query("game == 11").score.tolist()


def test_it_goes_wherever_a_policy_goes():
    named, options = f"{write('mine.py', FILE)}:agent", {"rules": SHORT, "games": 24, "seed": 1}
    assert set(analysis.tournament([AGENT, "greedy"], **options).results.policy) == {
        "agent",
        "greedy",
    }
    assert (
        len(analysis.variants(policy=[AGENT, "greedy"], vary="deck.skips=0,4", **options).variants)
        == 2
    )
    mixed = run_json("simulate", "--policy", f"{named}:mistakes=0.5,lay=greedy", "--games", 4)
    assert mixed["games"] == 4
    assert "Ann (agent)" in analysis.play(policy=AGENT, seed=1).opening()
    hand = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
    assert len(analysis.advise(hand, 1, top="G8", rules=SHORT, policy=AGENT, samples=2).moves) == 2
    assert pickle.loads(pickle.dumps(AGENT)).batch == AGENT.batch


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (
            lambda seen, masks: (~masks).argmax(1),
            r"returned the action \d+, where its mask allows 0",
        ),
        (lambda seen, masks: masks * 1, r"returned int64 in the shape \(\d+, 652\), and not one"),
        (lambda seen, masks: (masks.argmax(1), None), "and not one whole number for each"),
        (lambda seen, masks: None, "returned None"),
        (lambda seen, masks: 1 / 0, "failed in its move 'take': ZeroDivisionError"),
    ],
)
def test_a_fault_names_the_game_and_the_decision(function, message):
    agent = analysis.Agent(function, name="mine")
    with pytest.raises(
        PolicyError, match=rf"policy mine .*{message}.*seed 7, game 0.*turn 0, seat 0"
    ):
        analysis.compare(agent, seed=7, games=40)
    with pytest.raises(PolicyError, match=message):
        Game(seed=7).suggest(agent)
    with pytest.raises(PolicyError, match=rf"{message}.*seed 7, game 1"):
        analysis.make_vector_env(4, opponents=agent).reset(seed=7)


def test_a_bare_function_is_told_how_to_become_one():
    with pytest.raises(InputError, match=r"analysis\.Agent\(f\)"):
        analysis.compare(choose)
    with pytest.raises(InputError, match="needs a function"):
        analysis.Agent("model.zip")
