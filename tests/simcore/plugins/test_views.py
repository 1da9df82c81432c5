"""The user's own policy, compiled and in plain Python."""

import logging
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import analysis
from simcore import InputError, PolicyError, load_rules
from simcore.catalog.assembly import is_interpreted
from simcore.catalog.spec import read_policy
from simcore.plugins import interpreted
from simcore.plugins.methods.registry import MAHJONG_METHODS, RUMMY_METHODS
from tests.simcore.plugins.test_own_state import tell_all
from tests.support import EXAMPLE, ROOT, run, tables_of, write

CURIOUS = """
from simcore import NO_MOVE
from simcore import Policy
from simcore import color
from simcore import number

def digest(members):
    return sum([3 * member + 1 for member in members]) + len(members) + (5 in members)

def common(view):
    card = max(view.hand())
    return (view.seat() + view.turn() + view.hidden() + view.score(1)
        + view.count(card) + view.missing()
        + view.missing_with(4) + view.missing_without(card) + view.unseen(card) + view.roll(7)
        + digest(view.helpful()) + digest(view.spare()) + number(card) + color(card))

def any_of(members, key):
    return list(members)[key % len(members)]

def discard(view):
    seat = view.next_seat()
    key = (common(view) + view.phase(seat) + view.has_laid(seat) + view.hand_size(seat)
        + view.points(40)
        + digest(view.taken_by(seat)) + digest(view.refused_by(seat)) + digest(view.rivals()))
    return any_of(view.spare(), key) if view.spare() else view.inherited()

def take(view):
    return NO_MOVE if view.can_draw() and not view.offers() else view.inherited()

def lay(view):
    first = view.next_layout(NO_MOVE)
    second = view.next_layout(first)
    return second if second != NO_MOVE and view.phase_of(second) > 0 else first

def hit(view):
    for card in view.hand():
        if card in view.wanted():
            return view.hit(card, max(view.groups_for(card)), True)
    return NO_MOVE

def throw(view):
    key = common(view) + view.board(2) + view.shown(1, 4) + view.thrown()
    return any_of(view.spare(), key) if view.spare() else view.inherited()

def skip(view):
    return min(view.skippable())

cards = Policy(take=take, lay=lay, hit=hit, discard=discard, skip=skip)
tiles = Policy("expert", throw=throw, swap=lambda view: max(view.swap_places()))
"""


def policy_file(body, choice="discard"):
    Path("own.py").write_text(
        f"from simcore import Policy\ndef choose(view):\n    {body}\nown = "
        f"Policy({choice}=choose)\n"
    )
    return "own.py:own"


def events(policy, rules="phase10"):
    return tables_of(8, policy=policy, rules=rules)["events"]


@pytest.mark.parametrize(
    ("policy", "rules"),
    [
        (f"{EXAMPLE}:careful", "phase10"),
        (f"{EXAMPLE}:patient", "mahjong"),
        ("curious.py:cards", "tiles-quickplay"),
        ("curious.py:tiles", "mahjong"),
    ],
)
@pytest.mark.kernels
def test_compiled_and_plain_python_play_the_same_games(policy, rules):
    Path("curious.py").write_text(CURIOUS)
    loaded = load_rules(rules)
    assert not is_interpreted(read_policy(policy, loaded), loaded)
    assert events(policy, rules).equals(events(f"{policy}:compile=no", rules))
    assert not events(policy, rules).equals(events("greedy", rules))


@pytest.mark.thorough
def test_a_policy_compiled_after_another_game_was_played_makes_its_own_moves():
    """In a new process, for it depends on which kernels are loaded already."""
    Path("curious.py").write_text(CURIOUS)
    script = """
        import analysis, simcore
        from simcore.catalog.assembly import is_interpreted
        from simcore.catalog.spec import read_policy
        analysis.simulate(8, rules="mahjong", seed=1, record="events")
        rules = simcore.load_rules("tiles-quickplay")
        assert not is_interpreted(read_policy("curious.py:cards", rules), rules)
        run = analysis.simulate(8, rules=rules, policy="curious.py:cards", seed=1, record="events")
        run.tables["events"].to_pickle("events")
    """
    subprocess.run([sys.executable, write("script.py", script)], check=True)
    assert pd.read_pickle("events").equals(events("curious.py:cards:compile=no", "tiles-quickplay"))


def test_every_method_of_a_view_is_tested_and_documented(monkeypatch):
    """Each must really be called in games that check what it gives."""
    called, answer = set(), interpreted._answer
    monkeypatch.setattr(interpreted, "_answer", lambda *call: called.add(call[0]) or answer(*call))
    Path("curious.py").write_text(CURIOUS)
    events("curious.py:cards:compile=no", "tiles-quickplay")
    events("curious.py:tiles:compile=no", "mahjong")
    for rules in ("phase10-masters", "tiles-quickplay", "mahjong"):
        tell_all(load_rules(rules))
    assert called == {*RUMMY_METHODS.values(), *MAHJONG_METHODS.values()}
    documented = (ROOT / "docs" / "own-policy.md").read_text()
    assert all(f"`{method}(" in documented for method in RUMMY_METHODS | MAHJONG_METHODS)


def test_code_that_cannot_be_compiled_runs_with_one_line_saying_why(caplog):
    policy = policy_file("return {'move': view.inherited(), 'why': object()}['move']")
    with caplog.at_level(logging.WARNING, "meldlab"):
        assert events(policy).equals(events("greedy"))
    (line,) = caplog.messages
    assert "plain Python" in line and "object" in line and "\n" not in line


def test_a_view_leads_to_nothing_else():
    with pytest.raises(PolicyError, match="no method 'table'"):
        events(policy_file("return view.table.top"))


@pytest.mark.parametrize("compiling", ["yes", "no"])
@pytest.mark.parametrize(
    ("body", "choice", "message"),
    [
        ("return 49", "discard", "illegal move discard = S"),
        ("return 10**12", "take", "illegal move take"),
        ("return view.seat()", "skip", "illegal move skip"),
        ("return 2**52 - 1", "lay", "illegal move lay"),
        ("return -77", "hit", "illegal move hit"),
        ("return 2", "timing", "illegal move timing"),
        ("return None", "discard", "returned None"),
        ("raise ValueError('no idea')", "discard", "ValueError: no idea"),
        ("raise KeyError(view.seat() + 70)", "discard", "KeyError: 7"),
        ("return 1 // (view.seat() - view.seat())", "discard", "ZeroDivisionError"),
        ("return view.count(-5)", "discard", "no card"),
        ("return view.score(99)", "discard", "does not exist"),
    ],
)
def test_a_fault_stops_the_run_and_says_where(body, choice, message, compiling):
    policy = f"{policy_file(body, choice)}:compile={compiling}"
    result = run("simulate", "--policy", policy, "--games", 50, "--seed", 77)
    assert result.exit_code == 2
    assert message in result.stderr
    assert re.search(r"own\.py:own.*seed 77, game 0, round \d+, turn \d+", result.stderr)


def test_one_rare_failure_names_its_game_and_happens_again_in_a_replay():
    policy = policy_file("return 49 if view.roll(2_000_000) == 0 else view.inherited()")
    with pytest.raises(PolicyError) as failure:
        analysis.simulate(1e6, policy=policy, seed=5)
    game = int(re.search(r"seed 5, game (\d+)", str(failure.value))[1])
    assert game > 100
    with pytest.raises(PolicyError) as again:
        analysis.replay(game, policy=policy, seed=5)
    assert str(again.value) == str(failure.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def broken(:", "SyntaxError"),
        ("x = 1\n1 / 0", r"ZeroDivisionError.*line 2"),
        ("def own(view): return 1", "no policy named 'own'"),
        ("import simcore\nown = simcore.Policy(discrad=len)", "Did you mean 'discard'"),
    ],
)
def test_a_wrong_file_is_refused(source, message):
    Path("own.py").write_text(source)
    with pytest.raises(InputError, match=message):
        analysis.simulate(1, policy="own.py:own")
