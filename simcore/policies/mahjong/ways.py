"""The built-in ways to make each choice. A new one is its kernel, and a line here."""

from simcore.policies.catalog import Ways
from simcore.policies.mahjong import casual, expert, greedy, plain, random

WAYS: Ways = {
    "pass": {
        "random": random.pass_,
        "greedy": greedy.pass_,
        "casual": casual.pass_,
        "expert": expert.pass_,
    },
    "lucky": {
        "random": random.lucky,
        "greedy": greedy.lucky,
        "casual": casual.lucky,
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
        "casual": casual.throw,
        "expert": expert.throw,
    },
    "call": {
        "random": random.call,
        "never": plain.never,
        "mahjong": plain.for_mahjong,
        "greedy": greedy.call,
        "casual": casual.call,
        "expert": expert.call,
    },
}
