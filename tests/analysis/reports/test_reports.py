"""The reports, and the experiments that they rest on."""

import base64
import re
import shlex
from collections import Counter
from math import comb
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest

import analysis
from analysis.experiments.arms import Arm, count_arms, play_arms
from analysis.experiments.experiment import open_experiment
from analysis.experiments.goal_counts import play_level
from analysis.reports.difficulty import Difficulty
from analysis.stats.estimate import CHANGE, GAIN
from simcore import load_rules
from simcore.cards import NATURALS, WILDS
from simcore.engine.state import ANY_CARD
from simcore.simulation.simulator import Seating
from tests.support import GAMES, run, run_json, snapshot

HOSTILE = "<b>$x$ =1+1"
COLOURS = load_rules("phase10", {"phases": ["color 7", "color 5", "even 9"]})  # quick to solve
ROWS = [
    {"row": "4 x red* + 4 x green*", "points": 10},
    {"row": "4 x 5* + 4 x dragon*", "points": 20},
]
BOARDS = [{"name": name, "rows": ROWS} for name in (HOSTILE, "=1+1", "a|b", "\u9ebb\u96c0")]


def test_a_placebo_changes_the_games_and_not_their_odds():
    """Its interval should miss zero once in twenty; over 6 times in 40 has a chance of 0.3%."""
    rules, misses = load_rules("phase10", {"phases": ["set 3 + run 4", "run 7"]}), Counter()
    for seed in range(40):
        with open_experiment(rules=rules, games=2000, seed=seed) as experiment:
            wanted = {"placebo": ANY_CARD, "wild": WILDS, "plain": 0}
            arms = {
                name: Arm(experiment.policy, forced_card) for name, forced_card in wanted.items()
            }
            outcomes = play_arms(experiment, arms)
        for name in ("placebo", "wild"):
            change = (outcomes[name].points() - outcomes["plain"].points()).estimate(CHANGE)
            assert change.margin > 0
            misses[name] += change.sign != 0
    assert misses["placebo"] <= 6 and misses["wild"] == 40


@pytest.mark.parametrize("rules", GAMES)
def test_an_arm_that_plays_as_the_table_counts_as_its_rotations_do(rules):
    with open_experiment(rules=rules, games=200, seed=1) as experiment:
        level = play_arms(experiment, {"": Arm(experiment.policy)})[""]
        rotated = experiment.play(count_arms, 50, seatings=[Seating((0,) * 4, n) for n in range(4)])
    for name, sample in rotated.items():
        assert (level._samples[name].values == sample[0].values).all()


def test_a_planted_effect_is_recovered(monkeypatch):
    """A wild for an ordinary card moves the chance of being dealt `color 7` by a known amount."""

    def count_dealt_as_laid(job, played):
        played.rounds["laid"] = played.rounds["missing_dealt"] == 0
        return count_arms(job, played)

    monkeypatch.setattr("analysis.experiments.arms.count_arms", count_dealt_as_laid)

    def chance(own, wilds, others):
        # Seven of one colour, given a first card of that colour (own) or a wild, and nine more.
        ways = 0
        for wild in range(min(wilds, 9) + 1):
            for colours in (
                (a, b, c, d)
                for a in range(10)
                for b in range(10 - a)
                for c in range(10 - a - b)
                for d in range(10 - a - b - c)
            ):
                skips = 9 - wild - sum(colours)
                if (
                    skips >= 0
                    and max(colours[0] + own, *colours[1:]) + wild + (not own) >= 7
                    and sum(colours) + own
                ):
                    product = comb(wilds, wild) * comb(4, skips) * comb(24 - own, colours[0])
                    ways += (
                        product * comb(24, colours[1]) * comb(24, colours[2]) * comb(24, colours[3])
                    )
        return ways / comb(others, 9)

    with open_experiment(
        rules=load_rules("phase10", {"phases": ["color 7"], "game.rounds": 10}),
        games=60_000,
        seed=1,
    ) as experiment:
        outcomes = play_arms(
            experiment,
            {"wild": Arm(experiment.policy, WILDS), "ordinary": Arm(experiment.policy, NATURALS)},
        )
    effect = (outcomes["wild"].rate("laid") - outcomes["ordinary"].rate("laid")).estimate(GAIN)
    assert 0 < effect.low < chance(0, 7, 107) - chance(1, 8, 107) < effect.high


def test_the_phase_report_ranks_by_difficulty():
    report = analysis.phase_report(rules=COLOURS, games=3000, seed=1)
    turns = report.tables["difficulty"].turns_to_lay
    assert turns[1] < turns[0]
    assert f"in the order {', '.join(str(n + 1) for n in turns.argsort())}." in report.answer[1]


def _ranking(rules, seed):
    with open_experiment(rules=rules, games=100, seed=seed) as experiment:
        return Difficulty(rules, play_level(experiment)).answer[1]


def test_equal_phases_are_seldom_called_different():
    """One report in twenty should, by chance; over 7 in 60 has a chance of 1%."""
    rules = load_rules("phase10", {"phases": ["even 8", "even 8"]})
    answers = [_ranking(rules, seed) for seed in range(60)]
    called_different = sum("not significant" not in answer for answer in answers)
    assert called_different <= 7


def test_an_overpaid_card_is_named():
    cards = [
        ("color 4", 1),
        ("color 5", 2),
        ("color 6", 3),
        ("color 7", 4),
        ("color 8", 5),
        ("even 3", 6),
    ]
    rules = load_rules(
        "tiles-quickplay", {"phase_cards": [{"phase": p, "points": n} for p, n in cards]}
    )
    report = analysis.phase_report(rules=rules, games=3000, seed=1)
    pricing = report.tables["pricing"]
    rounds = analysis.simulate(3000, rules=rules, seed=1, record="rounds").tables["rounds"]
    shown = rounds[["shown_1", "shown_2", "shown_3"]].stack().value_counts().sort_index()
    laid = rounds.phase.value_counts().reindex(shown.index, fill_value=0)
    assert pricing["yield"].tolist() == pytest.approx(
        (laid / shown * pricing.points.to_numpy()).tolist()
    )
    assert pricing.verdict[[4, 5]].tolist() == ["underpaid", "overpaid"]
    assert "Overpaid for their difficulty: card 6" in report.answer[1]
    report.save("out")
    assert "card 6: even 3 (6)" in Path("out/phases/pricing.svg").read_text()
    assert "card 6: even 3" in Path("out/phases/curves.svg").read_text()


def test_difficulty_is_said_as_the_turn_by_which_half_have_laid():
    rules = load_rules("phase10", {"phases": ["set 4 + set 4", "set 3 + set 3"]})
    report = analysis.phase_report(rules=rules, games=20_000, seed=1)
    curve = report.tables["curves"].query("name == 'phase 1' and laid >= 0.5")
    assert report.tables["difficulty"].half_by_turn[0] == curve.turn.min() == 9
    assert "half the players have laid it by their turn 9" in report.answer[0]
    assert "holds at all 9 tables" in report.answer[0]


@pytest.mark.parametrize("seed", range(8))
def test_a_headline_agrees_with_its_table(seed):
    rules = load_rules("phase10", {"phases": ["color 5"]})
    report = analysis.discard_report(rules=rules, games=300, seed=seed)
    best = report.tables["rules"].iloc[0]
    assert report.answer[0].lower().startswith(best.does) or best.gain == 0
    assert ("(not significant)" in report.answer[0]) == (best.verdict == "not significant")
    assert (best.gain_low > 0) == (best.verdict == "better")


@pytest.mark.parametrize("changes", [{}, {"play.any_order": True}])
def test_a_saved_run_gives_the_figures_of_the_same_games(changes):
    options = {"rules": load_rules(COLOURS, changes), "seed": 1}
    analysis.simulate(1500, out="run", **options)
    summary = analysis.simulate(3000, out="run", **options)
    saved, played = analysis.phase_report(run="run"), analysis.phase_report(games=3000, **options)
    pd.testing.assert_frame_equal(saved.tables["in_play"], played.tables["in_play"])
    assert saved.tables["in_play"].tried.tolist() == summary.phases.tried.tolist()


def test_the_command_in_the_method_gives_the_same_report():
    report = analysis.discard_report(rules=COLOURS, games=400, players=3)
    assert run_json(*shlex.split(report.command)[1:])["reports"]["discards"] == report.as_dict()
    assert len(report.tables["rules"]) >= 6


def test_a_report_that_does_not_apply_says_so():
    assert "does not apply" in analysis.skip_report(rules="mahjong").answer[0]


@pytest.mark.thorough
@pytest.mark.parametrize("games", [1, 400])
def test_all_reports_are_written_and_nothing_is_overwritten(games):
    Path("rules.toml").write_text(analysis.rule_file(COLOURS))
    command = [
        "report",
        "all",
        "--rules",
        "rules.toml",
        "--games",
        games,
        "--out",
        "out",
        "--seed",
        1,
    ]
    assert run(*command).exit_code == 0
    for name in ("phases", "skips", "discards", "game"):
        page, markdown = (Path("out", f"{name}.{ending}").read_text() for ending in ("html", "md"))
        assert "<img" in page and not re.search(r"""(src|href)=["'](?!data:)""", page)
        assert all(Path("out", link).exists() for link in re.findall(r"\]\((.*?)\)", markdown))
        for table in Path("out", name).glob("*.parquet"):
            assert pd.read_parquet(table).shape == pd.read_csv(table.with_suffix(".csv")).shape
    before = snapshot("out")
    assert run(*command).exit_code == 2
    assert run(*command, "--replace").exit_code == 0
    assert snapshot("out") == before


def test_a_users_names_stay_text():
    rules = load_rules("mahjong", {"name": HOSTILE, "boards": BOARDS})
    report = analysis.phase_report(rules=rules, games=200, seed=1)
    report.save("out")
    page = Path("out/phases.html").read_text()
    assert "<b>" not in page and "&lt;b&gt;$x$ =1+1" in page
    plot = ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', page)[1]))
    assert any(text.startswith(f"{HOSTILE} 1: ") for text in plot.itertext())
    assert r"\<b\>\$x\$ =1+1" in Path("out/phases.md").read_text()
    assert pd.read_csv("out/phases/boards.csv").board.tolist()[:2] == [HOSTILE, "'=1+1"]
    assert pd.read_parquet("out/phases/boards.parquet").board[1] == "=1+1"


def test_plots_ignore_the_users_matplotlib_settings():
    report = analysis.phase_report(rules=COLOURS, games=50, seed=1)
    report.save("usual")
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
        report.save("styled")
    assert Path("styled/phases.html").read_bytes() == Path("usual/phases.html").read_bytes()


def test_a_phase_on_which_nobody_was_stuck_yet_may_still_stop_some():
    stuck = analysis.game_report(games=100, seed=1).tables["stuck"]
    never = stuck[stuck.stuck_in_100_games == 0]
    assert len(never) and never.stuck_in_100_games_high.between(3, 5).all()


def test_declared_phases_are_tried_once_a_round():
    rules = {"base": "phase10-masters", "phases": [1, 7]}
    assert "set 4 + set 4" in analysis.phase_report(rules=rules, games=200, seed=1).answer[0]
    summary = analysis.simulate(200, rules=rules, seed=1, record="rounds")
    declared = summary.tables["rounds"].groupby("phase").laid.size()
    assert summary.phases.tried.tolist() == declared.tolist()
