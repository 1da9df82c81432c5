"""The built-in policies: how they are named, how well they play, and what they cannot see."""

import numpy as np
import pytest

import analysis
from analysis.simulation import table_job
from simcore import InputError, Policy, cards, load_rules
from simcore.engine.counts import CardList, cards_of
from simcore.families import family_of
from simcore.jit import call, kernel
from simcore.melds.holding import hold
from simcore.policies.building import build_strategy
from simcore.policies.catalog import POLICIES, choices_in
from simcore.policies.spec import read_policy, variant
from simcore.simulator import Simulator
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


def test_search_beats_the_play_that_it_corrects():
    """Against expert itself it needs many minutes; docs/strategy.md has that figure."""
    rules = load_rules("phase10", {"phases": ["set 4 + run 4"]})
    poor = "feed_hit=-5,backing=-5"
    comparison = analysis.compare(
        [f"search:budget=48,{poor}", f"expert:{poor}"], rules=rules, games=3000, seed=1
    )
    assert comparison.differences.verdict[0] == "better"


@kernel
def choose(address, view):
    return call(address, view)


@kernel
def redeal(view, listed):
    hold(view.hand, cards_of(listed))


def rearrange_unseen(game, seat, rng, is_mahjong):
    """Shuffle together the hidden pile and all that `seat` cannot see of the other hands."""
    seats = [s for s in range(game.players) if s != seat]
    public = {s: getattr(game.table.seats[s], "shown" if is_mahjong else "known") for s in seats}
    hidden = {
        s: np.repeat(np.arange(cards.CODES), game.views[s].hand.count - public[s]) for s in seats
    }
    pool = rng.permutation(
        np.concatenate([game.deck.cards[: game.deck.left], *hidden.values()])
    ).tolist()
    for other in seats:
        hand = np.repeat(np.arange(cards.CODES), public[other]).tolist() + [
            pool.pop() for _ in hidden[other]
        ]
        redeal(game.views[other], CardList(cards=hand, size=len(hand)))
    game.deck.cards, game.deck.dice.state, game.key = pool, rng.integers(2**63), rng.integers(2**63)
    if not is_mahjong:
        face_down = game.phase_deck.cards[: game.phase_deck.left]
        game.phase_deck.cards = rng.permutation(face_down).tolist()
        game.phase_deck.dice.state = rng.integers(2**63)


def changed_moves(rules, choosers):
    """Stop a game at each decision, and ask each chooser before and after a rearrangement."""
    family, rng, asked, changed = family_of(rules), np.random.default_rng(1), set(), set()

    def probe(plugin_view):
        game = simulator._game
        view, memory = game.views[plugin_view.seat()], game.as_array().view(np.uint8)
        before, choice = memory.copy(), family.choices[view.choice]
        for name, chooser in choosers.items():
            moves = []
            for rearranged in (False, True):
                if rearranged:
                    rearrange_unseen(game, view.seat, rng, rules.is_mahjong)
                moves.append(chooser(game, view))
                memory[:] = before
            changed.update([name] * (moves[0] != moves[1]))
        asked.add(choice)
        return plugin_view.inherited()

    policy = Policy("expert:mistakes=0.2", **dict.fromkeys(family.choices, probe))
    simulator = Simulator(table_job(rules, policy, 4, 3))
    list(simulator.play(range(3 if rules.is_quickplay else 1)))
    assert asked == set(family.choices)
    return changed


def built_in(text, rules):
    strategy = build_strategy(read_policy(text, rules), rules, np.zeros(1, bool))

    def chooser(game, view):
        view.strategy = strategy
        return choose(int(strategy.kernels[view.choice]), view)

    return chooser


@pytest.mark.parametrize("name", GAMES)
def test_rearranging_unseen_cards_never_changes_a_move(name):
    shorter = {"mahjong": {"game.rounds": 2}, "tiles-quickplay": {}}.get(
        name, {"phases": ["set 4 + run 4", "color 7"]}
    )
    rules = load_rules(name, shorter)
    ways = [
        f"greedy:{choice}={way}"
        for choice, known in choices_in(rules).items()
        for way in known
        if way not in POLICIES and not (way == "solved" and name != "phase10")
    ]
    policies = ["random", "greedy", "expert", "expert:mistakes=0.5", "search:budget=32", *ways]
    choosers = {text: built_in(text, rules) for text in policies}
    choosers["cheat"] = lambda game, view: game.views[(view.seat + 1) % 4].hand.held
    assert changed_moves(rules, choosers) == {"cheat"}


def test_tuning_recovers_a_spoilt_number():
    start = "expert:feed_hit=-0.05,feed_taken=-0.05"
    tuned = analysis.tune(start, only="feed_hit,feed_taken", games=600, generations=8, seed=1)
    assert tuned.confirmation.differences.verdict[0] == "better"
    assert tuned.confirmation.seed != tuned.seed
    assert dict(read_policy(tuned.policy, load_rules()).numbers)["feed_hit"] > 0
    assert len(tables_of(2, policy=tuned.policy)["games"]) == 2
