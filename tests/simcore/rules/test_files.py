"""Rule files, as editors save them and as people get them wrong."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
from simcore import InputError, load_rules
from simcore.rules.schema import SETTINGS
from tests.support import GAMES, assert_same_tables, run, tables_of

FAMILY = (
    'base = "phase10"\nname = "M\u00fcller"\nphases = ["2 sets of 3", "7 of one '
    'color"]\n[deck]\nwilds = 4\n[play]\nany_order = true\n'
)
SAVED_AS = {
    "byte-order mark": FAMILY.encode("utf-8-sig"),
    "CRLF": FAMILY.replace("\n", "\r\n").encode(),
    "CR": FAMILY.replace("\n", "\r").encode(),
    "UTF-16": FAMILY.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": b"\xfe\xff" + FAMILY.encode("utf-16-be"),
    "UTF-16 with no mark": FAMILY.encode("utf-16-le"),
    "Windows-1252": FAMILY.encode("cp1252"),
    "capitals": FAMILY.upper().replace("M\u00dcLLER", "M\u00fcller").encode(),
    "colour": FAMILY.replace("color", "colour").encode(),
    "curled quotes": FAMILY.replace('"phase10"', "\u201cphase10\u201d").encode(),
    "quoted number": FAMILY.replace("= 4", '= "4"').encode(),
}


def load(content):
    Path("rules.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rules("rules.toml")


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_alike_however_it_was_saved(form):
    rules = load(SAVED_AS[form])
    assert (rules.name, rules.wilds, rules.skips, rules.any_order) == ("M\u00fcller", 4, 4, True)
    assert list(map(str, rules.phases)) == ["set 3 + set 3", "color 7"]


@pytest.mark.parametrize("name", GAMES)
def test_a_printed_rule_set_plays_the_same_games(name):
    assert load(run("rules", name).stdout_bytes) == load_rules(name)
    assert_same_tables(tables_of(50, rules="rules.toml"), tables_of(50, rules=name))


@pytest.mark.parametrize("name", GAMES[2:])
def test_stand_ins_say_so(name):
    assert "Stand-ins" in analysis.rule_file(name)
    assert "Stand-ins" in run("simulate", "--rules", name, "--games", 5).stdout


def test_own_phase_cards_are_not_called_stand_ins():
    rules = load_rules("tiles-quickplay", {"phase_cards": [{"phase": "run 7", "points": 2}] * 4})
    assert "phase cards" not in analysis.simulate(5, rules=rules).as_dict()["caveat"]


def board(row):
    return 'base = "mahjong"\n' + f'[[boards]]\nrows = [{{ row = "{row}", points = 5 }}]\n' * 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[deck]\nwlids = 4", "Did you mean 'deck.wilds'"),
        ("[deck]\nskip = 0", "Did you mean 'deck.skips'"),
        ("wilds = 4", "Did you mean 'deck.wilds'"),
        ('[deck]\nphases = ["run 7"]', "above the first"),
        ('base = "mahjong"\n[deck]\nskips = 1', "does not apply to mahjong"),
        ('base = "phaze10"', "Did you mean 'phase10'"),
        ("[deck]\nwilds = 1\nWILDS = 2", "twice"),
        ("[deck]\nwilds = 33", "limit of 32"),
        ("[deck]\nwilds = true", "not a number"),
        ("[play]\nany_order = 2", "true or false"),
        ('phases = ["set 9"]\n[deck]\nwilds = 0', "cannot make 'set 9'"),
        ("phases = []", "1 to 60"),
        ("phases = [3.5]", "text in quotes"),
        ("phases = [" + '"run 7",' * 61 + "]", "1 to 60"),
        ('base = "tiles-quickplay"\nphase_cards = [{ phase = "run 7", points = 1 }]', "4 to 200"),
        (board("3 x red + 3 x green"), "eight tiles"),
        (board("5 x red + 3 x green"), "cannot make"),
        (board("3 x red 5 + 3 x red 5 + 2 x dragon"), "cannot make"),
        ('name = "a\\u001b[31m"', "printable"),
        ("phases = [", "TOML"),
        ("", "empty"),
        pytest.param("#" * 1_000_001, "limit", id="huge"),
        pytest.param("a = " + "[" * 5000, "TOML", id="deep"),
    ],
)
def test_a_wrong_file_is_refused_with_the_reason(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_set_changes_one_rule():
    rules = load_rules("phase10", ["deck.skips=0", 'phases=["run 7"]', "play.take-wilds=No"])
    assert (rules.skips, rules.wilds, len(rules.phases), rules.take_wilds) == (0, 8, 1, False)


def plays_or_is_refused(make_rules):
    with contextlib.suppress(InputError):
        assert analysis.simulate(1, rules=make_rules(), seed=1, threads=1).games == 1


@pytest.mark.thorough
@settings(max_examples=300)
@given(st.sampled_from(GAMES), st.integers(0, 5000), st.integers(0, 20), st.binary(max_size=4))
def test_a_mangled_file_plays_or_is_refused(name, place, cut, inserted):
    text = analysis.rule_file(name).encode()
    place %= len(text)
    plays_or_is_refused(lambda: load(text[:place] + inserted + text[place + cut :]))


KEYS = st.sampled_from(
    [s.path for s in SETTINGS] + "phases phase_cards boards rows row phase points name deck".split()
)
SCALARS = (
    st.integers(-1, 33)
    | st.booleans()
    | st.floats()
    | st.sampled_from(["set 1", "run 10", "8 x red*", ""])
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=8,
)


@settings(max_examples=400)
@given(st.sampled_from(GAMES), st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_values_play_or_are_refused(name, changes):
    plays_or_is_refused(lambda: load_rules(name, changes))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", ["A\u00f1o ni\u00f1o", "Zo\u00eb\u2019s \u00bd", "\u00e0 \u20ac"])
def test_a_name_with_accents_is_read_as_it_was_typed(name, encoding):
    assert load(FAMILY.replace("M\u00fcller", name).encode(encoding)).name == name
