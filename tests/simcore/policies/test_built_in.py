"""The built-in policies: how they are named, and how well they play."""

import pytest

import analysis
from simcore import InputError, load_rules
from simcore.catalog.spec import read_policy, variant
from tests.support import GAMES, tables_of


def test_an_option_changes_one_choice():
    rules = load_rules()
    plain, changed = (
        dict(read_policy(text, rules).choices) for text in ("greedy", "Greedy: discard=Highest")
    )
    assert changed == plain | {"discard": "highest"}


def test_a_variant_has_a_label_that_reads_back():
    rules = load_rules()
    spec = variant(
        read_policy("expert:skip=next,mistakes=10%", rules), "skip=leader,shed=0.5", rules
    )
    assert spec == read_policy(spec.label, rules)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gredy", "Did you mean 'greedy'"),
        ("greedy:discard=hihgest", "Did you mean 'highest'"),
        ("greedy:throw=random", "no option 'throw'"),
        ("greedy:mistakes=2", "from 0 to 1"),
        ("greedy:budget=5", "Only search"),
        ("greedy:shed=1", "Only expert"),
        ("greedy:discard", "key=value"),
        ("absent.py:mine", "Cannot read the policy file"),
    ],
)
def test_a_wrong_policy_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_policy(text, load_rules())


def test_mistakes_lie_between_the_policy_and_random():
    names = ["greedy:mistakes=0", "greedy:mistakes=0.1", "greedy:mistakes=1", "random"]
    perfect, human, hopeless, random = analysis.compare(
        names, games=4000, seed=1
    ).results.itertuples()
    assert perfect.win_share == 0.25 > human.ci_high
    assert human.ci_low > hopeless.ci_high
    assert hopeless.ci_low <= random.ci_high and random.ci_low <= hopeless.ci_high


@pytest.mark.parametrize("rules", GAMES)
def test_expert_beats_three_greedy_players(rules):
    result = analysis.compare("expert", rules=rules, games=8000, seed=11).results
    assert result.ci_low[0] > (0.33 if rules == "phase10" else 0.30)


@pytest.mark.parametrize(
    ("rules", "games", "least"),
    [("phase10", 12_000, 0.26), ("tiles-classic", 3000, 0.3), ("tiles-quickplay", 4000, 0.38)],
)
def test_learned_beats_three_experts(rules, games, least):
    """Mahjong would take minutes; docs/strategy.md has that figure."""
    result = analysis.compare("learned", field="expert", rules=rules, games=games, seed=11).results
    assert result.ci_low[0] > least


@pytest.mark.thorough
def test_search_beats_the_play_that_it_corrects():
    """Against expert itself it needs many minutes; docs/strategy.md has that figure."""
    rules = load_rules("phase10", {"phases": ["set 4 + run 4"]})
    poor = "feed_hit=-5,backing=-5"
    comparison = analysis.compare(
        [f"search:budget=48,{poor}", f"expert:{poor}"], rules=rules, games=3000, seed=1
    )
    assert comparison.differences.verdict[0] == "better"


@pytest.mark.thorough
def test_tuning_recovers_a_spoilt_number():
    start = "expert:feed_hit=-0.05,feed_taken=-0.05"
    tuned = analysis.tune(start, only="feed_hit,feed_taken", games=600, generations=8, seed=1)
    assert tuned.confirmation.differences.verdict[0] == "better"
    assert tuned.confirmation.seed != tuned.seed
    assert dict(read_policy(tuned.policy, load_rules()).numbers)["feed_hit"] > 0
    assert len(tables_of(2, policy=tuned.policy)["games"]) == 2
