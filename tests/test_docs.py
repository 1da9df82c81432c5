"""The samples in the README and the manual are run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

from analysis.storage.columns import dictionary
from simcore import load_rules
from simcore.engine.log import ACTIONS
from simcore.rules.schema import SETTINGS
from simcore.tips.tip import read_tip_file
from tests.support import EXAMPLE, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SMALLER = {
    "simulate": "--games 40",
    "compare": "--games 8",
    "chances": "--games 40",
    "report": "--games 8",
    "variants": "--games 8",
    "train": "--games 8",
    "tournament": "--games 8",
    "balance": "--games 40",
    "design": "--games 40 --vary game.score_limit=200",
    "tune": "--games 4 --generations 1",
    "advise": "--samples 50",
    "review": "--effort 1",
    "whatif": "--games 40",
    "explain": "--games 8",
}


def page(name):
    return (ROOT / "docs" / name).read_text()


def run_command(line):
    """Commands of the product run, on fewer games, unless they install, serve or need a cluster."""
    words = shlex.split(line.removeprefix("./run "), comments=True)
    if words[:1] not in (["meldlab"], ["simulate"]) or {"--scheduler", "serve"} & {*words}:
        return
    words, _, target = shlex.join(words[words[0] == "meldlab" :]).partition(" '>' ")
    smaller = "" if "--run" in words else SMALLER.get(words.split()[0], "")
    result = run(*shlex.split(f"{words} {smaller}"))
    assert result.exit_code == 0, f"{line}: {result.output}"
    if target:
        Path(target).write_bytes(result.stdout_bytes)


@pytest.mark.thorough
@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_samples_run(path):
    text, names = path.read_text(), {}
    shutil.copy(EXAMPLE, "mine.py")
    for language, sample in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "sh":
            for line in sample.replace("\\\n", "").splitlines():
                run_command(line)
        elif language == "python" and "Client" not in sample:
            exec(sample, names)
        elif language == "sql":
            assert duckdb.sql(sample).fetchall()
        elif language == "toml" and "[[tips]]" in sample:
            Path("mine.toml").write_text(sample)
            assert read_tip_file("mine.toml", load_rules("phase10"))
        elif language == "toml":
            Path("sample.toml").write_text(sample)
            assert load_rules("sample.toml").goals


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / link if link else path
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_manual_is_in_step_with_the_code():
    assert dictionary() in page("data.md")
    assert all(f"`{action}`" in page("data.md") for action in ACTIONS)
    assert all(f"`{setting.path}`" in page("rule-files.md") for setting in SETTINGS)
    assert EXAMPLE.read_text() in page("own-policy.md")


@pytest.mark.parametrize(
    "rule",
    [
        "left in a rack cost nothing",
        "one for one and unseen",
        "the best one, if several",
        "their board accepts it",
        "jokers counted where allowed",
    ],
)
def test_the_rules_mark_what_is_assumed(rule):
    rules = " ".join(page("rules.md").split())
    assert f"{rule} **(assumed)**" in rules
    assert "cannot decline **(assumed)**" not in rules
