"""Where one policy moves otherwise than another would, play both moves out.

Both meet the true hidden cards and the same later draws, and the other policy plays the seat from
there. Over a game, the differences in the chance to win add up to the first policy's lead.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from simcore.catalog.lookahead import compile_policy, lookahead_of
from simcore.catalog.spec import PolicySpec
from simcore.engine.state import BaseState
from simcore.engine.streams import FOR_FORKS, RandomStream, address, next_word
from simcore.engine.view import BaseView, CompiledPolicy, ask_instead, run_closure
from simcore.games import protocol_of
from simcore.jit import (
    Int8,
    Int16,
    Int32,
    Ref,
    Span,
    Struct,
    call,
    clear,
    kernel,
    lowest,
    overlay,
    scratch,
    section,
)
from simcore.jit.kernel import address_of
from simcore.limits import MAX_ROUNDS, MAX_TURNS
from simcore.rules.model import Rules
from simcore.search.playouts import Lookahead, Playout, play_out_truly
from simcore.tips.facts import CompiledFact, Fact, Options, item_at, value_of
from simcore.tips.interpreter import compile_facts
from simcore.tips.tip import facts_of

WHOLE = 1 << 24  # a chance of 1. Differences are integers, so that they add up in any order
MOST_IN_DEAL = 6 * MAX_ROUNDS * MAX_TURNS
_SAMPLES_FOR_SEARCH = 32
_POSITION_FACTS, _MOVE_FACTS = 32, 20  # at most


@dataclass(frozen=True)
class Forks:
    """What a job's first policy is set against."""

    other: PolicySpec
    samples: int = 1  # playouts of each move
    has_facts: bool = True
    keeps_agreements: bool = False  # the decisions in which the two agree get a row too
    fitted_to: PolicySpec | None = None  # in place of the other, for the chance to win


class Answer(Struct):
    item: Int16  # what the move names, as a tip sees it; NO_MOVE if it declines
    facts: Annotated[Span[Int16], _MOVE_FACTS]


class Situation(Struct):
    game: int
    difference: Int32  # the first policy's move less the other's, out of WHOLE
    decision: Int32  # how many the seat has made in this game, of the choices that are forked
    round: Int16
    seat: Int8
    choice: Int8
    differs: bool
    facts: Annotated[Span[Int32], _POSITION_FACTS]
    first: Answer
    other: Answer


class _Pair(Struct):
    playouts: Annotated[Span[Playout], 2]


class Forker(Struct):
    """What all of a policy's forked choices share."""

    game: Ref[BaseState]
    policy: Ref[CompiledPolicy]
    lookahead: Ref[Lookahead]  # whose own policy is the other
    memory: Span[int]  # the other's
    samples: int
    keeps_agreements: bool
    rows: Span[Situation]
    facts: Span[CompiledFact]
    list_options: int
    stream: RandomStream
    number: int  # of the game that `decisions` counts in, from 1
    decisions: int
    is_forking: bool  # so that a fault is not blamed on the first policy


class _ForkedChoice(Struct):
    forker: Ref[Forker]
    facts: Span[CompiledFact]  # of its moves


@kernel
def _difference(forker: Forker, move: int, other: int) -> int:
    pair, total = scratch(_Pair), 0.0
    clear(pair)
    first, second = pair.playouts[0], pair.playouts[1]
    first.choice, first.move = forker.game.choice, move
    second.choice, second.move = forker.game.choice, other
    for _ in range(forker.samples):
        play_out_truly(
            forker.game, section(pair.playouts, 0, 2), forker.lookahead, next_word(forker.stream)
        )
        total += first.win_chance - second.win_chance
    return round(total * WHOLE / forker.samples)


@kernel
def _describe(answer: Answer, own: _ForkedChoice, view: BaseView, move: int) -> None:
    options = scratch(Options)
    call(own.forker.list_options, view, move, options)
    member = lowest(options.usual)
    answer.item, item = member - 1, item_at(options, member)
    for index in range(len(own.facts)):
        answer.facts[index] = value_of(own.facts[index], view, item) if member else 0


@kernel
def _add_row(own: _ForkedChoice, view: BaseView, move: int, other: int) -> None:
    forker, game = own.forker, own.forker.game
    row = forker.rows[game.log.situation_count]
    game.log.situation_count += 1
    row.game, row.round, row.seat, row.choice = game.number, game.round, view.seat, view.choice
    row.decision, row.differs = forker.decisions, move != other
    row.difference = _difference(forker, move, other) if move != other else 0
    if len(forker.facts):
        for index in range(len(forker.facts)):
            row.facts[index] = value_of(forker.facts[index], view, 0)
        _describe(row.first, own, view, move)
        _describe(row.other, own, view, other)


@kernel
def _forked_choice(view: BaseView) -> int:
    own, choice, before = overlay(_ForkedChoice, view.own), view.choice, view.stream.state
    forker, game = own.forker, own.forker.game
    if forker.number != game.number + 1:
        forker.number, forker.decisions = game.number + 1, 0
        address(forker.stream, game.key, view.seat, FOR_FORKS)
        clear(forker.memory)
    move = run_closure(view, forker.policy.closures[choice])
    # Both get the same rolls, so that two policies do not differ by luck alone.
    after, view.stream.state, forker.is_forking = view.stream.state, before, True
    other = ask_instead(view, forker.lookahead.own, forker.memory, choice)
    view.stream.state = after
    if move != other or forker.keeps_agreements:
        _add_row(own, view, move, other)
    forker.decisions, forker.is_forking = forker.decisions + 1, False
    return move


def samples_for(policy: PolicySpec, other: PolicySpec) -> int:
    """Where a game costs far more than a playout, more playouts are the cheap way to precision."""
    return _SAMPLES_FOR_SEARCH if policy.uses("search") and not other.uses("search") else 1


def forked_choices(policy: PolicySpec, other: PolicySpec) -> list[str]:
    """Those in which the two may differ."""
    bare = {"choices": (), "tips": ()}
    if policy.plugin or replace(policy, **bare) != replace(other, **bare):  # type: ignore[arg-type]
        return [choice for choice, _ in policy.choices]

    def way(spec: PolicySpec, choice: str) -> object:
        tips = [tip for tip in spec.tips if any(each.choice == choice for each in tip.actions)]
        return dict(spec.choices).get(choice), tips

    return [choice for choice, _ in policy.choices if way(policy, choice) != way(other, choice)]


def new_forker(
    forks: Forks, field: PolicySpec, rules: Rules, game: BaseState, room: int, stop: np.ndarray
) -> Forker:
    players = game.players
    other, rival = (compile_policy(spec, rules, players, stop) for spec in (forks.other, field))
    fitted_to = [forks.fitted_to or forks.other, *[field] * (players - 1)]
    forker = Forker(
        game=game,
        lookahead=lookahead_of(rules, rules, [rival] * players, other, stop, fitted_to),
        memory=np.zeros(other.memory, np.int64),
        samples=forks.samples,
        keeps_agreements=forks.keeps_agreements,
        rows=np.empty(room + MOST_IN_DEAL, Situation.dtype),
    )
    if forks.has_facts:
        facts = facts_of(rules)
        forker.facts = _compiled(facts.of_position.values(), rules)
        forker.list_options = address_of(facts.list_options, facts.view, int, Options)
    return forker


def _compiled(listed: Iterable[Fact], rules: Rules) -> np.ndarray:
    compiled = compile_facts(facts_of(rules))
    return np.array([(compiled[fact].kernel, fact.form) for fact in listed], CompiledFact.dtype)


def forking(
    policy: CompiledPolicy, forker: Forker, choices: list[str], rules: Rules
) -> CompiledPolicy:
    """It plays as the policy does."""
    forked, protocol = CompiledPolicy.at(policy.as_array().copy()), protocol_of(rules)
    forker.policy = policy
    forked.keep(forker)
    for choice in choices:
        index, own = protocol.choice_names.index(choice), _ForkedChoice(forker=forker)
        if forker.list_options:
            own.facts = _compiled(facts_of(rules).of_moves(choice).values(), rules)
        forked.closures[index].kernel = address_of(_forked_choice, protocol.view)
        forked.closures[index].own = own
        forked.inlined &= ~(1 << index)
    return forked
