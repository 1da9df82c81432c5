"""What declaring, the save pile and floating ask of the seats in a `PhasePosition`."""

from .save_piles import MOST_SAVED

RULE_OF_KEY = {
    "declared": "declare_phase",
    "saved": "save_pile",
    "has_saved": "save_pile",
    "floating": "floating",
}


def check_seat_keys(position):
    for seat, keys in enumerate(position.seats):
        for key, rule in RULE_OF_KEY.items():
            assert position.play.get(rule) or not keys.get(key), f"`{key}` needs play.{rule}"
        assert len(position.saved[seat]) <= MOST_SAVED, f"seat {seat} has saved too many cards"
    assert position.floaters <= set(position.laid), "only who has laid can float"
    _check_declared(position)


def _check_declared(position):
    due = []
    if position.play.get("declare_phase") and not position.position.get("tiebreak"):
        due = position.playing
        if position.choice == "declare":
            starter = position.position.get("starter", 0)
            due = due[starter:] + due[:starter]
            due = due[: due.index(position.seat)]
            assert not position.position.get("turn"), "all declare before the first turn"
    else:
        assert position.choice != "declare", "nobody declares in this round"
    for seat, keys in enumerate(position.seats):
        declared = keys.get("declared")
        assert bool(declared) == (seat in due), f"seats {due} have declared, and no others"
        assert not declared or declared in position.unmade(seat), f"phase {declared} is not open"
