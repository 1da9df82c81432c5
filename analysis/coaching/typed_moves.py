"""From what a person has typed to the legal moves that it names, at any table."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from analysis.coaching import family_part
from analysis.coaching.formatter import Formatter
from analysis.coaching.player_names import PlayerNames
from simcore.engine.view import NO_MOVE
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.notation.move_parser import MoveParser, Target, moves_fitting
from simcore.notation.moves import Move
from simcore.simulation.stepper import Stepper

_GROUP_NAME = re.compile("the .*|[0-9]+-[0-9]+")


def parser_for(formatter: Formatter, game: Callable[[], Stepper]) -> MoveParser:
    """It knows the players' names and the deck's colours, and groups by what they are."""
    names, rules = PlayerNames(formatter), formatter.rules

    def target_named(text: str) -> Target:
        if not _GROUP_NAME.fullmatch(text):
            return names.place(text)
        groups = family_part(rules, "words").groups_by_name(game())
        if text.removeprefix("the ") not in groups:
            raise InputError(f"There is no group {quoted(text)} on the table.")
        return groups[text.removeprefix("the ")]

    return replace(record_parser(formatter), palette=rules.palette, target_named=target_named)


def record_parser(formatter: Formatter) -> MoveParser:
    """A record has seats and the usual colours."""
    return MoveParser(formatter.rules, protocol_of(formatter.rules).choices_under(formatter.rules))


def ways_to_play(readings: Sequence[Move], at: Stepper) -> list[list[Move]]:
    """Each legal move that the readings name, after the silent moves that it implies."""
    is_named = any(reading.choice == at.choice for reading in readings)
    if is_named and (found := moves_fitting(readings, at.legal_moves())):
        return [[move] for move in found]
    for silent in silent_moves(at):
        if (later := at.within_stage(silent.code)) and (ways := ways_to_play(readings, later)):
            return [[silent, *way] for way in ways]
    return []


def silent_moves(at: Stepper) -> Iterator[Move]:
    if at.choice.verb.is_silent:
        yield from at.legal_moves()
    elif at.choice.decline and at.choice.decline.is_silent and NO_MOVE in at.codes():
        yield at.move_of(NO_MOVE)
