"""A whole position as versioned TOML, and one seat's observation of it."""

from typing import Any

from simcore.engine.protocol import GAME_OVER
from simcore.engine.records import whole_win
from simcore.errors import quoted, suggestion
from simcore.limits import MAX_ROUNDS, MAX_SCORE
from simcore.play.documents import document_text, read_document, rules_table
from simcore.play.families import family_of
from simcore.play.family import Family
from simcore.play.position import Data, Description, Fields, drawn_out, names_of
from simcore.play.scoreboard import Scoreboard
from simcore.play.stepper import Stepper
from simcore.rules.model import Rules
from simcore.rules.rule_file import inline

FORMAT_VERSION = 1


def _description(family: Family, game: Any) -> Description:
    if game.choice == GAME_OVER:
        winners = [seat for seat in range(game.players) if game.wins[seat]]
        found = Description({"winners": winners}, [{}] * game.players, [{}] * game.players)
    else:
        found = family.describe(game)
        found.table = {"starter": game.starter} | found.table
    found.table = {"round": game.round} | found.table
    found.seats = [{"score": int(game.scores[n])} | seat for n, seat in enumerate(found.seats)]
    return found


def observation(family: Family, game: Any, seat: int) -> Data:
    found = _description(family, game)
    # What another seat is being asked would tell of its cards.
    is_asked = game.choice != GAME_OVER and game.seat == seat
    own = {"seat": seat, "choice": family.protocol.choices[game.choice] if is_asked else None}
    own |= found.deduced[seat] if found.deduced else {}
    return own | found.private[seat] | found.table | found.evident | {"seats": found.seats}


def _filled(data: Data) -> Data:
    """Without the keys that have nothing to say, but for those whose absence means something."""
    return {
        key: inline(value)
        for key, value in data.items()
        if key in ("winners", "hidden", "phase_deck")
        or (value is not False and value not in ("", []))
    }


def to_text(family: Family, game: Any) -> str:
    found, rules = _description(family, game), family.rules
    document: Data = {"format": FORMAT_VERSION}
    if game.choice != GAME_OVER:
        hidden, stream = drawn_out(game.deck)
        document |= {"seat": game.seat, "choice": family.protocol.choices[game.choice]}
        found.hidden = {"hidden": names_of(hidden)} | found.hidden
        streams = [f"{view.stream.state:016x}" for view in game.views]
        found.engine = {"key": f"{game.key:016x}", "pile": stream, "seats": streams} | found.engine
    document = _filled(document | found.table | found.hidden)
    document["seats"] = [_filled(a | b) for a, b in zip(found.seats, found.private, strict=True)]
    document["rules"] = rules_table(rules)
    document |= {"engine": _filled(found.engine)} if found.engine else {}
    return document_text("A meldlab position; docs/game.md explains it.", rules, document)


def from_text(text: str) -> Stepper:
    return read_document(text, "position", FORMAT_VERSION, _restored)


def _restored(fields: Fields, rules: Rules) -> Stepper:
    family, players = family_of(rules), len(fields.seats)
    rules.read_players(players)
    is_over = fields.has("winners")
    board = Scoreboard(
        scores=tuple(seat.number("score", 0, MAX_SCORE, 0) for seat in fields.seats),
        round=fields.number("round", 0, (family.rules.rounds or MAX_ROUNDS) - (not is_over), 0),
    )
    stepper = Stepper(family, players)
    stepper.begin(board.as_start(players), fields.table("engine").word("key", 0))
    game = stepper.game
    if is_over:
        winners = set(fields.numbers("winners", 0, players - 1))
        game.wins = [
            whole_win(players) // len(winners) if n in winners else 0 for n in range(players)
        ]
        game.choice, game.finished = GAME_OVER, bool(winners)
    else:
        _restore_round(family, game, fields)
    return stepper


def _restore_round(family: Family, game: Any, fields: Fields) -> None:
    choices, choice, last = family.protocol.choices, fields.value("choice"), game.players - 1
    hint = suggestion(str(choice), choices).rstrip(".?")
    fields.require(choice in choices, f"there is no choice {quoted(choice)}. {hint}")
    game.starter = fields.number("starter", 0, last, game.starter)
    game.seat, game.choice = fields.number("seat", 0, last), choices.index(choice)
    family.restore(game, fields)
    engine = fields.table("engine")
    game.deck.stream.state = engine.word("pile", game.deck.stream.state)
    for view, word in zip(game.views, engine.items("seats"), strict=False):
        view.stream.state = engine.hexadecimal("seats", word)
