"""The guide that `report tips` makes."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import analysis
from analysis.experiments.experiment import open_experiment
from analysis.experiments.openings import count_openings
from analysis.reports.openings import opening_hands
from simcore import load_rules
from tests.support import run

pytestmark = [pytest.mark.thorough, pytest.mark.true_chances]

OWN = """
[[tips]]
name = "waste"
says = "Throw your <b>wilds</b>."
do = "discard W"
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    (file := tmp_path_factory.mktemp("tips") / "own.toml").write_text(OWN)
    return analysis.tip_report(games=6000, seed=1, tips=file)


def test_the_guide_follows_its_own_figures(report):
    tips, guide = report.tables["tips"].set_index("name"), report.tables["guide"]
    assert ((tips.verdict == "helps") == (tips.ci_low > 0)).all()
    assert list(tips.verdict[["keep-pairs", "secret", "waste"]]) == ["helps", "hurts", "hurts"]
    assert 0 < len(guide) <= 15 and (guide.ci_low > 0).all() and (tips.ci_low[guide.name] > 0).all()
    numbered = [line for line in report.answer if re.match(r"\d+\. ", line)]
    assert all(tip in line for tip, line in zip(guide.tip, numbered, strict=True))
    assert "Throw your <b>wilds</b>" in report.answer[-1] and "--tips" in report.command
    alone = analysis.compare(["casual:tips=high", "casual"], field="people", games=6000, seed=1)
    assert alone.differences.difference[0] == pytest.approx(tips.worth["high"])
    assert report.tables["together"].ci_low[0] > 0


def test_opening_hands_are_rated_as_plain_counting_does(report):
    rated = report.tables["openings"].set_index("lacks")
    run = analysis.simulate(6000, policy="people", seed=1, record="rounds").tables
    hands = run["rounds"].query("not tiebreak").merge(run["players"], on=["game", "seat"])
    hands["surplus"] = hands.win - hands.groupby("phase").win.transform("mean")
    plain = hands.groupby("missing_dealt").agg({"laid": "mean", "surplus": "mean"}).loc[rated.index]
    assert list(rated.laid) == pytest.approx(list(plain.laid))
    assert list(rated.worth) == pytest.approx(list(plain.surplus), abs=1e-6)
    assert rated.worth.iloc[0] > 0 > rated.worth.iloc[-1]
    assert len(report.tables["by_phase"]) == 10


@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs `chromium` on the PATH")
def test_it_is_printed_on_one_page(report):
    report.save("pages")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(Path("pages/tips.html").read_text("utf-8"))
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_only_the_tips_report_takes_tips():
    assert "Only the tips report" in run("report", "skips", "--tips", "own.toml").stderr


def test_the_lucky_tip_is_tried_where_tiles_are_swapped():
    rules = load_rules("mahjong", {"game.rounds": 1})
    tips = analysis.tip_report(rules=rules, games=200, seed=1).tables["tips"].set_index("name")
    assert tips.verdict["lucky"] != "changed no game"


def test_each_finding_on_mahjong_is_checked_at_other_tables():
    report = analysis.discard_report(rules="mahjong", games=64, seed=1)
    assert all(" tried" in sentence or "fails with" in sentence for sentence in report.answer[:4])
    assert "expert" in set(report.tables["robustness_calls"].policy)


def test_a_hand_that_lacks_more_is_worth_less_where_phases_are_picked():
    with open_experiment(rules="phase10-masters", games=40_000, seed=1) as experiment:
        sums = experiment.play(count_openings, experiment.games)
    worths = [row["worth"].value for row in opening_hands(sums, experiment.rules, 4).table.rows]
    assert sums["hands"].sum().sum().value == 4 * 40_000
    assert len(worths) > 2 and worths == sorted(worths, reverse=True)
