import gc
import os

import pytest
from hypothesis import HealthCheck, settings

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
    parser.addoption(
        "--thorough", action="store_true", help="have the oracle follow 2,000 games a case"
    )
    parser.addoption("--browser-needed", action="store_true", help="fail without Chromium")
    parser.addoption("--rewrite", action="store_true", help="write the playthroughs anew")


@pytest.fixture
def scale(request):
    return lambda games: 2000 if request.config.getoption("--thorough") else games


@pytest.fixture
def quick_hints(monkeypatch):
    monkeypatch.setattr("analysis.coaching.hints._EFFORT", 0.002)
    monkeypatch.setattr("analysis.coaching.chances._QUICK_GAMES", 16)
