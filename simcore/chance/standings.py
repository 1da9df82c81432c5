"""How a game stands between two rounds, and a fitted chance to win from there."""

import math
from typing import Annotated

from simcore.engine.log import LISTED_PHASES, Assets
from simcore.engine.state import BaseState, share_of_win
from simcore.jit import Float32, Int8, Int16, Int32, Span, Struct, each, kernel, overlay, scratch
from simcore.limits import MAX_PHASES, MAX_PLAYERS
from simcore.networks.network import Activations, Candidates, add_option, clear_candidates, evaluate

_CLOSE = 3  # phases or rounds from the end, or from the lead, that are told apart one by one


class Standings(Struct):
    scores: Annotated[Span[Int32], MAX_PLAYERS]
    progress: Annotated[Span[Int8], MAX_PLAYERS]
    assets: Annotated[Span[Assets], MAX_PLAYERS]
    round: Int16  # that comes next
    starter: Int8
    players: Int8


class WinModel(Struct):
    """For one rule set and size of table."""

    weights: Span[Float32]
    work: Annotated[Span[float], MAX_PHASES + 1]  # the rounds still needed, by progress
    swing: float  # the spread of a seat's points in a round
    pace: float  # and their mean
    phases: int  # in a race; else 0
    rounds: int  # after which the game ends, if any
    target_score: int  # at which the game ends, if any
    sign: int
    is_mixed: bool  # the players differ, so it matters where each sits from the one who asks


class _Game(Struct):
    urgency: Float32
    root_urgency: Float32
    to_go: Float32
    leaders: Float32
    ends_within: Annotated[Span[Float32], _CLOSE]


class _Player(Struct):
    """Most are measured against the luck that is still to come."""

    behind: Float32
    against_mean: Float32
    behind_by: Annotated[Span[Float32], _CLOSE]
    left: Annotated[Span[Float32], _CLOSE]
    ease: Float32  # of its next phase
    points_behind: Float32
    points_against_mean: Float32
    points_against_peers: Float32  # who are on its phase or further
    leads_peers: Float32
    points_to_goal: Float32
    reach: Float32
    starts: Float32
    place_in_turn: Float32
    saved_wilds: Float32
    saved_others: Float32
    phases_left: Annotated[Span[Float32], LISTED_PHASES]
    sits_at: Annotated[Span[Float32], MAX_PLAYERS]


@kernel
def squashed(value: float) -> float:
    """Into -1 to 1."""
    return value / (1 + abs(value))


@kernel
def _rounds_to_go(model: WinModel, now: Standings) -> float:
    most, highest = 0, 0
    for seat in range(now.players):
        most, highest = max(most, now.progress[seat]), max(highest, now.scores[seat])
    to_go = model.work[most] if model.phases else model.rounds - now.round
    if model.phases and model.rounds:
        to_go = min(to_go, model.rounds - now.round)
    if model.target_score:
        by_score = 0.5 + (model.target_score - highest) / model.pace
        to_go = min(to_go, by_score) if model.phases or model.rounds else by_score
    return max(to_go, 0.5)


@kernel
def _describe_race(
    player: _Player, model: WinModel, now: Standings, seat: int, luck: float
) -> None:
    own, most, mean = now.progress[seat], 0, 0.0
    for other in range(now.players):
        most, mean = max(most, now.progress[other]), mean + model.work[now.progress[other]]
    player.behind = (model.work[own] - model.work[most]) * luck / 2
    player.against_mean = (model.work[own] - mean / now.players) * luck / 2
    player.ease = 1 / (model.work[own] - model.work[own + 1])
    for step in range(_CLOSE):
        player.behind_by[step] = most - own == step
        player.left[step] = model.phases - own == step + 1


@kernel
def _describe_points(
    player: _Player, model: WinModel, now: Standings, seat: int, luck: float
) -> None:
    rivals, peers, mean = -math.inf, -math.inf, 0.0
    for other in range(now.players):
        lead = model.sign * (now.scores[other] - now.scores[seat]) * luck / model.swing
        if other != seat:
            rivals, mean = max(rivals, lead), mean + lead / now.players
            peers = max(peers, lead) if now.progress[other] >= now.progress[seat] else peers
    player.points_behind = 2 * squashed(rivals / 2)
    player.points_against_mean = 4 * squashed(mean / 4)
    player.points_against_peers = squashed(peers) if peers > -math.inf else -1.0
    player.leads_peers = peers < 0
    if model.target_score:
        to_goal = (model.target_score - now.scores[seat]) / model.swing
        player.points_to_goal, player.reach = squashed(to_goal / 4), 1 / (0.5 + to_goal)


@kernel
def describe_standings(candidates: Candidates, model: WinModel, now: Standings, asker: int) -> None:
    clear_candidates(candidates)
    game, to_go = overlay(_Game, candidates.position), _rounds_to_go(model, now)
    luck = 1 / math.sqrt(to_go)
    game.urgency, game.root_urgency, game.to_go = 1 / to_go, luck, squashed(to_go / 5)
    for step in range(_CLOSE):
        game.ends_within[step] = to_go <= step + 1
    for seat in range(now.players):
        player = overlay(_Player, add_option(candidates, seat))
        place = (seat - now.starter) % now.players
        if model.phases:
            _describe_race(player, model, now, seat, luck)
            game.leaders += player.behind_by[0] / now.players
        _describe_points(player, model, now, seat, luck)
        player.starts, player.place_in_turn = place == 0, place / now.players
        assets = now.assets[seat]
        for phase in each(assets.phases_left):
            player.phases_left[phase] = luck
        player.saved_wilds = assets.saved_wilds * luck
        player.saved_others = assets.saved_others * luck / 3
        player.sits_at[(seat - asker) % now.players] = model.is_mixed / luck / 2


@kernel
def softmax(scores: Span[float], count: int) -> None:
    """Softmax, in place."""
    most, whole = -math.inf, 0.0
    for seat in range(count):
        most = max(most, scores[seat])
    for seat in range(count):
        scores[seat] = math.exp(scores[seat] - most)
        whole += scores[seat]
    for seat in range(count):
        scores[seat] /= whole


@kernel
def is_tie_break(model: WinModel, now: Standings) -> bool:
    """For a game that is not over, though somebody has made the last phase."""
    found = False
    for seat in range(now.players):
        found |= 0 < model.phases == now.progress[seat]
    return found


@kernel
def _share_of_tie(model: WinModel, now: Standings, seat: int) -> float:
    tied, is_beaten = 0, now.progress[seat] < model.phases
    for other in range(now.players):
        if now.progress[other] == model.phases:
            tied += now.scores[other] == now.scores[seat]
            is_beaten |= now.scores[other] < now.scores[seat]
    return 0.0 if is_beaten else 1 / tied


@kernel
def chance_from(model: WinModel, now: Standings, seat: int) -> float:
    """In a game that goes on."""
    if is_tie_break(model, now):
        return _share_of_tie(model, now, seat)
    candidates, found = scratch(Candidates), scratch(Activations)
    describe_standings(candidates, model, now, seat)
    evaluate(model.weights, candidates, found)
    softmax(found.scores, now.players)
    return found.scores[seat]


@kernel
def stakes_at(model: WinModel, now: Standings, seat: int) -> float:
    """Roughly how much the next round can move the seat's chance."""
    chance = chance_from(model, now, seat)
    return (chance * (1 - chance) + 0.04) / math.sqrt(_rounds_to_go(model, now))


@kernel
def read_standings(now: Standings, game: BaseState) -> None:
    now.players, now.round, now.starter = game.players, game.round, game.starter
    for seat in range(game.players):
        now.scores[seat], now.progress[seat] = game.scores[seat], game.rows[seat].progress
        now.assets[seat] = game.rows[seat].assets


@kernel
def chance_to_win(model: WinModel, game: BaseState, seat: int) -> float:
    if game.finished:
        return share_of_win(game, seat)
    now = scratch(Standings)
    read_standings(now, game)
    return chance_from(model, now, seat)


@kernel
def chance_as_seen(model: WinModel, game: BaseState, seat: int) -> float:
    """Between two rounds, and blind to which of the rivals' saved cards are wilds."""
    now = scratch(Standings)
    read_standings(now, game)
    for other in range(game.players):
        if other != seat:
            now.assets[other].saved_others += now.assets[other].saved_wilds
            now.assets[other].saved_wilds = 0
    return chance_from(model, now, seat)
