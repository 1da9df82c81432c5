"""How good are the coach's verdicts? python -m benchmarks.advice PART POSITIONS [RULES ...]

The positions are those of seat 0 in games of `people`. The parts:

wilds      how often the tutor questions a wild that is thrown before laying, with no rival near out
graded     how often such a throw is graded a mistake or a blunder
reference  how often an evaluation with 20 times the work contradicts the usual one
reasons    how many mistakes have a reason about the cards; `read` prints them with their positions
taps       how often the next move of the advice is called a mistake once the first is made
"""

import functools
import itertools
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analysis.coaching.advice.decision import decision_in
from analysis.coaching.advice.evaluation import USUAL_SEED, Evaluation
from analysis.coaching.advice.grades import BLUNDER, FINE, MISTAKE
from analysis.coaching.advice.playing_on import playing_on
from analysis.stats.estimate import SHARE
from analysis.stats.statistic import Statistic
from simcore import Game
from simcore.rules.schema import BASES
from simcore.simulation.game import stepper_of

_FIRST_SEED, _MORE_WORK = 3600, 20
_FAR_FROM_OUT = 4  # cards; in mahjong, two tiles
_ERRORS = (MISTAKE, BLUNDER)


def _positions(rules: str, is_wanted: Callable[[Game], bool], share: float) -> Iterator[Game]:
    for seed in itertools.count(_FIRST_SEED):
        game, luck = Game(rules, seed=seed), np.random.default_rng(seed)
        while not game.over:
            if game.seat == 0 and luck.random() < share and is_wanted(game):
                yield game.copy()
            game.play(game.suggest("people"))


def _evaluation(game: Game, seed: int = USUAL_SEED, effort: float = 1) -> Evaluation:
    evaluator = playing_on(game.rules, game.players).evaluator(decision_in(game), np.zeros(1, bool))
    return Evaluation(evaluator, seed, effort=effort)


def _is_open(game: Game) -> bool:
    return len(game.legal_moves()) > 1 and (
        game.choice != "call" or game.suggest("greedy") == "call"
    )


def _may_throw_a_wild(game: Game) -> bool:
    fact = stepper_of(game).fact
    if game.rules.is_mahjong:
        return "throw J" in game.legal_moves() and fact("rival_missing") > 1
    return (
        "discard W" in game.legal_moves()
        and fact("missing") > 0
        and fact("rival_cards") > _FAR_FROM_OUT
    )


def _wild(game: Game, must_be_an_error: bool = False) -> list[bool]:
    found, move = _evaluation(game), game.legal_move("discard wild")
    if not 0.02 < found.after_a_fresh_round.mean() < 0.98:  # the game is as good as decided
        return []
    thrown = found.candidate_after(((stepper_of(game).game.choice, move.code),))
    verdict = found.verdict_on(thrown)
    return [verdict.grade in _ERRORS or (verdict.wastes_a_wild and not must_be_an_error)]


def _contradicted(game: Game) -> list[bool]:
    usual, reference = _evaluation(game), _evaluation(game, 1, _MORE_WORK)
    prices = usual.priced(usual.candidates)
    blunders = [c for c in usual.candidates if usual.verdict_on(c, prices).grade == BLUNDER]
    blunders.sort(key=lambda each: -usual.verdict_on(each, prices).gain.value)
    checked = reference.priced(doubted := [usual.best, *blunders[:2]])
    first, *others = (reference.verdict_on(each, checked).grade for each in doubted)
    return [first in _ERRORS or FINE in others or "best" in others]


def _mistakes(game: Game) -> Iterator[tuple[Evaluation, str, str]]:
    """A random one in each position, if there is any."""
    found = _evaluation(game)
    order = np.random.default_rng(len(game.history)).permutation(len(found.candidates))
    for place in order[:4]:
        if (verdict := found.verdict_on(found.candidates[place])).grade in _ERRORS:
            yield found, f"{verdict.candidate.text} ({verdict.grade})", verdict.reason
            return


def _has_reason(game: Game) -> list[bool]:
    return ["playouts" not in reason for *_, reason in _mistakes(game)]


def _read(game: Game) -> list[bool]:
    for found, move, reason in _mistakes(game):
        best = f"{found.best.text}: {found.verdict_on(found.best).reason}"
        print(
            *found.decision.screen().lines(),
            f"> {move}: {reason}",
            f"> {best}\n\n",
            sep="\n",
            end="",
        )
        return ["playouts" not in reason]
    return []


def _changes(game: Game) -> list[bool]:
    best = _evaluation(game).best
    shown = [place for place, move in enumerate(best.moves) if not move.verb.is_silent]
    if len(shown) < 2:
        return []
    for move in best.moves[: shown[0] + 1]:
        game.play(move)
    later, opening = _evaluation(game), best.steps[shown[0] + 1 : shown[1] + 1]
    return [later.verdict_on(later.candidate_after(opening)).grade in _ERRORS]


_PARTS: dict[str, tuple[Callable[[Game], list[bool]], Callable[[Game], bool], float]] = {
    "wilds": (_wild, _may_throw_a_wild, 0.2),
    "graded": (functools.partial(_wild, must_be_an_error=True), _may_throw_a_wild, 0.2),
    "reference": (_contradicted, _is_open, 0.02),
    "reasons": (_has_reason, _is_open, 0.05),
    "read": (_read, _is_open, 0.02),
    "taps": (_changes, lambda game: game.choice in ("lay", "hit", "pass"), 0.2),
}

if __name__ == "__main__":
    measure, is_wanted, share = _PARTS[sys.argv[1]]
    for name in sys.argv[3:] or BASES:
        games = itertools.islice(_positions(name, is_wanted, share), int(sys.argv[2]))
        with ThreadPoolExecutor(2) as pool:
            found = np.array([*itertools.chain(*pool.map(measure, games))])
        print(
            f"{name}: {found.sum()} of {len(found)},",
            Statistic.of_mean(found).estimate(SHARE),
            flush=True,
        )
