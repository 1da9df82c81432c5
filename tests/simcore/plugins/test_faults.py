"""Compiled code that would be wrong in silence, crash, or never end."""

import signal
import subprocess
import threading
import time

import pytest

import analysis
from simcore import NO_MOVE, Policy, PolicyError
from tests.support import MELDLAB, process, run, tables_of, write


def policy_file(body):
    return write("own.py", f"import random, simcore\n{body}\nown = simcore.Policy(discard=choose)")


RAREST = """
def choose(view):
    best, most = view.inherited(), 0.0
    for card in view.spare():
        if 2 ** -view.unseen(card) > most + 0.3:
            best, most = card, 2 ** -view.unseen(card)
    return best
"""
UNBOUND = """
def choose(view):
    if view.turn() < 12:
        extra = 0
    return view.inherited() + extra
"""
OVERFLOWING = "def choose(view): return view.inherited() if 3 ** (40 + view.seat()) > 0 else -1"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (RAREST, r"discard = \w+ in plain Python, but \w+ when compiled"),
        (OVERFLOWING, "but NO_MOVE when compiled"),
        (UNBOUND, r"UnboundLocalError.*\(line 6\)"),
    ],
)
def test_compiled_and_plain_play_are_cross_checked(body, message):
    for _ in range(2):
        with pytest.raises(PolicyError, match=f"{message}.*seed 1, game 0"):
            analysis.simulate(10, policy=f"{policy_file(body)}:own", seed=1)


def test_the_cross_check_prints_nothing_twice(capfd):
    body = "def choose(view):\n    print('asked')\n    return view.inherited()"
    tables = tables_of(1, policy=f"{policy_file(body)}:own")
    assert capfd.readouterr().out.count("asked") == tables["rounds"].discards.sum()


def test_a_policy_with_its_own_random_numbers_plays_and_is_told(caplog):
    body = (
        "def choose(view): return min(view.hand()) if random.random() < 0.3 else view.inherited()"
    )
    assert analysis.simulate(5, policy=f"{policy_file(body)}:own").games == 5
    assert "no seed repeats" in caplog.text


# `roll` keeps each fault until long after the decisions that plain Python plays too.
LATE = (
    "def choose(view): return endless(view.turn()) if view.roll(50_000) == 0 else view.inherited()"
)
RECURSION = "def endless(n):\n    if n < 0:\n        return 0\n    return endless(n + 1) // 2\n"
LOOP = "def endless(n):\n    print('in')\n    while n >= 0: n = (n + 1) % 7\n    return n\n"
AT_ONCE = "def choose(view): return endless(view.turn())"


@pytest.mark.thorough
@pytest.mark.parametrize("chooser", [LATE, AT_ONCE])
def test_endless_recursion_is_an_error(chooser):
    policy = f"{policy_file(RECURSION + chooser)}:own"
    result = process("simulate", "--policy", policy, "--seed", 1, "--threads", 1)
    assert result.returncode == 2 and "RecursionError" in result.stderr


def test_recursion_that_ends_stays_compiled(caplog):
    body = "def down(n):\n    if n == 0:\n        return 0\n    return down(n - 1) // 2\n"
    policy = policy_file(f"{body}def choose(view): return view.inherited() + down(9)")
    assert tables_of(30, policy=f"{policy}:own")["events"].equals(tables_of(30)["events"])
    assert "plain Python" not in caplog.text


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("source", "command"),
    [
        (LOOP + LATE, ["simulate"]),
        (LOOP + AT_ONCE, ["replay"]),
        ("import time\ndef choose(view):\n    print('in')\n    time.sleep(1e6)", ["simulate"]),
    ],
)
def test_ctrl_c_ends_a_policy_that_never_returns(source, command):
    words = [MELDLAB[0], "-u", *MELDLAB[1:], *command, "--policy", f"{policy_file(source)}:own"]
    words[-1] += ":compile=no" * (command == ["replay"])
    with subprocess.Popen(
        [*words, "--seed", "1"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline().startswith(b"in")
            child.send_signal(signal.SIGINT)
            assert child.wait(30) == 130
        finally:
            child.kill()


@pytest.mark.parametrize("options", ["", ":compile=no"])
def test_an_interrupted_loop_leaves_no_thread_spinning(options, capfd):
    def interrupt():
        while "in" not in capfd.readouterr().out:
            time.sleep(0.05)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    policy = f"{policy_file(LOOP + (AT_ONCE if options else LATE))}:own{options}"
    before, usual = (
        set(threading.enumerate()),
        signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            analysis.simulate(policy=policy, seed=1, threads=1)
    finally:
        signal.signal(signal.SIGINT, usual)
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()


@pytest.mark.parametrize("policy", ["greedy", Policy(timing=lambda view: True)])
def test_an_error_of_the_engines_is_not_blamed_on_a_policy(policy, monkeypatch):
    from simcore.simulation import simulator

    def faulty(batch):
        real(batch)
        if batch.last_deal >= 0:
            raise IndexError("planted")

    real = simulator.play_chunk
    monkeypatch.setattr(simulator, "play_chunk", faulty)
    with pytest.raises(IndexError, match="planted") as failure:
        analysis.simulate(1, policy=policy, seed=4)
    assert "fault in meldlab" in failure.value.__notes__[0]
    assert "seed 4, game 0" in failure.value.__notes__[0]


def watching(rules, look, *choices, games=3):
    def choose(view):
        look(view)
        return view.inherited()

    tables_of(games, rules=rules, policy=Policy("expert", **dict.fromkeys(choices, choose)))


def test_no_tile_reads_as_thrown_before_the_first_throw():
    seen = set()
    look = lambda view: seen.add((view.turn() < 2, view.thrown() == NO_MOVE))  # noqa: E731
    watching("mahjong", look, "pass_", "lucky", "swap", "throw")
    assert seen == {(True, True), (False, False)}


def test_nothing_reads_as_on_offer_once_that_is_over():
    seen = set()
    watching("mahjong", lambda view: seen.update(view.swap_places()), "throw", "call")
    watching("phase10", lambda view: seen.update(view.offers()), "discard", "lay")
    assert not seen


def test_a_tie_break_is_played_on_the_last_phase():
    phases, rules = set(), {"phases": ["set 2"], "points": dict.fromkeys(["low", "high"], 0)}
    watching(rules, lambda view: phases.add(view.phase(view.seat())), "take", games=20)
    assert tables_of(20, rules=rules, policy="expert")["rounds"].tiebreak.any()
    assert phases == {1}


def test_the_engine_asks_for_numbas_compiler():
    result = process("simulate", "--games", 1, NUMBA_DISABLE_JIT="1")
    assert result.returncode == 2 and "unset NUMBA_DISABLE_JIT" in result.stderr
    assert run("simulate", "--games", 1).exit_code == 0
