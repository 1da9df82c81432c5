"""The command line where its output cannot go, and the project in a folder that has moved."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import MELDLAB, ROOT, run, write


def in_a_shell(command):
    line = f"{shlex.join(MELDLAB)} {command}"
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@pytest.mark.parametrize("where", [">/dev/full", ">&-"])
@pytest.mark.parametrize("command", ["rules", "rules --json", "rules phase10", "--help"])
def test_output_that_cannot_be_written_is_a_message(command, where):
    result = in_a_shell(f"{command} {where}")
    assert result.returncode == 2
    assert result.stderr.startswith("Error: Cannot write to standard output")
    assert result.stderr.count("\n") == 1


def test_a_closed_standard_error_loses_no_result():
    assert "1 game," in in_a_shell("simulate --games 1 2>&-").stdout


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ("--rules mahjong --rules phase10", "--rules is given 2 times"),
        ("--seed 1 --seed 2", "--seed is given 2 times"),
        ("--set deck.wilds=1 --set deck.wilds=2", "'deck.wilds' is set twice"),
    ],
)
def test_an_option_that_is_overruled_is_named(options, note):
    result = run("simulate", "--games", 1, *options.split())
    assert note in result.stderr and result.stdout.startswith("phase10")


# Stands in for Python, its venv and its pip: like them, it writes its own place into its scripts.
PYTHON = r"""#!/bin/sh
[ "$2" = venv ] || exit 0
mkdir -p "$3/bin"
printf '#!/bin/sh\necho "%s/bin/python"\n' "$3" | tee "$3/bin/pip" "$3/bin/python" >"$3/bin/where"
chmod +x "$3"/bin/*
"""


@pytest.mark.parametrize("relocate", [shutil.move, shutil.copytree])
def test_run_uses_the_folder_that_it_is_in(relocate):
    Path(write("tools/python3", PYTHON)).chmod(0o755)
    write("first/pyproject.toml", "")
    shutil.copy(ROOT / "run", "first")
    path = {"PATH": f"{Path('tools').resolve()}:{os.environ['PATH']}"}
    subprocess.run(["first/run", "where"], env=path, check=True, capture_output=True)
    relocate("first", "second place")
    where = subprocess.run(["second place/run", "where"], env=path, capture_output=True, text=True)
    assert Path(where.stdout.strip()) == Path("second place/.venv/bin/python").absolute()


def test_a_platform_without_numba_is_named():
    program = "import sys; sys.modules['numba'] = None; from cli.main import simulate; simulate()"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 2 and "no build for Intel Macs" in result.stderr
    Path(write("tools/uname", "#!/bin/sh\necho Darwin x86_64")).chmod(0o755)
    write("mac/pyproject.toml", "")
    path = {"PATH": f"{Path('tools').resolve()}:{os.environ['PATH']}"}
    result = subprocess.run([shutil.copy(ROOT / "run", "mac")], env=path, capture_output=True)
    assert result.returncode == 1 and b"no build for Intel Macs" in result.stderr
