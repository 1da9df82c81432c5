"""Taps with the timing of a real thumb, and entries that must not be lost."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

import analysis
from simcore import load_rules
from tests.cli.web.test_page import lines, opened, saved
from tests.support import wait_for

pytestmark = pytest.mark.thorough


def scores(visitor, *told, names="Ann,Bo,Cy", **options):
    table = analysis.Table(names, file="games/sunday.toml", **options)
    for line in told:
        table.tap(line)
    visitor.go().tap("text=Go on")
    return visitor


@pytest.mark.parametrize("pause", [0.1, 0.6])
def test_a_second_tap_does_not_land_on_what_appears(visit, address, pause):
    ann = scores(
        visit(address), "end Bo 20", "end Cy 10", "end Cy 15", names="Ann,Bo,Cy,Di", rules="mahjong"
    )
    ann.tap_twice("[data-opens=ending]", pause)
    assert len(lines()) == 3
    ann.page.fill("#ending-1", "35")
    ann.tap_twice("#ending .primary", pause)
    ann.sees("The game is over")
    assert len(lines()) == 4
    ann.go().tap_twice("text=More", pause)
    assert saved()


def test_a_slow_double_tap_sends_one_line_and_a_quick_second_card_counts(visit, address):
    ann = opened(visit(address), names="Ann,Bo,Cy,Di")
    ann.tap_twice("[data-key=R1]", 0.5)
    ann.sees("Cy draws", ".dock")
    first, second = (ann.centre_of(f"[data-key={card}]") for card in ("R2", "B2"))
    ann.page.route("**/table", lambda route: (time.sleep(0.2), route.continue_()), times=1)
    ann.page.touchscreen.tap(*first)
    ann.page.touchscreen.tap(*second)
    ann.sees("You drew", ".dock")
    assert [line[-2:] for line in lines()[3:]] == ["R1", "R2", "B2"]


def test_a_tap_that_hurries_the_bots_plays_nothing(visit, address):
    analysis.play(seed=3, moves="draw", out="games/one.toml")
    ann = visit(address).go()
    ann.prefers(pace="1800")
    ann.tap("text=Go on")
    undo = ann.centre_of("[data-line=undo]")
    ann.tap(".hand [aria-label='yellow 2']", "[data-line='discard Y2']")
    ann.sees("Ann", ".dock .news")
    played = saved().read_text()
    for _ in range(7):
        ann.page.touchscreen.tap(*undo)
        time.sleep(0.3)
    ann.rest()
    assert saved().read_text() == played and "discard Y2" in played


def test_a_deleted_game_is_restored(visit, address):
    ann = scores(visit(address), "end Ann 0, Bo 55, Cy 60")
    before = saved().read_text()
    ann.go().tap("text=More", "button.danger")
    expect(ann[".deleted"]).to_be_visible()
    assert not list(Path("games").glob("*.toml"))
    ann.tap(".deleted summary", "text=Restore")
    ann.sees("Your games")
    assert saved().read_text() == before


def test_a_house_penalty_has_a_button_and_an_emptied_field_is_noticed(visit, address):
    ann = scores(visit(address))
    ann.end_round("0", "15", "900")
    ann.sees("a hand counts at most 230.", "#ending .problem")
    ann.tap("[data-insists]")
    ann.sees("Bo must have laid")
    ann.tap("[data-opens=fix-1]")
    ann.page.fill("#fix-1-2", "")
    ann.tap("#fix-1 .primary")
    ann.sees("Give the points of Bo", "#fix-1 .problem")
    ann.page.fill("#fix-1-2", "55")
    ann.tap("#fix-1 .primary")
    ann.sees("Phase 1", ".standings li:nth-child(2)")
    ann.tap("[data-line=undo]")
    ann.sees("Taken back: a correction")
    ann.tap("[data-line=redo]")
    ann.sees("Put back: a correction")
    assert lines() == ["end seat 0 0 (made), seat 1 55 (failed), seat 2 900 (failed)"]


def test_masters_asks_which_phase_a_zero_has_made(visit, address):
    ann = scores(visit(address), rules="phase10-masters")
    ann.end_round("0", "55", "60")
    ann.sees("Say which phase Ann made.", "#ending .problem")
    assert not lines()


def test_pads_open_with_their_cards_and_keep_them_after_a_refusal(visit, address):
    ann = opened(visit(address))
    ann.tap("[data-opens=more]", "[data-line=hand]", "#pad .picked [data-value=R6]")
    ann.pick("R1", "#pad")
    ann.sees("Bo draws", ".dock")
    wait_for(lambda: "seat 0: hand" in lines()[-1])  # the screen said so before the tap too
    assert lines()[-1] == "seat 0: hand R1 R3 B3 Y4 G5 R7 B9 Y9 G11 W"
    ann.tap("[data-line=lay]")
    ann.pick("R8 B8 W +", "#pad")
    ann.page.reload()
    ann.tap("[data-line=lay]")
    ann.pick("Y10 Y10 G11", "#pad")
    ann.tap("#pad [data-do=picked]")
    ann.sees("do not make", "#pad .problem")
    ann.tap("#pad [data-do=unpick]")
    ann.pick("G10", "#pad")
    ann.tap("#pad [data-do=picked]", "[data-opens=ending]")
    assert lines()[-1].endswith("lay R8 B8 W=8 + Y10 Y10 G10")
    expect(ann["[data-of='seat 1'] [type=checkbox]"]).to_be_checked()


def test_a_round_that_is_being_typed_outlives_another_phone_and_a_reload(visit, address):
    ann = scores(visit(address))
    ann.tap("[data-opens=ending]")
    for place, points in enumerate(["0", "55", "65"], 1):
        ann.page.fill(f"#ending-{place}", points)
    ann.page.reload()
    ann.tap("[data-opens=ending]")
    analysis.Table(file=saved()).tap("end Ann 0, Bo 55, Cy 60")
    ann.tap("#ending .primary")
    ann.sees("saved on another device", "#fix-1 .problem")
    ann.tap("#fix-1 .primary")
    ann.sees("65", ".standings")
    assert len(lines()) == 1


def test_a_correction_does_not_revert_that_of_another_phone(visit, address):
    ann = scores(visit(address), "end Ann 0, Bo 15, Cy 60")
    ann.tap("[data-opens=fix-1]")
    ann.page.fill("#fix-1-3", "65")
    analysis.Table(file=saved()).tap("fix round 1 Bo 25")
    ann.tap("#fix-1 .primary")
    ann.sees("changed on another device", "#fix-1 .problem")
    ann.tap("#fix-1 .primary")
    ann.sees("changed Cy from 60 to 65.")
    assert list(analysis.Table(file=saved()).sheet.points) == [0, 25, 65]


def test_the_summary_of_a_round_outlives_a_reload(visit, address):
    match = analysis.play(seed=3, out="games/one.toml", rules=load_rules("phase10"))
    while not match.game.round:
        match.enter(match.game.suggest())
    ann = visit(address).go()
    ann.tap("text=Go on")
    ann.page.wait_for_selector("dialog.summary")
    ann.page.reload()
    ann.sees("Round 1 is over", "dialog.summary")
    ann.tap("dialog.summary button")
    ann.page.reload()
    ann.rest()
    assert not ann.page.locator("dialog.summary").count()


def test_after_a_missed_turn_it_asks_for_the_top_card(visit, address):
    ann = opened(visit(address))
    ann.tap("[data-line='?']", "[data-line='?']")
    ann.sees("What lies face up", ".dock .pad")
    assert not ann.page.locator("#hint").count()
    ann.pick("G3")
    ann.sees("The G3 completes", "#hint")


def test_the_page_works_where_storage_is_blocked(visit, address):
    ann = visit(address)
    ann.page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty("
        "window, name, {get() { throw new DOMException('denied', 'SecurityError'); }});"
    )
    scores(ann).end_round("0", "55", "60")
    ann.sees("Round 2")


def test_back_leaves_no_wait_on_the_screen(visit, caching_browser, address):
    ann = visit(address, browser=caching_browser)
    ann.go("/new/play")  # the browser keeps only a page that has fetched nothing
    ann.page.evaluate("addEventListener('pageshow', (event) => window.isBack = event.persisted)")
    ann.tap("button.primary")
    ann.page.wait_for_url(re.compile("/game/"))
    ann.page.evaluate("history.back()")
    time.sleep(1.5)
    assert ann.page.evaluate("[window.isBack, document.querySelector('#waiting').hidden]") == [
        True,
        True,
    ]
