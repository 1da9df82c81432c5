"""Rules under which one goal can be measured, apart from the game around it."""

from dataclasses import replace

from simcore.rules.goals import Board, Goal
from simcore.rules.model import MAHJONG_PLAYERS, Rules
from simcore.rules.schema import CLASSIC


def _afresh(rules: Rules) -> Rules:
    """With no choice of goal to declare, and nothing brought along from other rounds."""
    return replace(rules.level, declare_phase=False, save_pile=False, round_limit=0)


def alone(rules: Rules, goal: Goal) -> Rules:
    if rules.is_mahjong:
        return replace(rules, boards=(Board("", (goal,)),) * MAHJONG_PLAYERS)
    return replace(_afresh(rules), phases=(goal,))


def level_tables(rules: Rules) -> list[Rules]:
    """Everybody has the same goal: in one game for all goals, or in one for each."""
    if rules.is_mahjong:
        return [alone(rules, row) for row in rules.goals]
    in_turn = replace(_afresh(rules), base=CLASSIC, any_order=False, rounds=len(rules.phases))
    return [replace(in_turn, score_limit=0, move_on_after=0, wild_when_behind=0)]
