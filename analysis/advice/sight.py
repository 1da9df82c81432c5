"""From what the user typed to a `Sight`, noting each thing that had to be assumed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from analysis.runs.settings import DEFAULT_PLAYERS, Count, read_players
from simcore.cards import COLORLESS, HAND_SIZE, RACK_SIZE, SKIP, name_of
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ROWS
from simcore.positions import Rival, Sight
from simcore.rules.goals import Board, Goal, Group
from simcore.rules.model import Rules
from simcore.rummy.state import SHOWN_CARDS
from simcore.text.counts import read_count
from simcore.text.goals import read_board, read_goal
from simcore.text.hands import check_supply, read_cards, require_colors, with_colors
from simcore.text.laid import option_for

T = TypeVar("T")
_TYPICAL_TURNS, _TYPICAL_LAID_SIZE, _MOST_TURNS = 2, 3, 50
_SIDES = {"right": 1, "across": 2, "left": 3}


@dataclass
class Question:
    """A position as it was typed."""

    rules: Rules
    hand: str
    phases: list[str]
    top: str
    table: list[str]
    seen: str
    players: Count | None
    rival_phases: list[str]
    rival_cards: list[str]
    laid: bool
    turns: Count | None
    thrown_by: str | None
    assumed: list[str] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # the user's own words for the cards

    def sight(self) -> Sight:
        if not self.phases:
            raise InputError("Say which phase, phase cards, board or rows the hand is for.")
        turns = (
            _TYPICAL_TURNS
            if self.turns is None
            else read_count(self.turns, "turns", _MOST_TURNS, 0)
        )
        if self.turns is None:
            self.assumed.append(f"everybody has had {turns} turns")
        if not self.seen:
            self.assumed.append("no other cards have been seen")
        return self._tiles(turns) if self.rules.is_mahjong else self._cards(turns)

    def _read(self, texts: Sequence[str], goal: Goal | None) -> list[list[int]]:
        """Cards from several texts, which must fit into one deck. `goal` may need their colours."""
        typed = list(map(read_cards, texts))
        together = [card for cards in typed for card in cards]
        check_supply(together, self.rules.copies)
        if goal:
            require_colors(together, goal)
        colored = with_colors(together, self.rules.copies)
        self.names = dict(zip(colored[::-1], map(name_of, together[::-1]), strict=True))
        stream = iter(colored)
        return [[next(stream) for _ in cards] for cards in typed]

    def _scored(self, goal: Goal) -> Goal:
        """A phase card or row that was written out gets the points of its like in the rules."""
        if goal.points or not self.rules.goals[0].points:
            return goal
        like = [known.points for known in self.rules.goals if known.groups == goal.groups]
        if not like:
            like = sorted(known.points for known in self.rules.goals)
            self.assumed.append(f"'{goal}' is worth {like[len(like) // 2]}")
        return replace(goal, points=like[len(like) // 2])

    def _cards(self, turns: int) -> Sight:
        rules, most = self.rules, SHOWN_CARDS if self.rules.is_quickplay else 1
        if len(self.phases) > most:
            raise InputError(f"Name at most {most} phase{'s' * (most > 1)} under these rules.")
        if self.thrown_by or (self.rival_phases and rules.is_quickplay):
            raise InputError("--thrown-by is for mahjong, and --their-phases is not for quickplay.")
        if 1 <= len(self.phases) < most:
            self.assumed.append("no other phase card is face up")
        mine = [self._scored(read_goal(phase, rules)) for phase in self.phases]
        theirs = [read_goal(phase, rules) for phase in self.rival_phases]
        goals = list(rules.phases) + [
            goal for goal in dict.fromkeys(mine + theirs) if goal not in rules.phases
        ]
        groups = [
            part for text in self.table for part in re.split(r"[;|/\n]", text) if part.strip()
        ]
        colored = next((goal for goal in mine if goal.needs_colors), None)
        hand, face_up, gone, *laid = self._read([self.hand, self.top, self.seen, *groups], colored)
        has_laid = self._check_hand(hand, face_up, len(laid))
        likely = [
            group for goal in mine + theirs for group in goal.groups if isinstance(group, Group)
        ]
        piles = tuple(
            (option_for(cards, max(read_cards(text)) < COLORLESS, likely), cards)
            for text, cards in zip(groups, laid, strict=True)
        )
        sizes = self._rival_sizes(len(laid) - has_laid * len(mine[0].groups), len(mine[0].groups))
        if not theirs and not rules.is_quickplay:
            self.assumed.append("the opponents are on your phase")
        places = [goals.index(goal) for goal in self._for_each(theirs or mine[:1], len(sizes))]
        rules = replace(rules, phases=tuple(goals), any_order=False, target=rules.target and 10**6)
        rivals = [Rival(place, size) for place, size in zip(places, sizes, strict=True)]
        return Sight(
            rules, hand, list(map(goals.index, mine)), rivals, turns, face_up, gone, piles, has_laid
        )

    def _check_hand(self, hand: list[int], face_up: list[int], groups: int) -> bool:
        """Whether the player has laid."""
        has_laid = self.laid or len(hand) < HAND_SIZE
        if not 1 <= len(hand) <= HAND_SIZE + (not has_laid):
            raise InputError(
                f"A hand has ten cards, or eleven after the draw, and this has {len(hand)}."
            )
        if has_laid and not groups:
            raise InputError(
                f"With {len(hand)} cards you must have laid: give the groups on the table with "
                "--table. Otherwise give all ten cards, or eleven after the draw."
            )
        if groups > 25:
            raise InputError("The table can hold at most 25 groups.")
        if len(face_up) > 1 and not self.rules.boneyard:
            raise InputError(
                "Only one card is face up under these rules. Give the others with --seen."
            )
        if SKIP in face_up and self.rules.boneyard:
            raise InputError("A skip never lies in the boneyard. Give it with --seen.")
        return has_laid

    def _rival_sizes(self, their_groups: int, groups_each: int) -> list[int]:
        listed = max(len(self.rival_phases), len(self.rival_cards))
        if self.players is None and listed < 2:
            self.assumed.append(f"{DEFAULT_PLAYERS} players")
        rivals = (
            read_players(self.players, self.rules, listed + 1 if listed > 1 else DEFAULT_PLAYERS)
            - 1
        )
        if self.rival_cards:
            return self._for_each(
                [read_count(n, "their cards", HAND_SIZE) for n in self.rival_cards], rivals
            )
        laid = min(max(-(-their_groups // groups_each), 0), rivals)
        self.assumed.append(
            f"the last {laid} of the opponents laid, and each holds {_TYPICAL_LAID_SIZE} cards"
            if laid
            else "no opponent has laid"
        )
        return [HAND_SIZE] * (rivals - laid) + [_TYPICAL_LAID_SIZE] * laid

    @staticmethod
    def _for_each(values: list[T], rivals: int) -> list[T]:
        if len(values) not in (1, rivals):
            raise InputError(f"Give one value for all opponents, or one for each of the {rivals}.")
        return values * (rivals // len(values))

    def _tiles(self, turns: int) -> Sight:
        rules = self.rules
        read_players(self.players, rules)
        if self.rival_phases or self.rival_cards or self.laid:
            raise InputError(
                "In mahjong, give an exposed hand like --table 'left: Garden: R1 R1 ...'."
            )
        board = read_board(self.phases[0], rules) if len(self.phases) == 1 else None
        if not board:
            rows = tuple(self._scored(read_goal(row, rules)) for row in self.phases[:MAX_ROWS])
            board = Board("yours", rows)
            rules = replace(rules, boards=(*rules.boards, board))
        exposed = [self._read_exposed(text) for text in self.table]
        texts = [self.hand, self.top, self.seen, *(tiles for *_, tiles in exposed)]
        hand, thrown, gone, *shown = self._read(texts, board.rows[0])
        if (len(hand), len(thrown)) not in ((RACK_SIZE + 1, 0), (RACK_SIZE, 1)):
            raise InputError(
                "Give eight tiles to choose a throw, or seven and the thrown one as --top."
            )
        if any(len(tiles) != RACK_SIZE for tiles in shown):
            raise InputError("An exposed hand has seven tiles.")
        rivals = [Rival(size=RACK_SIZE)] * len(_SIDES)
        for (side, place, _), tiles in zip(exposed, shown, strict=True):
            rivals[side - 1] = Rival(place, RACK_SIZE, tuple(tiles))
        if not exposed:
            self.assumed.append("no opponent has called")
        if thrown and not self.thrown_by:
            self.assumed.append("the player on your left threw it")
        thrower = _read_side(self.thrown_by or "left") if thrown else 0
        return Sight(
            rules, hand, [rules.boards.index(board)], rivals, turns, thrown, gone, thrower=thrower
        )

    def _read_exposed(self, text: str) -> tuple[int, int, str]:
        side, _, rest = text.partition(":")
        name, _, tiles = rest.rpartition(":")
        if not (board := read_board(name, self.rules)):
            raise InputError(
                f"Cannot read {quoted(text)}. Write it like 'left: Garden: R1 R1 ...'."
            )
        return _read_side(side), self.rules.boards.index(board), tiles


def _read_side(text: str) -> int:
    if text.strip().lower() not in _SIDES:
        raise InputError(f"An opponent sits right, across or left, not {quoted(text)}.")
    return _SIDES[text.strip().lower()]
