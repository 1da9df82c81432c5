"""A move has one verdict, and that is the right one for ordinary people."""

import numpy as np
import pytest

import analysis
from analysis.coaching.advice.evaluation import Evaluation
from analysis.coaching.hints import hint_for
from analysis.coaching.page.hint import hint_of
from analysis.coaching.taps import own_taps
from simcore import Game, load_rules
from tests.house_rules import SHORTER
from tests.support import GAMES, evaluator_of

SETS = "R1 R5 B5 G5 Y8 R9 G9 Y10 Y12 B3 W"


def test_an_early_lead_counts_among_people():
    shares = analysis.chances("4,3,3,2", "45,70,60,105", games=8000, seed=1)
    assert list(shares.players.win_share) == pytest.approx([0.32, 0.24, 0.24, 0.19], abs=0.02)
    assert "not fitted to human games" in repr(shares)


@pytest.mark.thorough
@pytest.mark.parametrize("rules", GAMES)
def test_the_hint_the_tutor_and_the_review_agree(rules, quick_hints):
    rules = load_rules(rules, SHORTER[rules])
    match, luck, told = (
        analysis.play(rules=rules, seed=2, policy="casual", out="game.toml"),
        np.random.default_rng(1),
        [],
    )
    while len(told) < 40 and not match.over:
        now = match.snapshot()
        position, formatter = now.decision, now.sheet.formatter
        taps = own_taps(position, formatter)
        hint = hint_of(hint_for(position, formatter, now.playing, 2), taps)
        answers = {tap.line: said for tap, said in hint.answers}
        assert set(answers) == {tap.line for tap in taps}  # every button has a grade
        line = taps[luck.integers(len(taps))].line
        match.tap(line)
        lesson, said = match.lesson(), answers[line]
        is_error = bool(lesson) and not lesson.startswith("Did you mean")
        assert not lesson or said.reason.lower() in lesson.lower()
        assert not is_error or f"is a {said.grade}: " in lesson
        told.append((line, said.grade, said.reason.lower(), is_error))
    rows = analysis.review("game.toml", threads=1).decisions.sort_values("decision")
    reviewed = [
        (
            formatter.said(row.move),
            row.grade,
            row.reason.lower(),
            row.grade in ("mistake", "blunder"),
        )
        for row in rows.itertuples()
    ]
    remaining = iter(told)
    assert len(reviewed) > 8 and all(each in remaining for each in reviewed)
    assert not {"wait", "no save", "no retrieve", "hold skip", "stop hitting"} & {
        *rows.move,
        *rows.best,
    }


def test_the_same_seed_gives_the_same_advice_on_any_threads():
    one, two = (analysis.advise(SETS, 1, threads=n).as_dict() for n in (1, 2))
    assert one == two


def test_moves_that_are_really_the_same_share_one_evaluation():
    moves = analysis.advise(SETS, 7, samples=50).moves.set_index("move")
    assert (
        len(
            moves.loc[
                ["discard R5", "discard B5", "discard G5"], ["against_best", "grade"]
            ].drop_duplicates()
        )
        == 1
    )
    colors = analysis.advise(SETS, 8, samples=50).moves.set_index("move")
    assert colors.against_best["discard R5"] != colors.against_best["discard B5"]


@pytest.mark.thorough
@pytest.mark.true_chances
def test_the_same_error_gets_the_same_grade_early_and_late():
    early, late = (
        analysis.advise(SETS, n).moves.set_index("move").loc["discard W"] for n in (3, 10)
    )
    assert late.against_best < 2 * early.against_best < 0 and early.grade == late.grade == "blunder"
    assert 0.5 < late.share_lost / early.share_lost < 2 and "wild" in early.reason


@pytest.mark.thorough
@pytest.mark.true_chances
def test_the_plain_move_is_no_mistake():
    given = {"table": "11 11 W; 10 10 10", "their_cards": "4,10,10", "turns": 1}
    moves = analysis.advise("R1 R5 B5 G8 Y8 R9 G9 Y10 Y12 W W", 1, **given).moves
    assert moves[moves.move.str.startswith("lay")].grade.iloc[0] in ("best", "fine")
    passes = analysis.advise("R1 R5 R9 B6 B7 G8 G9", "Garden", rules="mahjong", seed=4)
    assert (
        len(passes.moves) == 35 and "blunder" not in set(passes.moves.grade) and not passes.warnings
    )


@pytest.mark.thorough
def test_the_interval_that_is_shown_supports_a_blunder():
    advice = analysis.advise("R1 R5 B5 G8 Y8 R9 G9 Y10 Y12 W W", 1, seed=1)
    blunders = advice.moves[advice.moves.grade == "blunder"]
    assert len(blunders) and all(-blunders.against_best_high > 0.05 * advice.stakes)


def test_where_the_samples_say_little_the_plain_move_is_recommended():
    game, plain = Game(seed=2), []
    while len(plain) < 20:
        if game.choice in ("lay", "hit"):
            plain.append(
                Evaluation(evaluator_of(game), 1, samples=4).best.moves[0].verb.text == game.choice
            )
        game.play(game.suggest())
    assert sum(plain) >= 19


def test_a_review_leaves_out_what_was_done_for_the_player(quick_hints):
    match = analysis.play(
        rules=load_rules("mahjong", {"play.charleston": False}), seed=1, out="game.toml"
    )
    match.enter("auto")
    for _ in range(4):
        match.enter(match.game.suggest())
    assert sum(seat == 0 for seat, _ in match.game.history) > 4
    assert len(analysis.review("game.toml", effort=1).decisions) == 4
