"""The one check of a position, which also makes a game of it."""

from typing import Any

from simcore.engine.log import whole_win
from simcore.engine.protocol import GAME_OVER
from simcore.engine.scoreboard import Scoreboard
from simcore.engine.state import Start
from simcore.errors import quoted, suggestion
from simcore.games import protocol_of
from simcore.limits import MAX_ROUND_POINTS, MAX_ROUNDS, MAX_SCORE
from simcore.notation.documents import Data, require, shaped
from simcore.notation.notation import notation_of
from simcore.notation.position import Position
from simcore.rules.model import Rules


def position_in(data: Data, rules: Rules) -> Position:
    require(not {"moves", "lines"} & data.keys(), "it is the record of a game")
    require(data.get("seats"), "it has no [[seats]], as the text of a `Game` has")
    return shaped(data, notation_of(rules).position, rules)


def start_of(position: Position, rules: Rules) -> Start:
    """From which its game is begun, before `complete` does the rest."""
    players, number = rules.read_players(len(position.seats)), position.round or 0
    last = (rules.rounds or MAX_ROUNDS) - (position.winners is None)
    if rules.round_limit and position.winners is None and not getattr(position, "tiebreak", False):
        last = rules.round_limit - 1
    require(number <= last, f"its 'round' is past the last, which is {last}")
    scores = tuple(seat.score for seat in position.seats)
    most = MAX_SCORE + number * MAX_ROUND_POINTS
    require(max(scores) <= most, f"a score is past the limit of {most:,}")
    for seat in [position.seat, position.starter or 0, *(position.winners or ())]:
        require(seat < players, f"there is no seat {seat} among {players}, counted from 0")
    return Scoreboard(scores, round=number, starter=position.starter).as_start(players)


def complete_game(position: Position, rules: Rules, game: Any) -> None:
    if position.winners is not None:
        _complete_ending(position, set(position.winners), rules, game)
        return
    protocol, choice = protocol_of(rules), position.choice
    choices = protocol.asked_under(rules)
    hint = suggestion(choice, choices).rstrip(".?")
    require(choice in choices, f"there is no choice {quoted(choice)}. {hint}")
    game.seat, game.choice = position.seat, protocol.choice_names.index(choice)
    notation_of(rules).complete(rules, position, game)
    if position.engine.pile is not None:
        game.deck.stream.state = position.engine.pile
    for view, word in zip(game.views, position.engine.seats, strict=False):
        view.stream.state = word
    for view, style in zip(game.views, position.engine.styles, strict=False):
        view.style = style


def _complete_ending(position: Position, winners: set[int], rules: Rules, game: Any) -> None:
    position.require_unset(
        *set(position.__struct_fields__) - {"winners", "round", "seats", "engine"}
    )
    seats = range(game.players)
    scores = game.scores[seats]
    is_at_limit = 0 < rules.score_limit <= max(scores) or 0 < rules.round_limit <= game.round
    if rules.target:
        is_right = winners == {n for n in seats if scores[n] >= rules.target} and len(winners) < 2
    elif rules.rounds:
        best = max(rules.score_sign * scores)
        is_right = winners == {n for n in seats if rules.score_sign * scores[n] == best}
    elif is_at_limit:  # the phases, which decide first, are not told
        is_right = len({scores[seat] for seat in winners}) == 1
    else:
        is_right = len(winners) < 2 or not rules.is_race
    require(is_right, f"the 'winners' {sorted(winners)} do not go with the scores")
    last = rules.rounds if winners else MAX_ROUNDS
    if position.round is not None and last and not is_at_limit:
        require(game.round == last, f"with these 'winners' the 'round' is {last}")
    game.wins = [whole_win(game.players) // len(winners) if n in winners else 0 for n in seats]
    game.choice, game.finished = GAME_OVER, bool(winners)
