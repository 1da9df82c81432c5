"""What users type and get."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import GAMES, MELDLAB, run, run_json


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        (
            "simulate --games 1",
            "seed games rounds turns stalled unfinished players.policy players.win_share",
        ),
        (
            "compare greedy random --games 1",
            "field results.policy results.games results.win_share results.ci_low "
            "results.ci_high differences.ci_low",
        ),
        ("check 'R1 W' --phase 1", "complete missing"),
        ("odds 'color 7'", "dealt optimal_turns exact"),
        (
            "advise '1 2 3 4 5 6 7 8 9 10' --phase 1 --samples 9",
            "moves.move moves.value moves.ci_low moves.ci_high moves.win moves.win_low "
            "moves.win_high unit assumed why",
        ),
        ("tune expert --games 4 --generations 1", "policy"),
        ("play --seed 1", "scores moves next_command"),
        ("report tips --games 4", "reports"),
        ("replay", "seed events.action"),
        ("rules", "rules.name"),
        ("rules mahjong", "boards.rows"),
        ("policies", "policies.policy choices.meaning"),
    ],
)
def test_json_has_its_keys_and_text_works_too(command, keys):
    answer = run_json(*shlex.split(command))
    for key in keys.split():
        outer, _, inner = key.partition(".")
        assert inner in answer[outer][0] if inner else outer in answer
    assert run(*shlex.split(command)).exit_code == 0
    assert not os.listdir()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate --games 0", "nothing to play"),
        ("simulate --games lots", "not a number"),
        ("simulate --games 1e13", "limit"),
        ("simulate --players 9", "2 to 8"),
        ("simulate --rules mahjong --players 3", "4 players"),
        ("simulate --policy greedy --policy random --players 3", "one a seat"),
        ("simulate --seed -1", "negative"),
        (f"simulate --seed {2**63}", "limit"),
        ("simulate --threads 0", "least is 1"),
        ("simulate --threads 5000", "limit"),
        ("simulate --rules majong", "Did you mean 'mahjong'"),
        ("simulate --rules absent.toml", "No such file"),
        ("simulate --rules .", "Is a directory"),
        ("simulate --set skips", "deck.skips=0"),
        ("simulate --record moves", "'games', 'rounds', 'events'"),
        ("simulate --out ''", "no usable name"),
        ("simulate --policy gredy --out run", "greedy"),
        ("compare greedy --precision 5", "0.5%"),
        ("tune greedy", "no numbers"),
        ("check R1 --phase 11", "1 to 10"),
        ("check J --phase 1", "no J in this game"),
        ("check R1 --phase '4 x red + 4 x green'", "--rules mahjong"),
        ("replay absent", "not a saved run"),
        ("report skips --run absent", "Only the phases"),
    ],
)
def test_bad_input_exits_2_with_the_cause(command, message):
    result = run(*shlex.split(command))
    assert (result.exit_code, result.stdout, os.listdir()) == (2, "", [])
    assert message in result.stderr


def test_several_policies_set_the_number_of_players():
    answer = run_json(
        "simulate", "--games", 10, "--policy", "random", "--policy", "greedy", "--seed", 2**63 - 1
    )
    assert [player["policy"] for player in answer["players"]] == ["random", "greedy"]
    assert answer["seed"] == 2**63 - 1


@pytest.mark.parametrize("rules", GAMES)
def test_a_replay_tells_each_game(rules):
    assert "seat 3" in run("replay", "--rules", rules, "--policy", "random", "--seed", 1).stdout


def test_a_users_text_is_no_markup_in_the_terminal():
    assert (
        "[bold]x[/] {0} :smile:"
        in run("simulate", "--games", 1, "--set", "name='[bold]x[/] {0} :smile:'").stdout
    )


def imports_of(*words):
    process = subprocess.run(
        [sys.executable, "-X", "importtime", *MELDLAB[1:], *words],
        capture_output=True,
        text=True,
        check=True,
    )
    return {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}, process.stderr


def test_help_needs_no_heavy_library():
    imported, _ = imports_of("simulate", "--help")
    assert "click" in imported and not imported & {"numba", "numpy", "pandas", "pyarrow"}


def test_new_rules_need_no_compilation_and_no_pandas():
    imports_of("simulate", "--games", "1")
    imported, notes = imports_of(
        "simulate",
        "--games",
        "1",
        "--set",
        'phases=["color 4 + set 5"]',
        "--set",
        "play.boneyard=true",
    )
    assert "Compiling" not in notes and not imported & {"pandas", "pyarrow"}


@pytest.mark.thorough
def test_it_works_where_no_cache_can_be_written():
    Path("file").touch()
    environment = os.environ | {"MELDLAB_CACHE": "file/cache"}
    process = subprocess.run(
        [*MELDLAB, "check", "R1", "--phase", "1"], capture_output=True, text=True, env=environment
    )
    assert "5 more cards" in process.stdout and "MELDLAB_CACHE" in process.stderr
