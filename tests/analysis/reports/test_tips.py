"""The tips, and the casual player who follows them."""

import pytest

import analysis
from simcore import Game, InputError, load_rules
from simcore.catalog.catalog import catalog_of
from tests.support import GAMES, tables_of

POSITION = """
format = 1
seat = 0
choice = "discard"
turn = 9
face_up = "R8 B8 Y8"
groups = [{seat = 1, cards = "R4 B4 G4"}, {seat = 1, cards = "R11 B11 G11"}]
[[seats]]
phase = 7
hand = "R1 B1 G1 R2 B2 G2 Y4 G8 R9 B9 R12"
[[seats]]
laid = 1
hand = "R5 B6 G7 Y10"
"""


@pytest.mark.parametrize(
    ("tips", "thrown"),
    [
        ("", "Y4 G8 R9 B9 R12"),
        ("high", "R12"),
        ("starve", "G8 R9 B9 R12"),
        ("keep-pairs", "Y4 G8 R12"),
        ("count", "Y4 G8"),
        ("high+count", "G8"),
        ("keep-hits+keep-pairs", "G8 R12"),
    ],
)
def test_a_tip_does_what_it_says(tips, thrown):
    game, policy = Game.from_text(POSITION), "casual" + f":tips={tips}" * bool(tips)
    streams = (f'{POSITION}[engine]\nseats = ["{n:x}"]' for n in range(40))
    found = {Game.from_text(text).suggest(policy) for text in streams}
    assert found == {f"discard {card}" for card in thrown.split()} <= set(game.legal_moves())


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_every_tip_changes_some_game(name):
    rules = load_rules(name)
    tips = [tip.name for tip in catalog_of(rules).tips if tip.applies(rules)]
    policies = ["casual", *(f"casual:tips={tip}" for tip in tips)]
    turns = [tuple(tables_of(40, rules=rules, policy=policy)["games"].turns) for policy in policies]
    assert len(set(turns)) == len(policies) > 8


def test_the_report_follows_its_own_figures():
    report = analysis.tip_report(games=2000, seed=1)
    tips, together = report.tables["tips"].set_index("name"), report.tables["together"]
    assert ((tips.verdict == "helps") == (tips.ci_low > 0)).all()
    assert (tips.verdict["keep-pairs"], tips.verdict["secret"]) == ("helps", "hurts")
    assert all(
        (tip in " ".join(report.answer)) == (low > 0)
        for tip, low in zip(tips.tip, tips.ci_low, strict=True)
    )
    assert together.ci_low[0] > 0 and together.without[0] == 0.25
    alone = analysis.compare(["casual:tips=high", "casual"], field="casual", games=2000, seed=1)
    assert alone.differences.difference[0] == pytest.approx(tips.worth["high"])


@pytest.mark.parametrize(
    ("policy", "message"),
    [("casual:tips=hihg", "Did you mean 'high'"), ("greedy:tips=high", "Only casual")],
)
def test_a_wrong_tip_is_refused(policy, message):
    with pytest.raises(InputError, match=message):
        analysis.simulate(1, policy=policy)


def test_the_lucky_tip_is_tried_where_tiles_are_swapped():
    tips = analysis.tip_report(rules="mahjong", games=400, seed=1).tables["tips"].set_index("name")
    assert tips.verdict["lucky"] != "changed no game" and "swap=expert" in tips.opponents["lucky"]


def test_each_finding_on_mahjong_is_checked_at_other_tables():
    report = analysis.discard_report(rules="mahjong", games=64, seed=1)
    assert all(" tried" in sentence or "fails with" in sentence for sentence in report.answer[:4])
    assert "expert" in set(report.tables["robustness_calls"].policy)
