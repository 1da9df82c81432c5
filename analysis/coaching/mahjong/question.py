"""Read a question about mahjong."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.question import Question
from analysis.coaching.formatter import Formatter
from analysis.coaching.mahjong.decision import MadeHand, TileDecision
from simcore.cards import RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ROWS
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.notation.position import Holding
from simcore.rules.goals import Board
from simcore.rules.lookup import read_board, read_goal
from simcore.rules.model import Rules

_SIDES = {"right": 1, "across": 2, "left": 3}
_LUCKY_PASS = 4
_PASSES = {"1": 1, "first": 1, "2": 2, "second": 2, "3": 3, "third": 3, "lucky": _LUCKY_PASS}
_EXPOSED = "An exposed hand has seven tiles, as in: --table 'left: Garden: R1 R1 ...'."


def decision_for(question: Question) -> Decision:
    rules = question.rules
    rules.read_players(question.players)
    if question.their_phases or question.their_cards or question.laid:
        raise InputError(f"Mahjong has no phases to lay. {_EXPOSED}")
    if any(text.strip() for text in question.their_takes):
        raise InputError(f"Whoever calls a tile shows their hand. {_EXPOSED}")
    board = _own_board(question)
    exposed = [_read_exposed(text, rules) for text in question.table]
    hand, thrown, gone, *shown = question.read_cards([text for *_, text in exposed], board.rows)
    if (len(hand), len(thrown)) not in ((RACK_SIZE + 1, 0), (RACK_SIZE, 1), (RACK_SIZE, 0)):
        raise InputError(
            "Give eight tiles to choose a throw, seven and a thrown one as --top, or seven to pass."
        )
    discards = chain(*question.read_by_opponent(question.their_discards, len(_SIDES)))
    gone += question.still_gone(Counter(discards), [*chain(hand, thrown, gone, *shown)])
    passing = _read_passing(question, hand, bool(thrown or gone or exposed))
    if not (exposed or passing):
        question.assumed.append("no opponent has called")
    if thrown and not question.thrown_by:
        question.assumed.append("the player on your left threw it")
    wider = rules if board in rules.boards else replace(rules, boards=(*rules.boards, board))
    scoreboard = question.read_scoreboard(len(_SIDES))
    seats = [MahjongSeat(score, Holding.of((), RACK_SIZE)) for score in scoreboard.scores]
    for (side, place, _), tiles in zip(exposed, shown, strict=True):
        if len(tiles) != RACK_SIZE or seats[side].exposed:
            raise InputError(f"{_EXPOSED} Name each side once.")
        seats[side] = MahjongSeat(seats[side].score, Holding(tiles), place + 1, exposed=True)
    thrower = _read_side(question.thrown_by or "left") if thrown else None
    is_made = not (thrown or passing) and not least_missing(hand, board.rows, rules)[0]
    if is_made:  # posed as a call that nobody can outbid, which ends the round alike
        thrown, hand, thrower = sorted(hand)[:1], sorted(hand)[1:], _SIDES["left"]
    seats[0].hand, seats[0].board = Holding.of(hand, len(hand)), wider.boards.index(board) + 1
    position = MahjongPosition(seats, round=scoreboard.round, player=thrower)
    position.thrown, position.dead = Cards(thrown), Cards(thrown + gone)
    if passing == _LUCKY_PASS:
        position.choice = "lucky"
    elif passing:
        position.choice, position.passing = "pass", passing
    else:
        position.choice = "call" if thrown else "throw"
        position.turn = max(question.read_turns() * len(seats), 1)
    return (MadeHand if is_made else TileDecision)(position, Formatter(wider, len(seats)), rules)


def _read_passing(question: Question, hand: list[int], has_begun: bool) -> int:
    """Which pass it is, or 0 once play has begun."""
    if question.passing is None and (question.top or len(hand) > RACK_SIZE):
        return 0
    if not question.rules.charleston:
        raise InputError("These rules have no passes. Give eight tiles, or a thrown one as --top.")
    if has_begun or len(hand) > RACK_SIZE:
        raise InputError(
            "For a pass, give your seven tiles and no others. For a throw give eight, and for a "
            "call the thrown one as --top."
        )
    if question.passing is None:
        question.assumed.append("this is the first pass")
    typed = str(1 if question.passing is None else question.passing).strip().lower()
    if typed not in _PASSES:
        raise InputError(f"The pass is 1, 2, 3 or lucky, not {quoted(typed)}.")
    return _PASSES[typed]


def _own_board(question: Question) -> Board:
    typed, rules = question.phases, question.rules
    if len(typed) > MAX_ROWS:
        raise InputError(f"A board has at most {MAX_ROWS} rows.")
    named = read_board(typed[0], rules) if len(typed) == 1 else None
    return named or Board("yours", tuple(question.scored(read_goal(row, rules)) for row in typed))


def _read_exposed(text: str, rules: Rules) -> tuple[int, int, str]:
    side, _, rest = text.partition(":")
    name, _, tiles = rest.rpartition(":")
    if not (board := read_board(name, rules)):
        raise InputError(f"There is no board in {quoted(text)}. {_EXPOSED}")
    return _read_side(side), rules.boards.index(board), tiles


def _read_side(text: str) -> int:
    if text.strip().lower() not in _SIDES:
        raise InputError(f"An opponent sits right, across or left, not {quoted(text)}.")
    return _SIDES[text.strip().lower()]
