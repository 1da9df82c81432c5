"""The strategies of mahjong. A new one is its kernel, and a line here."""

import math

from simcore.catalog.catalog import Catalog, Solitaire, Strategies, tuned_numbers, with_shared
from simcore.catalog.people import Odds, careful_or, parting
from simcore.policies.learned.mahjong.features import FEATURES
from simcore.policies.mahjong import expert, greedy, plain, random
from simcore.rules.model import Rules
from simcore.search.mahjong import playouts

_STRATEGIES: Strategies = {
    "pass": {
        "random": random.pass_,
        "greedy": greedy.pass_,
        "casual": plain.any_spare_pass,
        "expert": expert.pass_,
    },
    "lucky": {
        "random": random.lucky,
        "greedy": greedy.lucky,
        "casual": greedy.lucky,
        "expert": expert.lucky,
    },
    "swap": {"random": random.swap, "greedy": greedy.swap, "expert": expert.swap},
    "throw": {
        "random": random.throw,
        "highest": plain.highest_tile,
        "greedy": greedy.throw,
        "lowest-spare": plain.lowest_spare,
        "any-spare": plain.any_spare,
        "deadest": plain.deadest,
        "casual": plain.any_spare,
        "expert": expert.throw,
    },
    "call": {
        "random": random.call,
        "never": plain.never,
        "mahjong": plain.for_mahjong,
        "greedy": greedy.call,
        "casual": greedy.call,
        "expert": expert.call,
    },
}
_ALL_STRATEGIES = with_shared(_STRATEGIES, FEATURES)
_PEOPLE: dict[str, Odds] = {
    "pass": parting("casual", slip="random"),
    "lucky": careful_or("greedy"),
    "swap": lambda style: {"expert": 1},
    "throw": parting("any-spare", slip="highest"),
    "call": careful_or("greedy"),
}


def catalog_for(rules: Rules) -> Catalog:
    return Catalog(
        _ALL_STRATEGIES,
        choose=greedy.choose,
        numbers=tuned_numbers(expert.Numbers, rules.base),
        versions={"search": 9, "learned": 3, "casual": 2, "call=expert": 2},
        features=FEATURES,
        people=_PEOPLE,
        play_out_moves=playouts.play_out_moves,
        expert_cost=lambda: math.ceil(1.5 * len(rules.goals) / len(rules.boards)),
        solitaire=Solitaire("throw", "expert"),
    )
