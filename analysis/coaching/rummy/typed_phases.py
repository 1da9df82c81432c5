"""The phases named in a question, and how far they say that each player has come."""

import re
from dataclasses import replace

from analysis.coaching.advice.question import Question, for_each
from simcore.cards import COLORLESS, set_of
from simcore.errors import InputError
from simcore.prose import counted
from simcore.rules.lookup import phase_number, read_goal
from simcore.rules.model import SHOWN_CARDS, Rules


class TypedPhases:
    """`mine` and `theirs` are places in `goals`, which adds to the rules' any that they lack."""

    def __init__(self, question: Question) -> None:
        self._question, rules = question, question.rules
        self.goals, self._count = list(rules.phases), len(rules.phases)
        typed = question.phases
        if rules.any_order or rules.is_quickplay:
            lists = [re.findall("[0-9]+", t) if re.fullmatch("[0-9, ]+", t) else [t] for t in typed]
            typed = [text for texts in lists for text in texts]
        self.mine = list(map(self._place_of, typed))
        self.theirs = list(map(self._place_of, question.their_phases))
        self.any_order = rules.any_order and len(self.goals) == self._count
        self.declares = rules.declare_phase and self.any_order
        self._check()
        self._note_assumptions()
        self._behind = self._count - len(set(self.mine))
        self._open = self.mine
        if self.any_order and len(self.mine) == 1:
            later = range(self.mine[0] + 1, self._count) if self.declares else self._later_phases()
            self._behind, self._open = self.mine[0], [*self.mine, *later]
            self.mine = self.mine if self.declares else self._open

    @property
    def rules(self) -> Rules:
        """The asker's, with all the goals that were named."""
        others = tuple(self.goals[self._count :])
        rules = replace(self._question.rules, other_phases=others, any_order=self.any_order)
        return replace(rules, declare_phase=self.declares)

    def _later_phases(self) -> list[int]:
        later = range(self.mine[0] + 1, self._count)
        is_bare = max(self._question.cards_in(self._question.hand), default=0) >= COLORLESS
        found = [phase for phase in later if not (is_bare and self.goals[phase].needs_colors)]
        if len(found) < len(later):
            self._question.assumed.append("you lay no phase for which colours matter")
        return found

    def _place_of(self, text: str) -> int:
        rules = self._question.rules
        if (number := phase_number(text, rules)) is not None:
            return number
        goal = self._question.scored(read_goal(text, rules))
        if goal not in self.goals:
            self.goals.append(goal)
        return self.goals.index(goal)

    def _check(self) -> None:
        rules = self._question.rules
        most = SHOWN_CARDS if rules.is_quickplay else self._count if self.any_order else 1
        if len(self.mine) > most:
            raise InputError(f"Name at most {counted(most, 'phase')} under these rules.")
        if self.theirs and rules.is_quickplay:
            raise InputError("In quickplay all share the face-up cards. Leave out --their-phases.")

    def _note_assumptions(self) -> None:
        rules, is_outside = self._question.rules, len(self.goals) > self._count
        what_then = "has declared it" if self.declares else "may lay any other"
        notes = {
            "no other phase card is face up": rules.is_quickplay and len(self.mine) < SHOWN_CARDS,
            f"a phase that these rules lack stands in once for phase {self._stand_in + 1}": (
                is_outside and not rules.is_quickplay
            ),
            "the phases are played in order": rules.any_order and is_outside,
            f"who is on one phase has made those listed before it, and {what_then}": (
                self.any_order and (len(self.mine) == 1 or self.theirs)
            ),
            "nobody has yet failed at their phase": rules.move_on_after,
        }
        self._question.assumed += [note for note, holds in notes.items() if holds]

    @property
    def _stand_in(self) -> int:
        return min((goal for goal in self.mine + self.theirs if goal < self._count), default=0)

    def _standing(self, goal: int) -> tuple[int, int, int]:
        phase = goal if goal < self._count else self._stand_in
        phase = 0 if self._question.rules.is_quickplay else phase
        return goal, phase, (1 << phase) - 1 if self.any_order else 0

    def likely_for(self, seat: int, rivals: int) -> list[int]:
        """The goals that an opponent is taken to be after."""
        return [for_each(self.theirs, rivals)[seat - 1]] if self.theirs else self.mine

    def possible_for(self, seat: int, rivals: int) -> list[int]:
        """All that it can have laid, the likeliest first."""
        rules, likely = self._question.rules, self.likely_for(seat, rivals)
        if rules.is_quickplay:
            is_settled = len(self.mine) == SHOWN_CARDS
        else:
            is_settled = bool(self.theirs or rules.rounds) and self.any_order == self.declares
        others = sorted(range(self._count), key=lambda goal: abs(goal - self._stand_in))
        if self.any_order:  # who has made a phase cannot lay it again
            made = self._standing(likely[0])[2] if self.theirs else self._made_by_me
            likely, others = ([g for g in each if not made >> g & 1] for each in (likely, others))
        return likely if is_settled else list(dict.fromkeys(likely + others))

    @property
    def _made_by_me(self) -> int:
        return (1 << self._count) - 1 & ~set_of(self._open)

    def standings(self, laid: dict[int, int], rivals: int) -> list[tuple[int, int, int]]:
        """By seat: its goal, the number of phases behind it, and the set of those."""
        rules, mine = self._question.rules, self._standing(laid.get(0, self.mine[0]))
        if self.any_order:
            mine = mine[0], self._behind, self._made_by_me
        like_mine = (self.mine[0], *mine[1:])
        found = [mine, *for_each(list(map(self._standing, self.theirs)) or [like_mine], rivals)]
        for seat, goal in laid.items():
            found[seat] = (goal, *found[seat][1:]) if self.any_order else self._standing(goal)
        if not (self.theirs or rules.is_quickplay):
            moved = [
                f"opponent {seat} is on phase {phase + 1}, to fit the table"
                for seat, (_, phase, _) in enumerate(found)
                if phase != mine[1]
            ]
            others = "the other opponents" if moved else "the opponents"
            level = "have made the phases that you have" if self.declares else "are on your phase"
            self._question.assumed += [*moved, f"{others} {level}"][:rivals]
        return found
