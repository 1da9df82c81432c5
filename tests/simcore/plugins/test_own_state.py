"""A policy's own numbers and memory, and a view that tells all that `observe` does."""

import pickle
from collections import Counter

import pytest

import analysis
from simcore import NO_MOVE, Game, InputError, Policy, load_rules, missing
from simcore.cards import NAMES
from simcore.catalog.assembly import is_interpreted
from simcore.catalog.spec import read_policy
from simcore.plugins import closures
from tests.support import tables_of, write

FILE = """
import numpy as np
from simcore import Policy

WEIGHTS = np.array([[1.0, 0.5], [0.0, 2.0]], np.float32)

def discard(view):
    view.memory[-1] += 1
    scores = np.array([view.memory[3], 0]) @ WEIGHTS
    patient = scores @ np.ones(2) > 1.5 * view.numbers.Patience
    return min(view.spare()) if patient and view.spare() else view.inherited()

def lay(view):
    return view.inherited() if view.turn() >= view.numbers.delay else -1

own = Policy(discard=discard, lay=lay, numbers={"Patience": 12, "delay": 0}, memory=4)
"""
SHORT = {"phases": ["run 8", "set 4 + run 4"]}


def test_memory_is_each_seats_own_and_begins_at_zero(monkeypatch):
    policy = f"{write('own.py', FILE)}:own"
    assert not is_interpreted(read_policy(policy, load_rules()), load_rules())
    played = tables_of(150, rules=SHORT, policy=policy, threads=2)
    plain = tables_of(10, rules=SHORT, policy=f"{policy}:compile=no")["events"]
    assert plain.equals(played["events"].query("game < 10"))
    game, discards = Game(SHORT, seed=1, number=149), []
    while not game.over:
        game.suggest(policy)  # which is not played, and so not remembered
        move = game.suggest(policy)
        discards += move.split()[1:] * (game.choice == "discard")
        game.play(move)
        game = pickle.loads(pickle.dumps(game)) if len(discards) == 20 else game.copy()
    assert discards == played["events"].query("game == 149 and action == 'discard'").card.tolist()
    monkeypatch.setattr(closures, "compiled_address", None)  # a new number needs no compiling
    greedy, patient, hasty = (
        tables_of(20, rules=SHORT, policy=name)["events"]
        for name in ("greedy", f"{policy}:patience=1e9", f"{policy}:PATIENCE=0")
    )
    assert patient.equals(greedy) and not hasty.equals(greedy)


def test_tune_moves_the_policys_own_numbers(caplog):
    start = f"{write('own.py', FILE)}:own:delay=12"
    tuned = analysis.tune(start, rules=SHORT, games=200, generations=6, seed=1)
    numbers = dict(read_policy(tuned.policy, load_rules()).own_numbers)
    assert numbers["delay"] < 8 and tuned.confirmation.differences.verdict[0] == "better"
    assert "decay" not in tuned.policy
    analysis.tune(Policy("expert", timing=lambda view: 1), rules=SHORT, games=1, generations=1)
    assert "those of its base are tuned" in caplog.text


def test_a_run_does_not_go_on_with_other_numbers():
    def timing(view):
        return view.turn() > view.numbers.late

    analysis.simulate(2, policy=Policy(timing=timing, numbers={"late": 3}), out="run")
    with pytest.raises(InputError, match="late"):
        analysis.simulate(3, policy=Policy(timing=timing, numbers={"late": 4}), out="run")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"numbers": {"my number": 1}}, "cannot be named"),
        ({"numbers": {"a": "much"}}, "must be a number"),
        ({"numbers": {"mistakes": 1}}, "option of every policy"),
        ({"numbers": [1]}, "as in numbers="),
        ({"memory": 10**9}, "memory"),
    ],
)
def test_wrong_numbers_or_memory_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        analysis.simulate(1, policy=Policy(**options))


def names(ask, codes=54):
    return " ".join(NAMES[card] for card in range(codes) for _ in range(int(ask(card))))


def same(left, right):
    return Counter(left.split()) == Counter(name.partition("=")[0] for name in right.split())


def check_goals(view, rules, seen):
    assert (view.round(), view.starter(), view.players()) == (seen["round"], seen["starter"], 4)
    for goal in (view.open_goal(place) for place in range(view.open_goals())):
        target = rules.goals[goal - 1]
        sizes = [view.goal_group_size(goal, group) for group in range(view.goal_groups(goal))]
        assert (view.goal_points(goal), sizes) == (target.points, [g.size for g in target.groups])
        hand = [card for card in view.hand() for _ in range(view.count(card))]
        assert view.missing_for(goal) == missing([hand], str(target), rules)[0]
        assert bool(view.helpful_for(goal)) == bool(view.missing_for(goal))
        assert view.goal_group_cards(goal, 0)


def check_cards(view, rules, seen):
    top = NAMES[view.top()] if view.top() != NO_MOVE else ""
    assert top == seen["top"] and same(names(view.face_up), f"{seen['face_up']} {top}")
    assert (
        same(names(view.out_of_play), seen["out_of_play"])
        and view.is_tiebreak() == seen["tiebreak"]
    )
    assert same(names(view.reshuffled), seen["reshuffled"]) and view.groups() == len(seen["groups"])
    for group, laid in enumerate(seen["groups"]):
        assert view.group_owner(group) == laid["seat"] and view.group_low(group) <= view.group_high(
            group
        )
        assert same(names(lambda card, group=group: view.group_count(group, card)), laid["cards"])
        assert set(view.group_wants(group)) <= set(view.wanted())
    for seat, known in enumerate(seen["seats"]):
        assert same(names(lambda card, seat=seat: view.known(seat, card)), known["known"])
        assert (view.laid_by(seat), view.draws(seat), view.failed(seat)) == (
            known["laid"],
            known["draws"],
            known["failed"],
        )
        assert same(" ".join(NAMES[card] for card in view.unhit_by(seat)), known["unhit"])
        assert (seat in view.skipped()) == known["skipped"]
        assert list(view.made_by(seat)) == known.get("made", list(range(1, known.get("phase", 1))))
        assert (view.declared_by(seat), view.has_saved(seat), view.is_floating(seat)) == tuple(
            known.get(key, 0) for key in ("declared", "has_saved", "floating")
        )
    if "saved" in seen:
        assert names(view.saved_count) == seen["saved"]
        assert {NAMES[card] for card in view.saved()} == set(seen["saved"].split())
        assert [view.saved_size(seat) for seat in range(4)] == seen["saved_counts"]
        pile = [NAMES[card] for card in map(view.discarded, range(106)) if card != NO_MOVE]
        assert pile == f"{top} {seen['face_up']}".split()
    if "phase_cards" in seen:
        assert [view.phase_card(place) for place in range(3)] == seen["phase_cards"]
        assert [n for n in range(1, 33) if view.in_phase_deck(n)] == seen["phase_cards_left"]


def check_tiles(view, rules, seen):
    assert same(names(view.dead), seen["dead"]) and same(names(view.put_down), seen["put_down"])
    assert (view.passing(), view.thrower()) == (seen["passing"], seen["player"])
    assert [view.is_exposed(seat) for seat in range(4)] == [
        seat["exposed"] for seat in seen["seats"]
    ]
    for seat, passed in enumerate(seen["passed"]):
        assert same(names(lambda tile, seat=seat: view.passed(seat, tile)), passed)
    rows = [view.row(seen["board"], n + 1) for n in range(view.rows(seen["board"]))]
    assert [rules.goals[row - 1] for row in rows] == list(rules.boards[seen["board"] - 1].rows)
    if "lucky" in seen:
        owners = [view.lucky_owner(place) for place in range(12)]
        assert [n for n in owners if n != NO_MOVE] == [n for row in seen["lucky"] for n in row]
        assert view.lucky_place() % 3 == seen["lucky_place"]


def tell_all(rules):
    """Plays a game in which each answer of the view is held against `observe`."""
    game, asked = Game(rules, seed=1), Counter()

    def choose(view):
        for check in (check_goals, check_tiles if rules.boards else check_cards):
            check(view, rules, game.observe(view.seat()))
        asked[game.choice] += 1
        return view.inherited()

    choices = (
        ["pass_", "lucky", "swap", "throw", "call"] if rules.boards else ["take", "hit", "discard"]
    )
    policy = Policy("expert", **dict.fromkeys(choices, choose))
    for step in range(130):
        if not game.over:
            game.play(game.suggest(policy))
            game = Game.from_text(game.to_text()) if step % 40 == 30 else game
    assert len(asked) == len(choices)


ALL_KINDS = [
    ("phase10",),
    ("phase10", {"play.any_order": True}),
    ("phase10-masters", {"play.floating": True}),
    ("tiles-quickplay",),
    ("mahjong",),
]


@pytest.mark.parametrize("rules", ALL_KINDS)
def test_the_view_tells_what_observe_does(rules):
    tell_all(load_rules(*rules))
