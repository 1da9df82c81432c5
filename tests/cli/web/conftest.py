"""A server of the test's own, on loopback, and a real browser."""

import contextlib
import functools
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

import analysis
from cli.web.routes import app_for
from tests.cli.web.visitor import Visitor

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def launch(request):
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        is_needed = request.config.getoption("--browser-needed")
        (pytest.fail if is_needed else pytest.skip)("the page's tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield functools.partial(playwright.chromium.launch, executable_path=path, args=_QUIET)


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture(scope="module")
def caching_browser(launch):
    """It keeps a page alive for Back, as people's browsers do."""
    return launch(ignore_default_args=["--disable-back-forward-cache"])


@pytest.fixture
def shelf(quick_hints, monkeypatch):
    for name in ("_SKILL_TURNS", "_GAME_TURNS"):
        monkeypatch.setattr(f"analysis.coaching.advice.made_moves.{name}", 2000)
    with contextlib.closing(analysis.Shelf("games", threads=1)) as shelf:
        yield shelf


@pytest.fixture
def address(shelf):
    server = make_server("127.0.0.1", 0, app_for(shelf, {"127.0.0.1"}), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(address, device="phone", browser=browser):
        visitors.append(Visitor(browser, address, device == "phone"))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        assert not visitor.faults
