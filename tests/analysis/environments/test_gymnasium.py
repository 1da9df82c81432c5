"""The environments, as Gymnasium's own tools use them."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import analysis
from simcore import Game, InputError
from tests.house_rules import SHORT
from tests.support import GAMES, make_env

QUICK = {"base": "tiles-quickplay", "game.target": 2}


@pytest.mark.parametrize(
    "imports",
    [
        "analysis, gymnasium",
        "gymnasium, analysis",
        "importlib, analysis; importlib.reload(analysis); import gymnasium",
    ],
)
def test_it_is_registered_whichever_is_imported_first(imports):
    program = f"import {imports}; gymnasium.spec('meldlab/Seat-v0')"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", GAMES)
def test_gymnasiums_own_check(rules):
    check_env(gymnasium.make("meldlab/Seat-v0", rules=rules, opponents="greedy"))


def episode(env, **options):
    (_, info), rewards, is_over = env.reset(**options), [], False
    while not is_over:
        action = env.suggest("expert")
        assert env.action_masks()[action]
        _, reward, ended, cut, _ = env.step(action)
        rewards, is_over = [*rewards, reward], ended or cut
    return info["seat"], np.array(rewards)


def test_a_seat_plays_against_its_list_of_opponents():
    opponents = ["random", "casual"]
    env = gymnasium.make("meldlab/Seat-v0", rules=SHORT, opponents=opponents, render_mode="ansi")
    for number in range(4):
        seat, _ = episode(env, seed=None if number else 5)
        game, policies = Game(SHORT, 3, seed=5, number=number), ["expert", *opponents]
        while not game.over:
            game.play(game.suggest(policies[game.seat - seat]))
        assert seat == number % 3 and Game.from_text(env.render()).scores == game.scores
    with pytest.raises(InputError, match="reset"):
        env.step(0)
    with pytest.raises(InputError, match="2 opponents for 3 other seats"):
        analysis.make_vector_env(2, opponents=opponents, players=4)


@pytest.mark.parametrize("rules", [SHORT, SHORT | {"handicap.phases": [2, 1, 1, 1]}])
def test_the_chances_add_up_to_the_win_less_the_chance_at_the_start(rules):
    options, starts = {"rules": rules, "opponents": "expert"}, []
    by_win, by_chance = (
        gymnasium.make("meldlab/Seat-v0", reward=r, **options) for r in ("win", "chance")
    )
    table = make_env(rules, reward="chance")
    for number in range(4):
        seed, paid = None if number else 1, np.zeros((1, 4))
        (seat, wins), (_, changes) = (episode(env, seed=seed) for env in (by_win, by_chance))
        starts.append(wins.sum() - changes.sum())
        table.reset(seed=seed)
        while not table.game.over:
            table.step(table.suggest("expert"))
            paid = np.vstack([paid, list(table.rewards.values())])
        assert np.count_nonzero(paid[:, seat]) == table.game.round >= np.count_nonzero(changes) > 1
        assert paid[:, seat].sum() == pytest.approx(changes.sum())
        assert paid.sum(axis=1) == pytest.approx(0)
    assert sum(starts) == pytest.approx(1)
    assert (starts[0] > 0.3) == ("handicap.phases" in rules)


def test_a_masked_action_gives_the_game_up_with_a_warning(caplog):
    env = gymnasium.make("meldlab/Seat-v0", rules=SHORT, reward="chance")
    env.reset(seed=1)
    with pytest.raises(InputError, match="whole number from 0"):
        env.step(10**6)
    _, reward, ended, _, info = env.step(env.action_masks().argmin())
    assert -0.5 < reward < 0 and ended and info["illegal_action"] and "masked" in caplog.text


def results_in(mode):
    """For each game its reward, its length, and its last observation."""
    envs = analysis.make_vector_env(6, QUICK, "greedy", autoreset_mode=mode)
    (_, info), found, steps = envs.reset(seed=1), {}, {}
    while not found.keys() >= set(range(18)):
        games = info["game"].tolist()
        steps |= {game: steps.get(game, 0) + 1 for game in games}
        seen, rewards, ended, _, info = envs.step(envs.suggest("greedy"))
        for n in np.flatnonzero(ended):
            last = info["final_obs"][n] if "final_obs" in info else seen[n]
            assert games[n] not in found
            found[games[n]] = rewards[n], steps[games[n]], last.tolist()
        assert not rewards[~ended].any()
        if mode == "disabled" and ended.any():
            with pytest.raises(InputError, match="is over"):
                envs.step(envs.suggest("greedy"))
            fresh, info = envs.reset(options={"reset_mask": ended})
            assert (fresh != seen).any(axis=1).tolist() == ended.tolist()
    return [found[game] for game in range(18)]


def test_every_autoreset_mode_gives_the_same_games():
    assert results_in("same step") == results_in(AutoresetMode.NEXT_STEP) == results_in("disabled")


def test_wrappers_and_masked_samples_work():
    envs = gymnasium.make_vec("meldlab/Seat-v0", 4, rules=QUICK, autoreset_mode="NextStep")
    envs = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(envs))
    (_, info), episodes = envs.reset(seed=1), 0
    for step in range(150):
        mask = info["action_mask"]
        assert mask[0, envs.single_action_space.sample(mask=mask[0])]
        *_, info = envs.step(envs.action_space.sample(mask=tuple(mask) if step % 2 else mask))
        episodes += info.get("_episode", np.zeros(1)).sum()
    assert episodes > 4


@pytest.mark.parametrize(
    "options", [{"reset_mask": [True]}, {"reset_mask": np.arange(2)}, {"mask": [True, False]}]
)
def test_a_wrong_reset_changes_nothing(options):
    envs = analysis.make_vector_env(2, opponents="greedy")
    envs.reset(seed=1)
    with pytest.raises(InputError, match="reset_mask"):
        envs.reset(options=options)
    assert envs.step(envs.suggest("greedy"))[-1]["game"].tolist() == [0, 1]


@pytest.mark.parametrize("mode", AutoresetMode)
def test_games_are_cut_after_so_many_steps(mode):
    envs = gymnasium.make_vec(
        "meldlab/Seat-v0", 2, max_episode_steps=3, render_mode=None, autoreset_mode=mode
    )
    envs.reset(seed=1)
    cuts = []
    for _ in range(7):
        _, _, ended, cut, info = envs.step(envs.suggest("greedy"))
        cuts.append(int(cut.sum()))
        if cut.any() and mode == AutoresetMode.SAME_STEP:
            assert list(info["final_info"]["game"] + 2) == list(info["game"])
            assert info["final_info"]["_game"].all()
        if cut.any() and mode == AutoresetMode.DISABLED:
            envs.reset(options={"reset_mask": ended | cut})
    assert cuts == (
        [0, 0, 2, 0, 0, 0, 2] if mode == AutoresetMode.NEXT_STEP else [0, 0, 2] * 2 + [0]
    )


def test_each_table_can_have_a_seed_of_its_own():
    envs = analysis.make_vector_env(2, render_mode="ansi")
    observations, _ = envs.reset(seed=[1, 2])
    assert (observations[0] == analysis.make_vector_env(1).reset(seed=1)[0][0]).all()
    dealt = [Game.from_text(text).observe(n)["hand"] for n, text in enumerate(envs.render())]
    assert dealt == [Game(seed=n + 1).observe(n)["hand"] for n in range(2)]
    with pytest.raises(InputError, match="one for each of the 2"):
        envs.reset(seed=[1, 2, 3])


def test_the_render_mode_is_checked():
    env = make_env(render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == Game(seed=1).to_text()
    with pytest.raises(InputError, match="'ansi' or None"):
        make_env(render_mode="human")
