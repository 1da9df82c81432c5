"""The moves that a person means by what they type at the table."""

import contextlib
import re
from collections.abc import Iterator

from analysis.coaching.narration import words_of
from analysis.coaching.people import People
from analysis.coaching.refusals import refusing
from analysis.coaching.voice import Voice
from simcore.cards import NAMES
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.notation.moves import (
    CARD_WORDS,
    Move,
    list_of_moves,
    move_named,
    with_color_first,
    words_in,
)
from simcore.rules.text.words import normalized
from simcore.simulation.game import Game, stepper_of

_TARGET = re.compile(r"(?:(.*(?<!\S)(?:on|with|skip|s) )|^)(.+)")
_SYNONYMS = {"throw": "discard", "discard": "throw", "pick": "take", "no": "let", "yes": "call"}
_FILLERS = {"the", "a", "my", "up", "card", "from", "deck", "pile", "player", "opponent"}
_FROM_THE_DECK = re.compile(
    r"\b(?:take|pick)\b(?=.*\b(?:deck|hidden|stock|wall)\b).*", re.IGNORECASE
)


def moves_meant(typed: str, game: Game, voice: Voice) -> list[Move]:
    """A place in the list, as in #3, or some of a move's words. The game is left as it was."""
    with refusing(voice):
        return _moves_meant(normalized(typed, "move"), game, voice)


def _moves_meant(typed: str, game: Game, voice: Voice) -> list[Move]:
    legal = game.legal_moves()
    if re.fullmatch(r"hit (all|everything)\W*", typed):
        return _all_hits(game)
    if place := re.fullmatch(r"# ?([0-9]{1,9})", typed):
        if not 1 <= int(place[1]) <= len(legal):
            raise InputError(f"There is no move #{place[1]}. They run from #1 to #{len(legal)}.")
        return [legal[int(place[1]) - 1]]
    if number := re.fullmatch(r"([0-9]{1,9})[.)]?", typed):
        return _by_number(int(number[1]), game)
    for text in _readings(typed, voice):
        plain = with_color_first(_FROM_THE_DECK.sub("draw", game.rules.palette.plain(text)))
        plain = re.sub(r"(?i)\b(wild|joker)\b", NAMES[game.rules.wild_card], plain)
        words = [word for word in words_in(plain) if word not in _FILLERS]
        if moves := _one(words, game, typed) or _card_by_card(words, game, typed):
            return moves
    raise InputError(
        f"You cannot play {quoted(typed)} now. Play: {list_of_moves(legal)}. Or type help."
    )


def _readings(typed: str, voice: Voice) -> Iterator[str]:
    """As it stands, and with a seat in place of the player that it ends with."""
    if found := _TARGET.fullmatch(typed):
        with contextlib.suppress(InputError):
            (seat, place), head = (
                People(voice).place(found[2]),
                re.sub("^s ", "skip ", found[1] or ""),
            )
            noun = "tile" if "with" in head else "group"
            named = f"{head}seat {seat}{'' if place is None else f' {noun} {place}'}"
            yield from [named] if head else [typed, named]
            return
    yield typed


def _all_hits(game: Game) -> list[Move]:
    later, moves = game.copy(), []
    while (later.choice, later.seat, later.round) == ("hit", game.seat, game.round):
        moves.append(later.legal_move(later.suggest("greedy")))
        later.play(moves[-1])
    if not moves:
        raise InputError("You can hit nothing now.")
    return moves


def _by_number(number: int, game: Game) -> list[Move]:
    """The card or seat with this number, or a place in the list that names neither."""
    legal, typed = game.legal_moves(), str(number)
    at_place = legal[number - 1 : number] if number else []
    plain = [move for move in at_place if not re.search("[0-9A-Z]", move)]
    named = [[move] for move in _nameable([typed], game) if typed in _numbers_in(move)]
    found = list(filter(None, [*(named or [_one([typed], game, typed)]), plain]))
    if len(found) > 1:
        several = "; ".join(
            f"#{legal.index(m[0]) + 1} {m[0]}" if not m[1:] else m[-1] for m in found
        )
        raise InputError(f"{typed} could be several moves. Say which: {several}.")
    if found:
        return found[0]
    other = f" For '{at_place[0]}' type #{number}." if at_place else ""
    raise InputError(f"No move has the number {number}.{other} Play: {list_of_moves(legal)}.")


def _numbers_in(move: Move) -> list[str]:
    """That of the one card that it moves, or else of the seat that it names."""
    words = words_in(move)
    cards = [word.partition("=")[0] for word in words if word.partition("=")[0] in CARD_WORDS]
    if cards:
        return [cards[0][1:]] if len(cards) == 1 else []
    return [word for word in words if word.isdigit()][:1]


def _nameable(words: list[str], game: Game) -> list[Move]:
    """In some choices a person who does not name them has declined."""
    is_said = any(len(word) > 1 and str(game.choice).startswith(word) for word in words[:2])
    is_spelt_out = game.choice in words_of(game.rules).SPELT_OUT and not is_said
    return game.legal_moves()[: 1 if is_spelt_out else None]


def _one(words: list[str], game: Game, typed: str) -> list[Move]:
    """It may have to come after moves that show nothing, as a discard after 'hold skip'."""
    legal = game.legal_moves()
    for said in (words, [_SYNONYMS.get(word, word) for word in words[:1]] + words[1:]):
        if found := move_named(said, _nameable(said, game), typed):
            return [found]
    for silent in [move for move in legal if not len(stepper_of(game).log_of(move.code)[0])]:
        if (later := _after(game, [silent])) and (rest := _one(words, later, typed)):
            return [silent, *rest]
    return []


def _card_by_card(words: list[str], game: Game, typed: str) -> list[Move]:
    """As in "pass R1 R2 G5"."""
    verb = [word for word in words if word not in CARD_WORDS and not word.isdigit()]
    moves: list[Move] = []
    for card in words[len(verb) :]:
        later = _after(game, moves)
        if not (later and (move := _one([*verb, card], later, typed))):
            return []
        moves += move
    return moves


def _after(game: Game, moves: list[Move]) -> Game | None:
    """A copy, if the seat goes on from there without having learnt anything."""
    protocol, later = protocol_of(game.rules), game.copy()
    for move in moves:
        later.play(move)
        if later.seat != game.seat or not protocol.goes_on(str(game.choice), later.choice):
            return None
    return later
