"""Meld checks against known answers and against brute force."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import simcore
from simcore import InputError, cards
from simcore.jit import kernel
from simcore.melds.card_lists import CardList, cards_of
from simcore.melds.hand import Hand
from simcore.melds.prospects import look_after, missing_for, outs_for
from simcore.melds.queries import helpful, spare
from simcore.melds.tables.goals import compile_goals
from simcore.melds.tables.picks import Hands
from simcore.melds.updates import add_card, aim_at, hold, open_hand, remove_card
from simcore.rules.options import MeldRules
from simcore.rules.text.phases import read_phase
from simcore.rules.text.rows import read_row
from tests.oracle import brute_missing, brute_missing_row
from tests.oracle.edge_cases import MELDS

KINDS = ["set", "run", "color", "color run", "even", "odd", "even or odd"]
KINDS += [f"color {kind}" for kind in KINDS[-3:]]
KINDS += ["color set", "even run", "odd run", "even or odd run", "red", "blue run", "wild", "skip"]
KINDS += ["rainbow set", "rainbow run", "rainbow", "natural set", "natural run", "natural color"]
KINDS += ["run {} of pairs", "set {} of 7s", "range {} from 1 to 6", "color range {} from 5 to 9"]
TILE_KINDS = ["red", "green", "5", "7", "green 7", "red 5", "dragon", "red dragon"]
DIFFERING = [
    "color 4 + color 4 of another color",
    "red 3 + color run 3 of another color",
    "color 3 + blue 2 of another color + color 2",
    "color 2 + rainbow 2 + color 2 of another color + color even 2 of another color",
    "natural color 2" + " + color 2 of another color" * 3,
    "set 2 + set 2 of another number + set 2 of another number + run 3",
    "set 3 of 7s + set 2 of another number + set 2",
    "rainbow set 2 + natural set 2 of another number + set 2 of 7s of another number",
    "color set 2 + color set 2 of another color of another number",
    "color set 2 + color set 2 of another color + color set 2 of another color",
]
ROOMY = {"deck.wilds": 32, "deck.skips": 12, "deck.copies": 4}


@st.composite
def sizes(draw, total, most_groups):
    cuts = draw(
        st.lists(
            st.integers(1, max(total - 1, 1)), max_size=min(most_groups, total) - 1, unique=True
        )
    )
    return np.diff([0, *sorted(cuts), total]).tolist()


def group_text(kind, size):
    if "pairs" in kind:
        return kind.format(max(size // 2, 1))
    size = min(size, 4 if "rainbow" in kind else 6 if kind.endswith((" run", "odd run")) else size)
    return kind.format(size) if "{" in kind else f"{kind} {size}"


def is_playable(phase):
    try:
        return simcore.load_rules("phase10", ROOMY | {"phases": [phase]})
    except InputError:
        return False


@st.composite
def any_phases(draw):
    kinds = st.sampled_from(draw(st.sampled_from([KINDS, KINDS, KINDS[:2]])))
    return " + ".join(group_text(draw(kinds), n) for n in draw(sizes(draw(st.integers(1, 10)), 5)))


def phases():
    return any_phases().filter(is_playable)


@st.composite
def rows(draw):
    return " + ".join(
        f"{size} x {draw(st.sampled_from(TILE_KINDS))}{'*' * (size > 2 or draw(st.booleans()))}"
        for size in draw(sizes(8, 8))
    )


def hands_from(deck, most):
    places = st.lists(st.integers(0, len(deck) - 1), max_size=most, unique=True)
    return places.map(lambda chosen: [deck[place] for place in chosen])


def deck_of(*rules):
    return np.repeat(np.arange(cards.CODES), simcore.load_rules(*rules).copies).tolist()


CARD_HANDS = hands_from(deck_of("phase10", {"deck.wilds": 24})[::-1], 11)
TILE_HANDS = hands_from([t for t in deck_of("mahjong")[::-1] if t > 47 or t // 4 in (0, 4, 6)], 8)


def names(hand):
    return [cards.NAMES[card] for card in hand]


def brute(hand, goal, strict):
    return (
        brute_missing_row(names(hand), goal)
        if " x " in goal
        else brute_missing(names(hand), goal, strict)
    )


@pytest.mark.parametrize(("hand", "goal", "missing"), MELDS)
def test_known_answers(hand, goal, missing):
    rules = "mahjong" if " x " in goal else "phase10"
    assert simcore.missing(np.stack([simcore.encode(hand)]), goal).tolist() == [missing]
    checked = analysis.check(hand, goal, rules=rules)
    assert (checked.missing, checked.complete) == (missing, missing == 0)
    shown = " ".join([*(group["cards"] for group in checked.groups), *checked.left_over]).split()
    assert sorted(shown) == sorted(hand.split() + ["_"] * missing)


@settings(max_examples=300)
@given(phases(), st.lists(CARD_HANDS, min_size=1, max_size=4), st.booleans())
def test_missing_equals_brute_force_for_phases(phase, hands, strict):
    rules = simcore.load_rules("phase10", ROOMY | {"play.natural_in_every_group": strict})
    padded = [hand + [-1] * (11 - len(hand)) for hand in hands]
    assert simcore.missing(padded, phase, rules).tolist() == [
        brute(hand, phase, strict) for hand in hands
    ]


def crowded_hands(count):
    """Hands of few colours and numbers, over which groups compete, with none to nine wilds."""
    chance = np.random.default_rng(1)
    for index in range(count):
        colors = chance.permutation(list("RBGY"))[: chance.integers(1, 5)]
        numbers = [7, 8, 6, 2, 12][: chance.integers(1, 6)]
        deck = [f"{color}{number}" for color in colors for number in numbers] * 4
        wilds = ["W"] * [0, 0, 1, 2, 3, 5, 9][index % 7]
        naturals = chance.permutation(deck)[: chance.integers(4, 10)]
        yield [cards.NAMES.index(name) for name in [*wilds, *naturals][:11]]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("phase", DIFFERING)
def test_missing_equals_brute_force_for_groups_that_differ(phase, strict):
    rules = simcore.load_rules("phase10", ROOMY | {"play.natural_in_every_group": strict})
    hands = list(crowded_hands(21))
    padded = [hand + [-1] * (11 - len(hand)) for hand in hands]
    due = [brute(hand, phase, strict) for hand in hands]
    assert simcore.missing(padded, phase, rules).tolist() == due
    assert simcore.missing(padded * 50, phase, rules).tolist() == due * 50  # worth some tables


@settings(max_examples=60)
@given(phases(), st.booleans())
def test_many_hands_at_once_get_the_answers_of_a_few(phase, strict):
    """A thousand hands are worth some tables, and fewer go to the search."""
    rules = simcore.load_rules("phase10", ROOMY | {"play.natural_in_every_group": strict})
    hands = np.random.default_rng(1).permuted(np.tile(deck_of(), (1000, 1)), axis=1)[:, :11]
    assert (
        simcore.missing(hands, phase, rules)[:150] == simcore.missing(hands[:150], phase, rules)
    ).all()


@settings(max_examples=200)
@given(rows(), TILE_HANDS)
def test_missing_equals_brute_force_for_rows(row, hand):
    from simcore.melds.checks import missing_from

    assert missing_from([[*hand, -1]], read_row(row), MeldRules()).tolist() == [
        brute(hand, row, False)
    ]


@kernel
def begin(hand, tables, listed):
    open_hand(hand, tables)
    for goal in range(len(tables.goals)):
        aim_at(hand, goal)
    hold(hand, cards_of(listed))


def follow_changes(goals, strict, start, toggles):
    """Add each card, or remove it if it is held, and question the hand after every change."""
    tables = compile_goals(
        tuple(read_row(goal) if " x " in goal else read_phase(goal) for goal in goals),
        MeldRules(strict),
        Hands(4, 11, len(goals)),
    )
    hand, held = Hand(), list(start)
    begin(hand, tables, CardList(cards=held, size=len(held)))

    def least(cards_held):
        return min(brute(cards_held, goal, strict) for goal in goals)

    for card in toggles:
        if card in held:
            assert bool(spare(hand, 1 << card)) == (least(without(held, card)) == hand.missing)
            foreseen = [look_after(hand, index, card, -1) for index in range(len(goals))]
            remove_card(hand, card)
            for index, (missing, outs) in enumerate(foreseen):
                assert (missing, outs) == (missing_for(hand, index), outs_for(hand, index, 0))
            held = without(held, card)
        elif len(held) < 11:
            helps = least([*held, card]) < hand.missing
            assert (
                bool(helpful(hand, 1 << card)) == helps == bool(helpful(hand, 1 << card | 1 << 60))
            )
            add_card(hand, card)
            held.append(card)
        assert hand.missing == least(held)


def without(held, card):
    return [other for at, other in enumerate(held) if at != held.index(card)]


@pytest.mark.thorough
@settings(max_examples=200)
@given(st.lists(phases(), min_size=1, max_size=2), st.booleans(), CARD_HANDS, CARD_HANDS)
def test_a_changing_hand_stays_exact_for_phases(goals, strict, start, toggles):
    follow_changes(goals, strict, start, toggles + start[:4])


@pytest.mark.parametrize("phase", DIFFERING)
def test_a_changing_hand_stays_exact_for_groups_that_differ(phase):
    start, *others = crowded_hands(4)
    follow_changes([phase], False, start, [card for hand in others for card in hand[:3]])


@settings(max_examples=80)
@given(st.lists(rows(), min_size=1, max_size=2), TILE_HANDS, TILE_HANDS)
def test_a_changing_hand_stays_exact_for_rows(goals, start, toggles):
    follow_changes(goals, False, start, toggles[:3] + start[:4])


@pytest.mark.parametrize("phase", ["run 7", "color 4 + set 5"])
@pytest.mark.parametrize(
    "hands", [[[1, 2, 54]], [[127, -128]], [[1.5]], [[300]], [[1] * 26], [[1], [1, 2]], "R1"]
)
def test_codes_that_are_no_cards_are_refused(hands, phase):
    with pytest.raises(InputError):
        simcore.missing(hands, phase)


def test_bare_numbers_work_only_where_colour_does_not_matter():
    hand = simcore.encode("3 3 4 W 6")
    assert simcore.missing(hand, "run 4").tolist() == [0]
    with pytest.raises(InputError, match="colours"):
        simcore.missing(hand, "color 4")
