"""Tips as data: what they narrow the moves to, and how a wrong one is refused."""

import importlib
import operator
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
from simcore import Game, InputError, load_rules
from simcore.catalog.spec import read_policy
from simcore.tips.language import read_when
from simcore.tips.tip import built_in_tips, facts_of, read_tip
from tests.support import GAMES, ROOT, tables_of

POSITION = """
format = 1
seat = 0
choice = "discard"
turn = 9
face_up = "R8 B8 Y8"
groups = [{seat = 1, cards = "R4 B4 G4"}, {seat = 1, cards = "R11 B11 G11"}]
[[seats]]
phase = 7
hand = "R1 B1 G1 R2 B2 G2 Y4 G8 R9 B9 R12"
[[seats]]
laid = 1
hand = "R5 B6 G7 Y10"
"""
RULES = load_rules()


def thrown_by(policy):
    streams = (f'{POSITION}[engine]\nseats = ["{n:x}"]' for n in range(40))
    return {Game.from_text(text).suggest(policy).split()[1] for text in streams}


def tip_file(do, when="", name="mine.toml"):
    Path(name).write_text(f"[[tips]]\nwhen = {when!r}\ndo = {do!r}\n")
    return name


@pytest.mark.parametrize(
    ("tips", "thrown"),
    [
        ("", "Y4 G8 R9 B9 R12"),
        ("high", "R12"),
        ("starve", "G8 R9 B9 R12"),
        ("keep-pairs", "Y4 G8 R12"),
        ("count", "Y4 G8"),
        ("high+count", "G8"),
        ("keep-hits+keep-pairs", "G8 R12"),
    ],
)
def test_a_built_in_tip_does_what_it_says(tips, thrown):
    assert thrown_by("casual" + f":tips={tips}" * bool(tips)) == set(thrown.split())


@pytest.mark.parametrize(
    ("do", "when", "thrown"),
    [
        ("discard 9", "", "R9 B9"),
        ("Throw G8.", "MISSING \u2265 2", "G8"),
        ("discard G8", "missing > 2", "R12"),  # not its situation, so greedy's move stands
        ("discard W", "", "R12"),  # it would leave no move
        ("discard where copies == 1 and needed == 0", "", "R12"),  # greedy's is among them
        ("discard where copies = 2", "not (laid or rival_cards > 4)", "R9 B9"),
        ("discard where 2 <= number < 8 and not needed", "rivals_laid", "Y4"),
        ("discard where needed or hittable most number", "", "Y4"),
        (["discard least points", "discard most copies", "discard least number"], "", "R1 B1 G1"),
    ],
)
def test_a_tip_narrows_the_moves_of_any_policy(do, when, thrown):
    assert thrown_by(f"greedy:tips={tip_file(do, when, 'My Tips.toml')}") == set(thrown.split())


@pytest.mark.thorough
def test_a_plug_in_follows_tips_too():
    Path("own.py").write_text(
        "from simcore import Policy\nlow = Policy('greedy', discard=lambda view: 0)\n"
    )
    assert thrown_by("own.py:low:compile=no") == {"R1"}
    assert thrown_by("own.py:low:compile=no,tips=high") == {"R12"}


@pytest.mark.thorough
def test_an_agent_follows_tips_too():
    Path("own.py").write_text(
        "import analysis\nlast = analysis.Agent(lambda seen, masks: masks.cumsum(1).argmax(1))\n"
    )
    rules, tips = {"game.rounds": 1}, tip_file(["draw", "wait"])
    events = tables_of(2, rules=rules, policy=[f"own.py:last:tips={tips}", "greedy"])["events"]
    assert not {"take", "lay"} & set(events.query("seat == 0").action)


@pytest.mark.parametrize(
    ("do", "when", "message"),
    [
        ("discard W", "mising > 2", "no fact 'mising' here. Did you mean 'missing'"),
        ("discard W", "missing >= and laid", "at 'and laid'"),
        ("discard W", "missing >=", "ends too soon"),
        ("discard W", "__import__('os')", "Cannot read"),
        ("draw", "copies == 1", "a fact of a card, so use it as in: discard where copies > 0"),
        ("discrad W", "", "Did you mean 'discard'"),
        ("discard most pionts", "", "Did you mean 'points'"),
        ("skip most number", "", "no fact 'number' here"),
        ("draw where needed", "", "leave out 'where needed'"),
        ("discard only where spare", "", "leave out 'only'"),
        ("skip leader", "", "only where, most or least"),
        ("discard W", " and ".join(["(laid or wilds)"] * 9), "limit of 200 comparisons"),
        ("discard W", "not " * 120 + "(" * 8, "Cannot read"),
    ],
)
def test_a_wrong_tip_is_refused_with_its_place(do, when, message):
    with pytest.raises(InputError, match=f"'mine.toml': tip 1: .*{message}"):
        read_policy(f"expert:tips={tip_file(do, when)}", RULES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "0 \\[\\[tips"),
        ("[[tips]]\nname = 'a'\nwen = 'laid'\ndo = 'draw'", "tip 1 \\('a'\\).*Did you mean 'when'"),
        ("[[tips]]\nwhen = 'laid'", "missing required field `do`"),
        ("[[tips]]\ndo = draw", "line 2"),
        ("format = 2\n[[tips]]\ndo = 'draw'", "format 2"),
        ("[[tips]]\nname = 'a'\ndo = 'draw'\n" * 2, "two tips are named 'a'"),
        ("[[tips]]\ndo = 'draw'\ngames = 'mahjongg'", "Did you mean 'mahjong'"),
    ],
)
def test_a_wrong_file_is_refused(text, message):
    Path("mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_policy("greedy:tips=mine.toml", RULES)


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="Did you mean 'high'"):
        analysis.simulate(1, policy="casual:tips=hihg")


def test_a_file_may_hold_tips_for_several_games():
    Path("mine.toml").write_text(
        "[[tips]]\ndo = 'let go'\ngames = 'mahjong'\n[[tips]]\ndo = 'draw'\ngames = 'phase10'",
        "utf-16",
    )
    for name, do in [("mahjong", "let go"), ("phase10", "draw")]:
        assert [tip.do for tip in read_policy("greedy:tips=mine.toml", load_rules(name)).tips] == [
            (do,)
        ]


def test_a_stored_tip_file_opens():
    policy = read_policy(f"casual:tips={ROOT / 'tests/data/tips-1.6.toml'}", RULES)
    assert [tip.name for tip in policy.tips] == ["give-up", "tip-2"]


SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
}
NAMES = ["missing", "wilds", "pairs"]
TESTS = st.builds("{} {} {}".format, *map(st.sampled_from, [NAMES, list(SIGNS), range(3)]))
CONDITIONS = st.recursive(
    TESTS,
    lambda part: (
        st.builds("not {}".format, part)
        | st.builds("({} {} {})".format, part, st.sampled_from(["and", "or"]), part)
        | st.builds("{} {} {}".format, part, st.sampled_from(["and", "or"]), part)
    ),
    max_leaves=6,
)


@given(CONDITIONS, st.fixed_dictionaries(dict.fromkeys(NAMES, st.integers(0, 3))))
def test_a_condition_means_what_it_means_in_python(text, values):
    holds = any(
        all((low <= values[fact] <= high) == is_within for fact, low, high, is_within in clause)
        for clause in read_when(text, facts_of(RULES))
    )
    assert holds == eval(text, values.copy())


@pytest.mark.parametrize("name", ["phase10-masters", "mahjong"])
def test_every_fact_has_a_meaning_and_words(name):
    rules = load_rules(name)
    facts, listed = facts_of(rules), analysis.list_policies(rules).tables["facts"]
    assert listed.meaning.str.endswith(".").all()
    for fact in facts.of_position:
        assert read_tip(built_in_tips(rules)[0].do, f"{fact} > 0", rules).says.startswith("When ")
    for subject in facts.subjects:
        for fact in subject.facts:
            said = read_tip(f"{subject.choices[0]} where {fact} > 0 least {fact}", "", rules).says
            assert "_" not in said and "{" not in said


def test_a_tip_is_put_in_words():
    tip = read_tip("discard W", "missing >= 3 and not rival_cards > 1", RULES)
    assert (
        tip.says
        == "When you lack at least 3 cards and the shortest rival hand has at most 1 card, "
        "discard a wild."
    )


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("points_behind >= 18", "at least 18 points behind"),
        ("points_behind <= 18", "at most 18 points behind"),
        ("points_behind >= -18", "at most 18 points ahead"),
        ("points_behind <= -18", "at least 18 points ahead"),
        ("points_behind <= 0", "at least 0 points ahead"),
        ("phases_behind < 0", "at least 1 phase ahead"),
        ("phases_behind == -2", "2 phases ahead"),
    ],
)
def test_a_lead_is_not_called_a_negative_deficit(when, said):
    assert read_tip("discard W", when, RULES).says.startswith(f"When you are {said} ")


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("== 1", "once"),
        (">= 1", "at least once"),
        ("!= 1", "not exactly once"),
        ("== 11", "11 times"),
    ],
)
def test_one_time_is_called_once(test, said):
    assert f"you have seen {said}." in read_tip(f"discard where seen {test}", "", RULES).says


@pytest.mark.thorough
@pytest.mark.kernels
@pytest.mark.parametrize("name", GAMES)
def test_every_tip_changes_some_game(name):
    rules = load_rules(name)
    tips = [tip.name for tip in built_in_tips(rules) if tip.suits(rules)]
    policies = ["casual", *(f"casual:tips={tip}" for tip in tips), f"casual:tips={'+'.join(tips)}"]
    plain, *others = (
        tuple(
            analysis.simulate(200, rules=rules, policy=policy, seed=1, record="games")
            .tables["games"]
            .turns
        )
        for policy in policies
    )
    assert (
        len(tips) > 8
        and [p for p, turns in zip(policies[1:], others, strict=True) if turns == plain] == []
    )


def test_a_new_tip_compiles_nothing(monkeypatch):
    thrown_by("greedy:tips=high")
    monkeypatch.setattr(importlib.import_module("simcore.jit.kernel"), "native_address", None)
    do = "discard where color_copies > 0 and not near_run least neighbors"
    assert thrown_by(f"greedy:tips={tip_file(do, 'points_behind >= 0')}")
