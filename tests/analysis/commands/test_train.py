"""Training, its file, and the policy that reads it."""

import json
import shlex
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

import analysis
from simcore import InputError, load_rules
from simcore.catalog.catalog import catalog_of
from simcore.jit.lanes import WIDTH
from simcore.policies.learned.weights import built_in_weights, feature_names, read_weights
from tests.support import GAMES, ROOT, run, run_json, tables_of, write

QUICK = {"rules": {"phases": ["set 3 + run 4"]}, "games": 80, "seed": 1}
FIXTURE = ROOT / "tests" / "data" / "weights-format-1"


@pytest.mark.thorough
def test_it_learns_to_beat_expert_from_nothing():
    trained = analysis.train(
        rules="tiles-quickplay", start="scratch", games=5000, out="w.json", seed=1
    )
    assert trained.confirmation.seed != trained.seed
    assert trained.confirmation.results.ci_low[0] > 0.28


@pytest.mark.thorough
@pytest.mark.kernels
def test_it_repeats_from_its_command_on_any_threads():
    trained = analysis.train(out="My Weights, v1.json", threads=1, players="2..3", **QUICK)
    again = run_json(*shlex.split(trained.command)[1:], "--out", "again.json", "--threads", 2)
    assert Path("again.json").read_text() == Path("My Weights, v1.json").read_text()
    assert again["policy"] == "learned:weights=again.json"
    assert (
        again["confirmation"]["results"][0]["win_share"]
        == trained.confirmation.results.win_share[0]
    )
    assert (
        run("simulate", "--policy", f"{trained.policy},mistakes=0.1", "--games", 2).exit_code == 0
    )


def test_after_ctrl_c_it_goes_on_to_the_same_weights():
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analysis.train(out="broken.json", progress=interrupt, **QUICK)
    half = Path("broken.json").read_text()
    assert len(tables_of(1, policy="learned:weights=broken.json")["games"]) == 1
    with pytest.raises(InputError, match="another training, which is unfinished"):
        analysis.train(out="broken.json", **QUICK | {"games": 100})
    assert Path("broken.json").read_text() == half
    seen = []
    analysis.train(out="broken.json", progress=lambda *p: seen.append(p), **QUICK | {"seed": None})
    analysis.train(out="whole.json", **QUICK)
    assert (
        seen[0][0] > 40
        and Path("broken.json").read_text() == Path("whole.json").read_text() != half
    )


@pytest.mark.parametrize("content", ["my notes", (FIXTURE / "weights.json").read_text()], ids=len)
def test_nothing_is_overwritten(content):
    result = run("train", "--out", write("w.json", content))
    assert result.exit_code == 2 and "exists already" in result.stderr
    assert Path("w.json").read_text() == content


def edited(change):
    data = json.loads((FIXTURE / "weights.json").read_text())
    change(data)
    return f"learned:weights={write('w.json', json.dumps(data))}"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format_version=3), "Install a newer"),
        (lambda data: data.pop("networks"), "damaged"),
        (lambda data: data["networks"].update(take=3), "damaged"),
        (lambda data: data["networks"]["take"].update(rows="AAAA"), "damaged"),
        (lambda data: data["networks"]["take"]["inputs"].__setitem__(0, "odd"), "damaged"),
        (
            lambda data: data["networks"]["lay"].update(
                rows="/" * len(data["networks"]["lay"]["rows"])
            ),
            "damaged",
        ),
    ],
)
def test_a_damaged_file_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        analysis.simulate(1, policy=edited(change))


def test_weights_say_which_rules_they_were_made_for():
    policy = f"learned:weights={FIXTURE / 'weights.json'}"
    with pytest.raises(InputError, match="made for 'phase10'"):
        analysis.simulate(1, rules="mahjong", policy=policy)
    assert not analysis.simulate(1, policy="learned").warnings
    (warning,) = analysis.simulate(1, rules={"deck.wilds": 3}, policy="learned").warnings
    assert "made for phase10" in warning and "meldlab train" in warning


def test_a_saved_run_does_not_go_on_with_other_weights():
    shutil.copy(FIXTURE / "weights.json", "w.json")
    analysis.simulate(2, policy="learned:weights=w.json", out="run")
    policy = edited(lambda data: data["networks"].update(take=data["networks"]["discard"]))
    with pytest.raises(InputError, match="is a different run"):
        analysis.simulate(4, policy=policy, out="run")


def test_weights_of_format_1_play_as_they_did():
    played = analysis.simulate(200, policy=f"learned:weights={FIXTURE / 'weights.json'}", seed=1)
    assert played.turns == json.loads((FIXTURE / "played.json").read_text())["turns"]


def test_weights_of_format_2_play_as_they_did():
    fixture = FIXTURE.with_name("weights-format-2")
    options = {"rules": "tiles-classic", "policy": f"learned:weights={fixture / 'weights.json'}"}
    played = analysis.simulate(100, seed=1, **options)
    assert played.turns == json.loads((fixture / "played.json").read_text())["turns"]


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        ("phase10", 93497),
        ("phase10-masters", 47915),
        ("tiles-classic", 70743),
        ("tiles-quickplay", 11920),
        ("mahjong", 66376),
    ],
)
def test_the_weights_of_1_5_play_as_they_did(game, turns):
    weights = FIXTURE.with_name("release-1.5") / "weights" / f"{game}.json"
    assert (
        analysis.simulate(300, rules=game, policy=f"learned:weights={weights}", seed=1).turns
        == turns
    )


def test_weights_of_format_1_can_be_trained_further():
    analysis.train(start=FIXTURE / "weights.json", out="w.json", **QUICK)
    old, new = (json.loads(path.read_text()) for path in (FIXTURE / "weights.json", Path("w.json")))
    assert new["format_version"] == 1 and new["networks"] != old["networks"]
    found = analysis.compare("learned:weights=w.json", games=1000, seed=1)
    assert found.results.ci_low[0] > 0.3


@pytest.mark.parametrize("game", GAMES)
def test_the_built_in_weights_are_whole_and_say_how_they_were_made(game):
    weights, features = built_in_weights(load_rules(game)), catalog_of(load_rules(game)).features
    assert (
        load_rules(weights.data["rules"]) == load_rules(game) and "unfinished" not in weights.data
    )
    words = shlex.split(weights.data["command"])
    start = read_weights(ROOT / words[words.index("--start") + 1])
    assert start.digest == weights.data["plan"]["start"] and "scratch" in start.data["command"]
    assert len(list(feature_names(features.position))) <= 2 * WIDTH
    moves = [inputs.move for inputs in features.choices.values()]
    assert all(len(list(feature_names(struct))) <= WIDTH for struct in moves)


@pytest.mark.parametrize("name", ["weights.py", "a,b=c.json"])
def test_a_file_that_no_policy_could_name_is_refused_at_once(name):
    result = run("train", "--out", name, "--games", "1e9")
    assert result.exit_code == 2 and "cannot name the file" in result.stderr


def test_a_file_that_appears_meanwhile_is_left_as_it_is():
    with pytest.raises(InputError, match="Something else has written"):
        analysis.train(out="w.json", progress=lambda *_: write("w.json", "mine"), **QUICK)
    assert Path("w.json").read_text() == "mine"


@pytest.mark.parametrize("lost", [None, "plan", "step"])
def test_ctrl_c_in_the_confirmation_is_resumed_unless_the_file_is_damaged(lost, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("analysis.commands.train.confirmed", Mock(side_effect=KeyboardInterrupt))
        analysis.train(out="w.json", **QUICK)
    data = json.loads(Path("w.json").read_text())
    if lost:
        (data if lost in data else data["unfinished"]).pop(lost)
        with pytest.raises(InputError, match="damaged"):
            analysis.train(out=write("w.json", json.dumps(data)), **QUICK)
    else:
        analysis.train(out="w.json", **QUICK)
        assert json.loads(Path("w.json").read_text())["networks"] == data["networks"]


def test_another_versions_unfinished_training_is_a_start_and_is_left_as_it_is():
    edited(lambda data: data.update(unfinished={"step": 1}))
    before = Path("w.json").read_text()
    with pytest.raises(InputError, match=r"add --start w\.json"):
        analysis.train(out="w.json", **QUICK)
    assert analysis.train(out="new.json", start="w.json", **QUICK).games >= 80
    assert Path("w.json").read_text() == before
