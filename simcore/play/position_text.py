"""A whole position as versioned TOML, and one seat's observation of it."""

from collections.abc import Callable
from typing import Any

from simcore.engine.protocol import GAME_OVER
from simcore.engine.records import whole_win
from simcore.errors import quoted, suggestion
from simcore.limits import MAX_ROUND_POINTS, MAX_ROUNDS, MAX_SCORE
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


def _filled(data: Data, form: Callable[[Any], Any]) -> Data:
    """Without the keys that have nothing to say, but for those whose absence means something."""
    return {
        key: form(value)
        for key, value in data.items()
        if key in ("winners", "hidden", "phase_deck")
        or (value is not False and value not in ("", []))
    }


def to_data(family: Family, game: Any, form: Callable[[Any], Any] = lambda value: value) -> Data:
    """All but the format and the rules."""
    found, document = _description(family, game), Data()
    if game.choice != GAME_OVER:
        hidden, stream = drawn_out(game.deck)
        document |= {"seat": game.seat, "choice": family.protocol.choices[game.choice]}
        found.hidden = {"hidden": names_of(hidden)} | found.hidden
        streams = [f"{view.stream.state:016x}" for view in game.views]
        found.engine = {"key": f"{game.key:016x}", "pile": stream, "seats": streams} | found.engine
    document = _filled(document | found.table | found.hidden, form)
    seats = zip(found.seats, found.private, strict=True)
    document["seats"] = [_filled(public | private, form) for public, private in seats]
    return document | ({"engine": _filled(found.engine, form)} if found.engine else {})


def to_text(family: Family, game: Any) -> str:
    document = {"format": FORMAT_VERSION} | to_data(family, game, inline)
    document["rules"] = rules_table(family.rules)
    return document_text("A meldlab position; docs/game.md explains it.", family.rules, document)


def from_text(text: str) -> Stepper:
    return read_document(text, "position", FORMAT_VERSION, restored)


def restored(fields: Fields, rules: Rules) -> Stepper:
    fields.require(not fields.has("moves"), "it has 'moves', so it is the record of a game")
    fields.require(fields.seats, "it has no [[seats]], as the text of a `Game` has")
    family, players = family_of(rules), rules.read_players(len(fields.seats))
    is_over = fields.has("winners")
    number = fields.number("round", 0, (rules.rounds or MAX_ROUNDS) - (not is_over), 0)
    most = MAX_SCORE + number * MAX_ROUND_POINTS
    scores = tuple(seat.number("score", 0, most, 0) for seat in fields.seats)
    stepper = Stepper(family, players)
    start = Scoreboard(scores, round=number).as_start(players)
    stepper.begin(start, fields.table("engine").word("key", 0))
    (_restore_ending if is_over else _restore_round)(family, stepper.game, fields)
    return stepper


def _restore_ending(family: Family, game: Any, fields: Fields) -> None:
    rules, seats = family.rules, range(game.players)
    winners, scores = set(fields.numbers("winners", 0, game.players - 1)), game.scores[seats]
    is_at_limit = 0 < rules.score_limit <= max(scores)
    if rules.target:
        is_right = winners == {n for n in seats if scores[n] >= rules.target} and len(winners) < 2
    elif rules.rounds:
        best = max(family.score_sign * scores)
        is_right = winners == {n for n in seats if family.score_sign * scores[n] == best}
    elif is_at_limit:  # the phases, which decide first, are not told
        is_right = len({scores[seat] for seat in winners}) == 1
    else:
        is_right = len(winners) < 2 or not family.is_race
    fields.require(is_right, f"the 'winners' {sorted(winners)} do not go with the scores")
    last = rules.rounds if winners else MAX_ROUNDS
    if fields.has("round") and last and not is_at_limit:
        fields.require(game.round == last, f"with these 'winners' the 'round' is {last}")
    game.wins = [whole_win(game.players) // len(winners) if n in winners else 0 for n in seats]
    game.choice, game.finished = GAME_OVER, bool(winners)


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
