"""The review of one player's game."""

import math
from pathlib import Path

import numpy as np
import pytest

import analysis
from analysis.coaching.advice.evaluation import Evaluation
from simcore import Game, InputError, load_rules
from tests.house_rules import SHORTER
from tests.support import GAMES, decision_in, evaluator_of, process, run, run_json

SHORT = load_rules("phase10", {"phases": ["set 3 + set 3", "run 7"]})


@pytest.mark.thorough
@pytest.mark.parametrize("rules", GAMES)
def test_a_game_of_a_run_is_reviewed_whatever_was_recorded(rules):
    rules, policies = {"base": rules} | SHORTER[rules], ["random", *["expert"] * 3]
    reviews = []
    for record in ("games", "decisions"):
        analysis.simulate(2, rules=rules, policy=policies, seed=1, out=record, record=record)
        reviews.append(analysis.review(record, game=1, effort=1, seed=1, threads=1 + len(reviews)))
    first, second = reviews
    assert first.decisions.equals(second.decisions)
    made = analysis.open_run("decisions").table("decisions").query("game == 1 and seat == 0")
    assert set(first.decisions.move) <= set(made.move) and len(first.decisions) > len(made) / 2
    assert first.decisions.loss.is_monotonic_decreasing
    assert math.isclose(first.total_loss, first.decisions.loss.sum())
    won = analysis.open_run("games").table("players").query("game == 1").win.iloc[0]
    assert math.isclose(first.play + first.luck, won - 0.25)


@pytest.mark.thorough
def test_a_blunder_is_found_and_the_page_shows_it():
    match = analysis.play(seed=3, out="game.toml")
    while "discard W" not in match.moves:
        match.enter(match.game.suggest())
    match.enter("discard W")
    answer = run_json("review", "game.toml", "--effort", 2, "--seed", 1, "--out", "pages")
    worst = answer["decisions"][0]
    assert worst["move"] == "discard W" != worst["best"] and worst["ci_low"] > 0
    assert answer["total_loss"] >= worst["ci_low"] / 2 and "not over" in answer["answer"][-1]
    assert answer["luck_low"] < answer["luck"] < answer["luck_high"]
    assert worst["grade"] in ("mistake", "blunder") and "wild" in worst["reason"]
    assert (
        worst["hand"] in worst["position"] and answer["tables"]["kinds"][0]["kind"] == "discarding"
    )
    narrow = process("review", "game.toml", "--effort", 2, "--seed", 1, COLUMNS="80").stdout
    assert max(map(len, narrow.splitlines())) <= 80 and f"Your hand: {worst['hand']}" in narrow
    assert "Chance to win" in Path("pages/review/decisions.svg").read_text()
    with pytest.raises(InputError, match="--replace"):
        analysis.review("game.toml", out="pages")


@pytest.mark.thorough
def test_noise_invents_no_losses():
    """Among many discards that are much alike, the luckiest always looks better."""
    game = Game(seed=4)
    while decision_in(game).choice != "discard":
        game.play(game.suggest("expert"))
    evaluator = evaluator_of(game)
    lines = evaluator.position.candidates()
    assert len(lines) > 5
    truth = evaluator.play_out(lines, range(20_000), 0)["win_chance"].mean(axis=0)
    move = lines[truth.argmax()]
    priced, naive = [], []
    for seed in range(1, 61):
        verdict = Evaluation(evaluator, seed, effort=0.01).verdict_on(move)
        means = evaluator.play_out(lines, range(16), seed)["win_chance"].mean(axis=0)
        priced.append(-verdict.gain.value)
        naive.append(means.max() - means[truth.argmax()])
    error = np.std(priced) / len(priced) ** 0.5
    assert np.mean(priced) < 2 * error < np.mean(naive)


@pytest.mark.thorough
def test_play_is_measured_against_experts():
    analysis.simulate(1, policy=["greedy:mistakes=0.3", *["expert"] * 3], seed=2, out="run")
    careless, expert = (analysis.review("run", seat=n, effort=3, seed=1).as_dict() for n in (0, 1))
    assert careless["play_high"] < 0 == expert["play"] and careless["total_loss_low"] > 0


def test_what_cannot_be_reviewed_is_refused():
    analysis.play(seed=3, out="game.toml")
    analysis.simulate(2, seed=1, out="run")
    Path("position.toml").write_text(Game(seed=1).to_text())
    for source, options, message in [
        ("game.toml", {}, "no decision"),
        ("game.toml", {"game": 3}, "one game"),
        ("run", {"game": 2}, "no game 2"),
        ("run", {"seat": 4}, "seat"),
        ("position.toml", {}, "no 'moves' or 'lines'"),
        ("nothing", {}, "Cannot read"),
    ]:
        with pytest.raises(InputError, match=message):
            analysis.review(source, **options)


@pytest.mark.thorough
def test_the_chances_are_those_of_the_policy_that_plays_on():
    analysis.play(rules=SHORT, seed=4, out="game.toml", moves="draw")
    table = ["random", "greedy", "greedy", "greedy"]
    review = analysis.review("game.toml", policy=table, effort=50, seed=1)
    (shown,) = review.decisions.itertuples()
    moves = analysis.advise(position=Game(SHORT, seed=4), policy=table, samples=5000, seed=1).moves
    real = moves.set_index("move").loc[shown.move]
    wins = []
    for seed in range(600):
        game = Game(SHORT, seed=4).redeal(0, seed)
        game.play(shown.move)
        while not game.over:
            game.play(game.suggest(table[game.seat]))
        wins.append(game.wins[0])
    assert shown.win_low < real.win_high and real.win_low < shown.win_high
    assert real.win == pytest.approx(np.mean(wins), abs=0.05)
    among_experts = analysis.advise(position=Game(SHORT, seed=4), samples=2000, seed=1).moves
    assert not among_experts.win_low[0] < real.win < among_experts.win_high[0]
    assert "--policy=random" in review.command


def test_a_hint_and_a_review_warn_as_advice_does():
    rules = load_rules("phase10", {"phases": ["rainbow 3"]})
    match = analysis.play(rules=rules, seed=3, out="game.toml", moves="draw")
    advice = analysis.advise(position="game.toml", samples=10, seed=1)
    review = analysis.review("game.toml", effort=1, out="pages", seed=1)
    for text in (repr(advice), match.enter("hint"), Path("pages/review.md").read_text()):
        assert "100% of the rounds stalled" in text and "Nothing can be hit" in text
    assert review.warnings[1:] == advice.warnings[1:]
    assert all("unfinished" in result.warnings[0] for result in (review, advice))


def test_names_in_a_record_stay_text():
    analysis.play(rules=SHORT, seed=3, out="game.toml", moves="draw")
    named = Path("game.toml").read_text().replace('"you"', r'"\u001b[2JAnn\n# Bo\u202e"')
    Path("a\nb.toml").write_text(named)
    shown = run("review", "a\nb.toml", "--effort", 1, "--out", "pages").stdout
    for text in (shown, *(Path(f"pages/review.{end}").read_text() for end in ("md", "html"))):
        assert not set(text) & set("\x1b\u202e") and "\n# Bo" not in text and "\nb.toml" not in text
    assert r"\x1b[2JAnn\n# Bo\u202e" in shown


def test_a_folder_of_games_says_which_kind_of_decision_costs_most():
    for seed in (1, 2):
        match = analysis.play(rules=SHORT, seed=seed, out=f"games/{seed}.toml")
        while not match.over:
            match.enter(match.game.suggest("expert:take=random"))
    Path("games/rules.toml").write_text(analysis.rule_file(SHORT))
    review = analysis.review("games", effort=20, seed=1)
    kinds, decisions = review.tables["kinds"].set_index("kind"), review.decisions
    assert "costs most is taking or drawing" in review.answer[2] and set(decisions.game) == {
        "1",
        "2",
    }
    assert np.allclose(kinds.loss, decisions.groupby("kind").loss.sum()[kinds.index] / 2)
    assert "'rules.toml' is left out" in review.warnings[0]
