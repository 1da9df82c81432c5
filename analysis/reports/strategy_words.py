"""The strategies that reports compare, each as an instruction to a player."""

from simcore.games import protocol_of
from simcore.prose import listed
from simcore.rules.model import Rules

_WORDS = {
    "discard": {
        "greedy": "throw the highest card that you can spare",
        "random": "throw any card",
        "highest": "throw your highest card, needed or not",
        "lowest-spare": "throw the lowest card that you can spare",
        "any-spare": "throw any card that you can spare",
        "least-useful": "throw the spare card that leaves you the most cards to hope for",
        "defensive": "throw the highest spare card that the next player does not seem to want",
        "solved": "throw what would lay your phase soonest if you played alone",
        "expert": "throw the spare card that leaves you the most cards to hope for, but not one "
        "that the next player wants, and shed points once a rival has laid",
    },
    "skip": {
        "next": "skip the next player",
        "previous": "skip the player before you",
        "leader": "skip the leader",
        "closest": "skip the player with the fewest cards",
        "random": "skip anybody",
        "expert": "skip the leader, and rather one who has yet to lay",
    },
    "timing": {
        "now": "play a skip at once",
        "hold": "keep a skip until somebody has laid",
        "random": "play a skip no sooner than any other card",
    },
    "throw": {
        "greedy": "throw the highest tile that you can spare",
        "random": "throw any tile",
        "highest": "throw your highest tile, needed or not",
        "lowest-spare": "throw the lowest tile that you can spare",
        "any-spare": "throw any tile that you can spare",
        "deadest": "throw the spare tile of which fewest are unseen",
        "expert": "throw the tile that your near and rich rows need least, and none that gives an "
        "exposed hand mahjong",
    },
    "call": {
        "greedy": "call every tile that brings you nearer",
        "never": "never call",
        "mahjong": "call only to make mahjong",
        "expert": "call a tile that brings a near or rich row much nearer",
    },
    "pass": {
        "greedy": "pass the highest tiles that you can spare",
        "random": "pass any tiles",
        "expert": "pass the tiles that your near and rich rows need least",
    },
    "lucky": {
        "none": "set out no tile in the lucky pass",
        "spare tiles": "trade your spare tiles in the lucky pass",
    },
}


def instructions_for(choice: str) -> dict[str, str]:
    """By the strategies' names. The first is the usual one, that the others are set against."""
    return _WORDS[choice]


_PLAIN_WAY = {
    "declare": "declare your nearest phase",
    "take": "take what you need",
    "lay": "lay and hit at once",
    "skip": "skip the next player",
    "discard": "throw any card that you can spare",
    "pass": "pass any tiles that you can spare",
    "call": "call what you need",
    "throw": "throw any tile that you can spare",
}


def plain_way(rules: Rules) -> str:
    """How `casual` plays."""
    asked = protocol_of(rules).asked_under(rules)
    return listed([words for choice, words in _PLAIN_WAY.items() if choice in asked], len(asked))
