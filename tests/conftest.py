import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.house_rules import HOUSE_RULES

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin
gc.set_threshold(200_000, 20, 100)  # the compiler leaves millions of objects to look through

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _with_rough_chances(request, monkeypatch):
    """The chance to win takes seconds to fit for each rule set, and few tests need a good one."""
    if not request.node.get_closest_marker("true_chances"):
        monkeypatch.setattr("simcore.catalog.lookahead._FITTED_TURNS", 150_000)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the tests marked thorough")
    parser.addoption("--oracle-games", type=int, default=0, help="follow at least so many a case")
    parser.addoption("--browser-needed", action="store_true", help="fail without Chromium")
    parser.addoption("--rewrite", action="store_true", help="write the playthroughs anew")


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(config, items):
    """Every case of a house rule is thorough, as are the tests that are marked so."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if any(isinstance(value, str) and value in HOUSE_RULES for value in values):
            item.add_marker("thorough")
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.fixture
def scale(request):
    return lambda games: max(games, request.config.getoption("--oracle-games"))


@pytest.fixture
def quick_hints(monkeypatch):
    for name in ("_PICKING_TURNS", "_MOST_TURNS_A_PRICE", "_STAKES_TURNS"):
        monkeypatch.setattr(f"analysis.coaching.advice.evaluation.{name}", 2000)
    monkeypatch.setattr("analysis.coaching.advice.advice._GAME_TURNS", 2000)
    monkeypatch.setattr("analysis.coaching.chances._QUICK_GAMES", 16)
