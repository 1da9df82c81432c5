"""The page in a real browser: its screens, and what must never be lost."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import analysis
from simcore import load_rules
from tests.support import MELDLAB

DEVICES = pytest.mark.parametrize("device", ["phone", "desktop"])
HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"


def saved():
    (path,) = Path("games").glob("*.toml")
    return path


def lines():
    return analysis.Table(file=saved()).history.lines


def opened(visitor, names="Ann,Bo,Cy", **options):
    """A table that a command began, with Bo to play."""
    table = analysis.Table(names, me="Ann", file="games/sunday.toml", **options)
    for line in [f"hand {HAND}", "top G8", "Y4 Y12"]:
        table.tell(line)
    visitor.go().tap("text=Go on")
    visitor.sees("Bo draws", ".dock")
    return visitor


@pytest.mark.thorough
@DEVICES
def test_a_score_sheet_is_kept_and_corrected(visit, address, device):
    ann = visit(address, device).start("scores", names=["<i>Ann</i>", "Bo", "Cy"])
    ann.tap("[data-opens=ending]", *(f"[aria-label='Add {n} for Cy']" for n in (5, 5, 25, 15)))
    ann.tap("[aria-label='Take the last back for Cy']")
    ann.sees("35", "output[for=ending-3]")
    ann.sees("✓ Made", "[data-of='seat 2'] .proven")
    ann.tap("#ending .primary")
    ann.sees("Give the points of <i>Ann</i> and Bo", "#ending .problem")
    ann.page.fill("#ending-1", "45+10")
    ann.tap("[aria-label='Bo went out']", "#ending .primary")
    ann.sees("Round 2: <i>Ann</i> deals")
    ann.sees("% to win", "#odds-1")
    ann.sees("★ leads", ".standings li:nth-child(2)")
    ann.tap("[data-opens=fix-1]")
    ann.page.wait_for_timeout(900)
    ann["#fix-1 [type=checkbox]"].check()
    ann.tap("#fix-1 .primary")
    ann.sees("Phase 2", ".standings li:nth-child(1)")
    expect(ann.page.locator(".chart polyline")).to_have_count(3)
    assert lines() == ["end seat 0 55 made, seat 1 0 (made), seat 2 35 (made)"]
    assert not ann.page.locator("main i:text('Ann')").count()


@pytest.mark.thorough
@DEVICES
def test_a_real_table_is_followed_with_advice(visit, address, device):
    ann = visit(address, device).start("table", names=["Ann", "Bo", "Cy"])
    ann.pick(f"{HAND} G9")
    ann.tap("[data-line='take G9']")
    expect(ann[".hand .marked"]).to_be_visible()
    ann.tap(".hand [aria-label='yellow 12']")
    ann.sees("discard Y12", "[data-answers]")
    ann.tap("[data-line='discard Y12']")
    ann.pick("S")
    ann.tap("#problem [data-line='skip Ann']", "[data-line=lay]")
    ann.pick("R8 B8 W + Y10 Y10 G10", "#pad")
    ann.tap("#pad [data-do=picked]", "[data-line=hit]")
    ann.pick("G8", "#pad")
    ann.rest()
    ann.tap("#pad .bar button")
    ann.pick("R1")
    ann.tap("[data-line=undo]")
    ann.sees("Cy throws", ".dock")
    if device == "phone":
        ann.pick("R2")
    else:
        ann.rest()
        ann.page.keyboard.type("r2\n")
    ann.sees("Bo draws", ".dock")
    assert lines()[-3:] == [
        "seat 2: draw; lay R8 B8 W=8 + Y10 Y10 G10",
        "seat 2: hit G8 on seat 2 group 0",
        "seat 2: discard R2",
    ]


@pytest.mark.thorough
def test_the_tile_games_are_followed_too(visit, address):
    ann = visit(address).start("table", "Meet Mahjong")
    ann.pick("1 R1 R1 G5 G5 J B2 B3")
    ann.tap("[data-line=ok]")
    ann.pick("R9 R9 RD")
    ann.tap("[data-line='play; hand']")
    ann.pick("R1 R1 G5 G5 J B2 B3", "#pad")
    ann.pick("GD")
    ann.tap(".hand [aria-label='green dragon']", "[data-line='throw GD']", "[data-line='Cy calls']")
    ann.tap(".dock [data-picks='8']")
    ann.pick("GD GD B1 B1 B4 B4 R5 R6", "#pad")
    ann.pick("R6")
    ann.sees("Board River", ".place:nth-child(3)")
    ann.end_round("", "", "20")
    ann.sees("Round 2 of 4")
    ann.start("table", "Phase 10 Tiles, quickplay").pick(f"15 20 22 {HAND} G9")
    ann.tap("[data-line='take G9']")
    ann.sees("Card 15")
    expect(ann["[data-do=lay]"]).to_be_visible()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("device", "rules"),
    [
        ("phone", ("phase10", {"phases": ["set 2 + run 3"], "deal.cards": 5})),
        ("desktop", ("tiles-quickplay", {"game.target": 3})),
    ],
)
def test_a_game_is_played_to_its_end_and_reviewed(visit, address, device, rules):
    analysis.play(rules=load_rules(*rules), seed=2, players=2, out="games/one.toml")
    ann = visit(address, device).go()
    ann.prefers(hints=True, pace="1")
    ann.tap("text=Go on")
    due = ".finale, dialog.summary button, "
    due += "body:not([aria-busy]) :is([data-line=ok], .actions .primary)"
    while "finale" not in (ann[due].get_attribute("class") or ""):
        ann[due].press("Enter")
    ann.sees("The game is over")
    ann.tap("text=Review the game")
    expect(ann[".chart polyline"]).to_be_visible()
    ann.tap("text=Try again")
    ann.page.wait_for_selector(".trying .hint", state="attached")
    assert not ann.page.locator(".verdict").locator("visible=true").count()
    ann.tap(".trying .actions button, .trying .hand button")
    ann.tap("text=Show mine")
    number = int(re.search(r"Decision (\d+)", ann[".where"].inner_text())[1])
    ann.tap("[data-arrow=ArrowRight]") if device == "phone" else ann.page.keyboard.press(
        "ArrowRight"
    )
    ann.sees(f"Decision {number + 1} of")
    ann.go().tap("text=More")
    with ann.page.expect_download() as download:
        ann.tap("text=Download the record")
    assert Path(download.value.path()).read_text() == saved().read_text()


@pytest.mark.thorough
@pytest.mark.true_chances
def test_the_tutor_lets_a_mistake_be_taken_back(visit, address):
    match = analysis.play(seed=3, out="games/one.toml")
    while not ("discard W" in match.moves and match.game.round > 3):
        match.enter(match.game.suggest())
    before, ann = saved().read_text(), visit(address).go()
    ann.prefers(tutor=True)
    ann.tap("text=Go on", ".hand [aria-label=wild]", "[data-line='discard W']")
    ann.sees("'discard W' is a", "dialog.summary")
    ann.page.wait_for_timeout(900)
    ann["text=Take it back"].tap()
    ann.rest()
    assert saved().read_text() == before


@pytest.mark.thorough
def test_a_single_position_is_asked_about(visit, address):
    ann = visit(address).go()
    ann.tap("text=Ask about a hand", "[data-into=top]")
    ann.pick("G7", "#pad")
    ann.tap("#pad [data-do=picked]", "text=What should I play?")
    ann.sees("Give a hand", "#answer")
    ann.page.fill("#hand", "R1 B2 G3 R4 R5 Y6 B9 G9 Y12 B12")
    ann.page.select_option("[name=goal]", "4")
    ann.tap("text=What should I play?")
    ann.sees("The G7 completes your run.", "#answer")


@pytest.mark.thorough
def test_a_double_tap_a_reload_and_a_lost_answer_repeat_nothing(visit, address):
    ann = opened(visit(address))
    ann.tap_twice("[data-key=R1]", 0.04)
    ann.page.reload()
    ann.sees("Cy draws", ".dock")
    ann.page.route("**/table", lambda route: (route.fetch(), route.abort()), times=1)
    ann.pick("R2")
    ann.sees("No connection", "#waiting")
    ann.sees("out of date")
    assert lines()[3:] == ["seat 1: draw; discard R1", "seat 2: draw; discard R2"]


def test_two_devices_follow_one_game_and_a_stale_tap_is_refused(visit, address):
    ann = opened(visit(address))
    bo = visit(address, "desktop")
    bo.page.goto(ann.page.url)
    ann.pick("R1")
    bo.sees("Cy draws", ".dock")
    bo.page.route(
        "**/version", lambda route: route.fulfill(body=bo["main"].get_attribute("data-version"))
    )
    ann.tap("[data-line=undo]")
    ann.sees("Bo draws", ".dock")
    bo.pick("R2")
    bo.sees("out of date")
    bo.sees("Bo draws", ".dock")
    assert len(lines()) == 3


@pytest.mark.thorough
def test_a_killed_server_loses_nothing(visit):
    def serve(port):
        words = [*MELDLAB, "serve", "games", "--port", port, "--no-browser"]
        server = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        assert "games" in server.stdout.readline()
        return server, server.stdout.readline().split()[1].rstrip("/")

    first, address = serve("0")
    try:
        ann = opened(visit(address))
        ann.pick("R1")
        ann.sees("Cy draws", ".dock")
    finally:
        first.kill()
        first.communicate()
    assert address.startswith("http://127.0.0.1:") and lines()[-1] == "seat 1: draw; discard R1"
    ann.pick("R2")
    ann.sees("No connection", "#waiting")
    second, _ = serve(address.rpartition(":")[2])
    try:
        ann.sees("You drew", ".dock")
    finally:
        second.kill()
        second.communicate()
    assert lines()[3:] == ["seat 1: draw; discard R1", "seat 2: draw; discard R2"]


def test_a_wide_report_is_not_clipped_and_can_be_sorted(browser):
    vary = ["deck.wilds=8,4", "catch_up.wild_when_behind=0,2", "players=6,2"]
    analysis.variants(vary=vary, games=40, seed=1, out="out")
    with browser.new_page(viewport={"width": 1200, "height": 800}) as page:
        page.goto(Path("out/variants.html").absolute().as_uri())
        boxes = page.locator("div:has(> table)")
        assert not any(boxes.evaluate_all("all => all.map(e => e.scrollWidth > e.clientWidth)"))
        for is_falling in (False, True):
            boxes.first.get_by_role("button", name="minutes").click()
            cells = boxes.first.locator("td:nth-child(2)").all_inner_texts()
            minutes = [float(cell.split()[0]) for cell in cells]
            assert minutes == sorted(minutes, reverse=is_falling) and len(minutes) == 8
