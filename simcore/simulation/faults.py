"""Say which policy stopped a game, where, and with what move."""

import contextlib
from collections.abc import Iterator, Sequence

from simcore.cards import NAMES
from simcore.catalog.spec import PolicySpec
from simcore.engine.choices import Argument, Choice
from simcore.engine.protocol import IllegalMove
from simcore.engine.view import NO_MOVE, UNANSWERED
from simcore.errors import Disagreement, InputError, PolicyError, Stopped, WrongAction
from simcore.jit.callback import pop_failure
from simcore.notation.moves import list_of_moves
from simcore.notation.notation import notation_of
from simcore.plugins.loader import describe
from simcore.simulation.stepper import Stepper

_NOBODYS_FAULT = Stopped, MemoryError, KeyboardInterrupt


def _answer_in_words(choice: Choice, answer: int) -> str:
    """What a plug-in returned, as its author would have written it."""
    is_card = choice.argument is Argument.CARD and 0 <= answer < len(NAMES)
    return NAMES[answer] if is_card else "NO_MOVE" if answer == NO_MOVE else str(answer)


def explain_fault(
    error: BaseException, stopped: Stepper, policy: PolicySpec, place: str
) -> BaseException:
    """A `PolicyError` if the user's code is at fault, and else the error itself with its place."""
    game, cause = stopped.game, pop_failure() or error
    view, choice = game.views[game.seat], stopped.choice.name
    if isinstance(cause, _NOBODYS_FAULT):
        return cause
    was_asked = isinstance(error, IllegalMove) or view.answer == UNANSWERED
    if not (was_asked and choice in policy.own) or view.inheriting:
        cause.add_note(f"This is a fault in meldlab, and in no policy of yours. It was {place}.")
        return cause
    if isinstance(cause, IllegalMove):
        move = _answer_in_words(stopped.choice, view.answer)
        legal = list_of_moves(stopped.legal_moves())
        what = f"made the illegal move {choice} = {move}. Legal were: {legal}"
    elif isinstance(cause, WrongAction):
        what = f"returned {cause}, for the choice '{choice}'"
    elif isinstance(cause, Disagreement):
        plain, compiled = (
            describe(move, "")
            if isinstance(move, Exception)
            else _answer_in_words(stopped.choice, move)
            for move in cause.args
        )
        but = ", and leaves another memory" if plain == compiled else ""
        what = (
            f"gives {choice} = {plain} in plain Python, but {compiled} when compiled"
            f"{but}. Compiled "
            "integers have 64 bits and stay integers, so write 2.0 ** -n and not 2 ** -n; or "
            "add compile=no"
        )
    else:
        path = policy.plugin.path if policy.plugin else ""
        what = f"failed in its move '{choice}': {describe(cause, path)}"
    described = notation_of(stopped.rules).describe(stopped.rules, game)
    place += f", turn {described.table.get('turn', 0)}, seat {game.seat}"
    hand = described.private[game.seat]["hand"].text
    return PolicyError(f"The policy {policy.label} {what}. This was {place}, holding {hand}.")


def explain_playout_fault(error: BaseException, policies: Sequence[PolicySpec]) -> BaseException:
    """As `explain_fault`, but a playout leaves no game behind in which to show the place."""
    cause = pop_failure() or error
    own = {policy.label: policy.plugin.path for policy in policies if policy.plugin}
    if not own or isinstance(cause, _NOBODYS_FAULT):
        return cause
    is_illegal = isinstance(cause, IllegalMove)
    what = "an illegal move" if is_illegal else describe(cause, max(own.values()))
    return PolicyError(
        f"The policy {' or '.join(own)} failed in a playout: {what}. Run it in `simulate`, which "
        "names the game and the move."
    )


@contextlib.contextmanager
def blaming_playouts(policies: Sequence[PolicySpec]) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise explain_playout_fault(error, policies) from None
