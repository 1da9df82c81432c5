"""`phase10`, `tiles-classic` and `tiles-quickplay`."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from simcore.errors import InputError
from simcore.games.rummy import turn
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.state import SHOWN_CARDS, new_game, settings_of
from simcore.melds.picks import count_picks
from simcore.play.advice import Position
from simcore.play.encoding import Encoding
from simcore.play.family import Attempts, Columns, Family
from simcore.play.position import Data, Description, Fields
from simcore.play.question import Question
from simcore.play.rummy import description, notation, restoration
from simcore.play.rummy.advice import CardPosition
from simcore.play.rummy.encoding import encoding_of
from simcore.play.rummy.question import observation_of
from simcore.play.rummy.scene import scene_of
from simcore.play.rummy.typed_position import set_up
from simcore.play.scoreboard import Scoreboard
from simcore.play.stepper import Stepper
from simcore.policies.catalog import Catalog, tuned_numbers, with_learned, with_search
from simcore.policies.learned.rummy.features import FEATURES
from simcore.policies.rummy import expert, greedy
from simcore.policies.rummy.tips import TIPS
from simcore.policies.rummy.ways import WAYS
from simcore.policies.rummy.weights import Weights
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import options_of
from simcore.rules.schema import CLASSIC, PHASE10
from simcore.search.rummy import choices, playouts


class Rummy(Family):
    protocol, ways = PROTOCOL, with_search(with_learned(WAYS, FEATURES), choices)
    choose, apply_legal, inlined = greedy.choose, turn.apply_legal, "greedy"
    play_out_moves = playouts.play_out_moves
    situational, in_one_go = ("lay", "hit"), (("lay", "hit", "timing", "skip", "discard"),)
    round_columns: ClassVar = {
        f"shown_{place}": f"quickplay only: the {word} phase card face up"
        for place, word in enumerate(["first", "second", "third"], 1)
    }
    solitaire_policy = "greedy:discard=least-useful"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.goal_word = "card" if rules.is_quickplay else "phase"
        self.card_word = "tile" if rules.boneyard else "card"
        self.score_sign = 1 if rules.is_quickplay else -1
        self.is_race = not (rules.is_quickplay or rules.rounds)

    @functools.cached_property
    def catalog(self) -> Catalog:
        numbers = tuned_numbers(Weights, PHASE10, self.rules.base)
        versions = {("take", "expert"): 2} if self.rules.boneyard else {}
        points = tuple(goal.points for goal in self.rules.goals)
        # The same moves, from a kernel that is much quicker to compile.
        takes = self.ways["take"] | (
            {} if self.rules.boneyard else {"expert": expert.take_from_pile}
        )
        ways = self.ways | {"take": takes}
        return Catalog(self.rules.base, ways, numbers, versions, points, FEATURES, TIPS)

    @functools.cached_property
    def expert_cost(self) -> int:
        rules, goals = self.rules, np.asarray(settings_of(self.rules).tables.goals)
        layouts = [count_picks(goal, options_of(goal, rules.meld_rules)) for goal in rules.phases]
        searching = 12 * np.array(layouts, float) ** 0.3  # fitted to 10,000 to 3 million layouts
        by_path = np.where(goals["part_count"], 1, np.where(goals["lines"], 4, searching)).mean()
        at_once = SHOWN_CARDS if rules.is_quickplay else len(goals) if rules.any_order else 1
        return round(by_path * at_once * (1 + rules.boneyard))

    def new_game(self, players: int) -> Any:
        return new_game(self.rules, players)

    def move_text(self, choice: str, move: int, game: Any, after: Callable[[], Any]) -> str:
        return notation.move_text(self.rules, choice, move, game, after)

    def describe(self, game: Any) -> Description:
        return description.describe(self.rules, game)

    def restore(self, game: Any, fields: Fields) -> None:
        restoration.restore(self.rules, game, fields)

    def _completed(self, board: Scoreboard) -> Scoreboard:
        rules, last = self.rules, len(self.rules.phases)
        if rules.is_quickplay:
            if max(board.scores) >= rules.target:
                target = counted(rules.target, "point")
                raise InputError(f"Whoever has {target} has already won. Give fewer.")
            assumed: tuple[str, ...] = ("the phase cards are shuffled afresh",)
            return replace(super()._completed(board), assumed=assumed)
        if max(board.phases, default=1) > last:
            raise InputError(
                f"There is no phase {max(board.phases)}: these rules have phases 1 to {last}, and "
                "the game ends once somebody has made them all."
            )
        if 0 < rules.score_limit <= max(board.scores):
            raise InputError(f"A score of {rules.score_limit} has ended the game. Give lower ones.")
        if rules.rounds:
            number = self._likely_round(board) if board.round is None else board.round
            phases = (number % last + 1,) * len(board.scores)
            if board.phases not in ((), phases):
                raise InputError(
                    f"Everybody moves on together under these rules: in round {number} all are on "
                    f"phase {phases[0]}."
                )
            return replace(board, round=number, phases=phases)
        is_assumed = rules.any_order and max(board.phases, default=1) > 1
        assumed = ("each has made the phases listed before theirs",) * is_assumed
        assumed += ("nobody has yet failed at their phase",) * bool(rules.move_on_after)
        return replace(board, assumed=assumed)

    def _likely_round(self, board: Scoreboard) -> int:
        """The first with these phases, and if there is one, before which points could be scored."""
        step = len(self.rules.phases) if board.phases else 1
        first = max(board.phases, default=1) - 1
        is_later = not first and any(board.scores) and step < self.rules.rounds
        return step if is_later else first

    @property
    def own_columns(self) -> list[str]:
        return list(self.round_columns) * self.rules.is_quickplay

    @property
    def holdings(self) -> list[tuple[Any, int]]:
        return [(n + 1, n) for n in range(len(self.rules.phases) * self.rules.plays_in_order)]

    @property
    def causes_of_stalls(self) -> list[str]:
        return [
            f"Nothing can be hit on {name}, '{goal}', so whoever lays it is left with cards, and "
            "the round stalls unless a rival lays groups that take hits."
            for name, goal in zip(self.goal_names, self.rules.phases, strict=True)
            if goal.size < self.rules.hand_size and not _takes_hits(goal, self.rules)
        ]

    def heading(self, seats: list[Any]) -> str:
        phases = ", ".join(str(seat.phase) for seat in seats)
        return f", phases {phases}" * self.rules.plays_in_order

    def naming(self, action: str, value: int) -> str:
        if action not in ("show", "phase", "bonus"):
            return ""
        goal = self.rules.phases[value - 1]
        return f"{goal}, worth {goal.points}" if goal.points else str(goal)

    def attempts(self, rounds: Columns) -> Attempts:
        rows, made = (
            np.arange(len(rounds["phase"])),
            np.where(rounds["laid"], rounds["phase"] - 1, -1),
        )
        if self.rules.is_quickplay:
            rows = np.tile(rows, SHOWN_CARDS)
            goal = np.concatenate([rounds[column] for column in self.round_columns]) - 1
        elif self.rules.any_order:
            is_open = ~_made_before(rounds, made, len(self.rules.phases))
            is_open[:, -1] |= rounds["tiebreak"]
            rows, goal = np.nonzero(is_open)
        else:
            goal = rounds["phase"] - 1
        return rows, goal, goal == made[rows]

    def level_tables(self) -> list[Rules]:
        return [
            replace(
                self.rules,
                base=CLASSIC,
                any_order=False,
                rounds=len(self.rules.phases),
                score_limit=0,
                move_on_after=0,
                wild_when_behind=0,
            )
        ]

    def alone(self, goal: Goal) -> Rules:
        return replace(self.rules, phases=(goal,))

    def solitaire_game(self, goal: int) -> Any:
        game = super().solitaire_game(goal)
        table = game.table
        table.playing, table.shown, table.seats[0].phase, table.seats[0].next = 1, [goal], goal, 1
        table.seats[1].laid = True  # a neighbour whom no discard can help
        return game

    def encoding(self, players: int) -> Encoding:
        return encoding_of(self.rules, players)

    def position_at(self, stepper: Stepper) -> Position:
        return CardPosition(stepper, self)

    def position_of(self, question: Question) -> Position:
        seen = observation_of(question, self)
        wider = (
            self
            if seen.goals == self.rules.phases
            else Rummy(replace(self.rules, phases=seen.goals))
        )
        return CardPosition(set_up(wider, self.rules, seen), self, question.names)

    def scene(self, seen: Data) -> list[str]:
        return scene_of(self.rules, seen)


def _takes_hits(goal: Goal, rules: Rules) -> bool:
    """A run that spans all the numbers takes none either."""
    return any(
        option.family & ~sum(slot.accepts for slot in option.slots)
        if option.step
        else option.family
        for group in options_of(goal, rules.meld_rules)
        for option in group
    )


def _made_before(rounds: Columns, made: np.ndarray, phases: int) -> np.ndarray:
    _, player = np.unique(rounds["game"] * 8 + rounds["seat"], return_inverse=True)
    made_in = np.full((player.max() + 1, phases), np.iinfo(np.int16).max, np.int16)
    regular = (made >= 0) & ~rounds["tiebreak"]
    made_in[player[regular], made[regular]] = rounds["round"][regular]
    return made_in[player] < rounds["round"][:, None]
