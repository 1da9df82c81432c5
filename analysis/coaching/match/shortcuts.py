"""The shortcuts of a game against bots: a place in the list, a bare number, and `hit all`."""

import contextlib
import re

from analysis.coaching.formatter import Formatter
from analysis.coaching.refusals import refusing
from analysis.coaching.typed_moves import parser_for, ways_to_play
from simcore.cards import number_on
from simcore.engine.choices import Argument
from simcore.errors import InputError, quoted
from simcore.notation.move_parser import only_one
from simcore.notation.moves import Move, list_of_moves
from simcore.rules.text.words import normalized
from simcore.simulation.game import Game, stepper_of
from simcore.simulation.stepper import Stepper


def moves_meant(typed: str, game: Game, formatter: Formatter) -> list[Move]:
    """With the silent moves that they imply. The game is left as it was."""
    with refusing(formatter):
        return _moves_meant(normalized(typed, "move").rstrip(".!"), game, formatter)


def _moves_meant(typed: str, game: Game, formatter: Formatter) -> list[Move]:
    legal, at = game.legal_moves(), stepper_of(game)
    if re.fullmatch(r"hit (all|everything)\W*", typed):
        return _all_hits(game)
    if place := re.fullmatch(r"# ?([0-9]{1,9})", typed):
        if not 1 <= int(place[1]) <= len(legal):
            raise InputError(f"There is no move #{place[1]}. They run from #1 to #{len(legal)}.")
        return [legal[int(place[1]) - 1]]
    number, readings = re.fullmatch(r"([0-9]{1,9})\)?", typed), list[Move]()
    with contextlib.suppress(InputError):  # the legal moves say more than its cause would
        readings = parser_for(formatter, lambda: at).readings(number[1] if number else typed)
    if number:
        return _by_number(int(number[1]), readings, at)
    if moves := _one(readings, at, typed) or _card_by_card(readings, at, typed):
        return moves
    raise InputError(
        f"You cannot play {quoted(typed)} now. Play: {list_of_moves(legal)}. Or type help."
    )


def _all_hits(game: Game) -> list[Move]:
    later, moves = game.copy(), []
    while (later.choice, later.seat, later.round) == ("hit", game.seat, game.round):
        moves.append(later.legal_move(later.suggest("greedy")))
        later.play(moves[-1])
    if not moves:
        raise InputError("You can hit nothing now.")
    return moves


def _by_number(number: int, readings: list[Move], at: Stepper) -> list[Move]:
    """The card, seat or phase with this number, or a place in the list that names none."""
    legal = at.legal_moves()
    at_place = legal[number - 1 : number] if number else []
    plain = [move for move in at_place if not move.groups and _number_of(move) is None]
    named = [[move] for move in legal if _number_of(move) == number and not move.choice.needs_verb]
    cards = [each for each in readings if each.choice.argument is Argument.CARD]
    found = list(filter(None, [*(named or [_one(cards, at, str(number))]), plain]))
    if len(found) > 1:
        several = "; ".join(
            f"#{legal.index(m[0]) + 1} {m[0]}" if not m[1:] else m[-1] for m in found
        )
        raise InputError(f"{number} could be several moves. Say which: {several}.")
    if found:
        return found[0]
    other = f" For '{at_place[0]}' type #{number}." if at_place else ""
    raise InputError(f"No move has the number {number}.{other} Play: {list_of_moves(legal)}.")


def _number_of(move: Move) -> int | None:
    if move.groups:
        return (number_on(move.cards[0]) or None) if len(move.cards) == 1 else None
    return move.seat if move.phase is None else move.phase


def _one(readings: list[Move], at: Stepper, typed: str) -> list[Move]:
    if ways := ways_to_play(readings, at):
        only_one([way[-1] for way in ways], typed)
    return ways[0] if ways else []


def _card_by_card(readings: list[Move], at: Stepper, typed: str) -> list[Move]:
    """As in "pass R1 R2 G5"."""
    moves: list[Move] = []
    for place in range(max((len(each.cards) for each in readings), default=0)):
        later: Stepper | None = at
        for move in moves:
            later = later and later.within_stage(move.code)
        single = [each.with_card(place) for each in readings if each.cards[place:]]
        if not (later and (step := _one(single, later, typed))):
            return []
        moves += step
    return moves
