"""Rules in the words of a player: phases as on the box, and what a house rule changes."""

import itertools

from simcore.prose import capitalized, counted, listed
from simcore.rules.caveats import as_printed, changes_in
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.rule_file import meanings_in, value_text
from simcore.rules.schema import BASES
from simcore.rules.validation import flattened

_AT_A_LIMIT = "The most phases win, and then the lowest score."


def box_title(rules: Rules) -> str:
    title = BASES[rules.base].title
    if rules.name != rules.base:
        return f"{rules.name} ({title})"
    return f"{title}, with house rules" if changes_in(rules) else title


def as_on_the_box(goal: Goal) -> str:
    """As in "2 sets of 3". A group of a kind that no box has keeps its usual name."""

    def named(name: str, count: int) -> str:
        kind, _, size = name.rpartition(" ")
        if kind in ("set", "run", "color set", "color run"):
            return f"{counted(count, kind.replace('color', 'colour'))} of {size}"
        return " + ".join([f"{size} of one colour" if kind == "color" else name] * count)

    return " + ".join(
        named(name, len(list(run))) for name, run in itertools.groupby(goal.group_names)
    )


def numbers_among(old: Rules, new: Rules) -> list[int]:
    """Those of the new phases among the old; none unless they are all there, in that order."""
    places = iter(enumerate(old.phases, 1))
    found = [next((n for n, phase in places if phase == wanted), 0) for wanted in new.phases]
    return found if all(found) else []


def box_numbers(rules: Rules) -> list[int]:
    """What players call each phase. In a game of only some phases, these keep their numbers."""
    return numbers_among(as_printed(rules), rules) or list(range(1, len(rules.phases) + 1))


def _plain_change(key: str, value: object, meanings: dict[str, str]) -> str:
    name = capitalized(key.replace("_", " ").replace(".", ", "))
    if key not in meanings:
        return f"The {name.lower()} are not the usual ones."
    return f"{name}: {value_text(value)} ({meanings[key]})."


def instructions(old: Rules, new: Rules) -> list[str]:
    """What to do otherwise, for people who know the old rules."""
    before, now = (flattened(rules.as_dict()) for rules in (old, new))
    printed = list(map(str, numbers_among(old, new)))
    names = printed or [str(place + 1) for place in range(len(new.phases))]
    starts = [
        f"player {player} begins on phase {names[phase - 1]}"
        for player, phase in enumerate(new.head_starts, 1)
        if phase > 1
    ]
    said = {
        "phases": f"Play only the phases {listed(printed, len(printed))}."
        if printed
        else f"Play these phases: {'; '.join(map(str, new.phases))}.",
        "deal.cards": f"Deal {new.hand_size} cards each.",
        "deck.wilds": f"Play with {counted(new.wilds, 'wild')}.",
        "deck.skips": f"Play with {counted(new.skips, 'skip')}.",
        "deck.jokers": f"Play with {counted(new.jokers, 'joker')}.",
        "deck.copies": f"Play with {new.natural_copies} of each number in each colour.",
        "deck.color_names": f"The colours are {listed(new.color_names)}.",
        "game.target": f"Play to {counted(new.target, 'point')}.",
    }
    switched_on = {
        "game.rounds": f"Play {counted(new.rounds, 'round')}."
        + " Everybody moves on after each, and the lowest score wins." * bool(new.phases),
        "game.round_limit": f"Stop after {counted(new.round_limit, 'round')}. {_AT_A_LIMIT}",
        "game.score_limit": f"Stop once a score reaches {new.score_limit}. {_AT_A_LIMIT}",
        "catch_up.move_on_after": f"Whoever fails a phase in {counted(new.move_on_after, 'round')} "
        "running moves on all the same, unless it is the last.",
        "catch_up.wild_when_behind": f"Whoever is {counted(new.wild_when_behind, 'phase')} or more "
        "behind the leader, and is dealt no wild, swaps their first card for a wild from the pile.",
        "handicap.phases": f"Head starts: {listed(starts, len(starts))}.",
    }
    said |= {key: sentence for key, sentence in switched_on.items() if now.get(key)}
    meanings, has_moved = meanings_in(new), bool(starts) and new.phases != old.phases
    for key in (key for key, value in now.items() if isinstance(value, bool)):
        said[key] = f"{'A new rule' if now[key] else 'This no longer holds'}: {meanings[key]}."
    return [
        said.get(key) or _plain_change(key, value, meanings)
        for key, value in now.items()
        if key != "name" and (value != before[key] or (key == "handicap.phases" and has_moved))
    ]
