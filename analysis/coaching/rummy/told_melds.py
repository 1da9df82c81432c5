"""Read the phase cards, the lays and the hits that are told at a real table."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from analysis.coaching.people import People
from analysis.coaching.refusals import require_one
from analysis.coaching.rummy.decision import group_name
from analysis.coaching.rummy.words import cased
from analysis.coaching.table.reader import Reader
from simcore.cards import NAMES
from simcore.engine.seat import NO_MOVE
from simcore.errors import InputError, quoted
from simcore.games.rummy.melds import parts_of_hit
from simcore.games.rummy.state import ASK_HIT
from simcore.notation.cards import Cards
from simcore.notation.documents import require
from simcore.notation.laid import Laid, split_meanings
from simcore.notation.rummy.groups import Reading, readings_of, with_meanings
from simcore.prose import capitalized, listed
from simcore.rules.goals import Goal
from simcore.rules.lookup import phase_number, read_goal
from simcore.rules.model import SHOWN_CARDS, Rules
from simcore.simulation.stepper import Stepper

_MOST_READINGS = 24
_NUMBERED = re.compile(r"(?:phase|card) ?([0-9]{1,9})\b[: ]*(.*)")


def phase_cards_in(text: str, rules: Rules) -> list[int]:
    """Their numbers, from those or from what they say."""
    is_numbers = re.fullmatch("[0-9,; ]+", text)
    parts = re.split("[,; ]+" if is_numbers else "[;/]" if re.search("[;/]", text) else ",", text)
    found: list[int] = []
    for part in filter(str.strip, parts):
        index, groups = phase_number(part, rules), read_goal(part, rules).groups
        alike = [
            n for n, card in enumerate(rules.phases, 1) if Counter(card.groups) == Counter(groups)
        ]
        require(
            alike, f"these rules have no card {quoted(part.strip())}. Put your own in a rule file"
        )
        unused = [
            number for number in (alike if index is None else [index + 1]) if number not in found
        ]
        require(unused, f"the card {quoted(part.strip())} is there twice")
        found.append(unused[0])
    require(
        len(found) == SHOWN_CARDS, "name three phase cards, as in: cards 4, run 7, set 3 + run 4"
    )
    return found


def _laid_text(group: Laid) -> str:
    pairs = zip(group, group.meanings, strict=True)
    return " ".join(f"W={cased(meaning)}" if meaning else NAMES[card] for card, meaning in pairs)


def lay_in(
    verb: str, text: str, goals: dict[int, Goal], rules: Rules, reader: Reader, hand: Cards
) -> tuple[int, list[Laid]]:
    """Which goal it is, and its groups in their order, with what each wild stands for."""
    if named := _NUMBERED.fullmatch(text):
        number, text = int(named[1]), named[2]
        require(
            number in goals,
            f"phase {number} cannot be laid now, but only "
            f"{listed(list(map(str, goals)), joint='or')}",
        )
        goals = {number: goals[number]}
    cards, plain = reader.cards(text, hand), reader.palette.plain
    sizes = [len(split_meanings(plain(part))[1]) for part in re.split("[+/|&]", text)]
    fits = {
        n: found for n, goal in goals.items() if (found := _arranged(cards, sizes, goal, rules))
    }
    exact = {n: found for n, found in fits.items() if goals[n].size == len(cards)} or fits
    wanted = listed([f"'{goal}'" for goal in goals.values()], joint="or")
    require(exact, f"those cards do not make {wanted}. Put + between the groups")
    lays = [
        (number, list(meant))
        for number, groups in exact.items()
        for meant in itertools.islice(itertools.product(*map(_meanings_of, groups)), _MOST_READINGS)
    ]
    question = "Say which phase it is" if len(exact) > 1 else "Say what the wilds stand for"
    require_one([f"{verb} {lay_text(*lay, len(goals) > 1)}" for lay in lays], question)
    return lays[0]


def lay_text(number: int, groups: list[Laid], has_choice: bool) -> str:
    return f"{f'phase {number}: ' if has_choice else ''}{' + '.join(map(_laid_text, groups))}"


def _meanings_of(group: tuple[Laid, list[Reading]]) -> list[Laid]:
    return [with_meanings(group[0], reading) for reading in group[1]]


def _arranged(
    cards: Laid, sizes: list[int], goal: Goal, rules: Rules
) -> list[tuple[Laid, list[Reading]]]:
    """The groups may come in any order. With no + between them, each has its own size."""
    readings = functools.cache(
        lambda first, last, group: readings_of(part(first, last), group, rules.meld_rules)
    )

    def part(first: int, last: int) -> Laid:
        return Laid.of(cards[first:last], cards.meanings[first:last])

    for order in itertools.permutations(range(len(goal.groups))):
        own = sizes if len(sizes) == len(order) else [goal.groups[n].size for n in order]
        spans = dict(zip(order, itertools.pairwise([0, *itertools.accumulate(own)]), strict=True))
        found = [
            (part(*spans[n]), readings(*spans[n], group)) for n, group in enumerate(goal.groups)
        ]
        if (
            sum(own) == len(cards)
            and len(sizes) in (1, len(order))
            and all(each for _, each in found)
        ):
            return found
    return []


class Hit(NamedTuple):
    place: int  # among the cards that were told
    group: int  # among all on the table
    meaning: str
    move: str


def next_hit(
    holding: Callable[[int], Stepper],
    cards: list[tuple[int, str]],
    target: str,
    people: People,
    rules: Rules,
) -> Hit:
    """Of the first card that a group takes. Where it goes is asked only if that matters."""
    for place, (card, meaning) in enumerate(cards):
        at, ways = holding(card), dict[object, Hit]()
        at.game.choice, melds = ASK_HIT, at.game.table.melds
        for code in at.codes():
            hit_card, index, _ = parts_of_hit.function(code)  # type: ignore[attr-defined]
            if (
                code == NO_MOVE
                or hit_card != card
                or not _is_meant(melds[index], target, people, rules)
            ):
                continue
            move = str(at.move_of(code))
            stands_for, table = "".join(re.findall(r"W=(\S+)", move)).lower(), at.after(code).table
            if meaning in ("", stands_for):
                wants = sorted(table.melds[n].wants for n in range(table.meld_count))
                ways.setdefault(tuple(wants), Hit(place, index, stands_for, move))
        require_one([way.move for way in ways.values()], "Say where it goes")
        for way in ways.values():
            return way
    where = "that group does not take" if target else "no group takes"
    raise InputError(
        f"{capitalized(where)} "
        f"{listed([_laid_text(Laid.of([c], [m])) for c, m in cards], joint='or')}."
    )


def _is_meant(meld: Any, target: str, people: People, rules: Rules) -> bool:
    """By its owner, as in "Cy 2", or by what it is, as in "the 8s"."""
    if not target or re.match("the |[0-9]", target):
        return target.removeprefix("the ") in (
            "",
            group_name(meld, rules).lower().removeprefix("the "),
        )
    seat, group = people.place(target)
    return meld.owner == seat and group in (None, meld.group)
