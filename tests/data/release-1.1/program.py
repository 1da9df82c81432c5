"""A program written against meldlab 1.1. program.json is what it printed there."""

import json

import numpy as np

import analysis
import simcore
from simcore import NO_MOVE, Policy


def low_discard(view):
    for card in view.spare():
        if simcore.number(card) > 2 and simcore.color(card) != 1:
            return card
    return view.inherited()


def wary_take(view):
    return NO_MOVE if view.can_draw() and view.turn() % 3 == 0 else view.inherited()


def main():
    rules = simcore.load_rules("phase10", {"phases": ["2 sets of 3", "run 7"], "deck.skips": 2})
    mine = Policy("greedy", discard=low_discard, take=wary_take)
    summary = analysis.simulate(200, rules=rules, policy=[mine, "random"], seed=7, record="rounds")
    comparison = analysis.compare([mine, "greedy:skip=leader"], rules=rules, games=400, seed=7)
    replay = analysis.replay(3, seed=7, rules="mahjong", policy="random")
    hands = np.stack([simcore.encode("R1 B1 W G5 Y5 B5 R9 S G2 Y12"), simcore.encode("3 3 8 8 W")])
    advice = analysis.advise("R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W", 2, top="G8", samples=100, seed=7)
    report = analysis.skip_report(rules=rules, games=40, seed=7)
    return {
        "totals": [summary.games, summary.rounds, summary.turns, summary.stalled],
        "wins": summary.players.win_share.round(6).tolist(),
        "points": int(summary.tables["rounds"].points.sum()),
        "par": comparison.par,
        "compared": comparison.results[["win_share", "ci_low", "score"]].round(4).values.tolist(),
        "difference": comparison.differences.difference.round(6).tolist(),
        "replayed": replay.players.score.tolist(),
        "missing": simcore.missing(hands, "set 3 + set 3").tolist(),
        "helpful": analysis.check("R3 B3 W G8 Y8", 1).helpful,
        "hands": analysis.odds("color 7").hands,
        "advised": advice.moves.move[0],
        "names": {
            "summary": list(summary.as_dict()),
            "comparison": list(comparison.as_dict()),
            "results": list(comparison.results),
            "advice": list(advice.as_dict()),
            "moves": list(advice.moves),
            "replay": list(replay.as_dict()),
            "events": list(replay.events),
            "rounds": list(summary.tables["rounds"]),
            "report": list(report.as_dict()),
            "tables": list(report.tables),
            "simcore": simcore.__all__,
            "analysis": analysis.__all__,
        },
    }


if __name__ == "__main__":
    print(json.dumps(main()))
