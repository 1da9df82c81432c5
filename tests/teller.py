"""Tell a `Game` to a real table, line by line, as the person in one seat would."""

import re
import tomllib

NAMES = ["Ann", "Bo", "Cy", "Mary Lou", "Ed", "Flo", "Gus", "Zoë"]
SILENT = ("wait", "stop hitting", "play skip", "hold skip", "no retrieve", "no save")


def _with_names(text):
    text = re.sub(r"seat (\d) (?:group|tile) (\d)", lambda m: f"seat {m[1]} {int(m[2]) + 1}", text)
    return re.sub(r"seat (\d)", lambda m: NAMES[int(m[1])], text)


def _gained(before, after):
    cards = after.split()
    for card in before.split():
        cards.remove(card) if card in cards else None
    return " ".join(cards)


def told(game, me, policy="expert"):
    """Plays the game on. It gives each line, and None whenever `me` is to decide."""
    while not game.over:
        tell_round = _mahjong_round if game.rules.base == "mahjong" else _rummy_round
        yield from tell_round(game, me, policy)


def _rummy_round(game, me, policy):
    seen, number, scores = game.observe(me), game.round, game.scores
    if "phase_cards" in seen:
        yield "cards " + "; ".join(str(game.rules.phases[n - 1]) for n in seen["phase_cards"])
    if seen["hand"]:
        yield f"hand {seen['hand']}"
    yield f"top {seen['top'] or seen['face_up'] or seen['out_of_play']}"
    is_silent = False
    while game.round == number and not game.over:
        seat, move, before = game.seat, game.suggest(policy), game.observe(me)
        if seat == me and not is_silent:
            yield None
        game.play(move)
        verb, _, rest = move.partition(" ")
        is_silent = move in SILENT
        if verb == "draw" and seat == me:
            yield f"{NAMES[seat]} draws {_gained(before['hand'], game.observe(me)['hand'])}"
        elif verb in ("save", "retrieve") and seat != me:
            yield f"{NAMES[seat]} {verb}s"
        elif not is_silent:
            yield f"{NAMES[seat]} {verb}s {_with_names(rest)}"
    points = zip(NAMES, scores, game.scores, before["seats"], strict=False)
    yield "end " + ", ".join(f"{n} {now - then}" for n, then, now, p in points if not p["sits_out"])


def _mahjong_round(game, me, policy):
    seen, number, scores = game.observe(me), game.round, game.scores
    yield f"board {game.rules.boards[seen['board'] - 1].name}"
    yield f"hand {seen['hand']}"
    while game.round == number and not game.over:
        seat, choice, move, before = game.seat, game.choice, game.suggest(policy), game.observe(me)
        if seat == me and not (choice == "call" and before["answer"]):
            yield None
        wall = tomllib.loads(game.to_text())["hidden"] if choice in ("lucky", "swap") else ""
        game.play(move)
        if (seat == me and choice in ("pass", "lucky")) or choice in ("swap", "throw"):
            yield f"{NAMES[seat]} {_with_names(_in_full(move, before))}"
        if game.round == number and not game.over:
            yield from _consequences(game, me, choice, before, seat, move, wall)
    gains = [
        f"{n} {now - then}"
        for n, then, now in zip(NAMES, scores, game.scores, strict=False)
        if now > then
    ]
    yield f"end {''.join(gains)}"


def _in_full(move, seen):
    return move.replace("swap with", f"swaps {seen.get('lucky_place', 0) + 1} with")


def _consequences(game, me, choice, before, seat, move, wall):
    now, player = game.observe(me), game.observe(me)["player"]
    if game.choice == "swap" != choice:
        yield from (
            f"{NAMES[n]} sets out {len(row)}" for n, row in enumerate(now["lucky"]) if n != me
        )
    kept = before["hand"].split()
    if seat == me and move.split()[-1] in kept:
        kept.remove(move.split()[-1])
    drawn = _gained(" ".join(kept), now["hand"]).split()
    is_turn = now["turn"] > before["turn"]
    if choice in ("pass", "lucky", "swap") and len(drawn) > (is_turn and player == me):
        if is_turn and player == me:
            drawn.sort(key=lambda tile: tile == wall.split()[0])
        yield f"get {' '.join(drawn[: len(drawn) - (is_turn and player == me)])}"
    if is_turn:
        dead = len(before["dead"].split()) + (choice == "throw")
        shown = now["exposed_hands"][player] if player != me else ""
        if len(now["dead"].split()) < dead:
            board = game.rules.boards[now["boards"][player] - 1].name
            yield f"{NAMES[player]} calls {board}: {shown}" if shown else "call"
        else:
            tile = drawn[-1] if player == me else _gained(before["exposed_hands"][player], shown)
            yield f"{NAMES[player]} draws {tile}"
