"""Each kind of claim about a move is checked against the cards, by plain counting."""

import itertools
import re
from collections import Counter
from functools import partial

import pytest

import analysis
import simcore
from analysis.coaching import family_part
from analysis.coaching.advice.decision import decision_in, without
from simcore.cards import COLORS, NAMES
from simcore.rules.loader import load_rules
from simcore.rules.text.words import NUMBER_WORDS
from simcore.simulation.game import Game
from tests.house_rules import AWKWARD_ROWS
from tests.support import ROOT

DIFFICULTY = [1, 2, 3]  # of the phases in this file's game of Masters, from the easiest
CARD = r"(?:[RBGY][0-9D]+|wild|skip|joker)"


def card_in(text):
    found = re.search(f"the ({CARD})", text)[1]
    return found if found[0].isupper() else found[0].upper()


def number(card):
    return int(card[1:]) if card[1:].isdigit() else 0


def numbers_in(text):
    return [int(n) for n in re.findall(r"(?<![\w-])[0-9]+", re.sub("'.*?'", "", text))]


class After:
    """A line, played on a copy of the true game."""

    def __init__(self, game, decision, line):
        self.before, self.game, self.seat = game, game.copy(), game.seat
        self.rules, self.seen = game.rules, game.observe(game.seat)
        self.moves = [str(at.move_of(code)) for at, code in decision.walk(line)]
        self.hand, self.held = [NAMES[card] for card in line.hand], self.seen["hand"].split()
        self.goals = decision.goals_after(line)
        self.declared = self.moves[0].startswith("declare") and int(self.moves[0].split()[-1])
        self.saved = [move.split()[-1] for move in self.moves if move.startswith("save")]
        self.lost = [m.split()[-1] for m in self.moves if re.match("discard|throw|pass|set out", m)]
        for move in self.moves:
            self.game.play(move)

    def missing(self, hand=None, goals=None):
        cards = simcore.encode(" ".join(self.hand if hand is None else hand), self.rules)
        return min(simcore.missing(cards, str(g), self.rules)[0] for g in goals or self.goals)

    def unseen(self):
        seen, me = self.seen, self.seat
        texts = [
            seen.get(key, "") for key in "hand saved top face_up out_of_play dead put_down".split()
        ]
        texts += [re.sub("=\\S+", "", group["cards"]) for group in seen.get("groups", [])]
        others = seen.get("exposed_hands") or [player["known"] for player in seen["seats"]]
        texts += [text for seat, text in enumerate(others) if seat != me]
        return Counter(dict(zip(NAMES, self.rules.copies, strict=False))) - Counter(
            " ".join(texts).split()
        )

    def outs(self):
        return sum(
            n for c, n in self.unseen().items() if self.missing([*self.hand, c]) < self.missing()
        )

    def like(self, name, cards):
        return sum(card == name or card[1:] == name for card in cards)

    def takes(self, card):
        """The groups afterwards that take it, by the oracle's plain reading of a set or a run."""
        seen = self.game.observe(0) if self.game.round == self.before.round else self.seen
        for group in seen["groups"]:
            cards = [c.replace("W=", "") for c in group["cards"].split()]
            numbers = {int(n) for c in cards for n in re.findall("[0-9]+", c)}
            is_run = len(numbers) == len(cards) and max(numbers) - min(numbers) < len(cards)
            is_set = len(numbers) == 1 and not {*cards} & {*COLORS}
            wanted = {min(numbers) - 1, max(numbers) + 1} if is_run else numbers if is_set else ()
            if (
                number(card) in wanted
                or card == "W"
                or (not (is_run or is_set) and card[0] == cards[0][0].upper())
            ):
                return True
        return False

    def rival(self, text):
        return next(
            seat for name in re.findall(r"\w+", text) for seat in range(4) if PEOPLE[seat] == name
        )


def points(cards):
    return sum({"W": 25, "S": 15}.get(card) or (5 if number(card) < 10 else 10) for card in cards)


def _ends(text, good, bad):
    gained = good.game.scores[good.seat] - good.before.scores[good.seat]
    if "mahjong" in text:
        return not good.missing() and numbers_in(text) == [
            max(g.points for g in good.goals if not good.missing(goals=[g]))
        ]
    return good.game.wins[good.seat] == 1 and gained if "win" in text else not good.hand


def _feeds(text, good, bad):
    seat, card, seen = good.rival(text), card_in(text), good.seen
    if "exposed_hands" in seen:
        rows, hand = (
            good.rules.boards[seen["boards"][seat] - 1].rows,
            seen["exposed_hands"][seat].split(),
        )
        after = good.missing([*hand, card], rows)
        return (
            card in bad.lost and after == good.missing(hand, rows) - 1 == [*numbers_in(text), 0][0]
        )
    is_next = good.rules.boneyard or bad.game.seat == seat
    is_last = seen["hand_sizes"][seat] == 1
    return (
        bad.lost == [card]
        and is_next
        and seen["seats"][seat]["laid"]
        and bad.takes(card)
        and is_last == ("go out" in text)
    )


def _victim(text, good, bad):
    ours, theirs = (int(move.moves[-1][-1]) for move in (good, bad))
    first, second = (good.seen["seats"][seat] for seat in (ours, theirs))
    facts = {
        "down to": numbers_in(text) == [good.seen["hand_sizes"][n] for n in (ours, theirs)],
        "ahead": numbers_in(text) == [first.get("phase", 0) - second.get("phase", 0)],
        "kept from": second["laid"] and not first["laid"],
        "score": numbers_in(text) == [first["score"], second["score"]],
        "sooner": (ours - good.seat) % 4 < (theirs - good.seat) % 4,
    }
    return good.rival(text) == ours and next(holds for key, holds in facts.items() if key in text)


def _dead(text, good, bad):
    names = re.findall(r"(\w+)s\b(?= than| are)", text)
    left = [good.like(name, good.unseen().elements()) for name in names]
    return good.like(names[0], good.lost) and left == (numbers_in(text.partition(":")[2]) or [0])


def _pair(text, good, bad):
    size, name = re.search(r"your (\w+)(?: of)? (\w+)s$", text).groups()
    due = {"pair": 2}.get(size) or int(NUMBER_WORDS[size])
    return bad.like(name, bad.hand) < good.like(name, good.hand) == due


def _useless(text, good, bad):
    (card,) = Counter(bad.hand) - Counter(bad.held)
    if "group" in text:
        return not bad.takes(card)
    return bad.missing() == bad.missing(bad.held) and (
        "draw has" not in text or numbers_in(text)[-1] == good.outs()
    )


def _nearer(text, good, bad):
    card = card_in(text)
    is_used = good.like(card, good.hand) > good.like(card, good.held)
    return is_used and good.missing() == good.missing(good.held) - 1 == [0, *numbers_in(text)][
        -1
    ] * ("short" in text)


def _in_a_run(text, good, bad):
    held, own = set(map(number, good.held)) - {0}, number(card_in(text))
    return _nearer(text, good, bad) and min(held) < own < max(held)


def _laid(move):
    return any(text.startswith("lay") for text in move.moves)


def _gain(move):
    return next(
        move.rules.phases[int(re.search("[0-9]+", m)[0]) - 1].points
        for m in move.moves
        if "lay phase" in m
    )


def _other_row(text, good, bad):
    short, *numbers = numbers_in(text)
    quoted = [goal for goal in good.goals if f"'{goal}'" in text]
    goals = [
        goal for goal in quoted or [good.goals[numbers[0] - 1]] if goal.points == [0, *numbers][-1]
    ]
    return short == good.missing(goals=goals) < bad.missing(goals=goals)


def _hit_in(text, good):
    low, high = map(int, re.search(r"(\d+)-(\d+)", text).groups())
    return number(card_in(text)) in (low - 2, high + 2) and card_in(text) in good.hand


CHECKS = {
    "ends": _ends,
    "completes": lambda text, good, bad: _nearer(text, good, bad) and not good.missing(),
    "hits": lambda text, good, bad: (
        good.takes(card_in(text)) and (len(good.held) == 1) == ("out" in text)
    ),
    "gap": _in_a_run,
    "nearer": _nearer,
    "frees": lambda text, good, bad: (
        good.missing(without(good.hand, "W")) < good.missing(without(good.held, "W"))
    ),
    "needed": lambda text, good, bad: card_in(text) in bad.lost and bad.missing() > good.missing(),
    "nearer phase": lambda text, good, bad: (
        numbers_in(text)[-3:] == [good.declared, bad.missing(), bad.declared]
        and good.missing() == ("hold" not in text and numbers_in(text)[0]) < bad.missing()
    ),
    "slower": lambda text, good, bad: (
        numbers_in(text)[-2:] == [good.declared, bad.declared]
        and DIFFICULTY.index(good.declared) > DIFFICULTY.index(bad.declared)
    ),
    "saves a wild": lambda text, good, bad: good.saved == ["W"],
    "saves": lambda text, good, bad: (good.saved, bad.saved) == ([card_in(text)], []),
    "saves a needed": lambda text, good, bad: (
        bad.saved == [card_in(text)] and bad.missing() > good.missing()
    ),
    "keeps the save": lambda text, good, bad: bad.saved and not good.saved,
    "keeps the wild": lambda text, good, bad: {*bad.moves} - {*good.moves} >= {"retrieve W"},
    "keeps saved": lambda text, good, bad: bad.moves[0] == f"retrieve {text.split()[4]}",
    "takes a wild": lambda text, good, bad: good.moves[-1] == "take W" != bad.moves[-1],
    "holds a hit": lambda text, good, bad: (
        good.hand.count(card_in(text)) > [*bad.hand, *bad.lost].count(card_in(text))
    ),
    "useless": _useless,
    "wild": lambda text, good, bad: {"W", "J"} & {*bad.lost},
    "pair": _pair,
    "pairs up": lambda text, good, bad: good.like(re.search(r"(\w+)s$", text)[1], good.hand) == 2,
    "dead": _dead,
    "outs": lambda text, good, bad: numbers_in(text) == [good.outs(), bad.outs()],
    "copy": lambda text, good, bad: (
        good.like(str(n := numbers_in(text)[0]), good.hand) and number(good.lost[0]) == n
    ),
    "feeds": _feeds,
    "feeds out": _feeds,
    "lets out": lambda text, good, bad: _feeds(text, good, good),
    "hastens": lambda text, good, bad: _feeds(text, good, good),
    "collects": lambda text, good, bad: (
        {*re.search("taken (.*?),", text)[1].split()}
        <= {*good.seen["seats"][good.rival(text)]["known"].split()}
    ),
    "refused": lambda text, good, bad: good.like(
        str(number(good.lost[0])), good.seen["seats"][good.rival(text)]["refused"].split()
    ),
    "sheds": lambda text, good, bad: (
        numbers_in(text)[:2] == [points(m.held) - points(m.hand) for m in (good, bad)]
    ),
    "costly": lambda text, good, bad: numbers_in(text)[0] == points(bad.hand) - points(bad.held),
    "fewer cards": lambda text, good, bad: numbers_in(text) == [len(good.hand), len(bad.hand)],
    "near a run": lambda text, good, bad: _hit_in(text, good),
    "hits later": lambda text, good, bad: good.takes(card_in(text)) and card_in(text) in good.hand,
    "victim": _victim,
    "skips": lambda text, good, bad: (
        good.moves[-1] == f"skip seat {good.rival(text)}" and [card_in(text)] == bad.lost
    ),
    "holds": lambda text, good, bad: (
        "S" in good.hand
        and not any(p["laid"] for n, p in enumerate(good.seen["seats"]) if n != good.seat)
    ),
    "lays": lambda text, good, bad: (
        _laid(good)
        and not _laid(bad)
        and (not numbers_in(text) or numbers_in(text) == [_gain(good)])
    ),
    "worth": lambda text, good, bad: numbers_in(text) == [_gain(good), _gain(bad)],
    "waits": lambda text, good, bad: _laid(bad) and not _laid(good),
    "dearer": lambda text, good, bad: (
        numbers_in(text)[::2] == [good.missing(goals=re.findall("'(.*)'", text)), _gain(bad)]
    ),
    "exposes": lambda text, good, bad: (
        not good.seen["seats"][good.seat]["exposed"] and numbers_in(text) == [bad.missing()]
    ),
    "no space": lambda text, good, bad: all(
        good.missing([card_in(text)], [row]) == 8 for row in good.goals
    ),
    "other goal": _other_row,
    "dearer row": lambda text, good, bad: all(
        (row := good.goals[n - 1]).points == worth and move.missing(goals=[row]) == move.missing()
        for move, n, worth in zip(
            (good, bad), numbers_in(text)[::2], numbers_in(text)[1::2], strict=True
        )
    ),
    "passes over": lambda text, good, bad: (
        0 < (good.rival(text) - good.seen["player"]) % 4 < (good.seat - good.seen["player"]) % 4
    ),
}
PEOPLE = ("Ann", "Bo", "Cy", "Di")


def _claims_in(game, wanted):
    """All that would be said for any line against any other, were the playouts to agree."""
    decision = decision_in(game, PEOPLE)
    claims, lines = family_part(game.rules, "claims").CLAIMS(decision), decision.candidates()[:14]
    outcomes = list(map(claims.outcome, lines))
    for (good, ours), (bad, theirs) in itertools.permutations(zip(lines, outcomes, strict=True), 2):
        for claim in [*claims.feats(ours), *claims.contrasts(ours, theirs)]:
            for text, line in [(claim.in_favour, good), (claim.against, bad)]:
                for kept in re.findall(f"(?:keeps?|saves) the {CARD}", text):
                    assert NAMES.index(card_in(kept)) in line.hand or claim.kind == "saves a wild"
            if wanted[claim.kind] < 12:
                wanted[claim.kind] += 1
                yield claim, After(game, decision, good), After(game, decision, bad)


@pytest.mark.thorough
def test_every_kind_of_claim_is_true_of_the_cards():
    checked = Counter()
    for rules, seed, moves, step in [
        (load_rules("phase10", {"phases": [1, 4, 7, 8]}), 1, 700, 3),
        (load_rules("phase10-masters", {"phases": [1, 6, 7]}), 1, 300, 3),
        ("tiles-quickplay", 2, 250, 2),
        ("tiles-quickplay", 5, 250, 2),
        (load_rules("mahjong", {"play.charleston": False}), 3, 300, 3),
        (load_rules("mahjong", {"boards": [{"rows": AWKWARD_ROWS[1:]}] * 4}), 1, 3, 1),
    ]:
        game = Game(rules, seed=seed)
        for number in range(moves):
            if game.over:
                break
            if not number % step or game.choice == "lay" or game.suggest() == "call":
                for claim, good, bad in _claims_in(game, checked):
                    assert CHECKS[claim.kind](claim.in_favour, good, bad), (
                        claim,
                        good.moves,
                        bad.moves,
                        good.seen,
                    )
            game.play("save W" if "save W" in game.legal_moves() else game.suggest())
    assert set(checked) == set(CHECKS)
    source = "".join(path.read_text() for path in (ROOT / "analysis" / "coaching").rglob("*.py"))
    assert set(re.findall(r'Claim\(\s*"([^"]+)"', source)) <= set(CHECKS)


def test_the_reason_is_the_real_cause():
    taking = analysis.advise("R1 B2 G3 R4 R5 Y6 B9 G9 Y12 B12", 4, top="G7", samples=300, seed=1)
    assert taking.why == "The G7 completes your run."
    assert taking.moves.reason[1] == "it passes up the G7, which completes your run"


@pytest.mark.thorough
@pytest.mark.true_chances
def test_it_says_who_can_hit_a_discard_and_go_out():
    options = {"their_cards": "1,10,10", "table": "12 12 12 12 12; 9 9 9 9", "samples": 1000}
    ask = partial(analysis.advise, "R3 B3 G3 R6 B6 Y12 B11 R1 G2 R8 G5", 7, seed=1, **options)
    by_default, among_experts = ask(), ask(policy="expert")
    reasons = by_default.moves.set_index("move").reason
    assert reasons["discard Y12"].startswith("the next player can hit the Y12 and go out")
    assert among_experts.why.startswith("The next player can hit the Y12 and go out")
    moves = among_experts.moves
    assert moves.grade[0] == "best" and set(moves.grade[1:]) == {"mistake", "blunder"}
    assert (moves.share_lost[moves.grade == "blunder"] > 0.12).all()


def test_a_card_that_is_hit_is_not_said_to_be_kept():
    table = "11 11 W; 8 8 8; 9 9 9; 2 2 2"
    advice = analysis.advise(
        "R9 Y1 R5 Y7", 1, players=2, table=table, their_cards=1, samples=2000, seed=1
    )
    assert advice.moves.move[0].startswith("hit R9") and "keeps the R9" not in advice.why


def test_a_tie_is_never_a_mistake():
    moves = analysis.advise("R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W G8", 10, samples=20, seed=1).moves
    assert moves.against_best.min() < -0.005 and set(moves.grade[moves["rank"] == 1]) == {
        "best",
        "fine",
    }


def test_once_the_phase_is_laid_the_value_is_the_chance_to_go_out():
    moves = analysis.advise("R5 G9 B12", 1, table="3 3 3; 8 8 8", samples=200, seed=1).moves
    assert 0 < moves.value.min() <= moves.value.max() < 0.9
