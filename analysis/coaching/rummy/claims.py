"""What can be said for a move in the Phase 10 games, from the player's own cards."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from analysis.coaching.advice.claims import MINOR, Claim, Claims, Outcome
from analysis.coaching.advice.decision import without
from analysis.coaching.advice.move_race import OWN_POINTS, PROGRESS, RIVALS_POINTS
from analysis.coaching.rummy.decision import CardDecision
from analysis.coaching.rummy.masters_claims import MastersClaims
from analysis.coaching.rummy.rivals import Rivals
from simcore.cards import WILD, members, number_on, numbered, set_of
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
)
from simcore.games.rummy.state import points_of
from simcore.melds.fit import best_fit, helpful_cards
from simcore.prose import counted
from simcore.rules.goals import Goal, Group
from simcore.simulation.infoset import Candidate

_LEFT_IN_HAND = 0.1  # the chance that a card is still held at the end, while nobody has laid


class Turn(NamedTuple):
    """What a candidate does beside changing the hand."""

    has_laid: bool
    lays: Goal | None
    draws: bool
    skips: bool
    victim: int | None
    declares: int | None  # a phase
    retrieves: int | None
    saves: int | None
    ending: str  # "go out", "win" or nothing
    wanted: int  # by the groups, afterwards
    runs: list[tuple[int, int, int]]  # their ends, and the cards that they take


class CardClaims(Claims):
    def __init__(self, decision: CardDecision) -> None:
        super().__init__(decision)
        self._rivals, self._has_laid = Rivals(decision, self._name), decision.view.me.laid
        self._masters = MastersClaims(decision, self._name, self.noun)
        self._groups = [g for goal in self.goals for g in goal.groups if isinstance(g, Group)]

    def outcome(self, candidate: Candidate) -> Outcome:
        made, (*_, (at, last)) = dict(candidate.steps), self.decision.walk(candidate)
        game = at.game if ASK_TAKE in made else at.after(last)
        me, table = game.table.seats[self.decision.seat], game.table
        melds = [table.melds[index] for index in range(table.meld_count)]
        is_out = game.choice == ROUND_OVER and game.went_out == self.decision.seat
        chosen = {choice: move for choice, move in made.items() if move != NO_MOVE}
        turn = Turn(
            has_laid=me.laid,
            lays=self.rules.goals[me.goal] if me.laid and not self._has_laid else None,
            draws=made.get(ASK_TAKE) == NO_MOVE,
            skips=ASK_SKIP in made or bool(made.get(ASK_TIMING)),
            victim=made.get(ASK_SKIP),
            declares=made.get(ASK_DECLARE),
            retrieves=chosen.get(ASK_RETRIEVE),
            saves=chosen.get(ASK_SAVE),
            ending="win" if game.finished else "go out" if is_out else "",
            wanted=table.wanted,
            runs=[(meld.low, meld.high, meld.eligible) for meld in melds if meld.step == 1],
        )
        if turn.declares:
            missing = self._missing(self.hand, self.decision.goals_after(candidate))
            return Outcome(self.hand, [], [], missing, 0, turn)
        return self._outcome(candidate, [made[ASK_DISCARD]] if ASK_DISCARD in made else [], turn)

    def oddness(self, move: Outcome) -> tuple[int, ...]:
        """Before all that, a person lays and hits."""
        turn, is_gaining = move.more, move.gained or move.more.draws
        cards = len(move.hand) * (turn.has_laid and not is_gaining)
        missing = move.missing * (not turn.declares)
        return not turn.has_laid, cards, missing, *super().oddness(move)

    def feats(self, move: Outcome) -> Iterator[Claim]:
        turn = move.more
        if turn.ending:
            yield Claim(
                "ends", f"you {turn.ending} at once", f"it misses the chance to {turn.ending}"
            )
        for card in move.gained:
            name = self._name(card)
            if not (turn.has_laid or move.missing) and self._missing(self.hand):
                use = self._use_of(card, move.hand)
                has_others = self._goal_for(move.hand).groups[1:]
                does = f"completes {use}{', and so your phase' if has_others else ''}"
                yield Claim(
                    "completes", f"the {name} {does}", f"it passes up the {name}, which {does}"
                )
            if turn.has_laid and turn.wanted >> card & 1:
                can = f"hit the {name}{' and go out' if len(move.hand) == 2 else ''}"
                yield Claim("hits", f"you can {can}", f"it passes up the chance to {can}")
        yield from self._masters.putting_by(move)
        yield from self._rivals.letting_out(move)

    def contrasts(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if good.more.declares:
            yield from self._masters.declaring(good, bad)
            return
        yield from self._rivals.holding_back(good, bad, to_go_out=True)
        yield from self._laying(good, bad)
        if not (good.more.has_laid or bad.more.has_laid):
            yield from self._gap(good, bad)
            yield from self._nearness(good, bad)
        yield from self._wild_thrown(good, bad)
        yield from self._masters.saving(good, bad)
        yield from self._masters.retrieving(good, bad)
        yield from self._rivals.skipping(good, bad)
        yield from self._taking(good, bad)
        yield from self._prospects(good, bad)
        if not (good.more.has_laid or bad.more.has_laid):
            yield from self._other_goals(good, bad)
        yield from self._leftovers(good, bad)
        yield from self._rivals.holding_back(good, bad, to_go_out=False)
        yield from self._rivals.collecting(good, bad)
        yield from self._near_runs(good, bad)
        yield from self._shedding(good, bad)
        yield from self._hittable_later(good, bad)
        yield from self._rivals.hastening(good, bad)
        yield from self._rivals.refusing(good, bad)

    def remark(self, move: Outcome) -> str:
        if move.more.declares:
            return self._masters.lack(move)
        if move.more.victim is not None:
            return f"it costs {self.formatter.who(move.more.victim)} a turn"
        if self.decision.has_laid and not move.more.has_laid:
            return "it keeps back a phase that you could lay"
        if move.more.draws:
            return self._nothing_to_take()
        for card in move.gained:
            if not move.more.has_laid and move.fact("needed", card):
                return f"the {self._name(card)} brings {self._use_of(card, move.hand)} nearer"
        if move.more.saves is not None and move.fact("spare", move.more.saves):
            return f"you can spare the {self._name(move.more.saves)} now, and may use it later"
        for card in move.lost:
            if self._is_copy(card) and not move.more.has_laid:
                return f"you hold a second {number_on(card)}, which a run has no use for"
            if not move.more.has_laid and move.fact("spare"):
                is_single = self._alike(card)[1] and move.fact("copies") == 1
                single = f", your only {number_on(card)}" if is_single else ""
                return f"your phase can spare the {self._name(card)}{single}"
            if move.more.has_laid and not move.more.wanted >> card & 1:
                return f"no group takes the {self._name(card)}"
        return ""

    def _nothing_to_take(self) -> str:
        offers = members(self.decision.view.table.offers)
        which = f"the {self._name(offers[0])}" if len(offers) == 1 else f"any face-up {self.noun}"
        if self._has_laid:
            is_useless = not self.decision.view.table.wanted & set_of(offers)
            return f"no group takes {which}" if offers and is_useless else ""
        is_useless = not set(offers) & set(helpful_cards(self.hand, self.goals, self.rules))
        fact = f"you come no nearer to your phase with {which}"
        return fact if offers and is_useless else ""

    def _is_copy(self, card: int) -> bool:
        """Where all that is wanted is one run."""
        is_for_a_run = [(g.pattern, g.color, g.pairs) for g in self._groups] == [("run", "", False)]
        return (
            is_for_a_run and Counter(filter(None, map(number_on, self.hand)))[number_on(card)] > 1
        )

    def _alike(self, card: int) -> tuple[str, list[int]]:
        has_sets = any(g.pattern == "set" and not g.color and not g.bounds for g in self._groups)
        number = number_on(card)
        return str(number), members(numbered(number)) if has_sets and number else []

    def _goal_for(self, hand: list[int]) -> Goal:
        return min(self.goals, key=lambda goal: (self._missing(hand, [goal]), -goal.points))

    def _group_for(self, card: int, hand: list[int]) -> tuple[Any, list[int]]:
        """The group that a card which the hand needs is in, and that group's cards."""
        goal = self._goal_for(hand)
        groups = zip(goal.groups, best_fit(hand, goal, self.rules.meld_rules)[1], strict=True)
        return next((found for found in groups if card in found[1]), (None, []))

    def _use_of(self, card: int, hand: list[int]) -> str:
        group, cards = self._group_for(card, hand)
        naturals = [each for each in cards if number_on(each)]
        if group and group.pattern == "run":
            return "your run"
        if group and group.pattern == "set" and naturals:
            return f"your set of {number_on(naturals[0])}s"
        if group and group.has_one_color and naturals:
            return f"your {self.rules.color_names[naturals[0] % 4]} group"
        return "your phase"

    def _gap(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        for card in good.gained if good.missing < bad.missing else ():
            group, cards = self._group_for(card, good.hand)
            numbers, name = list(filter(None, map(number_on, cards))), self._name(card)
            is_run = group and group.pattern == "run" and number_on(card)
            if is_run and min(numbers) < number_on(card) < max(numbers):
                yield Claim(
                    "gap",
                    f"the {name} fills a gap in your run, and leaves you "
                    f"{self._short(good.missing)}",
                    f"it passes up the {name}, which fills a gap in your run",
                )

    def _laying(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        ours, theirs = good.more.lays, bad.more.lays
        if ours and theirs and ours.points > theirs.points:
            gain = f"{counted(ours.points, 'point')}, not {theirs.points}"
            loss = f"{counted(theirs.points, 'point')}, not {ours.points}"
            yield Claim("worth", f"it scores {gain}", f"it scores {loss}")
        elif ours and not theirs:
            does = f"scores {counted(ours.points, 'point')}" if ours.points else "makes it safe"
            fact = f"laying your phase now {does}"
            yield Claim("lays", fact, f"it does not lay, though {fact}")
        elif theirs and not ours:
            dearer = [goal for goal in self.goals if goal.points > theirs.points]
            for goal in sorted(dearer, key=lambda goal: self._missing(good.hand, [goal]))[:1]:
                lack = self._short(self._missing(good.hand, [goal]))
                fact = (
                    f"you are {lack} of '{goal}', which is worth {goal.points}, not {theirs.points}"
                )
                yield Claim("dearer", fact, f"it lays too soon: {fact}", OWN_POINTS)
            fact = "the others your groups to hit on"
            yield Claim("waits", f"waiting denies {fact}", f"it gives {fact}", RIVALS_POINTS)

    def _taking(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if good.gained == [WILD] != bad.gained and good.more.retrieves is None:
            yield Claim("takes a wild", "a wild fits anywhere", "it passes up a wild")
        for card in good.gained:
            if not good.more.has_laid and WILD in self.hand and not good.missing:
                spare = self._missing(without(good.hand, WILD)) < self._missing(
                    without(self.hand, WILD)
                )
                fact = f"the {self._name(card)} takes the place of a wild in your phase"
                yield from (
                    [Claim("frees", fact, f"it leaves it, though {fact}", MINOR)] if spare else []
                )
            name, alike = self._alike(card)
            if not good.more.has_laid and sum(each in alike for each in good.hand) == 2:
                fact = f"the {self._name(card)} gives you a pair of {name}s"
                against = f"it passes up a pair of {name}s"
                yield from (Claim("pairs up", fact, against, aim) for aim in (PROGRESS, MINOR))
            if not good.more.has_laid and good.more.wanted >> card & 1:
                fact = f"the {self._name(card)}, which you can hit once you have laid"
                yield Claim("hits later", f"it takes {fact}", f"it passes up {fact}", MINOR)
        for card in bad.gained if good.more.draws or good.gained else ():
            name = self._name(card)
            if bad.more.has_laid and not bad.more.wanted >> card & 1:
                fact = f"no group takes the {name}"
                in_favour = self._nothing_to_take() if good.more.draws else ""
                yield Claim("useless", in_favour or fact, fact)
            elif not (bad.more.has_laid or bad.fact("needed", card)):
                fact = f"the {name} brings your phase no nearer"
                outs = f", and a draw has {counted(good.outs, 'out')}" * (
                    good.more.draws and good.missing > 0
                )
                in_favour = (good.more.draws and self._nothing_to_take()) or fact
                yield from (
                    Claim("useless", in_favour + outs, fact + outs, aim)
                    for aim in (PROGRESS, MINOR)
                )

    def _leftovers(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        ours, theirs = len(good.hand), len(bad.hand)
        if good.more.has_laid and bad.more.has_laid and ours < theirs and not bad.gained:
            yield Claim(
                "fewer cards",
                f"it leaves you {counted(ours, self.noun)}, not {theirs}",
                f"it leaves you {counted(theirs, self.noun)}, not {ours}",
            )

        held_back = (Counter(good.hand) - Counter(bad.hand) - Counter(bad.lost)).elements()
        for card in held_back if good.more.has_laid and ours > theirs and not good.gained else ():
            name = self._name(card)
            yield Claim(
                "holds a hit",
                f"it keeps the {name} for a later turn",
                f"it plays the {name} too soon",
                MINOR,
            )

    def _near_runs(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        """A card that one more hit would make hittable, or that one's own run needs no copy of."""
        ours, theirs = self._swapped(good, bad)
        for card, (low, high, eligible) in itertools.product(theirs, good.more.runs):
            is_near = eligible >> card & 1 and number_on(card) in (low - 2, high + 2)
            if good.more.has_laid and is_near:
                fact = f"the {self._name(card)}, which is one hit away from the run {low}-{high}"
                yield Claim("near a run", f"it keeps {fact}", f"it gives up {fact}", PROGRESS)
        for card, other in itertools.product(ours, theirs):
            if self._is_copy(card) and not (self._is_copy(other) or good.more.has_laid):
                fact = f"a second {number_on(card)}, which a run has no use for"
                yield Claim("copy", f"you hold {fact}", f"it keeps {fact}", PROGRESS)

    def _hittable_later(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        wanted = (
            0 if good.more.has_laid or good.more.wanted & set_of(good.lost) else good.more.wanted
        )
        for card in (
            card
            for card in self._swapped(good, bad)[1]
            if wanted >> card & 1 and not self._is_copy(card)
        ):
            fact = f"the {self._name(card)}, which you can hit once you have laid"
            yield Claim("hits later", f"it keeps {fact}", f"it gives up {fact}", OWN_POINTS)

    def _shedding(self, good: Outcome, bad: Outcome) -> Iterator[Claim]:
        if not self.decision.counts_penalties:
            return
        urgency = self._rivals.urgency()
        if good.more.draws or bad.more.draws:
            for card in bad.gained if urgency else ():
                cost = counted(points_of([card], self.rules), "point")
                fact = f"the {self._name(card)} would count {cost} against you{urgency}"
                yield Claim("costly", fact, fact, OWN_POINTS)
            return
        held, *left = (points_of(hand, self.rules) for hand in (self.hand, good.hand, bad.hand))
        ours, theirs = held - left[0], held - left[1]
        if ours > theirs >= 0:
            yield Claim(
                "sheds",
                f"it sheds {ours} points, not {theirs}{urgency}",
                f"it sheds {theirs} points, not {ours}{urgency}",
                OWN_POINTS,
                at_most=(ours - theirs) * (1 if urgency else _LEFT_IN_HAND),
            )


CLAIMS = CardClaims
