"""A real evening at 360 pixels: people come and go, and moves are missed or entered wrongly."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import analysis
from simcore import load_rules
from tests.cli.web.test_page import HAND, lines, opened
from tests.cli.web.test_touch import scores

pytestmark = pytest.mark.thorough
TILES = ["board Garden", "hand R1 R1 G5 G5 J B2 B3", "play", "GD GD"]
CALLED = [*TILES, "Bo calls River: GD GD B1 B1 B4 B4 R5 R6", "R6", "R7", "R8", "B9 B9"]


def following(visitor, *told, names="Ann,Bo,Cy", **options):
    return scores(visitor, *told, names=names, me="Ann", **options)


def test_a_player_joins_late_and_another_leaves(visit, address):
    ann = scores(visit(address), "end Ann 0, Bo 15, Cy 60")
    ann.tap("[data-opens=people]", "[data-opens=joining]")
    ann.page.fill("#newcomer", "Di")
    ann.tap("#joining .primary")
    ann.sees("Di begins on phase 1 with 60 points.")
    ann.end_round("55", "0", "10", "70")
    ann.tap("[data-opens=people]", "[data-line='seat 1 leaves']", "[data-line='seat 2 deals']")
    ann.tap("#people [data-line^=order]", "[data-opens=rename-1]")
    ann["#rename-1 input"].fill("Cyd")
    ann.tap("#rename-1 .primary")
    ann.sees("Round 3: Di deals, and Cyd starts.")
    expect(ann.page.locator(".sheet thead bdi")).to_have_text(["Cyd", "Ann", "Di", "Bo"])
    expect(ann.page.locator(".sheet tbody tr").first.locator("td")).to_have_text(
        ["60", "0✓1", "\u2013", "15✓1"]
    )
    expect(ann.page.locator(".sheet tfoot td")).to_have_text(["70", "55", "130", "15"])
    expect(ann.page.locator(".chart polyline")).to_have_count(3)
    ann.go().sees("Round 3 · Ann leads", ".standing")


def test_points_that_were_not_saved_do_not_move_to_another_player(visit, address):
    ann = scores(visit(address))
    ann.tap("[data-opens=ending]", "[aria-label='Add 25 for Ann']", "#ending .bar button")
    ann.tap("[data-opens=people]", "#people [data-line^=order]")
    ann.sees("Bo", ".standings li")
    expect(ann.page.locator("#ending-1")).to_have_value("")


def test_a_short_game_has_the_numbers_of_the_box_and_a_rematch(visit, address):
    ann = visit(address).go("/new/scores")
    for place, name in enumerate(["Ann", "Bo"]):
        ann.page.locator("[name=name]").nth(place).fill(name)
    ann.tap("text=A short game")
    ann.tap(*(f"[name=phase][value='{odd}']" for odd in "13579"))
    ann.page.select_option("[name=round_limit]", "2")
    ann.tap("button.primary")
    ann.end_round("0", "60")
    ann.sees("Phase 4 (1 run of 7)", ".standings")
    ann.sees("✓2", ".sheet")
    ann.end_round("55", "0")
    ann.sees("Ann wins with the lowest score of those furthest on after 2 rounds")
    ann.tap("text=Rematch")
    ann.sees("Round 1: Bo deals")
    ann.sees("Phase 2 (1 set of 3 + 1 run of 4)", ".standings")
    ann.go().sees("Won by Ann", ".shelf")
    ann.go("/new/table").tap("[data-name=Bo]")
    expect(ann["[name=name]"]).to_have_value("Bo")


def test_a_hit_that_was_missed_is_added_and_lets_me_go_out(visit, address):
    rules = load_rules("phase10", {"phases": ["run 4"], "deal.cards": 7})
    told = ["hand R9 B10 G11 Y12 R6 R7 R8", "top G1", "B2", "lay R9 B10 G11 Y12", "hit R8", "B2"]
    told += ["lays R1 B2 G3 Y4", "R12", "Y1", "B3"]
    ann = following(visit(address), *told[:4], "B2", *told[6:-1], rules=rules)
    ann.tap("[data-group=group-1-0]")
    ann.pick("G5", "#pad")
    ann.tap("#pad [data-do=picked]", ".dock [data-line=draw]")
    ann.pick("B9", "#pad")
    ann.sees("go out", "#hint")
    for card in ("red 6", "red 7", "red 8", "blue 9"):
        ann.tap(f".hand [aria-label='{card}']", "[data-group=group-1-0].fits")
    ann.sees("Count the points")


def test_two_missed_turns_are_caught_up_in_one_step(visit, address):
    ann = opened(visit(address), names="Ann,Bo,Cy,Di")
    ann.tap("[data-line=lay]")
    ann.pick("R8 B8 W + Y10 Y10 G10", "#pad")
    ann.tap("#pad [data-do=picked]", "[data-line=hit]")
    assert ann.page.locator("#pad .card[data-key]").locator("visible=true").count() == 8
    ann.pick("G8 R10", "#pad")
    ann.rest()
    ann.tap(
        "#pad .bar button",
        "[data-opens=catch-up]",
        "#catch-up :text('Di')",
        "#catch-up [data-into]",
    )
    ann.pick("B4", "#pad")
    ann["#catch-up select"].select_option("1")
    ann.tap("#catch-up .primary")
    ann.sees("Di draws", ".dock")
    ann.sees("1 card", ".place:nth-child(2)")
    ann.sees("Caught up to Di's turn. Face up: B4. Bo has 1 card", ".turns")


def test_a_tap_corrects_a_skip_a_card_and_a_recent_turn(visit, address):
    ann = following(visit(address), f"hand {HAND}", "top G8", "Y4 Y12", "R1")
    ann.tap("[data-opens=seat-0]", "[data-line='Ann is skipped']", ".hand [aria-label='red 6']")
    ann.pick("B6", "#pad")
    ann.sees("Changed", ".notice")
    ann.tap(".turns :text('Bo draws')", "dialog[open] [data-picks]")
    ann.pick("R2", "#pad")
    ann.sees("Bo draws and throws R2", ".turns")
    ann.pick("G1")
    ann.sees("Bo draws", ".dock .pad")
    assert "B6" in lines()[0] and lines()[3] == "seat 1: draw; discard R2"
    ann.tap(".turns :text('Bo draws')", "dialog[open] [data-line^=undo]")
    ann.sees("Taken back, with all after it")
    assert len(lines()) == 3


def test_a_wrong_declaration_is_corrected(visit, address):
    told = [f"hand {HAND}", "top G8", "declares 1", "Bo declares 7"]
    ann = following(visit(address), *told, rules="phase10-masters")
    ann.tap("[data-opens=seat-1]", "#seat-1 :text('Bo declares')", "[data-line='Bo declares 4']")
    ann.sees("Phase 4 (1 run of 7)", ".place:nth-child(2)")


def test_mahjong_keeps_shown_tiles_and_corrects_a_board(visit, address):
    ann = following(visit(address), *CALLED, names="Ann,Bo,Cy,Di", rules="mahjong")
    ann.tap("[data-line='?']")
    ann.sees("Check the tiles that Bo shows")
    expect(ann.page.locator(".place:nth-child(2) .group .card")).to_have_count(7)
    ann.tap("[data-group=group-1-0]", "#pad .picked [data-value=R5]")
    ann.pick("B1", "#pad")
    ann.tap("[data-opens=seat-1]", "#seat-1 :text('board')", "[data-line='Bo board 3']")
    ann.sees("Board Bamboo", ".place:nth-child(2)")
    assert lines()[-2] == "seat 1: show B1 B1 B1 B4 B4 GD GD"


def test_a_call_in_mahjong_is_asked_about(visit, address):
    ann = visit(address).go("/ask?rules=Meet+Mahjong")
    ann.page.fill("#hand", "R1 R1 G5 G5 J B2 B3")
    ann.page.fill("#top", "G5")
    ann.page.select_option("[name=thrown_by]", "across")
    ann.tap("text=The table and the others")
    ann.page.select_option("[name=board_left]", "2")
    ann.tap("text=What should I play?")
    ann.sees("Give both the board and the tiles of the player on your left.", "#answer")
    ann.page.fill("#tiles_left", "GD GD B1 B1 B4 B4 R5")
    ann.tap("text=What should I play?")
    ann.sees("has called", "#answer .place:nth-child(4)")
    ann.sees("has just thrown", "#answer .place:nth-child(3)")


def test_a_phase_is_laid_by_picking_the_real_cards(visit, address):
    told = ["hand R3 B3 G3 Y3 R9 B9 G9 R1 R2 R12", "top G8", "Y4"]
    ann = following(visit(address), *told)
    expect(ann[".hand .fresh"]).to_have_count(0)
    ann.tap("[data-do=lay]")
    expect(ann[".hand [data-card=R1]"]).to_be_disabled()
    ann.tap(*(f".hand [data-card={card}]" for card in ("Y3", "R3", "G3")), "[data-laid]")
    ann.sees("laid", ".place.mine")
    assert sorted(lines()[-1].split()[3:]) == sorted("R3 G3 Y3 + R9 B9 G9".split())


def test_a_keyboard_keeps_its_place_and_can_ask(visit, address):
    analysis.play(seed=3, out="games/one.toml")
    ann = visit(address, "desktop").go()
    ann.prefers(pace="1")
    ann.tap("text=Go on", ".dock [data-line=draw]")
    expect(ann.page.locator(".hand .fresh")).to_have_count(1)
    ann.tap(".hand [aria-label='yellow 2']", "[data-line='discard Y2']")
    ann.sees("Cy", ".side .news")
    ann.rest()
    assert ann.page.evaluate("Boolean(document.activeElement.closest('.dock'))")
    ann.page.keyboard.type("hint\n")
    ann.sees("to win", "#hint")
    for word in ("?", "help"):
        ann.page.keyboard.type(f"{word}\n")
        ann.sees("How to play", "#rules")
        ann.page.keyboard.press("Escape")


def test_a_review_lists_mistakes_keeps_its_place_and_plays_on(visit, address):
    rules = load_rules("phase10", {"phases": ["set 3 + set 3"]})
    match = analysis.play(rules=rules, seed=3, out="games/one.toml")
    while not match.over:
        match.enter("discard W" if "discard W" in match.moves else match.game.suggest("random"))
    ann = visit(address).go()
    ann.tap("text=Review", "[data-opens=mistakes]", "#mistakes [data-step]")
    expect(ann[".card.played"]).to_be_visible()
    expect(ann[".card.marked"]).to_be_visible()
    ann.rest()
    for drop in ann.page.locator(".chart g line").all():
        assert float(drop.get_attribute("y2")) >= float(drop.get_attribute("y1"))
    place = ann[".where"].inner_text()
    ann.page.reload()
    ann.sees(place, ".where")
    ann.tap("text=Try again", ".trying .hand button", ".trying .actions [data-line]")
    ann.tap("#play-on button")
    ann.page.wait_for_url("**/table")
    assert len(list(Path("games").glob("*.toml"))) == 2
