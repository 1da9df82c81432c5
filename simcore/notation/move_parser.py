"""The one grammar of typed moves, for `Game`, games against bots, real tables and records."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simcore.cards import COLORLESS, number_on
from simcore.engine.choices import Argument, Choice, Verb
from simcore.errors import InputError, quoted
from simcore.notation.cards import Laid, split_meanings
from simcore.notation.documents import require
from simcore.notation.moves import Move, list_of_moves
from simcore.rules.lookup import phase_number, read_goal
from simcore.rules.model import Rules
from simcore.rules.text.hands import read_cards
from simcore.rules.text.palette import USUAL_PALETTE, Palette

Target = tuple[int, int | None]  # a seat, and which of its groups or tiles if that is said

_SEAT = re.compile(r"(?:seat )?([0-9])(?: (?:group |tile )?([0-9]{1,2}))?")
_FILLERS = re.compile(r"\b(?:(?:from )?(?:the )?(?:discard )?pile|the|my|a|card|up)\b")
_DANGLING = re.compile(r"(?:(?:^| )(?:on|with|seat|group|tile|phase))+$")  # of a move cut short
_SKIP_CARD = re.compile(r"(?:a |the |my )?(?:s|skip)(?: (?![rbgy]? ?[0-9])(.+))?")
_PHASE = re.compile(r"(?:phase|card) ?([0-9]{1,9})\b[: ]*(.*)")
_ON = re.compile(r" ?\(?\b(?:on|onto)\b ?")
_WITH = re.compile(r"(?:(?:tile )?([0-9]) )?(?:(?:with|for) )?(.*)")
_ALONE = (Argument.CARD, Argument.SEAT, Argument.PHASE)  # that can be typed with no verb
_CARD_LETTERS = ("w", "s", "j")


def seat_by_number(text: str) -> Target:
    if not (found := _SEAT.fullmatch(text)):
        raise InputError(f"Name a seat by its number, and not {quoted(text)}.")
    return int(found[1]), int(found[2]) if found[2] else None


def verb_pattern(verb: Verb) -> str:
    return "|".join(filter(None, [verb.synonyms, verb.text]))


@functools.cache
def _opening(verb: Verb) -> re.Pattern[str]:
    return re.compile(rf"(?:{verb_pattern(verb)})(?![\w=])[: ]*(.*)")


@dataclass(frozen=True)
class MoveParser:
    """All text is `normalized`."""

    rules: Rules
    choices: Sequence[Choice]
    palette: Palette = USUAL_PALETTE
    target_named: Callable[[str], Target] = seat_by_number

    def readings(self, text: str) -> list[Move]:
        """Each move that the text could mean, with as many of its parts as it gives."""
        found, errors = [], []
        for choice, verb, rest in self.verbs_in(text) or self._guessed_verbs(text):
            try:
                found.append(self._move(choice, verb, rest))
            except InputError as error:
                errors.append(error)
        if not found:
            raise errors[0] if errors else InputError(f"{quoted(text)} is no move.")
        return found

    def verbs_in(self, text: str) -> list[tuple[Choice, Verb, str]]:
        """The verb that the text begins with, if it has a whole one; and the rest of the text."""
        found = [
            (choice, verb, opening[1])
            for choice in self.choices
            for verb in choice.verbs
            if (opening := _opening(verb).fullmatch(text))
        ]
        return sorted(found, key=lambda each: len(each[2]))[:1]

    def _guessed_verbs(self, text: str) -> list[tuple[Choice, Verb, str]]:
        """Those of which the text has only the beginning, or that can go without saying."""
        first, _, rest = text.partition(" ")
        found = [
            (c, c.verb, text) for c in self.choices if c.argument in _ALONE and not c.needs_verb
        ]
        found.sort(key=lambda each: each[0].argument is not Argument.CARD)
        for choice in () if first in _CARD_LETTERS or not first else self.choices:
            for verb in choice.verbs:
                is_begun = verb.text.startswith(first) and (first[1:] or not choice.needs_verb)
                if verb.text.startswith(text) and is_begun:
                    found.append((choice, verb, ""))
                elif is_begun and " " not in verb.text:
                    found.append((choice, verb, rest))
        return found

    def _move(self, choice: Choice, verb: Verb, text: str) -> Move:
        text = _DANGLING.sub("", text)
        skip = next((each for each in self.choices if each.argument is Argument.SEAT), None)
        if skip and choice.name == "discard" and (played := _SKIP_CARD.fullmatch(text)):
            choice, verb, text = skip, skip.verb, played[1] or ""  # a skip is never just discarded
        if not text:
            return Move.of(choice, verb)
        match choice.argument if verb == choice.verb else Argument.CARD:
            case Argument.SEAT:
                named = re.sub("^(on|at|player) ", "", text)
                return Move.of(choice, verb, seat=self.target_named(named)[0])
            case Argument.PHASE:
                return Move.of(choice, verb, phase=self._phase(text))
            case Argument.GROUPS:
                numbered = _PHASE.fullmatch(text)
                phase, text = (int(numbered[1]), numbered[2]) if numbered else (None, text)
                return Move.of(choice, verb, self.groups(text), phase)
            case Argument.CARD_ON_GROUP:
                cards, *where = _ON.split(text.rstrip(")"), 1)
                seat, place = self.target_named(where[0]) if where else (None, None)
                return Move.of(choice, verb, self.groups(cards), None, seat, place)
            case Argument.SEATS_TILE:
                swap = _WITH.fullmatch(text)
                assert swap
                own = int(swap[1]) - 1 if swap[1] else None
                return Move.of(choice, verb, (), None, *self.target_named(swap[2]), own)
        return Move.of(choice, verb, self.groups(text))

    def _phase(self, text: str) -> int:
        """By its number, or by what it asks for."""
        if (index := phase_number(text, self.rules)) is not None:
            return index + 1
        goal = read_goal(text, self.rules)
        require(goal in self.rules.phases, f"'{goal}' is no phase of this game")
        return self.rules.phases.index(goal) + 1

    def groups(self, text: str) -> list[Laid]:
        return list(filter(None, map(self.cards, re.split("[+/|&]", text))))

    def cards(self, text: str) -> Laid:
        """A number may lack its colour."""
        plain = self.palette.plain(_FILLERS.sub("", text))
        names, meanings = split_meanings(plain) if "=" in plain else (plain, [])
        cards = read_cards(names, self.rules.wild_card)
        return Laid.of(cards, meanings or [""] * len(cards))


def moves_fitting(readings: Sequence[Move], moves: Sequence[Move]) -> list[Move]:
    """Those that a reading names: by all their cards, else by the first, else by any of them."""
    pairs = [
        (typed.cards, move)
        for move in moves
        for typed in readings
        if typed.verb == move.verb
        and typed.phase in (None, move.phase or typed.phase)
        and typed.seat in (None, move.seat)
        and typed.place in (None, move.place)
    ]
    for has_cards in (_has_just, _begins_with, _has_all):
        if found := [move for cards, move in pairs if has_cards(_named(move.cards), _named(cards))]:
            return list(dict.fromkeys(found))
    return []


def only_one(moves: Sequence[Move], typed: object) -> Move:
    if len(moves) > 1:
        raise InputError(
            f"{quoted(typed)} could be several moves. Say which: {list_of_moves(moves)}."
        )
    return moves[0]


_Named = list[tuple[int, str]]  # cards, each with what it stands for


def _named(cards: Laid) -> _Named:
    return list(zip(cards, cards.meanings, strict=True))


def _can_mean(typed: tuple[int, str], card: tuple[int, str]) -> bool:
    if typed[0] >= COLORLESS:
        return number_on(card[0]) == typed[0] - COLORLESS + 1
    return typed[0] == card[0] and typed[1] in ("", card[1])


def _begins_with(cards: _Named, typed: _Named) -> bool:
    return len(typed) <= len(cards) and all(map(_can_mean, typed, cards))


def _has_just(cards: _Named, typed: _Named) -> bool:
    return len(typed) == len(cards) and _begins_with(cards, typed)


def _has_all(cards: _Named, typed: _Named) -> bool:
    left = list(cards)
    for each in sorted(typed, key=lambda card: (card[0] >= COLORLESS, not card[1])):
        if (found := next((card for card in left if _can_mean(each, card)), None)) is None:
            return False
        left.remove(found)
    return True
