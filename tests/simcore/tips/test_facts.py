"""Each fact is checked against plain counting in what the seat observes."""

import re
from collections import Counter

import pytest

import simcore
from simcore import Game
from simcore.cards import NAMES
from simcore.simulation.game import stepper_of
from simcore.tips.tip import facts_of

pytestmark = [pytest.mark.thorough, pytest.mark.kernels]


def number(card):
    return int(card[1:]) if card[1:].isdigit() else 0


def missing(hand, goals, rules):
    cards = simcore.encode(" ".join(hand), rules)
    return min(int(simcore.missing(cards, str(goal), rules)[0]) for goal in goals)


def without(hand, card):
    return list((Counter(hand) - Counter([card])).elements())


def decisions(rules, choices):
    game = Game(rules, seed=6)
    while not game.over and game.round < 6:
        if game.choice in choices:
            yield game, game.observe(game.seat), stepper_of(game).fact
        game.play(game.suggest("people"))


@pytest.mark.parametrize("rules", ["phase10", "tiles-classic"])
def test_the_facts_of_a_card_game(rules):
    for game, seen, fact in decisions(rules, ["discard"]):
        me, hand, seats = game.seat, seen["hand"].split(), seen["seats"]
        rivals = [(me + step) % 4 for step in (1, 2, 3)]
        after = next(seat for seat in rivals[:2] if not seats[seat]["skipped"] or seat == rivals[1])
        goals = [] if seats[me]["laid"] else [game.rules.phases[seats[me]["phase"] - 1]]
        lacks = missing(hand, goals, game.rules) if goals else 0
        numbers = Counter(filter(None, map(number, hand)))
        turns = 0
        for seat, move in reversed(game.history):
            turns += seat == me and bool(re.match("draw|take", move))
            if turns == seats[me]["draws"] + seats[me]["takes"]:
                break
        expected = {
            "missing": lacks,
            "laid": bool(seats[me]["laid"]),
            "phase": seats[me]["phase"],
            "phases_left": 11 - seats[me]["phase"],
            "has_set": any("set" in str(goal) for goal in goals),
            "has_run": any("run" in str(goal) for goal in goals),
            "cards": len(hand),
            "wilds": hand.count("W"),
            "skips": hand.count("S"),
            "pairs": sum(count > 1 for count in numbers.values()),
            "turn": turns,
            "round": game.round,
            "score": game.scores[me],
            "rivals_laid": sum(bool(seats[seat]["laid"]) for seat in rivals),
            "rival_cards": min(seen["hand_sizes"][seat] for seat in rivals),
            "next_cards": seen["hand_sizes"][after],
            "phases_behind": max(seats[seat]["phase"] for seat in rivals) - seats[me]["phase"],
            "points_behind": game.scores[me] - min(game.scores[seat] for seat in rivals),
        }
        assert {name: fact(name) for name in expected} == expected
        gone = [
            seen["top"],
            seen["face_up"],
            *(re.sub("=\\S+", "", g["cards"]) for g in seen["groups"]),
        ]
        for card in (card for card in hand if number(card)):
            is_needed = bool(goals) and missing(without(hand, card), goals, game.rules) > lacks
            expected = {
                "number": number(card),
                "points": 5 if number(card) < 10 else 10,
                "needed": is_needed,
                "spare": not is_needed,
                "for_target": is_needed,
                "copies": numbers[number(card)],
                "color_copies": sum(each[0] == card[0] for each in hand),
                "neighbors": sum(0 < abs(each - number(card)) <= 3 for each in numbers),
                "seen": list(map(number, " ".join(gone).split())).count(number(card)),
            }
            assert {name: fact(name, NAMES.index(card)) for name in expected} == expected


def test_a_card_is_hittable_where_a_hit_of_it_is_legal():
    for game, seen, fact in decisions("phase10", ["hit"]):
        legal = {
            move.split()[1].partition("=")[0]
            for move in game.legal_moves()
            if move != "stop hitting"
        }
        assert {
            card for card in seen["hand"].split() if fact("hittable", NAMES.index(card))
        } == legal


def test_the_facts_of_mahjong():
    for game, seen, fact in decisions("mahjong", ["throw"]):
        me, hand, rules = game.seat, seen["hand"].split(), game.rules
        rows = rules.boards[seen["boards"][me] - 1].rows
        shown = {
            n: text.split() for n, text in enumerate(seen["exposed_hands"]) if text and n != me
        }
        theirs = {n: rules.boards[seen["boards"][n] - 1].rows for n in shown}
        lacks = [missing(hand, [row], rules) for row in rows]
        target = max(rows, key=lambda row: row.points / 2 ** lacks[rows.index(row)])
        expected = {
            "missing": min(lacks),
            "target_missing": lacks[rows.index(target)],
            "target_points": target.points,
            "jokers": hand.count("J"),
            "rivals_exposed": len(shown),
            "rival_missing": min((missing(shown[n], theirs[n], rules) for n in shown), default=9),
        }
        assert {name: fact(name) for name in expected} == expected
        for tile in set(hand) - {"J"}:
            after = [missing(without(hand, tile), [row], rules) for row in rows]
            expected = {
                "needed": min(after) > min(lacks),
                "for_target": after[rows.index(target)] > lacks[rows.index(target)],
                "rows": sum(
                    old < new and old <= min(lacks) + 1
                    for old, new in zip(lacks, after, strict=True)
                ),
                "copies": hand.count(tile),
                "seen": [
                    *seen["dead"].split(),
                    *(t for tiles in shown.values() for t in tiles),
                ].count(tile),
                "gives_mahjong": any(
                    not missing([*shown[n], tile], theirs[n], rules) for n in shown
                ),
            }
            assert {name: fact(name, NAMES.index(tile)) for name in expected} == expected


@pytest.mark.parametrize("rules", ["phase10-masters", "tiles-quickplay", "mahjong"])
def test_no_fact_depends_on_hidden_cards(rules):
    for game, _, fact in decisions(rules, ["discard", "throw", "take", "call", "save"]):
        twin, facts = stepper_of(game.redeal(game.seat, 1)).fact, facts_of(game.rules)
        seen = game.observe(game.seat)
        card = NAMES.index(seen["thrown"] if game.choice == "call" else seen["hand"].split()[0])
        names = [*facts.of_position, *facts.of_moves(game.choice)]
        assert [fact(name, card) for name in names] == [twin(name, card) for name in names]
