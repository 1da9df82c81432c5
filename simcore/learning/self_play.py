"""Play games, and at each decision of one seat play its likeliest moves out to the round's end.

All moves meet the true hidden cards and the same later draws. Those are a fair sample of what the
seat cannot see, and only the labels come from them: the features are made from its view.
"""

from typing import Annotated

import numpy as np

from simcore.chance.standings import Standings, WinModel, is_tie_break, read_standings, stakes_at
from simcore.engine.state import BaseState, is_over
from simcore.engine.steps import Steps, begin_game, make_move, play_on
from simcore.engine.streams import RandomStream, address, happens, next_word, pick
from simcore.engine.view import MAX_CHOICES, CompiledPolicy, adopt, ask, check_stop
from simcore.jit import (
    Float32,
    Ref,
    Span,
    Struct,
    call,
    clear,
    copy,
    each,
    kernel,
    overlay,
    popcount,
    scratch,
    section,
)
from simcore.networks import forms
from simcore.networks.descent import Descent
from simcore.networks.network import (
    OPTION_FEATURES,
    POSITION_FEATURES,
    Activations,
    Candidates,
    add_option,
    features_of,
)
from simcore.policies.learned.choice import Learned
from simcore.search.playouts import Lookahead, Playout, play_out_truly

_TRIED = 4  # moves of a decision, at most
_CLOSE = 0.15  # to the best score, in spreads of a playout
_CURIOSITY = 0.3
_HIGH_STAKES = 0.15  # below these, only a share of the decisions is worth its playouts
_STRIDE = 7919  # a prime, so that a batch comes from many games


class Example(Struct):
    choice: int
    count: int
    position: Annotated[Span[Float32], POSITION_FEATURES]
    options: Annotated[Span[Float32], _TRIED * OPTION_FEATURES]
    win_chances: Annotated[Span[Float32], _TRIED]  # chances to win, against what is at stake


class _Tried(Struct):
    playouts: Annotated[Span[Playout], _TRIED]


class Field(Struct):
    """The learner's rivals in one game."""

    policy: Ref[CompiledPolicy]
    in_playouts: Ref[CompiledPolicy]  # expert stands in for the learner, who is slow
    win_model: Ref[WinModel]


class SelfPlay(Struct):
    steps: Steps
    describe: Annotated[Span[int], MAX_CHOICES]
    shares: Annotated[Span[float], MAX_CHOICES]
    game: Ref[BaseState]
    lookahead: Ref[Lookahead]  # whose own policy is how the learner goes on in a playout
    learner: Ref[CompiledPolicy]
    rivals: Span[Ref[Field]]  # game after game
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
def _moves_to_try(play: SelfPlay, candidates: Candidates, found: Activations, noise: float) -> int:
    """The set of the best move and those close to it. Any other has a small chance."""
    left = (1 << candidates.count) - 1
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
def _label(play: SelfPlay, candidates: Candidates, options: int, stakes: float) -> None:
    example, game, tried = play.examples[play.count], play.game, scratch(_Tried)
    clear(tried)
    example.choice, example.count = game.choice, 0
    copy(example.position, candidates.position)
    for option in each(options):
        features = section(example.options, example.count * OPTION_FEATURES, OPTION_FEATURES)
        copy(features, features_of(candidates, option))
        playout = tried.playouts[example.count]
        playout.choice, playout.move = game.choice, candidates.moves[option]
        example.count += 1
    playouts = section(tried.playouts, 0, example.count)
    play_out_truly(game, playouts, play.lookahead, next_word(play.stream))
    for place in range(example.count):
        example.win_chances[place] = playouts[place].win_chance / stakes
        play.turns += playouts[place].turns
    play.count += 1


@kernel
def _learners_move(play: SelfPlay, stakes: float) -> int:
    game, candidates, found = play.game, scratch(Candidates), scratch(Activations)
    view, has_room = game.views[game.seat], play.count < len(play.examples)
    share = min(stakes / _HIGH_STAKES, 1.0) * play.shares[game.choice]
    if not (happens(play.stream, share) and has_room):
        return ask(view, game.choice)
    check_stop(play.learner)
    view.choice, view.own = game.choice, play.learner.closures[game.choice].own
    if call(play.describe[game.choice], view, candidates) == 1:
        return candidates.moves[0]
    own = overlay(Learned, view.own)
    forms.evaluate(own.network, candidates, found)
    options = _moves_to_try(play, candidates, found, forms.noise_in(own.network, found))
    if popcount(options) > 1:
        _label(play, candidates, options, stakes)
    return candidates.moves[_best_among(found, options)]


@kernel
def _play_game(play: SelfPlay, seed: int, number: int) -> None:
    game, steps, now = play.game, play.steps, scratch(Standings)
    seat, field = number % game.players, play.rivals[number // game.players % len(play.rivals)]
    model = play.lookahead.win_model = field.win_model
    for other in range(game.players):
        adopt(game.views[other], play.learner if other == seat else field.policy)
        play.lookahead.policies[other] = field.in_playouts
    begin_game(steps, game, seed, number)
    address(play.stream, game.key, 0, game.players)
    read_standings(now, game)
    while not (is_over(game) or is_tie_break(model, now)):
        stakes, rounds = stakes_at(model, now, seat), game.round + 1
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
    rates: Span[float]  # likewise
    batch: int


@kernel
def _study(descent: Descent, example: Example) -> None:
    """Least squares on the differences between the moves, for only those decide."""
    candidates, found, offset = scratch(Candidates), scratch(Activations), 0.0
    candidates.count = 0
    copy(candidates.position, example.position)
    for place in range(example.count):
        copy(
            add_option(candidates, place),
            section(example.options, place * OPTION_FEATURES, OPTION_FEATURES),
        )
    forms.evaluate(descent.weights, candidates, found)
    for place in range(candidates.count):
        found.scores[place] -= example.win_chances[place]
        offset += found.scores[place] / candidates.count
    for place in range(candidates.count):
        found.scores[place] -= offset
    forms.add_gradient(descent, candidates, found, found.scores)


@kernel
def _learn(lesson: _Lesson) -> None:
    count = len(lesson.examples)
    for index in range(count):
        example = lesson.examples[index * (_STRIDE if count % _STRIDE else 1) % count]
        descent = lesson.descents[example.choice]
        _study(descent, example)
        if descent.waiting >= lesson.batch:
            forms.take_step(descent, lesson.rates[example.choice])


def learn(descents: np.ndarray, examples: np.ndarray, rates: np.ndarray, batch: int) -> None:
    _learn(_Lesson(descents=descents, examples=examples, rates=rates, batch=batch))
