"""How a real round of the Phase 10 games ends: an ordinary one, a tie-break, or quickplay's."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator

import msgspec

from analysis.coaching.refusals import Refusal
from analysis.coaching.rummy.words import card_word, open_goals
from analysis.coaching.table.ending import Blank, Ending
from analysis.coaching.table.entries import Entries, Entry
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games.rummy.state import points_of
from simcore.limits import MAX_PLAYERS
from simcore.notation.documents import at_place, require
from simcore.notation.rummy.position import RummyPosition
from simcore.prose import counted, listed
from simcore.rules.model import Rules
from simcore.rules.text.hands import check_supply, with_colors


def ending_of(
    rules: Rules, board: Scoreboard, position: RummyPosition, seen_out: int | None
) -> Ending:
    kind = _Tiebreak if board.tied else _Quickplay if rules.is_quickplay else _Penalties
    return kind(rules, board, position, seen_out)


def _deck_values(rules: Rules) -> list[int]:
    """What each card of the deck counts, highest first."""
    cards = Counter(dict(enumerate(rules.copies))).elements()
    return sorted((points_of([card], rules) for card in cards), reverse=True)


@functools.lru_cache(maxsize=256)
def _totals(rules: Rules, cards: int) -> frozenset[int]:
    """All that a hand of so many cards can count."""
    supply = Counter(_deck_values(rules))
    hands = itertools.combinations_with_replacement(supply, cards)
    return frozenset(sum(hand) for hand in hands if Counter(hand) <= supply)


class _Penalties(Ending):
    """Everybody scores the cards that they hold."""

    @property
    def _unlaid_totals(self) -> frozenset[int]:
        return _totals(self.rules, self.rules.hand_size)

    def _open_phases(self, seat: int) -> list[int]:
        return list(open_goals(self.position, self.position.seats[seat], self.rules))

    def _phases_left(self, seat: int) -> list[int]:
        """Also those that it has not declared, for a declaration may have been misheard."""
        player = msgspec.structs.replace(self.position.seats[seat], declared=None)
        return list(open_goals(self.position, player, self.rules))

    def _most_left(self, seat: int, phase: int | None) -> int:
        """The most cards that a player holds once they have laid."""
        phases = [phase] if phase in self._phases_left(seat) else self._open_phases(seat)
        return self.rules.hand_size - min(self.rules.goals[(n or 1) - 1].size for n in phases)

    def _laid_totals(self, seat: int, phase: int | None) -> set[int]:
        sizes = range(self._most_left(seat, phase) + 1)
        return {total for size in sizes for total in _totals(self.rules, size)}

    def _proves_a_lay(self, seat: int, entry: Entry) -> bool:
        if entry.cards:
            return len(entry.cards) <= self._most_left(seat, None)
        if entry.points is None or entry.points in self._unlaid_totals:
            return False
        is_low = entry.points < min(self._unlaid_totals)
        return is_low or entry.points in self._laid_totals(seat, None)

    def completed(self, told: Entries) -> Entries:
        out = self._who_went_out(told)
        entries = {seat: told.get(seat, Entry()) for seat in range(len(self.position.seats))}
        untold = [f"seat {n}" for n, entry in entries.items() if not entry.amount and n != out]
        require(
            not untold, f"give the points of {listed(untold, MAX_PLAYERS)} too, or the cards left"
        )
        return {seat: self._completed(seat, entry, seat == out) for seat, entry in entries.items()}

    def _completed(self, seat: int, entry: Entry, is_out: bool) -> Entry:
        points, laid = entry.points or 0, self.position.seats[seat].laid
        if entry.cards:
            with at_place(f"Seat {seat}"):
                check_supply(entry.cards, self.rules.copies)
            points = points_of(with_colors(entry.cards, self.rules.copies), self.rules)
        made = entry.made
        if made is None:
            made = bool(laid) or (is_out and not points) or self._proves_a_lay(seat, entry)
        phases = self._open_phases(seat)
        phase = entry.phase or laid or (phases[0] if len(phases) == 1 else None)
        if made and not phase:
            example = f"seat {seat} {entry.amount or 0} made {phases[0]}"
            raise Refusal(f"Say which phase seat {seat} made.", f"Write it like this: {example}.")
        require(
            phase in self._phases_left(seat) or not made,
            f"seat {seat} cannot have made phase {phase} in this round",
        )
        phase = phase if made and self.rules.any_order else None
        return Entry(points, made, phase, entry.is_out, entry.cards)

    def objections(self, whole: Entries) -> Iterator[str]:
        possible = Entries()
        for seat, entry in whole.items():
            yield from self._against_what_was_seen(seat, entry)
            check = self._against_cards if entry.cards else self._against_points
            yield from (found := list(check(seat, entry)))
            possible |= {} if found else {seat: entry}
        rules, values = self.rules, _deck_values(self.rules)
        empty = [f"seat {seat}" for seat, entry in whole.items() if not entry.points]
        if len(empty) > 1 and min(values) and not rules.floating:
            yield f"Only one player goes out, but {listed(empty, MAX_PLAYERS)} have 0 points."
        held = sum(
            self._most_left(seat, entry.phase) if entry.made else rules.hand_size
            for seat, entry in possible.items()
            if entry.points
        )
        if (total := sum(entry.points or 0 for entry in possible.values())) > sum(values[:held]):
            yield f"The deck has too few high cards for the hands to count {total} together."
        try:
            check_supply([card for entry in whole.values() for card in entry.cards], rules.copies)
        except InputError as error:
            yield str(error)

    def _against_what_was_seen(self, seat: int, entry: Entry) -> Iterator[str]:
        laid = self.position.seats[seat].laid
        if laid and not entry.made:
            yield f"Seat {seat} laid phase {laid} in this round, and so has made it."
        elif laid and entry.phase not in (None, laid):
            yield f"Seat {seat} laid phase {laid} in this round, and not phase {entry.phase}."
        elif (declared := self.position.seats[seat].declared) and entry.phase not in (
            None,
            declared,
        ):
            yield f"Seat {seat} declared phase {declared}, and not phase {entry.phase}."
        if entry.points and (entry.is_out or seat == self.seen_out):
            yield f"Seat {seat} went out, and so has 0 points."

    def _against_cards(self, seat: int, entry: Entry) -> Iterator[str]:
        size, most = self.rules.hand_size, self._most_left(seat, entry.phase)
        if len(entry.cards) > most if entry.made else len(entry.cards) != size:
            held = counted(len(entry.cards), card_word(self.rules))
            yield (
                f"Seat {seat} cannot have {'laid' if entry.made else 'failed'} with {held} left: "
                f"a player holds {size} before laying, and at most {most} after."
            )

    def _against_points(self, seat: int, entry: Entry) -> Iterator[str]:
        unlaid, laid = self._unlaid_totals, self._laid_totals(seat, entry.phase)
        points, noun = entry.points or 0, card_word(self.rules)
        if points in (laid if entry.made else unlaid):
            return
        if points > max(unlaid):
            yield f"Seat {seat} cannot have {points} points: a hand counts at most {max(unlaid)}."
        elif points not in unlaid | laid and (points > max(laid) or entry.made):
            values = listed(list(map(str, sorted(set(_deck_values(self.rules))))), joint="or")
            yield f"Seat {seat} cannot have {points} points: each {noun} counts {values}."
        elif entry.made:
            left = counted(self._most_left(seat, entry.phase), noun)
            count = (
                f"or {max(laid)} points" if points > max(laid) else f"and none add up to {points}"
            )
            yield (
                f"Seat {seat} cannot have laid and have {points} points: that leaves at most "
                f"{left}, {count}."
            )
        else:
            yield (
                f"Seat {seat} cannot have failed with {points} points: a hand that was not laid "
                f"counts {min(unlaid)} to {max(unlaid)}."
            )

    def remarks(self, told: Entries, whole: Entries) -> Iterator[str]:
        for seat, entry in told.items():
            is_inferred = entry.made is None and not self.position.seats[seat].laid
            if is_inferred and whole[seat].made and whole[seat].points:
                proof = (
                    f"has {counted(self.rules.hand_size, card_word(self.rules))}"
                    if entry.cards
                    else f"counts at least {min(self._unlaid_totals)}"
                    if (entry.points or 0) < min(self._unlaid_totals)
                    else f"cannot count {entry.points}"
                )
                yield f"Seat {seat} must have laid: a hand that was not laid {proof}."
        if all(entry.points for entry in whole.values()):
            yield "Nobody has 0 points. Check them, unless the round was broken off."

    @property
    def help(self) -> str:
        least = min(self._unlaid_totals)
        return f"Anyone with under {least} points has made their phase." if least else ""

    def _corrected_entry(self, old: Entry, new: Entry) -> Entry:
        """Marks that only repeat the old points go with them. Format 1 wrote those everywhere."""
        if new.amount and not (old.made and old.points != 0):
            old = Entry(phase=old.phase if new.points == 0 else None)
        return super()._corrected_entry(old, new)

    def blank(self, seat: int, told: Entry | None = None) -> Blank:
        player, phases = self.position.seats[seat], tuple(self._phases_left(seat))
        keys = tuple(sorted(set(_deck_values(self.rules)) - {0}))
        blank = Blank("", keys, phases, made_below=min(self._unlaid_totals), is_penalty=True)
        if told is None:
            is_known = self.seen_out is not None and not player.hand.unseen
            amount = str(points_of(list(player.hand), self.rules)) if is_known else ""
            return blank._replace(amount=amount, made=player.laid, needs_failed=bool(player.laid))
        is_said = told.made and (told.points != 0 or len(phases) > 1)
        is_said = is_said or bool(told.cards and self._proves_a_lay(seat, told))
        made = player.laid or (told.phase or self._open_phases(seat)[0] if is_said else 0)
        has_failed = told.made is False and self._proves_a_lay(seat, told)
        made = 0 if told.made is False else made
        return blank._replace(
            amount=told.amount or "0",
            made=made,
            needs_failed=has_failed or bool(player.laid),
            made_below=0 if has_failed else blank.made_below,
        )


class _Tiebreak(Ending):
    """It is played for no points, and whoever goes out wins."""

    def completed(self, told: Entries) -> Entries:
        for seat in told.keys() - set(self.board.tied):
            is_in = told[seat].points or told[seat].cards or told[seat].is_out
            require(not is_in, f"seat {seat} is not in the tie-break")
        zeros = [n for n, entry in told.items() if entry.points == 0 and n in self.board.tied]
        zeros = zeros if len(zeros) == 1 else [seat for seat in zeros if told[seat].made]
        out = self._who_went_out(told)
        out = zeros[0] if out is None and len(zeros) == 1 else out
        if out is None and told:
            raise Refusal("Say who went out.", f"Type: end seat {self.board.tied[0]} out.")
        return {} if out is None else {out: Entry(0, is_out=True)}

    def objections(self, whole: Entries) -> Iterator[str]:
        if self.seen_out not in (None, *whole):
            yield f"Seat {self.seen_out} was the one to go out."

    def corrected(self, old: Entries, corrections: Entries) -> Entries:
        return corrections

    def blank(self, seat: int, told: Entry | None = None) -> Blank | None:
        is_out = seat == self.seen_out if told is None else told.is_out or told.points == 0
        return Blank(None, is_out=is_out) if seat in self.board.tied else None


class _Quickplay(Ending):
    """A player scores the phase card that they lay, and one more as a bonus for going out."""

    def _seen_points(self, seat: int) -> int:
        return int(self.position.seats[seat].score - self.board.scores[seat])

    def _possible_points(self, seat: int, is_out: bool) -> list[int]:
        every = {card.points for card in self.rules.phases}
        shown = {self.rules.phases[number - 1].points for number in self.position.phase_cards}
        lays = {self._seen_points(seat)} if self.position.seats[seat].laid else shown or every
        if is_out:
            return sorted({lay + bonus for lay in lays for bonus in every})
        return sorted(lays if self.position.seats[seat].laid else {0, *lays})

    def guessed(self, told: Entries) -> Entries:
        """Points that no single card gives must include the bonus."""
        outs = [
            seat
            for seat, entry in told.items()
            if entry.points in self._possible_points(seat, True)
            and entry.points not in self._possible_points(seat, False)
        ]
        if len(outs) != 1 or self._who_went_out(told) is not None:
            return told
        return told | {outs[0]: told[outs[0]]._replace(is_out=True)}

    def completed(self, told: Entries) -> Entries:
        self._require_points(told)
        out, whole = self._who_went_out(told), Entries()
        for seat in range(len(self.position.seats)):
            points, seen = told.get(seat, Entry()).points, self._seen_points(seat)
            if points is None and seat == out:
                example = f"Write it like this: end seat {seat} {seen or 1}+2 out."
                raise Refusal(f"Give seat {seat}'s points, with the bonus.", example)
            whole[seat] = Entry(seen if points is None else points, is_out=seat == out)
        target = self.rules.target
        winners = [n for n, e in whole.items() if self.board.scores[n] + (e.points or 0) >= target]
        require(
            len(winners) < 2, f"the game ends when one player has {target} points, so only one can"
        )
        return whole

    def objections(self, whole: Entries) -> Iterator[str]:
        for seat, entry in whole.items():
            if entry.points not in (possible := self._possible_points(seat, entry.is_out)):
                how = "with the bonus for going out" if entry.is_out else "without going out"
                yield (
                    f"Seat {seat} cannot score {entry.points} {how}, but only "
                    f"{listed(list(map(str, possible)), 12, 'or')}."
                )
        if self.seen_out is not None and not whole[self.seen_out].is_out:
            yield f"Seat {self.seen_out} was the one to go out."

    def remarks(self, told: Entries, whole: Entries) -> Iterator[str]:
        out = self.result(whole).out
        best = max(self.board.scores[seat] + (entry.points or 0) for seat, entry in whole.items())
        if out is None and best < self.rules.target:
            yield "Nobody is marked out, so the start moves on by one."
        elif out not in (None, self._who_went_out(told)):
            yield f"Seat {out} must have gone out: those points include a bonus."

    def blank(self, seat: int, told: Entry | None = None) -> Blank:
        keys = tuple(sorted({card.points for card in self.rules.phases}))
        if told is not None:
            return Blank(told.amount, keys, is_out=told.is_out or seat == self.seen_out)
        seen, is_out = self._seen_points(seat), seat == self.seen_out
        return Blank(f"{seen}+" if is_out else str(seen or ""), keys, is_out=is_out)
