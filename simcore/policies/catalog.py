"""Every built-in policy and choice. A new one is its kernel, and a line here."""

import functools
import tomllib
from collections.abc import Callable
from importlib import resources
from typing import Any

from simcore.policies.mahjong import expert as tile_expert
from simcore.policies.mahjong import greedy as tile_greedy
from simcore.policies.mahjong import plain as tile_plain
from simcore.policies.mahjong import random as tile_random
from simcore.policies.mahjong import search as tile_search
from simcore.policies.rummy import discards, expert, greedy, melding, random, search, skips
from simcore.policies.rummy.weights import Weights
from simcore.rules.model import Rules
from simcore.rules.schema import MAHJONG, PHASE10

Chooser = Callable[[Any], int]

POLICIES = {
    "random": "lays and hits when it can; every other choice at random",
    "greedy": "the fixed yardstick: heads straight for its phase, and looks at nothing else",
    "expert": "the strongest fast player: counts cards, reads the table, aims its skips",
    "search": "plays the likely moves out on guesses at the hidden cards (up to budget=N of them)",
}

# A policy makes each choice in the way that bears its name, or else in expert's.
_RUMMY_CHOICES: dict[str, dict[str, Chooser]] = {
    "take": {
        "random": random.take,
        "greedy": greedy.take,
        "expert": expert.take,
        "search": search.take,
    },
    "lay": {
        "random": random.lay,
        "greedy": greedy.lay,
        "expert": melding.lay,
        "search": search.lay,
    },
    "hit": {"random": random.hit, "greedy": greedy.hit, "expert": melding.hit},
    "timing": {
        "random": random.timing,
        "greedy": greedy.timing,
        "now": greedy.timing,
        "hold": skips.hold,
        "expert": greedy.timing,
        "search": search.timing,
    },
    "skip": {
        "random": random.skip,
        "greedy": greedy.skip,
        "next": greedy.skip,
        "previous": skips.previous,
        "leader": skips.leader,
        "closest": skips.closest,
        "expert": expert.skip,
        "search": search.skip,
    },
    "discard": {
        "random": random.discard,
        "highest": discards.highest_card,
        "greedy": greedy.discard,
        "lowest-spare": discards.lowest_spare,
        "any-spare": discards.any_spare,
        "least-useful": discards.least_useful,
        "defensive": discards.defensive,
        "solved": discards.solved,
        "expert": expert.discard,
        "search": search.discard,
    },
}

_MAHJONG_CHOICES: dict[str, dict[str, Chooser]] = {
    "pass": {"random": tile_random.pass_, "greedy": tile_greedy.pass_, "expert": tile_expert.pass_},
    "lucky": {
        "random": tile_random.lucky,
        "greedy": tile_greedy.lucky,
        "expert": tile_expert.lucky,
    },
    "swap": {"random": tile_random.swap, "greedy": tile_greedy.swap, "expert": tile_expert.swap},
    "throw": {
        "random": tile_random.throw,
        "highest": tile_plain.highest_tile,
        "greedy": tile_greedy.throw,
        "lowest-spare": tile_plain.lowest_spare,
        "any-spare": tile_plain.any_spare,
        "deadest": tile_plain.deadest,
        "expert": tile_expert.throw,
        "search": tile_search.throw,
    },
    "call": {
        "random": tile_random.call,
        "never": tile_plain.never,
        "mahjong": tile_plain.for_mahjong,
        "greedy": tile_greedy.call,
        "expert": tile_expert.call,
        "search": tile_search.call,
    },
}


def choices_in(rules: Rules) -> dict[str, dict[str, Chooser]]:
    return _MAHJONG_CHOICES if rules.is_mahjong else _RUMMY_CHOICES


@functools.cache
def tuned_numbers(base: str) -> dict[str, float]:
    """Expert's numbers for a game, in the order that its kernels read them."""
    games = tomllib.loads(resources.files(__package__).joinpath("numbers.toml").read_text("utf-8"))
    if base == MAHJONG:
        return {name: float(games[base][name]) for name in tile_expert.Weights.fields}
    return {name: float((games[PHASE10] | games[base])[name]) for name in Weights.fields}
