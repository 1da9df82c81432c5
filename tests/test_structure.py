"""The shape of the project: which package imports which, and what is public."""

import ast
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import analysis
import simcore
from tests.support import ROOT

FORBIDDEN = {
    "simcore": {
        "analysis",
        "cli",
        "pandas",
        "pyarrow",
        "matplotlib",
        "distributed",
        "click",
        "rich",
    },
    "analysis": {"cli", "click", "rich", "numba"},
    "cli": {"numba", "numpy", "pandas", "pyarrow"},
    "tests/oracle": {"simcore", "analysis", "cli", "numpy", "numba"},
}


def imported_by(folder):
    nodes = [
        node
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names}


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_point_one_way(package):
    assert imported_by(package)
    assert not imported_by(package) & FORBIDDEN[package]


@pytest.mark.parametrize("package", [simcore, analysis])
def test_every_public_name_exists_and_is_documented(package):
    manual = (ROOT / "docs" / "python.md").read_text()
    for name in package.__all__:
        assert getattr(package, name) is not None
        assert f"`{name}" in manual


def test_the_wheel_and_the_sdist_carry_the_data_files():
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-d", Path.cwd()],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    data = {
        path.relative_to(ROOT).as_posix()
        for package in ("simcore", "analysis")
        for ending in ("toml", "html", "md")
        for path in (ROOT / package).rglob(f"*.{ending}")
    }
    assert len(data) >= 7
    with (
        zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel,
        tarfile.open(next(Path().glob("*.tar.gz"))) as sdist,
    ):
        assert data <= set(wheel.namelist())
        assert data <= {name.partition("/")[2] for name in sdist.getnames()}
