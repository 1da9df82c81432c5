"""Follows the deal of a round, in any of the games."""

from .event_log import ANY


def follow_deal(log, tally, hidden, hand_size):
    """Moves the dealt cards out of `hidden`, and returns the hands by seat."""
    hands = {seat: [] for seat in tally.seats}
    for _ in range(hand_size * len(hands)):
        event = log.read("deal", seat=ANY, card=ANY)
        log.require(event["seat"] in hands, "only seats in the round are dealt cards")
        hand = hands[event["seat"]]
        log.require(len(hand) < hand_size, "a seat is dealt too many cards")
        log.remove(event["card"], hidden, "hidden")
        hand.append(event["card"])
    for seat, hand in hands.items():
        tally.count_deal(seat, hand)
    return hands
