"""A person at the page, with a phone and a thumb or a desktop and a keyboard."""

import json
import math
import re

from playwright.sync_api import expect

PATIENCE = 120_000  # a test may be the first to need some kernel
_TERMINAL = re.compile(r"\b[Tt]ype\b|--[a-z]|\b(deck|game)\.[a-z]|docs/|\bW=|: \?|\b(set|run) \d")
expect.set_options(timeout=PATIENCE)


class Visitor:
    def __init__(self, browser, address, has_phone):
        size = {"width": 360, "height": 700} if has_phone else {"width": 1200, "height": 760}
        self.page = browser.new_context(viewport=size, has_touch=has_phone).new_page()
        self.address, self.has_phone, self.faults = address, has_phone, []
        self._last_spot = (0, 0)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", self.faults.append)
        self.page.on(
            "console", lambda said: "Policy" in said.text and self.faults.append(said.text)
        )
        self.page.on("request", lambda sent: address in sent.url or self.faults.append(sent.url))

    def __getitem__(self, selector):
        return self.page.locator(selector).locator("visible=true").first

    def go(self, path="/"):
        self.page.goto(self.address + path)
        return self

    def rest(self):
        self.page.wait_for_selector("body:not([aria-busy], [data-settling])", state="attached")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not _TERMINAL.findall(text := self.page.inner_text("body")), text

    def tap(self, *selectors):
        for selector in selectors:
            if not self.has_phone:
                self.page.wait_for_selector("body:not([aria-busy])", state="attached")
                self[selector].press("Enter")
                continue
            spot = self.centre_of(selector)
            if math.dist(spot, self._last_spot) < 45:  # or it would be a double tap
                self.page.wait_for_timeout(500)
            self._last_spot = spot
            self[selector].tap()

    def centre_of(self, selector):
        """Once it has been there for long enough to be aimed at."""
        self.page.wait_for_selector("body:not([aria-busy])", state="attached")
        self[selector].wait_for()
        self.rest()
        box = self[selector].evaluate(
            "e => (e.scrollIntoView({block: 'nearest'}), e.getBoundingClientRect().toJSON())"
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_twice(self, selector, pause):
        self.page.wait_for_timeout(800)
        self._last_spot = self.centre_of(selector)
        for wait in (pause, 0.3):
            self.page.touchscreen.tap(*self._last_spot)
            self.page.wait_for_timeout(1000 * wait)
        self.rest()

    def pick(self, cards, pad=".dock"):
        self.tap(*(f'{pad} [data-key="{card}"]' for card in cards.split()))

    def sees(self, text, where="main"):
        expect(self[where]).to_contain_text(text)

    def prefers(self, **settings):
        self.page.evaluate("text => localStorage.setItem('settings', text)", json.dumps(settings))
        self.page.reload()

    def start(self, kind, game="Phase 10", names=("Ann", "Bo", "Cy", "Di")):
        self.go()
        with self.page.expect_navigation():  # which the next wait must not take for its own
            self.tap(f"a[href='/new/{kind}']")
        if game != "Phase 10":
            with self.page.expect_navigation():
                self.page.select_option("[name=rules]", game)
        for place, name in enumerate(names if kind != "play" else ()):
            self.page.locator("[name=name]").nth(place).fill(name)
        self.tap("button.primary")
        self.page.wait_for_selector("main[data-version]")
        return self

    def end_round(self, *points):
        self.tap("[data-opens=ending]")
        for place, each in enumerate(points, 1):
            self.page.fill(f"#ending-{place}", each)
        self.tap("#ending .primary")
