"""What a player at a real table types, and waits for."""

import analysis
from benchmarks.timer import best_seconds, show

# From my turn to my next, at a table of four, with advice before and after the draw.
_DEAL = ["hand R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W", "top G8"]
_TURN = ["a", "y4", "a", "12", "r7", "b10", "g2"]
_TILES = ["board Garden", "hand R1 R1 G5 G5 J B2 B3 RD"]


def _advice_seconds(rules: str, lines: list[str]) -> float:
    def ask() -> None:
        table = analysis.Table("Ann,Bo,Cy,Di", me="Ann", rules=rules)
        for line in [*lines, "advise"]:
            table.tell(line)

    return best_seconds({"": ask}, 4)[""]


def measure_coach() -> None:
    table = analysis.Table("Ann,Bo,Cy,Di", me="Ann")
    for line in [*_DEAL, *_TURN]:
        table.tell(line)
    keys = sum(len(line) + 1 for line in _TURN)
    show("a turn of the whole table, with advice twice", keys, "keystrokes", "under 25")
    for what, rules, lines in [
        ("take or draw", "phase10", _DEAL),
        ("a discard", "phase10", [*_DEAL, "y4"]),
        ("the boneyard", "tiles-classic", [*_DEAL, "y4"]),
        ("quickplay", "tiles-quickplay", ["cards 4, 17, 30", *_DEAL, "y4"]),
        ("a throw in mahjong", "mahjong", _TILES),
    ]:
        show(f"warm advice on {what}", _advice_seconds(rules, lines), "seconds", "under 1")
