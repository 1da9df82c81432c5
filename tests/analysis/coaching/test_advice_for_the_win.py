"""Advice looks beyond the round, at every kind of decision."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import analysis
from analysis.coaching.advice.decision import decision_in
from analysis.coaching.advice.move_race import MoveRace
from analysis.coaching.advice.playing_on import playing_on
from simcore import Game, InputError, Policy, PolicyError, load_rules
from simcore.search.playouts import Playout
from simcore.simulation.infoset import Candidate
from tests.support import EXAMPLE, GAMES, evaluator_of, run, run_json

HAND = "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W"
TILES = "R1 R1 G5 G5 J B2 B3"


def advise(hand, phase, **options):
    return analysis.advise(hand, phase, **{"samples": 1000, "seed": 1} | options)


def best(answer):
    return list(answer.moves.move[answer.moves["rank"] == 1])


@pytest.mark.thorough
@pytest.mark.true_chances
def test_a_hopeless_hand_sheds_its_wild():
    given = {"their_phases": "7,7,7", "their_cards": "1,1,2", "turns": 8}
    answer = advise("1 1 2 3 12 12 11 7 W 5 9", 7, **given)
    assert best(answer) == ["discard W"] and "sheds 25 points" in answer.why
    for_now = advise("1 1 2 3 12 12 11 7 W 5 9", 7, goal="round", **given)
    assert for_now.moves.move.iloc[-1] == "discard W"


@pytest.mark.thorough
@pytest.mark.true_chances
def test_the_player_who_is_about_to_win_is_skipped():
    moves = advise(f"{HAND} S", 9, their_phases="2,10,3", samples=None).moves.set_index("move")
    assert moves.index[0] == "skip opponent 2"
    worse = moves.loc[["skip opponent 1", "skip opponent 3", "discard W"]]
    assert set(worse.grade) == {"mistake"} and (worse["rank"] > 1).all()


def test_it_says_that_the_game_is_about_to_end():
    table = "3 4 5 6 7 8 9; 5 5 5 5 W; 2 2 2"
    answer = advise("S 9 12", 4, table=table, their_phases="3,4,10", their_cards="10,10,1")
    assert "The game is about to end" in repr(answer) and answer.as_dict()["game_ends"] == 1
    assert answer.goal == "round" and not answer.moves.win.any()
    assert not advise(HAND, 1, top="R1").remarks


@pytest.mark.thorough
@pytest.mark.true_chances
def test_in_quickplay_it_waits_for_the_better_card():
    cards = ["run 5", "run 8", "set 4"]
    answer = advise("1 2 3 4 5 7 8 9 9 12 12", cards, rules="tiles-quickplay", samples=2000)
    assert all(move.startswith("wait") for move in best(answer))
    assert answer.why == "You are 1 tile short of 'run 8', which is worth 3, not 1."


def test_a_lay_that_reaches_the_target_wins():
    rules = load_rules("tiles-quickplay")
    cards, score = ["run 5", "run 8", "set 4"], rules.target - 1
    answer = advise("1 2 3 4 5 7 8 9 9 12 12", cards, rules=rules, score=score, samples=200)
    assert (answer.moves.move[0], answer.moves.win[0]) == ("lay 1 2 3 4 5 as 'run 5', and win", 1)


def test_it_does_not_go_out_into_a_lost_game():
    """Both have laid the last phase, and the rival would be left with too little to fall behind."""
    given = {"table": "5 5 5 5 5; 7 7 7; 2 2 2 2 2; 3 3 3", "their_cards": 1, "players": 2}
    ahead, behind = (
        advise("R5 G7", 10, score=score, their_scores=100, samples=200, **given).moves.set_index(
            "move"
        )
        for score in (90, 200)
    )
    assert ahead.win["hit G7 R5, and go out"] == 1 and behind.win["hit G7 R5, and go out"] == 0


def test_phases_in_any_order_stay_so():
    rules, hand = load_rules("phase10", {"play.any_order": True}), "1 2 3 4 5 6 7 9 9 12 12"
    free, bound = (
        advise(hand, 1, rules=given, samples=20).moves.move for given in (rules, "phase10")
    )
    assert free.str.contains("as 'run 7'").any() and not bound.str.startswith("lay").any()
    assert not advise(hand, "1,7", rules=rules, samples=20).moves.move.str.startswith("lay").any()


def test_a_phase_from_outside_the_rules_stands_in_for_one_of_them():
    given = {"table": "5 5 5 5 5 5", "their_phases": "10,10,10", "samples": 50}
    answer = advise("R5", "set 6", **given)
    assert answer.moves.win[0] == 1 and any("once for phase 10" in a for a in answer.assumed)


def test_the_scores_count():
    low, high = (advise(HAND, 10, top="R1", score=s, their_scores="200,200,200") for s in (50, 400))
    assert low.moves.win_low[0] > high.moves.win_high[0]


def test_what_the_next_player_took_is_not_fed_to_them():
    def lead(**tells):
        moves = advise("1 1 1 2 2 2 5 8 9 10 11", 7, players=2, samples=3000, **tells).moves
        return moves.set_index("move").win.pipe(lambda win: win["discard 8"] - win["discard 9"])

    assert lead(their_takes="8 8") < 0 < lead(their_takes="9 9")


def test_discards_are_gone_unless_they_were_picked_up():
    def outs(**tells):
        moves = advise(f"{HAND} G8", 1, samples=2, **tells).moves
        return moves.set_index("move").outs["discard Y12"]

    assert outs(their_discards="G3;;Y3") == outs() - 2
    assert outs(their_discards="G3;G3;", their_takes=";G3;") == outs() - 1
    assert outs(their_discards="G3;;", their_takes=";G3;") == outs() - 1
    assert outs(their_discards="G3;;", seen="G3") == outs() - 1


def test_a_wild_may_be_hit_at_either_end():
    moves = advise("W 2 12", 4, table="4 5 6 7 8 9 10", samples=20).moves.move
    assert moves.str.startswith("hit W=3 (on 4-10) 2,").any()
    assert moves.str.startswith("hit W=11 (on 4-10) 12,").any()


@pytest.mark.parametrize(("passing", "moves"), [(1, 10), (2, 8), (3, 4), ("lucky", 23)])
def test_every_pass_is_ranked(passing, moves):
    found = advise(TILES, "Garden", rules="mahjong", passing=passing, samples=10).moves.move
    assert len(found) == moves and not found.str.contains("J").any()


def test_a_pass_keeps_what_the_hand_needs():
    row, hand = "4 x red 1* + 4 x green 2*", "R1 R1 R1 G2 G2 G2 B9"
    assert best(advise(hand, row, rules="mahjong", passing=3, samples=3000)) == ["pass B9"]


@pytest.mark.thorough
@pytest.mark.parametrize("rules", GAMES)
def test_a_position_gives_the_same_advice_whatever_is_hidden(rules):
    game, seen = Game(rules, seed=2), set()
    while not game.over and game.round < 2:
        if (game.choice, game.seat % 2) not in seen:
            seen.add((game.choice, game.seat % 2))
            real, other = (
                analysis.advise(position=position, samples=6, seed=1).as_dict()
                for position in (game, game.redeal(game.seat, 9))
            )
            assert real == other
        game.play(game.suggest("expert"))
    assert len({choice for choice, _ in seen}) >= 4


@pytest.mark.parametrize("rules", GAMES)
def test_a_line_of_experts_moves_plays_out_as_its_first_move_does(rules):
    game, longer = Game(rules, seed=3), 0
    while game.round < 2 and not game.over:
        position, move = decision_in(game), game.suggest("expert")
        line = position.candidates()[0]
        if len(line.steps) > 1:
            first = type(line)(steps=line.steps[:1])
            playouts = evaluator_of(game, "expert").play_out([line, first], range(4), 1)
            assert (playouts["win_chance"][:, 0] == playouts["win_chance"][:, 1]).all()
            longer += 1
        game.play(move)
    assert longer


def test_a_position_is_read_from_a_file():
    game = Game("mahjong", seed=1)
    Path("now.toml").write_text(game.to_text(), "utf-16")
    read = run_json("advise", "--position", "now.toml", "--samples", 4, "--seed", 1)
    assert read == analysis.advise(position=game, samples=4, seed=1).as_dict()


def test_a_saved_game_is_a_position_too():
    match = analysis.play(seed=3, out="game.toml", moves="draw")
    answer = run_json("advise", "--position", "game.toml", "--samples", 4, "--seed", 1)
    as_a_game = analysis.advise(position=match.game, samples=4, seed=1).as_dict()
    assert answer["position"] == as_a_game["position"]
    assert answer["assumed"][-1].endswith("as expert") and as_a_game["assumed"][-1].endswith(
        "as people"
    )
    with pytest.raises(InputError, match="record of a game"):
        Game.from_text(Path("game.toml").read_text())
    with pytest.raises(InputError, match="position or a game"):
        load_rules("game.toml")


@pytest.mark.thorough
def test_the_intervals_of_the_best_move_hold_though_it_was_picked():
    game = Game(load_rules("phase10", {"phases": ["set 4 + run 4", "run 8"]}), seed=4)
    game.play("draw")
    evaluator, held = evaluator_of(game), np.zeros(3)
    lines = {line.text: line for line in evaluator.position.candidates()}
    grid = evaluator.play_out(list(lines.values()), range(6000), 0)
    lays, win_chances = (
        dict(zip(lines, each.mean(axis=0), strict=True))
        for each in (grid["turns_to_lay"] >= 0, grid["win_chance"])
    )
    wins = {
        text: evaluator.play_games(line, range(5000), 0)["won"].mean()
        for text, line in lines.items()
    }
    for seed in range(1, 101):
        first, second, *_ = rows = analysis.advise(position=game, samples=40, seed=seed).as_dict()[
            "moves"
        ]
        gap = win_chances[second["move"]] - win_chances[first["move"]]
        held += [
            first["ci_low"] <= lays[first["move"]] <= first["ci_high"],
            first["win_low"] <= wins[first["move"]] <= first["win_high"],
            second["against_best_low"] <= gap <= second["against_best_high"],
        ]
        assert all(
            row["against_best_high"] < 0 or row["grade"] in ("mistake", "blunder")
            for row in rows
            if row["rank"] > 1
        )
    assert (held >= 90).all(), held


@pytest.mark.kernels
@pytest.mark.parametrize("policy", ["expert", "greedy", ["random", "greedy", "greedy", "greedy"]])
def test_advice_and_chances_agree_on_a_scoreboard(policy):
    """Going out leaves the rivals' last cards as the only doubt, and those cost nothing here."""
    free = {"phases": [1, 4, 7], "points": dict.fromkeys(["low", "high", "skip", "wild"], 0)}
    table = {"rules": load_rules("phase10", free), "policy": policy, "seed": 1}
    given = {"their_phases": "3,2,2", "score": 10, "their_scores": "20,30,5", "samples": 3000}
    out = advise("R5", 1, table="5 5 5; 7 7 7", **given, **table).moves.set_index("move")
    board = analysis.chances("2,3,2,2", "10,20,30,5", starter=1, games=6000, **table).players
    advised, counted = out.loc["hit R5, and go out"], board.iloc[0]
    assert advised.win_low < counted.ci_high and counted.ci_low < advised.win_high
    assert advised.win_high - advised.win_low < 0.04


@pytest.mark.parametrize(
    ("rules", "asked", "board", "number"),
    [
        (("mahjong",), (f"{TILES} RD", "Garden"), {}, 3),
        (("phase10", {"game.rounds": 30}), (HAND, 1), {"phases": "1,1,1,1"}, 10),
        (("phase10", {"game.rounds": 30}), (HAND, 4), {"phases": "4,4,4,4"}, 3),
    ],
)
def test_advice_and_chances_infer_the_round_alike(rules, asked, board, number):
    rules = load_rules(*rules)
    advice = advise(*asked, rules=rules, score=40, their_scores="0,25,10", samples=2)
    chances = analysis.chances(scores="40,0,25,10", rules=rules, games=2, **board)
    said = f"{number} of {rules.rounds} rounds played so far"
    assert chances.round == number and said in chances.assumed and said in advice.assumed
    assert set(chances.players.policy) == {"people"}


def test_scores_that_end_the_game_are_refused_by_both():
    with pytest.raises(InputError, match="over by then"):
        analysis.chances(scores="10,10,10,10", rules="mahjong")
    with pytest.raises(InputError, match="over by then"):
        advise(f"{TILES} RD", "Garden", rules="mahjong", score=10)


def test_where_no_game_ends_nobody_is_said_to_win():
    rules = load_rules("tiles-quickplay", {"game.target": 1000})
    answer = advise(f"{HAND} G8", [1, 20, 30], rules=rules, samples=20)
    assert answer.moves.win[0] == 0 and answer.goal == "round"
    assert "100% of the games were unfinished" in answer.warnings[0] in repr(answer)


@pytest.mark.kernels
def test_the_table_may_play_on_as_the_users_policy():
    own, base = (
        advise(HAND, 3, top="R9", samples=30, policy=p) for p in (f"{EXAMPLE}:careful", "greedy")
    )
    assert own.assumed[-1].endswith(":careful") and not own.moves.equals(base.moves)

    def counting(view):
        view.memory[0] += 1
        return view.inherited()

    same = advise(HAND, 3, top="R9", samples=30, policy=Policy(discard=counting, memory=1))
    assert same.moves.equals(base.moves)
    with pytest.raises(PolicyError, match="illegal move"):
        advise(HAND, 3, top="R9", policy=Policy(discard=lambda view: 49))
    with pytest.raises(InputError, match="too slow"):
        advise(HAND, 3, top="R9", policy="search")


@pytest.mark.thorough
def test_more_samples_take_no_more_memory():
    peaks = []
    for samples in (2, 12_000, 40_000):
        tracemalloc.start()
        advise(f"{HAND} G8", 2, samples=samples, threads=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 300_000  # a row for each whole game would add 2 MB


def test_it_fits_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    text = run("advise", f"{HAND} G8", "--phase", 2, "--samples", 50, "--seed", 1).stdout
    assert max(map(len, text.splitlines())) <= 40 and "…" not in text
    assert all(line.endswith("]") for line in text.splitlines() if "% [" in line)


def test_the_seat_that_asks_plays_this_round_as_learned_and_later_ones_as_people():
    game = Game("tiles-classic", seed=2)
    position, stop = decision_in(game), np.zeros(1, bool)
    line, samples = position.candidates()[0], range(1500)
    usual, people, learner = (
        playing_on(game.rules, 4, named).evaluator(position, stop).play_games(line, samples, 1)
        for named in (None, "people", ["learned", *["people"] * 3])
    )
    assert usual["win_chance"].mean() > people["win_chance"].mean()
    assert usual["won"].mean() < learner["won"].mean() - 0.05


@pytest.mark.parametrize(
    "given", [{"goal": "round"}, {"rules": {"deck.wilds": 4}}, {"players": 7}], ids=str
)
def test_expert_plays_the_round_out_where_learned_does_not_fit(given):
    assert "out as learned" in advise(HAND, 2, top="G8", samples=2).assumed[-1]
    answer = advise(HAND, 2, top="G8", samples=2, **given)
    assert "out as expert" in answer.assumed[-1] and not answer.warnings


@pytest.mark.parametrize("seed", range(12))
def test_a_move_that_was_dropped_is_never_the_best(seed):
    evaluator = evaluator_of(Game(seed=1), "greedy")
    lines, luck = [Candidate(str(n)) for n in range(8)], np.random.default_rng(seed)
    race = MoveRace(evaluator, lines, seed)

    # Each line is a noisy twin of one of three, so some are dropped against a passing leader.
    def playouts(running, samples):
        grid = np.zeros((len(samples), len(running)), Playout.dtype)
        shared = luck.random((len(samples), 3))[:, np.array(running) % 3]
        grid["win_chance"], grid["turns"] = 0.9 * shared + 0.001 * np.array(running), 20
        return grid

    race.playouts = playouts
    race.race(100_000, 10_000)
    ranked = race.ranking()
    assert len(race.running) < len(lines) and ranked[0] == race.leader
    assert all(race.gain(line, race.leader).value <= 0 for line in ranked)


def test_lay_in_1_is_the_chance_to_be_able_to_lay():
    (move,) = advise(HAND, 1, turns=0, samples=3000).moves.itertuples()
    assert move.outs == 19 and move.lay_in_1_low < 19 / 98 < move.lay_in_1_high
