"""The count of complete deals, against every hand of a small deck and against known figures."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest

import analysis
import simcore
from simcore.rules.lookup import read_goal
from simcore.solitaire.deals import count_complete_deals
from tests.oracle import brute_missing
from tests.support import run

SMALL = {
    "phases": ["set 2"],
    "deal.cards": 5,
    "deck": {"numbers": 4, "colors": 3, "copies": 2, "wilds": 5, "skips": 2},
}
DIFFERING = [
    "color 2 + color run 2 of another color + set 1",
    "set 2 + set 2 of another number + set 1 of another number",
]


def every_hand(rules):
    """Each hand that differs in its cards, and how many deals give it."""
    copies = rules.copies
    hands = list(itertools.combinations_with_replacement(np.flatnonzero(copies), rules.hand_size))
    return hands, np.array(
        [math.prod(math.comb(copies[c], n) for c, n in Counter(hand).items()) for hand in hands]
    )


@pytest.mark.parametrize("anchored", [False, True])
def test_the_count_is_that_of_trying_every_hand(anchored):
    rules = simcore.load_rules("phase10", SMALL | {"play.natural_in_every_group": anchored})
    hands, deals = every_hand(rules)
    for phase in [
        "color run 3",
        "color 3 + set 2",
        "even 2 + color 2",
        "rainbow run 3 + skip 1",
        "wild 1 + set 2 of 3s",
        "natural color set 2 + run 3",
        "run 2 of pairs",
        "rainbow 2 + set 2",
        "range 3 from 2 to 3 + red 2",
        "2 color runs of 2",
        "red 2 + skip 1",
        *DIFFERING,
    ]:
        complete = deals[simcore.missing(hands, phase, rules) == 0].sum()
        assert count_complete_deals(read_goal(phase, rules), rules) == complete, phase


@pytest.mark.parametrize("phase", DIFFERING)
def test_the_count_for_groups_that_differ_is_the_oracles(phase):
    deck = SMALL["deck"] | {"numbers": 3, "colors": 2, "copies": 3}
    rules = simcore.load_rules("phase10", SMALL | {"deck": deck})
    complete = sum(
        deals
        for hand, deals in zip(*every_hand(rules), strict=True)
        if brute_missing([simcore.cards.NAMES[c] for c in hand], phase, numbers=3, colors=2) == 0
    )
    assert count_complete_deals(read_goal(phase, rules), rules) == complete


@pytest.mark.parametrize("phase", ["run 9", "color 7", "set 5 + set 3"])
def test_it_agrees_with_the_solitaire_tables(phase):
    rules = simcore.load_rules()
    assert count_complete_deals(read_goal(phase, rules), rules) == analysis.odds(phase).hands


def test_a_rare_deal_is_exact_and_shown_as_one_in_so_many():
    """With so many wilds, the naturals are any others of one colour that lie within ten numbers."""
    spans = [set(range(low, low + 10)) for low in (1, 2, 3)]
    hands = sum(
        4 * 2**size * math.comb(8, 10 - size)
        for size in range(2, 11)
        for numbers in itertools.combinations(range(1, 13), size)
        if any(span.issuperset(numbers) for span in spans)
    )
    odds = analysis.odds("color run 10", games=20, seed=1)
    assert (odds.hands, odds.all_hands, odds.exact) == (hands, math.comb(108, 10), False)
    assert odds.dealt_low == odds.dealt == odds.dealt_high == odds.as_dict()["dealt_low"]
    shown = run("odds", "color run 10", "--games", 20).stdout
    assert f"1 in {odds.all_hands / hands:,.0f}" in shown
