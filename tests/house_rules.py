"""A rule set for each house rule, as the arguments of `load_rules`."""

SHORT = {"phases": ["set 3 + run 4", "color 7"]}  # short games give many endings for their cost
SHORTER = {
    "phase10": {"phases": ["set 3 + run 4", "color 7"]},
    "phase10-masters": {"phases": ["set 3 + run 4", "color 7"]},
    "tiles-classic": {"phases": ["set 3 + set 3", "run 7"]},
    "tiles-quickplay": {"game.target": 5},
    "mahjong": {"game.rounds": 2},
}
EVERY_KIND = [
    "color 4 + set 5",
    "color run 4 + even 3",
    "even or odd 8",
    "color odd 4 + run 2 + set 1",
]
OTHER_KINDS = [
    "even run 3 + color set 2 + wild 1",
    "run 2 of pairs + red 3",
    "rainbow run 3 + range 3 from 1 to 6 + skip 1",
    "natural run 3 + rainbow set 2 + set 2 of 7s",
    "rainbow 3 + blue run 2",
]
DIFFERING = [
    "color 3 + color 3 of another color",
    "set 2 + set 2 of another number + set 2",
    "color run 3 + color 3 of another color + set 2",
    "red 2 + set 2 of 7s + color set 2 of another color of another number",
]
AWKWARD_ROWS = [
    {"row": "1 x red + 1 x red + 1 x green* + 1 x blue + 2 x 5* + 2 x dragon", "points": 5},
    {"row": "3 x red* + 3 x 5* + 2 x red dragon", "points": 20},
]
HOUSE_RULES = {
    "even phases": ("phase10", {"phases": ["set 3 + run 4", "run 7", "run 9"]}),
    "fixed rounds": ("phase10", SHORT | {"game.rounds": 3}),
    "any order": ("phase10", {"phases": ["set 4", "run 7", "color 7"], "play.any_order": True}),
    "skip next only": ("phase10", SHORT | {"play.skip_next_only": True, "deck.skips": 12}),
    "no taking of wilds": ("tiles-classic", SHORT | {"play.take_wilds": False}),
    "natural in every group": (
        "phase10",
        {"phases": ["set 2 + set 3", "set 2 + run 4"], "play.natural_in_every_group": True},
    ),
    "no going out by a hit": ("phase10", SHORT | {"play.go_out_by_hit": False}),
    "no wilds or skips": ("phase10", SHORT | {"deck.wilds": 0, "deck.skips": 0}),
    "many wilds and skips": ("phase10", SHORT | {"deck.wilds": 32, "deck.skips": 32}),
    "other points": ("phase10", SHORT | {"points": {"low": 0, "high": 1, "skip": 7, "wild": 50}}),
    "every kind of group": ("phase10", {"phases": EVERY_KIND}),
    "other kinds of group": ("phase10", {"phases": OTHER_KINDS}),
    "groups that differ": ("phase10", {"phases": DIFFERING}),
    "two decks for eight": (
        "phase10",
        {"phases": ["color set 3 + run 4"], "deck": {"copies": 4, "wilds": 16, "skips": 8}},
    ),
    "a small deck": (
        "tiles-classic",
        {
            "phases": ["run 3", "color 2 + odd run 2"],
            "deal.cards": 5,
            "deck": {"numbers": 6, "colors": 3, "copies": 2, "wilds": 3, "skips": 2},
        },
    ),
    "large hands": ("phase10", {"phases": ["set 5", "run 3 + set 4"], "deal.cards": 15}),
    "catching up": (
        "phase10",
        {
            "phases": ["run 8", "set 5", "color 7"],
            "catch_up": {"move_on_after": 2, "wild_when_behind": 1},
        },
    ),
    "a handicap": ("phase10", SHORT | {"handicap.phases": [1, 2, 1, 2]}),
    "score limit": ("phase10", {"phases": ["run 7", "set 4", "color 7"], "game.score_limit": 90}),
    "round limit": ("phase10", {"phases": ["run 7", "set 4", "color 7"], "game.round_limit": 4}),
    "declaring": (
        "phase10",
        {"phases": ["set 4", "run 7", "color 4 + set 2"], "play.declare_phase": True},
    ),
    "saving in a boneyard": ("tiles-classic", SHORT | {"play.save_pile": True}),
    "floating": ("phase10", SHORT | {"play.floating": True}),
    "floating in a small boneyard": (
        "tiles-classic",
        {
            "phases": ["color 3", "set 2 + color 2"],
            "deal.cards": 5,
            "deck": {"numbers": 5, "colors": 2, "copies": 3, "wilds": 1, "skips": 1},
            "play.floating": True,
        },
    ),
    "floating with a save pile": ("phase10-masters", SHORT | {"play.floating": True}),
    "no charleston": ("mahjong", {"play.charleston": False, "game.rounds": 1}),
    "four phase cards": (
        "tiles-quickplay",
        {"phase_cards": [{"phase": p, "points": 1 + n % 2} for n, p in enumerate(EVERY_KIND)]},
    ),
    "own boards": (
        "mahjong",
        {"boards": [{"rows": AWKWARD_ROWS}] * 5, "deck.jokers": 16, "game.rounds": 1},
    ),
}


def players_for(rules):
    return 8 if rules.natural_copies == 4 and not rules.is_mahjong else 4
