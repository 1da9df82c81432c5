"""A row's prospect in closed form, against the meld check with each tile added and removed."""

import pytest
from hypothesis import assume, given, settings

from simcore import cards, load_rules
from simcore.jit import kernel
from simcore.melds.boxes import Layers, lay_layers, look_through_boxes
from simcore.melds.card_lists import Counts
from simcore.melds.fit import helpful_cards, least_missing
from simcore.melds.goal_compiler import compile_goals
from simcore.melds.goal_tables import CompiledGoal
from simcore.melds.prospects import Prospect
from simcore.play.position import counts_of
from simcore.rules.text.rows import read_row
from tests.simcore.melds.test_checks import TILE_HANDS, rows

MAHJONG = load_rules("mahjong")


@kernel
def look(prospect, row, counts, layers):
    lay_layers(layers, counts.of)
    look_through_boxes(prospect, row, layers)


def prospect_of(hand, tables):
    found = Prospect()
    look(found, CompiledGoal.at(tables.goals), Counts(of=counts_of(hand)), Layers())
    return found.missing, cards.members(found.helping), found.resting


@pytest.mark.kernels
@settings(max_examples=200)
@given(rows(), TILE_HANDS)
def test_boxes_agree_with_the_meld_check(text, hand):
    row = read_row(text)
    tables = compile_goals((row,))
    assume(tables.has_boxes)
    missing, helping, resting = prospect_of(hand, tables)
    assert missing == least_missing([[*hand, -1]], [row], MAHJONG)[0]
    assert helping == helpful_cards(hand, [row], MAHJONG)
    for place, tile in enumerate(hand):
        without = prospect_of(hand[:place] + hand[place + 1 :], tables)
        assert resting >> tile & 1 or without[:2] == (missing, helping)


def test_the_built_in_rows_have_boxes():
    assert compile_goals(MAHJONG.goals).has_boxes
