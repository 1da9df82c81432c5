"""A whole position as versioned TOML, and one seat's observation of it."""

from collections.abc import Callable
from typing import Any

import msgspec

from simcore.engine.protocol import GAME_OVER
from simcore.engine.streams import style_of
from simcore.games import protocol_of
from simcore.jit import UInt64
from simcore.jit.kernel import entry_of
from simcore.notation.cards import Cards, drawn_out, names_of
from simcore.notation.documents import POSITION_FORMAT, Data, Shape, document_text, rules_table
from simcore.notation.notation import Described, notation_of
from simcore.notation.position import Position
from simcore.rules.model import Rules
from simcore.rules.rule_file import inline

_PLAIN = {int, bool, str}


def _description(rules: Rules, game: Any) -> Described:
    if game.choice == GAME_OVER:
        winners = [seat for seat in range(game.players) if game.wins[seat]]
        found = Described({"winners": winners}, [{}] * game.players, [{}] * game.players)
    else:
        found = notation_of(rules).describe(rules, game)
        found.table = {"starter": game.starter} | found.table
    found.table = {"round": game.round} | found.table
    found.seats = [
        {"score": score, **seat}
        for score, seat in zip(game.scores.tolist(), found.seats, strict=False)
    ]
    return found


def observation(rules: Rules, game: Any, seat: int) -> Data:
    found = _description(rules, game)
    # What another seat is being asked would tell of its cards.
    is_asked = game.choice != GAME_OVER and game.seat == seat
    own = {
        "seat": seat,
        "choice": protocol_of(rules).choice_names[game.choice] if is_asked else None,
    }
    own |= found.deduced[seat] if found.deduced else {}
    seen = {**own, **found.private[seat], **found.table, **found.evident, "seats": found.seats}
    return _as_text(seen)


def _as_text(value: Any) -> Any:
    """Plain data, with cards by their names."""
    kind = type(value)
    if kind is dict:
        plain = value.copy()
        for key, item in value.items():
            if type(item) not in _PLAIN:
                plain[key] = item.text if isinstance(item, Cards) else _as_text(item)
        return plain
    if kind is list:
        return [item if type(item) in _PLAIN else _as_text(item) for item in value]
    if isinstance(value, Cards):
        return value.text
    return _as_text(msgspec.structs.asdict(value)) if isinstance(value, Shape) else value


def _said(data: Data) -> Data:
    """Without the keys that have nothing to say, but for those whose absence means something."""
    return {
        key: value
        for key, value in data.items()
        if key in ("winners", "hidden", "phase_deck")
        or (value is not False and (value or value == 0))
    }


def _filled(data: Data, form: Callable[[Any], Any]) -> Data:
    return {key: form(_as_text(value)) for key, value in _said(data).items()}


def position_of(rules: Rules, game: Any) -> Position:
    """Of a round, with every hand. It says nothing of the order of the hidden cards."""
    found, shape = _description(rules, game), notation_of(rules).position
    seats = zip(found.seats, found.private, strict=True)
    return shape(
        seats=[shape.SEAT(**_said(public | private)) for public, private in seats],
        seat=game.seat,
        choice=protocol_of(rules).choice_names[max(game.choice, 0)],
        **_said(found.table | found.hidden),
    )


def to_data(rules: Rules, game: Any, form: Callable[[Any], Any] = lambda value: value) -> Data:
    """All but the format and the rules."""
    found, document = _description(rules, game), Data()
    if game.choice != GAME_OVER:
        hidden, stream = drawn_out(game.deck)
        document |= {"seat": game.seat, "choice": protocol_of(rules).choice_names[game.choice]}
        found.hidden = {"hidden": names_of(hidden)} | found.hidden
        streams = [f"{view.stream.state:016x}" for view in game.views]
        found.engine = {"key": f"{game.key:016x}", "pile": stream, "seats": streams} | found.engine
        styles, drawn = [view.style for view in game.views], entry_of(style_of, UInt64, int)
        if styles != [drawn(game.key, seat) for seat in range(game.players)]:  # after a redeal
            found.engine["styles"] = styles
    document = _filled(document | found.table | found.hidden, form)
    seats = zip(found.seats, found.private, strict=True)
    document["seats"] = [_filled(public | private, form) for public, private in seats]
    return document | ({"engine": _filled(found.engine, form)} if found.engine else {})


def to_text(rules: Rules, game: Any) -> str:
    document = {"format": POSITION_FORMAT} | to_data(rules, game, inline)
    document["rules"] = rules_table(rules)
    return document_text("A meldlab position; docs/game.md explains it.", rules, document)
