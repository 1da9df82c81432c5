"""Set a game up as far as one player has described it. They sit in seat 0."""

from dataclasses import dataclass, replace
from typing import Any

from simcore.cards import NO_CARD
from simcore.games.rummy.hidden import take_up
from simcore.games.rummy.melds import start_meld, wanted_by_melds
from simcore.games.rummy.state import ASK_TAKE, NOBODY, SHOWN_CARDS, State
from simcore.games.rummy.turn import next_choice
from simcore.jit import kernel
from simcore.melds import goal_tables
from simcore.melds.card_lists import CardList
from simcore.melds.goal_compiler import write_option
from simcore.play.family import Family
from simcore.play.position import counts_of, set_of
from simcore.play.question import require_cards_to_draw
from simcore.play.stepper import Stepper
from simcore.rules import options
from simcore.rules.goals import Goal
from simcore.rules.model import Rules


@dataclass(frozen=True)
class Player:
    goal: int
    phase: int  # how far they have come, which differs for a goal from outside the rules
    made: int  # the set of phases, where their order is free
    size: int
    laid: bool
    score: int
    known: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    refused: tuple[int, ...] = ()


@dataclass(frozen=True)
class Observation:
    goals: tuple[Goal, ...]  # those of the rules, and then any others that were typed
    any_order: bool
    hand: list[int]
    shown: list[int]  # the phase cards
    players: list[Player]
    round: int
    turns: int  # that each player has had
    face_up: list[int]
    gone: list[int]
    melds: tuple[tuple[options.Option, list[int]], ...]
    unlisted: tuple[tuple[int, int], ...]  # the goal and group of each meld that is not given

    @property
    def melded(self) -> list[int]:
        return [card for _, laid in self.melds for card in laid]


@kernel
def _take_up(game: State, cards: CardList, has_drawn: bool) -> None:
    table = game.table
    take_up(game.views[0], cards)
    table.wanted = wanted_by_melds(table)
    for seat in range(table.players):
        table.seats[seat].unhit = table.wanted
    game.choice = next_choice(game.views[0]) if has_drawn else ASK_TAKE


def set_up(family: Family, rules: Rules, seen: Observation) -> Stepper:
    """The family has all the goals, and the game is played by the rules."""
    stepper, me = Stepper(family, len(seen.players)), seen.players[0]
    table = stepper.game.table
    table.rules.phases, table.rules.any_order = len(rules.phases), seen.any_order
    table.hidden = _hidden_cards(rules, seen)
    _set_cards(table, rules, seen)
    _set_players(table, seen)
    stepper.game.scores = [player.score for player in seen.players]
    has_drawn = not seen.face_up if me.laid else len(seen.hand) > rules.hand_size
    _take_up(stepper.game, CardList(cards=seen.hand, size=len(seen.hand)), has_drawn)
    return stepper


def _hidden_cards(rules: Rules, seen: Observation) -> int:
    """It refuses a position that no real round reaches, and that could not be played on."""
    hidden = sum(rules.copies) - len(seen.face_up + seen.gone + seen.melded)
    hidden -= sum(player.size for player in seen.players)
    hidden -= sum(seen.goals[goal].groups[group].size for goal, group in seen.unlisted)
    others = -rules.untakeable if rules.boneyard else len(seen.gone) - 1
    require_cards_to_draw(min(hidden, hidden + len(seen.face_up) + others))
    return hidden


def _set_cards(table: Any, rules: Rules, seen: Observation) -> None:
    table.shown = (seen.shown * SHOWN_CARDS)[:SHOWN_CARDS]
    table.top, table.discarder = seen.face_up[0] if seen.face_up else NO_CARD, NOBODY
    table.offers = set_of(seen.face_up) & table.rules.takeable
    out_of_reach = seen.gone * rules.boneyard
    table.spent = counts_of(seen.melded + out_of_reach)
    table.face_up = counts_of(seen.face_up + seen.gone) - counts_of(out_of_reach)
    for meld, (option, _) in zip(table.melds, seen.melds, strict=False):
        ends = replace(option, slots=(option.slots[0], option.slots[-1]))
        write_option(written := goal_tables.Option(), ends)
        start_meld(meld, written)
    for index, (goal, group) in enumerate(seen.unlisted):
        entry = table.unlisted[index]
        entry.goal, entry.group, entry.meld = goal, group, len(seen.melds) + index
    table.unlisted_count = len(seen.unlisted)
    table.meld_count = len(seen.melds) + len(seen.unlisted)


def _set_players(table: Any, seen: Observation) -> None:
    players = len(seen.players)
    table.starter = seen.round % players
    table.playing, table.round, table.turn = (1 << players) - 1, seen.round, seen.turns * players
    for seat, given in enumerate(seen.players):
        player = table.seats[seat]
        player.phase, player.goal, player.made = given.phase, given.goal, given.made
        player.detour, player.next = given.goal - given.phase, (seat + 1) % players
        player.size, player.laid, player.score = given.size, given.laid, given.score
        player.known, player.draws = counts_of(given.known), max(seen.turns - len(given.taken), 0)
        player.taken, player.refused = set_of(given.taken), set_of(given.refused)
