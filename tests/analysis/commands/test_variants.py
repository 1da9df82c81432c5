"""The measures of a rule set, counted again in plain Python, and the grid that people type."""

import itertools
import math
import shlex
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pandas as pd
import pytest

import analysis
from analysis.experiments.grid import read_sweeps
from simcore import load_rules
from tests.oracle import check_game
from tests.support import each_game, read_folders, run, run_json, snapshot, write

QUICK = {"phases": ["set 3 + run 4", "run 8"]}
HARD = {"phases": ["set 4 + set 4", "run 4", "set 5 + set 3"]}
CASES = {
    "the usual game": ("phase10", {}),
    "catching up": ("phase10", HARD | {"catch_up.move_on_after": 6}),
    "any order": ("phase10", HARD | {"play.any_order": True}),
    "fixed rounds": ("phase10", QUICK | {"game.rounds": 3}),
    "moving on early": ("phase10", {"catch_up.move_on_after": 4}),
    "tie-breaks": (
        "phase10",
        QUICK | {"points": dict.fromkeys(["low", "high", "skip", "wild"], 0)},
    ),
    "one round": ("phase10", {"phases": ["run 5"]}),
    "long games": ("phase10", {"deck.wilds": 0}),
    "quickplay": ("tiles-quickplay", {}),
    "mahjong": ("mahjong", {}),
}


def followed(rules, rounds, stuck_after):
    """One game's standings after each round, and whether somebody was stuck."""
    is_race = bool(rules.phases) and not rules.rounds and not rules.target
    sign = 1 if rules.goals[0].points else -1
    phase, failed, standings, stuck = [0] * 4, [0] * 4, [], False
    for _, seats in itertools.groupby(rounds, lambda row: row.round):
        standings.append([])
        for row in seats:
            failed[row.seat] = 0 if row.laid else failed[row.seat] + 1
            stuck |= failed[row.seat] == stuck_after
            is_let_off = 0 < rules.move_on_after == failed[row.seat] and row.phase < len(
                rules.phases
            )
            if is_race and (row.laid or is_let_off):
                phase[row.seat], failed[row.seat] = phase[row.seat] + 1, 0
            standings[-1].append((phase[row.seat], sign * (row.score_before + row.points)))
    return standings, stuck if is_race else None


def plain_games(rules, games, stuck_after=5):
    tables = analysis.simulate(games, rules=rules, seed=1, record="rounds").tables
    wins = tables["players"].win.to_numpy().reshape(-1, 4)
    rows = tables["rounds"].query("not tiebreak").itertuples()
    by_game = itertools.groupby(rows, lambda row: row.game)
    return tables, wins, [followed(rules, rounds, stuck_after) for _, rounds in by_game]


# Each counts as stuck what its games have room for.
STUCK_AFTER = {
    "catching up": 3,
    "any order": 2,
    "moving on early": 4,
    "tie-breaks": 2,
    "one round": 1,
}


@pytest.mark.parametrize("case", CASES)
def test_the_measures_are_those_of_the_saved_games(case):
    rules, after = load_rules(*CASES[case]), STUCK_AFTER.get(case, 5)
    terms = {"stuck_after": after, "seconds_per_turn": "7,5", "seconds_per_round": 60}
    (found,) = analysis.variants(rules, games=400, seed=1, **terms).as_dict()["variants"]
    tables, wins, played = plain_games(rules, 400, after)
    games, laid = tables["games"], tables["rounds"].query("not tiebreak").laid
    assert found["minutes"] == pytest.approx((games.turns / 8 + games.rounds).mean())
    assert found["failed"] == (None if rules.is_mahjong else pytest.approx(1 - laid.mean()))
    leaders = []
    for won, (standings, _) in zip(wins, played, strict=True):
        halfway = standings[math.ceil(len(standings) / 2) - 1]
        leaders.append(mean(won[seat] for seat in range(4) if halfway[seat] == max(halfway)))
    stuck = [stuck for _, stuck in played]
    assert found["stuck"] == (None if None in stuck else pytest.approx(mean(stuck)))
    assert found["leader_wins"] == (None if case == "one round" else pytest.approx(mean(leaders)))
    assert [found["rounds"], found["turns"]] == pytest.approx(
        [games.rounds.mean(), games.turns.mean()]
    )
    nine_in_ten = games.turns.sort_values().iloc[359]
    assert found["turns_90"] == pytest.approx(nine_in_ten, rel=0.01 * (nine_in_ten > 512))
    assert found["seat_spread"] == pytest.approx(wins.mean(axis=0).max() - wins.mean(axis=0).min())
    expert = analysis.compare("expert", rules=rules, games=400, seed=1)
    assert found["skill"] == pytest.approx(expert.results.win_share[0] / expert.par)


@pytest.mark.parametrize(
    ("rules", "measure", "reason"),
    [
        ({"catch_up.move_on_after": 4}, "stuck", "move on after 4 failures"),
        ({"phases": [2, 1, 9, 10], "deal.cards": 12}, "stuck", "fewer than 5 rounds"),
        ({"phases": [1]}, "leader_wins", "one round"),
    ],
)
def test_a_measure_that_the_rules_leave_no_room_is_null_with_the_reason(rules, measure, reason):
    answer = analysis.variants(rules, games=100, seed=1).as_dict()
    (found,) = answer["variants"]
    assert found[measure] is None and reason in found["why_null"][measure]
    assert reason in answer["answer"][0]
    assert reason in analysis.game_report(rules=rules, games=16, seed=1).answer[0]


def test_each_player_of_a_mixed_table_has_the_figures_of_the_saved_games():
    """`compare` seats its subject as the first player, in each seat in turn."""
    rules = load_rules(HARD | {"handicap.phases": "1,2,1"})
    words = ["--policy=expert", "--policy=greedy", "--policy=greedy", "--stuck-after=2"]
    file = write("rules.toml", analysis.rule_file(rules))
    (found,) = run_json("variants", file, *words, "--games=600", "--seed=1")["variants"]
    analysis.compare("expert", rules=rules, games=600, seed=1, out="run", record="events")
    tables = read_folders("run")
    for game in itertools.islice(each_game(tables), 30):
        check_game(rules.as_dict(), *game)
    players, rounds = (
        tables[name].merge(tables["games"][["game", "rotation"]]) for name in ("players", "rounds")
    )
    for player, figures in enumerate(found["by_player"]):
        own = f"(seat - rotation) % 3 == {player}"
        played = rounds.query(f"{own} and not tiebreak")
        failures = (~played.laid).groupby([played.game, played.phase]).sum()
        assert figures["policy"] == ["expert", "greedy", "greedy"][player]
        assert set(played.query("round == 0").phase) == {figures["first_phase"]}
        assert [figures[key] for key in ("win_share", "failed", "stuck")] == pytest.approx(
            [
                players.query(own).win.mean(),
                1 - played.laid.mean(),
                (failures.groupby("game").max() >= 2).mean(),
            ]
        )


def test_a_handicap_goes_with_the_player_everywhere():
    rules = load_rules(HARD | {"handicap.phases": [3, 1, 1]})
    compared = analysis.compare("greedy", rules=rules, games=300, seed=1)
    assert compared.par == pytest.approx(compared.results.win_share[0]) and compared.par > 0.6
    analysis.compare("greedy", rules=rules, games=3, seed=1, out="run", record="decisions")
    firsts = analysis.open_run("run").decisions().query("round == 0 and seat == 0").groupby("game")
    assert firsts.seats_0_made.first().tolist() == [2, 0, 0]
    assert firsts.seats_1_made.first().tolist() == [0, 2, 0]
    assert analysis.chances(rules=rules, games=10).players.phase.tolist() == [3, 1, 1]
    table = analysis.Table("Ann,Bo,Cy", rules=rules).as_dict()
    assert [player["phase"] for player in table["players"]] == [3, 1, 1]
    grid = analysis.variants(vary={"handicap.phases": [[1, 1, 1], [2, 1, 1]]}, games=2).variants
    assert grid.players.tolist() == [3, 3]
    assert (
        analysis.advise("R1 R2 R3", 1, table="4 4 4 4; 5 5 5 5", rules=rules, samples=2).players
        == 3
    )
    assert "set aside" in analysis.phase_report(rules=rules, games=10).warnings[0]


def test_comebacks_are_those_of_the_saved_games():
    rules, outcomes = load_rules("phase10", HARD), defaultdict(list)
    _, wins, played = plain_games(rules, 2000)
    for won, (standings, _) in zip(wins, played, strict=True):
        for rounds, seats in enumerate(standings[:-1], 1):
            for seat, (phase, _) in enumerate(seats):
                outcomes[rounds, max(seats)[0] - phase].append(won[seat])
    table = analysis.game_report(rules=rules, games=2000, seed=1).tables["comebacks"]
    assert {(1, 0), (1, 1), (2, 2), (3, 1)} < set(
        zip(table.rounds_played, table.phases_behind, strict=True)
    )
    for row in table.itertuples():
        due = outcomes[row.rounds_played, row.phases_behind]
        assert (row.cases, row.win_share) == (len(due), pytest.approx(mean(due)))


def test_figures_that_were_measured_apart():
    rules = ["phase10", {"phases": [2, 1, 4, 5, 3, 8, 6, 9, 10, 7]}, {"phases": [2, 1, 4, 5, 8, 9]}]
    found = analysis.variants(rules, games=10_000, seed=1).variants
    assert found.turns.tolist() == pytest.approx([290.5, 285.6, 131.3], abs=1.5)
    assert found.stuck.tolist() == pytest.approx([0.36, 0.23, 0.02], abs=0.015)
    assert found.name.is_unique


def test_differences_are_paired_and_the_threads_change_nothing():
    options = {"rules": QUICK, "vary": "points.wild=25,25,50", "games": 6000, "seed": 1}
    one, two = (analysis.variants(**options, threads=threads) for threads in (1, 2))
    assert one.as_dict() == two.as_dict()
    same, other = one.differences.itertuples()
    assert same.turns == same.turns_low == same.turns_high == same.skill == 0
    alone = one.variants.turns_high[0] - one.variants.turns_low[0]
    assert 0 < other.turns_high - other.turns_low < alone / 2


def test_the_interval_of_the_seat_spread_allows_for_picking_the_best_seat():
    """Seats that start equally often are alike. Over 7 in 60 has a chance of 1%."""
    rules = {"phases": ["color 5"], "game.rounds": 4}
    lows = [
        analysis.variants(rules, games=300, seed=n).variants.seat_spread_low[0] for n in range(60)
    ]
    assert sum(low > 0 for low in lows) <= 7


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("deck.skips=0,4,8", [0, 4, 8]),
        ("Deck.Skips = 0, 4; 8,", [0, 4, 8]),
        ("deck.skips=0 4 8", [0, 4, 8]),
        ("players=2..4,6", [2, 3, 4, 6]),
        ("players=4-2", [4, 3, 2]),
        ("play.boneyard=true,false", ["true", "false"]),
        (
            "policy=greedy,expert:skip=next,mistakes=0.1,random",
            ["greedy", "expert:skip=next,mistakes=0.1", "random"],
        ),
        ('phases=[2,1],["run 7", 3]', ["[2,1]", '["run 7", 3]']),
    ],
)
def test_sweeps_as_people_type_them(typed, values):
    assert list(read_sweeps(typed).values()) == [values]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--vary deck.skips", "Write it like"),
        ("--vary deck.skipz=1,2", "deck.skips"),
        ("--vary deck.skips=4,400", "deck.skips=400"),
        ("--vary game.score_limit=500,1,000", "write 1000"),
        ("--vary players=2..99999999", "up to 1,000 variants"),
        ("--vary players=2,3 --vary players=4", "varied twice"),
        ("phase10 mahjong --players 3", "'mahjong': Mahjong is a game for 4"),
        ("--set handicap.phases=2,1 --players 3", "for 2 players"),
        ("--set handicap.phases=11,1", "from 1 to 10"),
        ("--policy greedy --policy expert --players 3", "2 policies for 3 players"),
        ("--seconds-per-turn slow", "not a number"),
        ("phase10 absent.toml", "absent.toml"),
    ],
)
def test_a_bad_grid_is_refused_before_any_game(words, message):
    result = run("variants", *words.split(), "--games", "1e12")
    assert result.exit_code == 2 and message in result.stderr


def test_a_grid_is_written_as_a_page_whose_command_repeats_it():
    file = write("mine.toml", 'name = "<b>=1</b>"\nphases = ["run 7"]')
    words = ["variants", file, "--vary", "players=2..3", "--vary", "play.boneyard=false,true"]
    words += ["--vary", "policy=greedy,greedy:skip=leader,mistakes=0.1", "--set", "deck.skips=2"]
    answer = run_json(*words, "--games", 50, "--out", "out")
    assert [row["players"] for row in answer["variants"]] == [2] * 4 + [3] * 4
    assert answer["variants"][2]["changes"] == {
        "phases": ["run 7"],
        "deck.skips": 2,
        "play.boneyard": True,
    }
    assert len(answer["differences"]) == 7
    assert run_json(*shlex.split(answer["command"])[1:]) == answer
    page, before = Path("out/variants.html").read_text(), snapshot("out")
    assert page.count("<img") == 5 and "<b>" not in page
    assert pd.read_csv("out/variants/variants.csv")["play.boneyard"].tolist()[:4] == [0, 0, 1, 1]
    assert run(*words, "--out", "out").exit_code == 2 and snapshot("out") == before


def test_a_page_that_is_replaced_leaves_none_of_its_data_behind():
    analysis.variants(QUICK, vary="players=2,3", games=8, out="out")
    write("out/variants/notes.csv", "mine")
    analysis.variants(QUICK, games=8, out="out", replace=True)
    assert (
        not list(Path("out/variants").glob("differences.*"))
        and Path("out/variants/notes.csv").exists()
    )
