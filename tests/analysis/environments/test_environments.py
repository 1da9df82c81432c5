"""Both environments, and the table `decisions`, against `Game` and against each other."""

import random
import warnings
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import analysis
from simcore import Game, InputError, Policy, PolicyError, load_rules
from simcore.cards import NAMES
from simcore.rules.families import part_of
from tests.house_rules import HOUSE_RULES, players_for
from tests.support import GAMES, ROOT, make_env, tables_of

SHORT = {"phases": ["set 3 + run 4", "color 7"]}


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.kernels
def test_pettingzoos_own_tests(rules):
    env = make_env(rules)
    from pettingzoo.test import api_test, seed_test

    with warnings.catch_warnings(action="ignore"):  # on the form of a masked observation
        api_test(env, 300)
        seed_test(lambda: make_env(rules), 100)


def counted(names):
    return Counter(names.split())


def named(counts):
    return +Counter(dict(zip(NAMES, counts.tolist(), strict=False)))


@pytest.mark.parametrize("name", [*GAMES, *HOUSE_RULES])
def test_actions_are_the_legal_moves_and_no_observation_changes_under_redeal(name):
    rules, chance = load_rules(*HOUSE_RULES.get(name, (name,))), random.Random(1)
    env, twin = (make_env(rules, players_for(rules)) for _ in range(2))
    env.reset(seed=1), twin.reset(seed=1)
    for step in range(300):
        game, seen = env.game, env.observe(env.agent_selection)
        if game.over:
            break
        legal = np.flatnonzero(seen["action_mask"])
        assert named(seen["observation"][env.fields["hand"]]) == counted(
            game.observe(game.seat)["hand"]
        )
        assert set(legal) <= set(range(999_999)[env.action_fields[game.choice]])
        assert len(legal) >= len(game.legal_moves())
        assert len(legal) == len(game.legal_moves()) or game.choice == "lay"
        for seat in {game.seat, step % game.players}:
            twin.game, agent = game.redeal(seat, step), f"player_{seat}"
            assert all(np.array_equal(twin.observe(agent)[k], env.observe(agent)[k]) for k in seen)
        if chance.random() < 0.3:
            env.step(chance.choice(legal))
        else:
            twin.game = game.copy()
            twin.game.play(game.suggest("greedy"))
            action = env.suggest("greedy")
            env._suggested.clear()  # so that the action itself is decoded
            env.step(action)
            assert env.game.observe(0) == twin.game.observe(0)
    assert step > 20


@pytest.mark.parametrize("rules", GAMES)
def test_each_field_is_where_its_documentation_says(rules):
    env, manual = make_env(rules), (ROOT / "docs" / "environments.md").read_text()
    encoding = part_of(env.rules, "simcore.encoding").encoding_of(env.rules, 4)
    assert all(
        f"| `{f.name}` |" in manual and f.meaning in manual
        for f in encoding.observation + encoding.actions
    )
    env.reset(seed=2)
    for _ in range(70 if rules == "mahjong" else 25):
        env.step(env.suggest("greedy"))
    seat, known = env.game.seat, env.game.observe(env.game.seat)
    seen = {
        name: env.observe(env.agent_selection)["observation"][at] for name, at in env.fields.items()
    }
    assert seen["clock"][:3].tolist() == [known["round"], known["turn"], known["hidden_count"]]
    assert seen["seats"].reshape(4, -1)[:, 0].tolist() == np.roll(env.game.scores, -seat).tolist()
    if rules == "mahjong":
        shown = [named(row) for row in seen["shown"].reshape(3, -1)]
        assert shown == [
            counted(known["exposed_hands"][(seat + n) % 4]) for n in (1, 2, 3)
        ] and any(shown)
        assert named(seen["dead"]) == counted(known["dead"])
    else:
        refused = [named(row) for row in seen["refused"].reshape(3, -1)]
        assert refused == [counted(known["seats"][(seat + n) % 4]["refused"]) for n in (1, 2, 3)]
        owners = [1 + (group["seat"] - seat) % 4 for group in known["groups"]]
        assert [owner for owner in seen["groups"][::4] if owner] == owners


def follow(envs, policy, seed, games):
    """The learner's seat and reward in each of the first games."""
    (_, info), results = envs.reset(seed=seed), {}
    while not results.keys() >= set(range(games)):
        _, rewards, ended, cut, after = envs.step(envs.suggest(policy))
        assert not (rewards[~ended].any() or cut.any())
        results |= {info["game"][n]: (info["seat"][n], rewards[n]) for n in np.flatnonzero(ended)}
        info = after
    return [results[game] for game in range(games)]


@pytest.mark.parametrize(
    "rules",
    [
        SHORT,
        "tiles-quickplay",
        {"base": "tiles-quickplay", "game.target": 1},
        {"base": "mahjong", "game.rounds": 1},
    ],
)
@pytest.mark.kernels
def test_following_a_policy_gives_the_games_of_compare(rules):
    analysis.compare("expert", rules=rules, games=4 * 1024, seed=3, out="run", record="games")
    wins = pd.read_parquet("run/players").win.to_numpy().reshape(-1, 4, 4)
    played = follow(analysis.make_vector_env(512, rules, "greedy", threads=2), "expert", 3, 1024)
    assert [reward for _, reward in played] == [
        wins[n, seat, seat] for n, (seat, _) in enumerate(played)
    ]
    assert (
        set(Counter(seat for seat, _ in played).values()) == {256}
        and played[0][0] != played[512][0]
    )


@pytest.mark.parametrize("wrong", [-1, 10**6, "masked"])
def test_a_wrong_action_names_its_game_and_changes_nothing(wrong):
    envs, twin = (analysis.make_vector_env(8, opponents="random") for _ in range(2))
    (_, info), _ = envs.reset(seed=5), twin.reset(seed=5)
    actions = envs.suggest("greedy")
    actions[6] = info["action_mask"][6].argmin() if wrong == "masked" else wrong
    with pytest.raises(InputError, match=r"not legal in game 6 .* seed 5"):
        envs.step(actions)
    with pytest.raises(InputError, match="for each of the 8 games"):
        envs.step(actions / 1)
    observations = [each.step(each.suggest("greedy"))[0] for each in (envs, twin)]
    assert np.array_equal(*observations) and envs.observation_space.contains(observations[0])
    env = make_env()
    env.reset(seed=5)
    with pytest.raises(InputError, match="game 0 of seed 5"):
        env.step(int(actions[6]) if wrong != "masked" else env.action_fields["discard"].start)


def test_a_users_policy_may_be_the_opponents():
    envs = analysis.make_vector_env(4, opponents=Policy(discard=lambda view: 49))
    with pytest.raises(InputError, match="reset"):
        envs.step(np.zeros(4, int))
    with pytest.raises(PolicyError, match=r"illegal move discard = S.*seed 1, game 1"):
        envs.reset(seed=1)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.kernels
def test_recorded_decisions_are_those_of_the_environment(rules):
    policies = ["expert", "random", "greedy", "greedy:mistakes=0.2"]
    analysis.simulate(8, rules=rules, policy=policies, seed=1, record="decisions", out="run")
    saved, env = analysis.open_run("run"), make_env(rules)
    decisions = pd.read_parquet("run/decisions")
    assert saved.table("rounds").equals(tables_of(8, rules=rules, policy=policies)["rounds"])
    assert len(saved.table("decisions")) == len(decisions)
    for number in (0, 7):
        env.reset(seed=1)
        env.game, game = (Game(rules, seed=1, number=number) for _ in range(2))
        for row in decisions[decisions.game == number].itertuples():
            seen = env.observe(f"player_{row.seat}")
            assert (row.round, row.seat) == (game.round, game.seat)
            assert np.array_equal(seen["observation"], row.observation)
            assert np.array_equal(seen["action_mask"], row.action_mask)
            env.step(row.action)
            game.play(row.move)
        assert game.over and game.scores == env.game.scores
        assert game.scores == saved.rows_of_game("players", number).score.tolist()
    assert len(analysis.replay(7, run="run").events)


def test_a_suggestion_that_is_not_played_changes_nothing():
    def discard(view):
        view.memory[0] += 1
        return min(view.spare()) if view.memory[0] % 2 and view.spare() else view.inherited()

    policy = Policy(discard=discard, memory=1)
    envs = analysis.make_vector_env(8, SHORT, "greedy")
    analysis.compare(policy, rules=SHORT, games=4 * 16, seed=1, out="run", record="games")
    wins, suggest = pd.read_parquet("run/players").win.to_numpy().reshape(-1, 4, 4), envs.suggest

    def suggest_after_others(given):
        assert all(np.array_equal(suggest(other), suggest(other)) for other in ("random", policy))
        return suggest(given)

    envs.suggest = suggest_after_others
    played = follow(envs, policy, 1, 16)
    assert [reward for _, reward in played] == [
        wins[n, seat, seat] for n, (seat, _) in enumerate(played)
    ]
