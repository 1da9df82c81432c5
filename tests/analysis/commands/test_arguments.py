"""Whatever a function is given, it answers or says what is wrong; and it names changed rules."""

import contextlib
import inspect
import shlex

import pytest

import analysis
import simcore
from simcore import InputError
from tests.support import ROOT, run, run_json, write

HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
QUICK = {"rules": {"phases": ["color 5"]}}
CALLS = {
    analysis.simulate: {"games": 2, **QUICK},
    analysis.compare: {"policies": "random", "games": 4, **QUICK},
    analysis.tune: {"games": 1, "generations": 1, **QUICK},
    analysis.chances: {"scores": [0, 5], "games": 2, **QUICK},
    simcore.Game: {},
    analysis.check: {"hand": HAND, "phase": 1},
    analysis.odds: {"phase": "color 5", "games": 2},
    analysis.advise: {"hand": HAND, "phase": 1, "samples": 2},
    analysis.play: {},
    analysis.review: {"source": ROOT / "tests/data/records-1/tiles-quickplay.toml", "effort": 1},
    analysis.replay: QUICK,
    analysis.phase_report: {"games": 1, **QUICK},
    analysis.variants: {"games": 1, **QUICK},
    analysis.balance: {"games": 1, **QUICK},
    analysis.tournament: {"policies": ["greedy", "random"], "games": 1, **QUICK},
    analysis.open_run: {"folder": "absent"},
    analysis.list_policies: {},
    analysis.rule_file: {},
    simcore.load_rules: {},
    simcore.encode: {"text": HAND},
    simcore.missing: {"hands": [[1, 2]], "phase": 1},
}
WRONG = [None, True, -1.5, b"text", [None], {1: 2}, object(), lambda view: 1]


@pytest.mark.thorough
@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_an_argument_of_the_wrong_kind_is_no_traceback(function):
    for name in inspect.signature(function).parameters.keys() - {"settings"}:
        for value in WRONG:
            is_default = value is None and name in ("games", "samples")
            if not is_default and not (name == "progress" and callable(value)):
                with contextlib.suppress(InputError):
                    assert function(**CALLS[function] | {name: value}) is not None, (name, value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policy": None}, "Write it like greedy"),
        ({"policy": lambda view: 1}, r'Policy\("greedy", discard=f\)'),
        ({"progress": True}, "progress is a function"),
    ],
)
def test_the_message_names_the_fix(options, message):
    with pytest.raises(InputError, match=message):
        analysis.simulate(1, **options)


def test_one_column_may_be_named_without_a_list():
    analysis.simulate(2, out="run")
    assert list(analysis.open_run("run").table("rounds", "phase")) == ["phase"]
    assert list(next(analysis.open_run("run").batches("rounds", "phase"))) == ["phase"]


@pytest.mark.parametrize(
    "command",
    [
        "simulate --games 2",
        "compare random --games 4",
        "tune expert --games 1 --generations 1",
        "report skips --games 1",
        "chances --scores 0,0 --games 2",
        "variants --games 1",
        "tournament greedy random --games 1",
        "replay",
        "odds 'color 7'",
        "check R1 --phase 1",
        "advise '1 2 3 4 5 6 7 8 9 10' --phase 1 --samples 9",
    ],
)
def test_a_result_names_each_changed_rule(command):
    words, file = shlex.split(command), write("mine.toml", "[deck]\nwilds = 0")
    for options, changes in [
        (["--set", "deck.wilds=0"], {"deck.wilds": 0}),
        (["--rules", file], {"deck.wilds": 0}),
        ([], {}),
    ]:
        answer = run_json(*words, *options)
        assert answer["changes"] == changes
        unwrapped = " ".join(run(*words, *options).stdout.split())
        assert ("with deck.wilds=0" in unwrapped) == bool(changes)


@pytest.mark.parametrize(
    "function", [f for f in CALLS if f.__module__.startswith("analysis")], ids=lambda f: f.__name__
)
def test_a_result_shows_itself_at_a_prompt_and_in_a_notebook(function):
    analysis.simulate(2, out="absent")
    if isinstance(result := function(**CALLS[function]), str):
        return
    text, page = repr(result), result._repr_html_()
    tables = [block for block in result._blocks() if not isinstance(block, str)]
    assert result._blocks()[0] in text if not tables else tables[0].cells[0][0] in text
    assert page.count("<table>") == len(tables)
    assert page.count("<img") >= sum(bool(table.chart) for table in tables)


def test_a_comparison_shows_its_verdict_and_a_plot_and_keeps_text_as_text():
    rules = {"name": "<b>mine</b>", "phases": ["color 5"]}
    comparison = analysis.compare("random", rules=rules, games=400, seed=1)
    page = comparison._repr_html_()
    assert "worse" in repr(comparison) and "worse" in page and "<img" in page
    assert "<b>" not in page and "&lt;b&gt;mine" in page
