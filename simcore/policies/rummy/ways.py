"""The built-in ways to make each choice. A new one is its kernel, and a line here."""

from simcore.policies.catalog import Ways
from simcore.policies.rummy import casual, discards, expert, greedy, melds, random, skips

WAYS: Ways = {
    "take": {
        "random": random.take,
        "greedy": greedy.take,
        "casual": casual.take,
        "expert": expert.take,
    },
    "lay": {
        "random": random.lay,
        "greedy": greedy.lay,
        "casual": casual.lay,
        "expert": melds.lay,
    },
    "hit": {"random": random.hit, "greedy": greedy.hit, "casual": casual.hit, "expert": melds.hit},
    "timing": {
        "random": random.timing,
        "greedy": greedy.timing,
        "now": greedy.timing,
        "hold": skips.hold,
        "casual": casual.timing,
        "expert": greedy.timing,
    },
    "skip": {
        "random": random.skip,
        "greedy": greedy.skip,
        "next": greedy.skip,
        "previous": skips.previous,
        "leader": skips.leader,
        "closest": skips.closest,
        "casual": casual.skip,
        "expert": expert.skip,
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
        "casual": casual.discard,
        "expert": expert.discard,
    },
}
