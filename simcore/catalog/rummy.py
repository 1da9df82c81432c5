"""The strategies of the Phase 10 games. A new one is its kernel, and a line here."""

import functools
from typing import Any

import numpy as np

from simcore.catalog.catalog import Catalog, Solitaire, Strategies, tuned_numbers, with_shared
from simcore.catalog.people import Odds, Style, careful_or, parting
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.state import settings_of
from simcore.melds.goal_tables import BY_CLASSES
from simcore.melds.tables.classes import partition_of
from simcore.melds.tables.picks import count_picks
from simcore.policies.learned.rummy.features import FEATURES
from simcore.policies.rummy import discards, expert, greedy, masters, melds, random, skips
from simcore.policies.rummy.numbers import Numbers
from simcore.rules.model import Rules
from simcore.rules.options import options_of
from simcore.rules.schema import MASTERS, PHASE10
from simcore.search.rummy import playouts

_STRATEGIES: Strategies = {
    "take": {
        "random": random.take,
        "greedy": greedy.take,
        "casual": greedy.take,
        "expert": expert.take,
    },
    "lay": {"random": random.lay, "greedy": greedy.lay, "casual": greedy.lay, "expert": melds.lay},
    "hit": {"random": random.hit, "greedy": greedy.hit, "casual": greedy.hit, "expert": melds.hit},
    "timing": {
        "random": random.timing,
        "greedy": greedy.timing,
        "now": greedy.timing,
        "hold": skips.hold,
        "casual": greedy.timing,
        "expert": greedy.timing,
    },
    "skip": {
        "random": random.skip,
        "greedy": greedy.skip,
        "next": greedy.skip,
        "previous": skips.previous,
        "leader": skips.leader,
        "closest": skips.closest,
        "casual": greedy.skip,
        "expert": expert.skip,
    },
    "discard": {
        "random": random.discard,
        "any-natural": discards.any_natural,
        "highest": discards.highest_card,
        "greedy": greedy.discard,
        "lowest-spare": discards.lowest_spare,
        "any-spare": discards.any_spare,
        "least-useful": discards.least_useful,
        "defensive": discards.defensive,
        "solved": discards.solved,
        "casual": discards.any_spare,
        "expert": expert.discard,
    },
    "declare": {
        "random": random.house_choice,
        "greedy": greedy.declare,
        "casual": greedy.declare,
        "expert": masters.declare,
    },
    "retrieve": {
        "random": random.house_choice,
        "greedy": greedy.decline,
        "casual": greedy.decline,
        "expert": masters.retrieve,
    },
    "save": {
        "random": random.house_choice,
        "greedy": greedy.decline,
        "casual": greedy.decline,
        "expert": masters.save,
    },
}
_ALL_STRATEGIES = with_shared(_STRATEGIES, FEATURES)


def _victims(style: Style) -> dict[str, float]:
    favourite = ("next", "next", "leader", "closest")[style.habit]
    return {name: 0.7 if name == favourite else 0.15 for name in ("next", "leader", "closest")}


_PEOPLE: dict[str, Odds] = {
    **dict.fromkeys(["take", "lay", "hit", "declare", "retrieve", "save"], careful_or("greedy")),
    "timing": lambda style: {"hold": style.habit == 3, "now": style.habit != 3},
    "skip": _victims,
    "discard": parting("any-spare", slip="any-natural"),
}


def catalog_for(rules: Rules) -> Catalog:
    strategies = {choice: _ALL_STRATEGIES[choice] for choice in PROTOCOL.asked_under(rules)}
    numbers = masters.MastersNumbers if rules.declare_phase or rules.save_pile else Numbers
    versions = {"search": 9, "expert": 3, "casual": 3, "learned": 3, "least-useful": 2}
    if not all(partition_of(goal, rules.meld_rules) for goal in rules.goals):
        versions["lay=random"] = 2
    if not rules.boneyard:  # the same moves, from a kernel that is much quicker to compile
        strategies = strategies | {"take": strategies["take"] | {"expert": expert.take_from_pile}}
    return Catalog(
        strategies,
        choose=greedy.choose,
        numbers=tuned_numbers(numbers, MASTERS, PHASE10, rules.base),
        versions=versions,
        features=FEATURES,
        people=_PEOPLE,
        play_out_moves=playouts.play_out_moves,
        expert_cost=functools.cache(functools.partial(_expert_cost, rules)),
        solitaire=Solitaire("discard", "greedy:discard=least-useful", _seat_alone),
    )


def _expert_cost(rules: Rules) -> int:
    goals = np.asarray(settings_of(rules).tables.goals)
    layouts = [count_picks(goal, options_of(goal, rules.meld_rules)) for goal in rules.goals]
    searching = 12 * np.array(layouts, float) ** 0.3  # fitted to 10,000 to 3 million layouts
    searching *= np.where(goals["is_vast"], 1, 15)
    by_solver = np.where(goals["counts"], 4 + goals["counts"] / 2, searching)
    mean = np.where(goals["method"] == BY_CLASSES, 1, by_solver).mean()
    return round(mean * rules.goals_to_lay * (1 + rules.boneyard))


def _seat_alone(game: Any, goal: int) -> None:
    table = game.table
    table.playing, table.shown, table.seats[0].phase, table.seats[0].next = 1, [goal], goal, 1
    table.seats[1].laid = True  # a neighbour whom no discard can help
