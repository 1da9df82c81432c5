"""The shape of the project: which package imports which, and what is public."""

import ast
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import analysis
import simcore
from tests.support import ROOT


def imported_by(folder):
    nodes = [
        node
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names}


def test_the_oracle_shares_no_code_with_the_product():
    """The other rules on imports are in pyproject.toml, for import-linter."""
    assert imported_by("tests/oracle") <= sys.stdlib_module_names


def test_above_the_core_only_a_games_own_words_ask_which_game_it_is():
    asking = re.compile(
        r"\.(is_mahjong|is_quickplay|is_row|base|boards|any_order|plays_in_order|boneyard)\b"
        r"|\b(MAHJONG|QUICKPLAY|CLASSIC|PHASE10)\b|simcore\.\w+\.(rummy|mahjong)"
    )
    sources = [path for top in ("analysis", "cli") for path in (ROOT / top).rglob("*.py")]
    own_words = [path for path in sources if path.parent.name in ("rummy", "mahjong")]
    assert any(asking.search(path.read_text()) for path in own_words)
    sources = set(sources) - set(own_words)
    assert not {
        path.name: found[0] for path in sources if (found := asking.search(path.read_text()))
    }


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
        for package in ("simcore", "analysis", "cli")
        for ending in ("js", "css", "svg", "toml", "json", "html", "md", "pyi")
        for path in (ROOT / package).rglob(f"*.{ending}")
    }
    assert len(data) >= 7
    with (
        zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel,
        tarfile.open(next(Path().glob("*.tar.gz"))) as sdist,
    ):
        assert data <= set(wheel.namelist())
        assert data <= {name.partition("/")[2] for name in sdist.getnames()}
