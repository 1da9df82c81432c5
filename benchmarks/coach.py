"""What a player types, and waits for: at a real table, and on the page."""

import html
import re
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections import defaultdict
from http import HTTPStatus
from typing import Any

import numpy as np

import analysis
from benchmarks.timer import MELDLAB, best_seconds, show
from simcore.rules.schema import BASES

# From my turn to my next, at a table of four, with advice before and after the draw.
_DEAL = ["hand R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W", "top G8"]
_TURN = ["a", "y4", "a", "12", "r7", "b10", "g2"]
_TAPS = 30  # in each game on the page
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
    for rules in BASES:
        show(
            f"the review of a whole game of {rules}", _review_seconds(rules), "seconds", "under 20"
        )


def _review_seconds(rules: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        analysis.simulate(1, rules=rules, policy="people", seed=1, out=folder, record="decisions")
        analysis.review(folder, effort=1)  # so that compiling is not counted
        return best_seconds({"": lambda: analysis.review(folder)}, 1)[""]


def _page(address: str, form: dict[str, Any] | None = None) -> tuple[str, str]:
    """Where it ends up, and its text, once that is there."""
    body = None if form is None else urllib.parse.urlencode(form, doseq=True).encode()
    while (answer := urllib.request.urlopen(address, body)).status == HTTPStatus.ACCEPTED:
        pass
    return answer.url, html.unescape(answer.read().decode())


def _timed(seconds: list[float], address: str, form: dict[str, Any] | None = None) -> str:
    start = time.perf_counter()
    text = _page(address, form)[1]
    seconds.append(time.perf_counter() - start)
    return text


def _visit(folder: str, waits: dict[str, list[float]]) -> None:
    """Play each game, by the hints."""
    start, words = time.perf_counter(), [*MELDLAB, "serve", folder, "--port=0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            home = next(line for line in server.stdout if "http" in line).split()[1]
            menu = re.findall('<select name="rules".*?</select>', _page(f"{home}new/play")[1])[0]
            games = re.findall(">([^<]+)</option>", menu)
            waits["the page is up"].append(time.perf_counter() - start)
            for game in games:
                form = {"ticket": time.time(), "rules": game, "bots": "Expert", "players": 4}
                address, text = _page(f"{home}new/play", form)
                for _ in range(_TAPS):
                    version = re.findall('data-version="(.*?)"', text)[0]
                    if 'id="hint"' in text:
                        _timed(
                            waits["advice"],
                            f"{address.removesuffix('table')}hint?version={version}",
                        )
                        text = _timed(waits["a tap"], address, {"line": "ok", "version": version})
        finally:
            server.kill()


def measure_page() -> None:
    """The first visit compiles."""
    for _ in range(2):
        with tempfile.TemporaryDirectory() as folder:
            _visit(folder, waits := defaultdict[str, list[float]](list))
    for what, goal in [("the page is up", 3), ("a tap", 0.1), ("advice", 1)]:
        for name, share in [("", 0.5), (", 19 times in 20", 0.95)][: len(waits[what])]:
            show(what + name, float(np.quantile(waits[what], share)), "seconds", f"at most {goal}")
