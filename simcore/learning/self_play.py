"""Play games, and at each decision of one seat play its likeliest moves out to the round's end.

All moves meet the true hidden cards and the same later draws. Those are a fair sample of what the
seat cannot see, and only the labels come from them: the features are made from its view.
"""

from typing import Annotated

import numpy as np

from simcore.chance.standings import (
    Standings,
    WinModel,
    chance_to_win,
    is_tie_break,
    read_standings,
    stakes_at,
)
from simcore.engine.deck import shuffle_ahead
from simcore.engine.seat import Chooser, adopt, ask, check_stop
from simcore.engine.state import BaseState, is_over
from simcore.engine.steps import NO_SEATS, Steps, begin_game, make_move, play_on
from simcore.engine.streams import RandomStream, address, happens, pick
from simcore.jit import (
    Float32,
    Ref,
    Span,
    Struct,
    call,
    copy,
    copy_start,
    each,
    kernel,
    overlay,
    popcount,
    scratch,
    section,
)
from simcore.networks import gated
from simcore.networks.descent import Descent, add_gradient, take_step
from simcore.networks.network import (
    OPTION_FEATURES,
    POSITION_FEATURES,
    Activations,
    Slate,
    add_option,
    features_of,
)
from simcore.policies.learned.choice import Learned, noise_of, score_moves

_TRIED = 4  # moves of a decision, at most
_CLOSE = 0.15  # to the best score, in spreads of a playout
_CURIOSITY = 0.3
_HIGH_STAKES = 0.15  # below these, only a share of the decisions is worth its playouts
_ALIGNED_DRAWS = 24
_STRIDE = 7919  # a prime, so that a batch comes from many games


class Example(Struct):
    choice: int
    count: int
    position: Annotated[Span[Float32], POSITION_FEATURES]
    options: Annotated[Span[Float32], _TRIED * OPTION_FEATURES]
    merits: Annotated[Span[Float32], _TRIED]  # chances to win, against what is at stake


class SelfPlay(Struct):
    steps: Steps
    describe: int
    learned: int  # the set of choices
    game: Ref[BaseState]
    start: Ref[BaseState]
    playout: Ref[BaseState]
    model: Ref[WinModel]
    learner: Ref[Chooser]
    own_model: Ref[Chooser]  # how the learner goes on in a playout
    expert: Ref[Chooser]
    rivals: Span[Ref[Chooser]]  # game after game
    learned_rivals: int  # the set of those that are the learner itself
    faces_itself: bool
    stream: RandomStream
    examples: Span[Example]
    count: int
    turns: int  # in all playouts


@kernel
def _best_among(found: Activations, options: int) -> int:
    best = -1
    for option in each(options):
        best = option if best < 0 or found.scores[option] > found.scores[best] else best
    return best


@kernel
def _prepare_playouts(play: SelfPlay, seat: int) -> None:
    game, start = play.game, play.start
    copy_start(start, game, game.size)
    start.aligns_draws = True
    shuffle_ahead(start.deck, min(start.deck.unshuffled & ~3, _ALIGNED_DRAWS))
    for other in range(game.players):
        if other == seat:
            adopt(start.views[other], play.own_model)
        elif play.faces_itself:
            adopt(start.views[other], play.expert)


@kernel
def _moves_to_try(play: SelfPlay, slate: Slate, found: Activations, noise: float) -> int:
    """The set of the best move and those close to it. Any other has a small chance."""
    left = (1 << slate.count) - 1
    best = _best_among(found, left)
    tried, least = 1 << best, found.scores[best] - _CLOSE * noise
    while left != tried and popcount(tried) < _TRIED - 1:
        option = _best_among(found, left ^ tried)
        if found.scores[option] < least:
            break
        tried |= 1 << option
    if left != tried and happens(play.stream, _CURIOSITY):
        tried |= 1 << pick(play.stream, left ^ tried)
    return tried


@kernel
def _label(play: SelfPlay, slate: Slate, options: int, stakes: float) -> None:
    example, playout, seat = play.examples[play.count], play.playout, play.game.seat
    _prepare_playouts(play, seat)
    example.choice, example.count = play.game.choice, 0
    copy(example.position, slate.position)
    for option in each(options):
        features = section(example.options, example.count * OPTION_FEATURES, OPTION_FEATURES)
        copy(features, features_of(slate, option))
        copy_start(playout, play.start, play.start.size)
        make_move(play.steps, playout, slate.moves[option])
        play_on(play.steps, playout, NO_SEATS, playout.round + 1)
        example.merits[example.count] = chance_to_win(play.model, playout, seat) / stakes
        example.count += 1
        play.turns += playout.turns - play.game.turns
    play.count += 1


@kernel
def _learners_move(play: SelfPlay, stakes: float) -> int:
    game, slate, found = play.game, scratch(Slate), scratch(Activations)
    view, has_room = game.views[game.seat], play.count < len(play.examples)
    is_studied = play.learned >> game.choice & 1 and happens(play.stream, stakes / _HIGH_STAKES)
    if not (is_studied and has_room):
        return ask(view, game.choice)
    check_stop(play.learner)
    view.choice, view.own = game.choice, play.learner.closures[game.choice].own
    if call(play.describe, view, slate) == 1:
        return slate.moves[0]
    own = overlay(Learned, view.own)
    score_moves(own.network, own.is_gated, slate, found)
    options = _moves_to_try(play, slate, found, noise_of(own, found))
    if popcount(options) > 1:
        _label(play, slate, options, stakes)
    return slate.moves[_best_among(found, options)]


@kernel
def _play_game(play: SelfPlay, seed: int, number: int) -> None:
    game, steps, now = play.game, play.steps, scratch(Standings)
    seat, rival = number % game.players, number // game.players % len(play.rivals)
    field, play.faces_itself = play.rivals[rival], play.learned_rivals >> rival & 1 != 0
    for other in range(game.players):
        adopt(game.views[other], play.learner if other == seat else field)
    begin_game(steps, game, seed, number)
    address(play.stream, game.key, 0, game.players)
    read_standings(now, game)
    while not (is_over(game) or is_tie_break(play.model, now)):
        stakes, rounds = stakes_at(play.model, now, seat), game.round + 1
        play_on(steps, game, 1 << seat, rounds)
        while game.choice >= 0:
            make_move(steps, game, _learners_move(play, stakes))
            play_on(steps, game, 1 << seat, rounds)
        read_standings(now, game)


@kernel
def play_games(play: SelfPlay, seed: int, first: int, last: int) -> None:
    play.count = play.turns = 0
    for number in range(first, last + 1):
        _play_game(play, seed, number)


class _Lesson(Struct):
    descents: Span[Descent]  # by choice
    examples: Span[Example]
    rate: float
    batch: int
    are_gated: bool


@kernel
def _study(descent: Descent, is_gated: bool, example: Example) -> None:
    """Least squares on the differences between the moves, for only those decide."""
    slate, found, offset = scratch(Slate), scratch(Activations), 0.0
    slate.count = 0
    copy(slate.position, example.position)
    for place in range(example.count):
        copy(
            add_option(slate, place),
            section(example.options, place * OPTION_FEATURES, OPTION_FEATURES),
        )
    score_moves(descent.weights, is_gated, slate, found)
    for place in range(slate.count):
        found.scores[place] -= example.merits[place]
        offset += found.scores[place] / slate.count
    for place in range(slate.count):
        found.scores[place] -= offset
    if is_gated:
        gated.add_gradient(descent, slate, found, found.scores)
    else:
        add_gradient(descent, slate, found, found.scores)


@kernel
def _learn(lesson: _Lesson) -> None:
    count = len(lesson.examples)
    for index in range(count):
        example = lesson.examples[index * (_STRIDE if count % _STRIDE else 1) % count]
        descent = lesson.descents[example.choice]
        _study(descent, lesson.are_gated, example)
        if descent.waiting >= lesson.batch and lesson.are_gated:
            gated.take_step(descent, lesson.rate)
        elif descent.waiting >= lesson.batch:
            take_step(descent, lesson.rate)


def learn(descents: np.ndarray, examples: np.ndarray, **settings: float) -> None:
    _learn(_Lesson(descents=descents, examples=examples, **settings))
