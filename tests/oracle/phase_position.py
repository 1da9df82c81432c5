"""A position of Phase 10 or Phase 10 Tiles: its legal moves, and its soundness."""

import re
from collections import Counter

from .cards import SKIP, WILD, faces_of, phase_deck
from .conventions import FIRST_GROUP, FIRST_PHASE, FIRST_PHASE_CARD
from .forms import form_laid, possible_forms
from .meanings import hits
from .notation import bare, read_group, read_hit, write_hit
from .phases import parse_phase
from .position import Position, cards_at
from .quickplay_game import CARDS_SHOWN
from .save_piles import MOST_SAVED
from .seat_keys import check_seat_keys

BEFORE_THE_DRAW = ("declare", "retrieve", "take")


class PhasePosition(Position):
    def __init__(self, rules, position):
        super().__init__(rules, position)
        self.play = rules["play"]
        self.every_group = self.play["natural_in_every_group"]
        self.faces = faces_of(rules["deck"]["numbers"], rules["deck"]["colors"])
        self.quickplay = rules["base"] == "tiles-quickplay"
        if self.quickplay:
            texts = enumerate((card["phase"] for card in rules["phase_cards"]), FIRST_PHASE_CARD)
        else:
            texts = enumerate(rules["phases"], FIRST_PHASE)
        self.phases = {number: parse_phase(text) for number, text in texts}
        self.playing = [seat for seat, keys in enumerate(self.seats) if not keys.get("sits_out")]
        self.laid = {seat: keys["laid"] for seat, keys in enumerate(self.seats) if keys.get("laid")}
        self.saved = [cards_at(keys, "saved") for keys in self.seats]
        self.floaters = {seat for seat, keys in enumerate(self.seats) if keys.get("floating")}
        self.floats = self.seat in self.floaters
        self.top, self.face_up = cards_at(position, "top"), cards_at(position, "face_up")
        self.table = {}  # seat -> the cards of each of its groups, as written
        for group in position.get("groups", []):
            self.table.setdefault(group["seat"], []).append(cards_at(group, "cards"))

    def allowed_moves(self):
        discards = {f"discard {card}" for card in self.hand if card != SKIP}
        match self.choice:
            case "declare":
                return {f"declare phase {number}" for number in self.unmade(self.seat)}
            case "retrieve":
                pile = [] if self.floats else self.saved[self.seat]
                return {f"retrieve {card}" for card in pile} | {"no retrieve"}
            case "take":
                return self._pick_ups()
            case "lay":
                return self._lays() | {"wait"}
            case "hit":
                return self._hits() | (set() if self.floats else {"stop hitting"})
            case "save":
                return {f"save {card}" for card in self.hand if self._may_save()} | {"no save"}
            case "timing":
                return {"play skip", "hold skip"} if discards else {"play skip"}
            case "skip":
                return {f"skip seat {seat}" for seat in self._skippable()}
            case "discard":
                return discards
        raise AssertionError(f"the game has no choice {self.choice!r}")

    def form_of_lay(self, move):
        named, cards = re.fullmatch(r"lay (?:phase (\d+): )?(.*)", move).groups()
        choices = self._open_phases(self.seat)
        assert bool(named) == (len(choices) > 1), f"{move!r} where the phases open are {choices}"
        number = int(named) if named else choices[0]
        assert number in choices, f"{move!r} where the phases open are {choices}"
        written = [group.split() for group in cards.split(" + ")]
        used = Counter(bare(card) for group in written for card in group)
        assert used <= Counter(self.hand), f"{move!r} is not in the hand {self.hand}"
        return number, form_laid(self.phases[number], self.faces, written, self.every_group)

    def form_of_hit(self, move):
        card, seat, index = re.fullmatch(r"hit (\S+) on seat (\d+) group (\d+)", move).groups()
        meaning = self._meanings_on_table().get((int(seat), int(index)))
        hit = meaning and read_hit(meaning, card)
        return move.replace(card, write_hit(meaning, hit)) if hit else move

    def check(self):
        on_table = [bare(card) for own in self.table.values() for group in own for card in group]
        out_of_play = self._out_of_play()
        saved = [card for pile in self.saved for card in pile]
        elsewhere = self.top + self.face_up + on_table + out_of_play + saved
        self.check_cards(phase_deck(self.rules["deck"]), elsewhere)
        self.check_turn()
        self._check_piles(out_of_play)
        check_seat_keys(self)
        self._check_table()
        self._check_hand_sizes(len(on_table))
        self._check_choice()
        if not self.quickplay:
            self._check_standings()

    def unmade(self, seat):
        return [n for n in self.phases if n not in self.seats[seat].get("made", [])]

    def _open_phases(self, seat):
        if self.quickplay:
            return self.position["phase_cards"]
        if self.position.get("tiebreak"):
            return [max(self.phases)]
        if declared := self.seats[seat].get("declared"):
            return [declared]
        if self.play["any_order"] and not self.rules["game"]["rounds"]:
            return self.unmade(seat)
        return [self.seats[seat].get("phase", FIRST_PHASE)]

    def _pick_ups(self):
        barred = {SKIP} if self.play["take_wilds"] else {SKIP, WILD}
        takeable = set(self.face_up if self.play["boneyard"] else self.top) - barred
        can_draw = self.hidden or not self.play["boneyard"]
        if self.floats:
            if fitting := {card for card in takeable if self._placings([card])}:
                takeable, can_draw = fitting, False
            elif can_draw:
                takeable = set()
        return {f"take {card}" for card in takeable} | ({"draw"} if can_draw else set())

    def _may_save(self):
        return (
            self.play.get("save_pile")
            and not self.seats[self.seat].get("has_saved")
            and len(self.saved[self.seat]) < MOST_SAVED
            and not (self.play.get("floating") and len(self.hand) == 1)
        )

    def _lays(self):
        if self.seat in self.laid:
            return set()
        return {
            (number, form)
            for number in self._open_phases(self.seat)
            for form in possible_forms(self.hand, self.phases[number], self.faces, self.every_group)
        }

    def _hits(self):
        cards_to_keep = 0 if self.play["go_out_by_hit"] or self.play.get("floating") else 1
        if self.seat not in self.laid or len(self.hand) <= cards_to_keep:
            return set()
        return self._placings(self.hand)

    def _placings(self, cards):
        return {
            f"hit {write_hit(meaning, hit)} on seat {seat} group {index}"
            for (seat, index), meaning in self._meanings_on_table().items()
            for hit in hits(meaning)
            if hit.card in cards
        }

    def _meanings_on_table(self):
        """By (seat, group number), with every hit so far found legal."""
        found = {}
        for seat, written in self.table.items():
            groups = zip(self.phases[self.laid[seat]], written, strict=True)
            for index, (group, cards) in enumerate(groups, FIRST_GROUP):
                meaning = read_group(group, self.faces, cards[: group.size])
                for card in cards[group.size :]:
                    hit = read_hit(meaning, card)
                    assert hit, f"{card} is no hit in {cards}"
                    meaning = hit.after
                found[seat, index] = meaning
        return found

    def _skippable(self):
        index = self.playing.index(self.seat)
        opponents = self.playing[index + 1 :] + self.playing[:index]
        if self.play["skip_next_only"]:
            opponents = opponents[:1]
        return [seat for seat in opponents if not self.seats[seat].get("skipped")]

    def _out_of_play(self):
        skips = self.position.get("out_of_play", 0)
        return [SKIP] * skips if isinstance(skips, int) else skips.split()

    def _check_piles(self, out_of_play):
        boneyard = self.play["boneyard"]
        shows_top = self.choice in BEFORE_THE_DRAW and not boneyard
        # Only a turn that ends with no discard can leave the pile empty.
        may_be_empty = self.floaters or any(keys.get("has_saved") for keys in self.seats)
        if self.top or self.face_up or not may_be_empty:
            assert len(self.top) == shows_top, "`top` is out of place"
        assert set(out_of_play) <= ({SKIP} if boneyard else set()), "no such card leaves play"
        assert not (boneyard and SKIP in self.face_up), "a skip never goes to the boneyard"
        if self.quickplay:
            shown = self.position["phase_cards"]
            cards = shown + self.position.get("phase_deck", [])
            assert len(shown) == CARDS_SHOWN, "three phase cards lie face up"
            assert Counter(cards) <= Counter(list(self.phases)), "the phase cards do not add up"

    def _check_table(self):
        assert set(self.table) == set(self.laid), "those who have laid have groups, and no others"
        for seat, number in self.laid.items():
            assert number in self._open_phases(seat), f"seat {seat} may not lay phase {number}"
            groups, written = self.phases[number], self.table[seat]
            assert len(written) == len(groups), f"seat {seat} must have {len(groups)} groups"
            as_laid = [cards[: group.size] for group, cards in zip(groups, written, strict=True)]
            form_laid(groups, self.faces, as_laid, self.every_group)
        self._meanings_on_table()

    def _check_hand_sizes(self, on_table):
        everybody_plays = len(self.playing) == len(self.seats)
        assert everybody_plays or self.position.get("tiebreak"), "a seat sits out of a plain round"
        dealt, drawn = self.rules["deal"]["cards"], self.choice not in BEFORE_THE_DRAW
        for seat, hand in enumerate(self.hands):
            due = dealt + (drawn and seat == self.seat) if seat in self.playing else 0
            if seat in self.floaters:
                assert len(hand) == due - dealt, f"seat {seat} floats with {due - dealt} cards"
            elif seat in self.laid:
                most = due - sum(group.size for group in self.phases[self.laid[seat]])
                assert 0 < len(hand) <= most, f"seat {seat} must hold 1 to {most} cards"
            else:
                assert len(hand) == due, f"seat {seat} must hold {due} cards"
        due = dealt * len(self.playing) + drawn
        found = sum(map(len, self.hands)) + on_table
        if self.floaters:  # each turn that ended afloat brought a card in and threw none
            assert found >= due + len(self.floaters), "hands and groups hold too few cards"
        else:
            assert found == due, f"hands and groups must add to {due}"

    def _check_standings(self):
        limit, patience = self.rules["game"]["score_limit"], self.rules["catch_up"]["move_on_after"]
        for seat in self.playing:
            if patience and self._open_phases(seat) != [max(self.phases)]:
                assert self.seats[seat].get("failed", 0) < patience, f"seat {seat} has moved on"
        highest = max(keys.get("score", 0) for keys in self.seats)
        assert not 0 < limit <= highest, "the game has ended at its score limit"

    def _check_choice(self):
        assert self.seat in self.playing, "the seat sits out"
        if self.choice != "declare":
            assert not self.seats[self.seat].get("skipped"), "the seat loses this turn"
        if self.floats and self.choice != "hit":
            assert not self._hits(), "a floater must hit a card that can be hit"
        # It may have declined to lay or to hit, so neither rules out a later choice.
        moves = self.allowed_moves() - {"wait", "stop hitting", "no retrieve", "no save"}
        assert moves, f"the seat has nothing to {self.choice}"
        if self.choice in ("timing", "skip"):
            assert SKIP in self.hand, "the seat holds no skip"
            assert self._skippable(), "nobody can be skipped"
