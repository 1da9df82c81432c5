"""The policy that plays is the one that the user means, as it stands at that moment."""

import functools
import sys
from pathlib import Path
from types import ModuleType

import pytest

import analysis
from simcore import InputError, Policy, load_rules
from tests.support import assert_same_tables, run, tables_of, write

QUICK = load_rules("phase10", {"phases": ["set 3 + run 4"]})
READERS = {
    "import": "import settings\ndef lay(view): return view.inherited() if settings.LAYS else -1",
    "from": "from settings import LAYS\ndef lay(view): return view.inherited() if LAYS else -1",
    "late": "def lay(v):\n    import settings\n    return v.inherited() if settings.LAYS else -1",
    "package": "import kit.inner\ndef lay(view): return view.inherited() if kit.inner.LAYS else -1",
}


def folder_with(name, lays, reader="import"):
    write(f"{name}/settings.py", f"LAYS = {lays}")
    write(f"{name}/kit/__init__.py", "")
    write(f"{name}/kit/inner.py", "from settings import LAYS")
    source = f"import simcore\n{READERS[reader]}\np = simcore.Policy(lay=lay)"
    return write(f"{name}/pol.py", source) + ":p"


def shares(*policies):
    return analysis.compare(policies, rules=QUICK, games=40, seed=1).results.win_share.tolist()


@pytest.mark.parametrize("reader", READERS)
def test_each_file_imports_from_its_own_folder(reader):
    assert shares(folder_with("a", 1, reader), folder_with("b", 0, reader)) == [0.25, 0]


def test_the_callers_module_of_that_name_is_neither_used_nor_lost(monkeypatch):
    own = ModuleType("settings")
    own.LAYS, own.__file__ = 0, write("settings.py", "LAYS = 0")
    monkeypatch.setitem(sys.modules, "settings", own)
    assert shares(folder_with("a", 1)) == [0.25]
    assert sys.modules["settings"] is own


def test_an_edited_import_is_read_again():
    assert [shares(folder_with("a", lays)) for lays in (1, 0)] == [[0.25], [0]]


@pytest.mark.parametrize("reader", READERS)
def test_a_run_does_not_resume_once_an_import_is_edited(reader):
    options = {"policy": [folder_with("a", 1, reader), "greedy"], "rules": QUICK, "out": "run"}
    analysis.simulate(2, **options)
    assert analysis.simulate(4, **options).games == 4
    folder_with("a", 0, reader)
    with pytest.raises(InputError, match="has been edited"):
        analysis.simulate(6, **options)


def by_module():
    knobs = ModuleType("knobs")
    knobs.turns = 0
    return lambda view: view.turn() > knobs.turns, functools.partial(setattr, knobs, "turns")


def by_keyword():
    def timing(view, *, turns=0):
        return view.turn() > turns

    return timing, lambda turns: timing.__kwdefaults__.update(turns=turns)


def by_closure():
    turns = 0

    def change(new):
        nonlocal turns
        turns = new

    return lambda view: view.turn() > turns, change


class Waiting:
    turns = 0

    def __call__(self, view):
        return view.turn() > self.turns


def by_class():
    Waiting.turns = 0
    return Waiting(), functools.partial(setattr, Waiting, "turns")


def by_method():
    waiting = Waiting()
    waiting.turns = 0
    return waiting.__call__, functools.partial(setattr, waiting, "turns")


@pytest.mark.parametrize("make", [by_module, by_keyword, by_closure, by_class, by_method])
def test_a_changed_value_is_played_and_is_noticed_by_a_saved_run(make):
    timing, change = make()
    options = {"policy": Policy(timing=timing), "rules": QUICK, "seed": 1}
    analysis.simulate(30, out="run", **options)
    assert analysis.simulate(31, out="run", **options).games == 31
    change(9)
    written_out = Policy(timing=lambda view: view.turn() > 9)
    played, meant = (tables_of(30, rules=QUICK, policy=p) for p in (options["policy"], written_out))
    assert played["events"].equals(meant["events"])
    with pytest.raises(InputError, match="has been edited"):
        analysis.simulate(40, out="run", **options)


def test_a_compiled_choice_sees_what_a_plain_one_has_changed():
    source = """
        import numpy as np, simcore
        turns = np.zeros(1, np.int64)
        def take(view):
            turns[0] += 1
            return view.inherited()
        p = simcore.Policy(take=take, lay=lambda view: view.inherited() if turns[0] else -1)
    """
    assert shares(write("pol.py", source) + ":p") == [0.25]


COUNTING = """
    import simcore
    asked = []
    def timing(view):
        asked.append(view.turn())
        return len(asked) > 40
    p = simcore.Policy(timing=timing)
"""


def test_a_policy_with_state_plays_the_same_games_saved_or_not(caplog):
    policy = write("pol.py", COUNTING) + ":p"
    analysis.simulate(12, policy=policy, seed=1, out="run", record="events")
    saved = analysis.open_run("run")
    assert_same_tables(
        {name: saved.table(name) for name in saved.tables}, tables_of(12, policy=policy)
    )
    assert "changes its own variables" in caplog.text


def test_no_game_is_played_twice():
    turns = []
    policy = Policy(take=lambda view: turns.append(1) or view.inherited())
    assert analysis.simulate(20, policy=policy, rules=QUICK, out="run").turns == len(turns)


def test_a_replay_that_is_not_the_saved_game_is_refused():
    analysis.simulate(6, policy=write("pol.py", COUNTING) + ":p", seed=1, out="run")
    assert run("replay", "run", "--game", 0).exit_code == 0
    results = [run("replay", "run", "--game", game) for game in range(1, 6)]
    assert any("other rows" in result.stderr and result.exit_code == 2 for result in results)
    for game, result in enumerate(results, 1):
        turns = result.stdout.count(" draws ") + result.stdout.count(" takes ")
        assert result.exit_code == 2 or turns == analysis.open_run("run").table("games").turns[game]
    assert not Path("__pycache__").exists()
