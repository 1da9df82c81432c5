"""Play moves out to the end of an imagined round, and judge how each went."""

from simcore.engine.dice import FOR_BOX, Dice, address, roll
from simcore.engine.records import NONE
from simcore.engine.seat import NO_MOVE, Strategy
from simcore.engine.trials import Guess, Trial
from simcore.jit import UInt64, kernel, scratch
from simcore.rummy.game import points_in
from simcore.rummy.imagining import copy_imagined, imagine
from simcore.rummy.moves import discard, draw, skip
from simcore.rummy.quickplay import score_card
from simcore.rummy.standing import chance_to_win
from simcore.rummy.state import ASK_DISCARD, ASK_LAY, ASK_TAKE, NOBODY, Game, View
from simcore.rummy.turn import AT_DISCARD, AT_END, AT_MELD, lay_and_score, play_out


@kernel
def _make_move(game: Game, me: View, trial: Trial) -> int:
    """Returns the stage at which the turn goes on."""
    if trial.choice == ASK_TAKE:
        draw(game, me, trial.move)
        return AT_MELD
    if trial.choice == ASK_LAY:
        if trial.move == NO_MOVE:
            return AT_DISCARD
        lay_and_score(game, me, trial.move)
        return AT_MELD
    if trial.choice == ASK_DISCARD:
        discard(game, me, trial.move)
    else:
        skip(game, me, trial.move)
    return AT_END


@kernel
def _guess_bonus(game: Game, key: UInt64) -> None:
    dice = scratch(Dice)
    address(dice, key, 0, FOR_BOX)
    score_card(game, game.went_out, roll(dice, game.table.rules.phases))


@kernel
def play_guess(view: View, guess: Guess) -> int:
    imagined, game, model = scratch(Game), scratch(Game), scratch(Strategy)
    imagine(imagined, model, view, guess.key)
    me, row, rules = game.views[view.seat], game.rows[view.seat], view.table.rules
    for index in range(len(guess.trials)):
        trial = guess.trials[index]
        copy_imagined(game, model, view, imagined)
        play_out(game, _make_move(game, me, trial))
        trial.points = row.points if rules.quickplay else points_in(me.hand, rules)
        trial.out, trial.turns_to_lay = row.out, row.turns_to_lay if me.me.laid else NONE
        trial.stalled = game.went_out == NOBODY and not game.finished
        if rules.quickplay and game.went_out != NOBODY:
            _guess_bonus(game, guess.key)
        trial.merit = chance_to_win(game, view.seat)
    return 0
