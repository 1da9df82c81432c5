"""What holds for the result of every command."""

import copy
import gc
import os
import pickle
import re
import shutil
from pathlib import Path

import cloudpickle
import numpy as np
import pytest

import analysis
import simcore
from simcore import Policy, load_rules
from tests.support import EXAMPLE, make_env, run, run_json

HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
SHORT = ["--set", "phases=[2]", "--seed", 1]
COPIERS = [copy.deepcopy, *(lambda x, by=by: by.loads(by.dumps(x)) for by in (pickle, cloudpickle))]


@pytest.mark.parametrize(
    "words",
    [
        ["simulate", "--policy", "learned", "--games", 1],
        ["compare", "learned", "--games", 1],
        ["tournament", "learned", "greedy", "--games", 1],
        ["chances", "--policy", "learned", "--games", 1],
        ["variants", "--policy", "learned", "--games", 1],
        ["balance", "--policy", "learned", "--games", 1],
        ["replay", "--policy", "learned"],
        ["advise", HAND, "--phase", 1, "--policy", "learned", "--samples", 2],
        ["play", "--policy", "learned"],
    ],
    ids=lambda words: words[0],
)
def test_weights_that_do_not_fit_are_a_warning_in_the_result(words):
    warnings = " ".join(run_json(*words, *SHORT, "--players", 7)["warnings"])
    assert "weights were made for phase10" in warnings and "and not of 7" in warnings
    shown = run(*words, *SHORT, "--players", 7).stdout
    assert "and not of 7" in shown and not re.search(r"(?<![\d.,])1 (round|game|deal)s\b", shown)


def test_a_warning_is_on_the_page_and_none_is_made_up():
    analysis.variants(vary="players=4,8", policy="learned", games=2, out="pages")
    for page in ("variants.md", "variants.html"):
        assert Path("pages", page).read_text().count("weights were made for") == 1
    assert not analysis.simulate(2, policy="learned").warnings


def test_a_sweep_stays_within_its_code_block():
    run("variants", "--vary", "name=a\n# b,c", "--games", 2, "--out", "pages")
    page = Path("pages/variants.md").read_text()
    assert (
        "\n# b" not in page and "\n    meldlab variants phase10 --vary $'name=a\\n# b,c' " in page
    )


def test_a_page_that_is_replaced_keeps_its_mode_and_its_link():
    analysis.variants(vary="players=2", games=2, out="pages")
    shutil.move("pages/variants.html", "shared.html")
    os.symlink("../shared.html", "pages/variants.html")
    os.chmod("pages/variants.md", 0o600)
    analysis.variants(vary="players=3", games=2, out="pages", replace=True)
    assert "players=3" in Path("shared.html").read_text() and os.path.islink("pages/variants.html")
    assert os.stat("pages/variants.md").st_mode & 0o777 == 0o600


def test_only_the_phases_that_are_played_are_called_sorted():
    rules = load_rules("phase10", {"phases": [7, 1, 6, 2], "game.rounds": 2})
    found = analysis.balance(rules=rules, games=400, seed=1)
    assert "the phases that are played go in the order 2, 1. " in found.answer[0]
    assert (found.before["out_of_order"], found.after["out_of_order"]) == (1, 0)


def test_every_frame_can_be_assigned_to():
    kept = analysis.simulate(3, seed=1, record="events")
    analysis.simulate(3, seed=1, record="events", out="run")
    saved, replay = analysis.open_run("run"), analysis.replay(run="run")
    frames = [*kept.tables.values(), kept.players, saved.phases, replay.events, replay.rounds]
    for name in saved.tables:
        frames += [saved.table(name), saved.table(name, "game"), *saved.batches(name)]
    for frame in frames:
        for column in frame:
            frame.loc[0, column] = frame.loc[1, column]
        assert frame.iloc[0].equals(frame.iloc[1])


def test_every_public_object_copies_and_pickles():
    own, match = f"{EXAMPLE}:careful", analysis.play(seed=3, moves="draw", out="game.toml")
    analysis.simulate(2, out="run")
    objects = [
        load_rules("mahjong"),
        simcore.Game(seed=1),
        simcore.Game(seed=1).suggest(),
        analysis.simulate(2, policy=own, record="rounds"),
        analysis.compare(own, games=4),
        analysis.variants(vary="players=2", policy=own, games=2),
        analysis.balance(policy=["greedy", "random"], games=2),
        analysis.design(minutes=45, vary="deck.skips=0", games=2),
        analysis.advise(HAND, 1, samples=2),
        analysis.review("game.toml", effort=1),
        analysis.chances("1,2", games=2),
        analysis.check(HAND, 1),
        analysis.odds("color 7"),
        analysis.replay(seed=1),
        analysis.open_run("run"),
        match,
    ]
    for copier in COPIERS:
        assert [repr(copier(each)) for each in objects] == list(map(repr, objects))


def remembering(view):
    view.memory[0] += 1
    return min(view.spare()) if view.memory[0] % 3 == 0 and view.spare() else view.inherited()


@pytest.mark.thorough
@pytest.mark.parametrize("copier", [copy.copy, *COPIERS])
@pytest.mark.parametrize("rules", ["phase10", "tiles-quickplay", "mahjong"])
def test_a_copied_environment_goes_on_alone_and_alike(rules, copier):
    def steps(env, count):
        seen = []
        for _ in range(count):
            env.step(env.suggest("greedy:mistakes=0.3"))
            seen.append(env.last()[0]["observation"])
        return np.array(seen)

    env = copier(make_env(rules))
    env.reset(seed=1)
    steps(env, 10)
    twin = copier(env)
    expected = steps(env, 40)
    del env
    gc.collect()
    assert np.array_equal(steps(twin, 40), expected) and (expected[0] != expected[-1]).any()


@pytest.mark.thorough
@pytest.mark.kernels
@pytest.mark.parametrize("copier", [copy.copy, *COPIERS])
@pytest.mark.parametrize("rules", ["phase10", "tiles-quickplay", "mahjong"])
def test_a_copied_vector_environment_goes_on_alone_and_alike(rules, copier):
    own = "greedy:mistakes=0.3" if rules == "mahjong" else Policy(discard=remembering, memory=1)

    def steps(envs, count):
        return [envs.step(envs.suggest("greedy:mistakes=0.3"))[:4] for _ in range(count)]

    short = load_rules(rules, {"game.rounds": 1} if rules == "mahjong" else {})
    envs = copier(analysis.make_vector_env(3, short, opponents=own))
    envs.reset(seed=1)
    steps(envs, 30)
    twin = copier(envs)
    expected = steps(envs, 250)
    del envs
    gc.collect()
    np.testing.assert_equal(steps(twin, 250), expected)
    assert any(ended.any() for _, _, ended, _ in expected)
