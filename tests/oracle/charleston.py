"""Follows the passes that open a mahjong round, changing the hands in place."""

from .cards import JOKER
from .event_log import ANY
from .greedy_mahjong import allows_pass

PLAYERS = 4
TILES_IN_PASS = {1: 3, 2: 2, 3: 1}  # pass number n goes to seat + n
MOST_LUCKY_TILES = 3


def follow_charleston(log, hands, boards, starter, greedy_seats):
    for number in TILES_IN_PASS:
        _follow_pass(log, hands, boards, number, greedy_seats)
    set_out = _follow_lucky_tiles(log, hands, greedy_seats)
    _follow_swaps(log, set_out, starter)
    for seat, tiles in set_out.items():
        hands[seat] += tiles


def _follow_pass(log, hands, boards, number, greedy_seats):
    count = TILES_IN_PASS[number]
    passed = {seat: [] for seat in hands}
    for _ in range(count * PLAYERS):
        event = log.read("pass", seat=ANY, card=ANY, target=ANY, value=number)
        seat = _set_aside(log, event, hands, passed, count)
        log.require(event["target"] == (seat + number) % PLAYERS, "a pass goes the wrong way")
    for seat in greedy_seats:
        hand = hands[seat] + passed[seat]
        if not allows_pass(boards[seat], hand, passed[seat]):
            log.fail(f"greedy in seat {seat} with {sorted(hand)} does not pass {passed[seat]}")
    # Tiles arrive only now, so none can be passed on within the same pass.
    for seat, tiles in passed.items():
        hands[(seat + number) % PLAYERS] += tiles


def _follow_lucky_tiles(log, hands, greedy_seats):
    set_out = {seat: [] for seat in hands}
    while log.next_action() == "lucky":
        event = log.read("lucky", seat=ANY, card=ANY)
        seat = _set_aside(log, event, hands, set_out, MOST_LUCKY_TILES)
        log.require(seat not in greedy_seats, "greedy sets out no lucky tiles")
    return set_out


def _set_aside(log, event, hands, aside, most):
    seat, tile = event["seat"], event["card"]
    log.require(seat in hands, "there is no such seat")
    log.require(tile != JOKER, "no joker is ever passed")
    log.require(len(aside[seat]) < most, f"a seat parts with more than {most} tiles")
    log.remove(tile, hands[seat], "in the hand")
    aside[seat].append(tile)
    return seat


def _follow_swaps(log, set_out, starter):
    swappers = []
    while log.next_action() == "swap":
        given = log.read("swap", seat=ANY, card=ANY, target=ANY)
        seat, other = given["seat"], given["target"]
        log.require(seat != other and {seat, other} <= set(set_out), "a swap needs two seats")
        swappers.append(seat)
        in_turn_order = sorted(swappers, key=lambda swapper: (swapper - starter) % PLAYERS)
        log.require(swappers == in_turn_order, "swaps go in turn order from the starter")
        log.require(swappers.count(seat) <= len(set_out[seat]), "more swaps than tiles set out")
        log.remove(given["card"], set_out[seat], f"before seat {seat}")
        got = log.read("swap", seat=other, card=ANY, target=seat)
        log.remove(got["card"], set_out[other], f"before seat {other}")
        set_out[seat].append(got["card"])
        set_out[other].append(given["card"])
