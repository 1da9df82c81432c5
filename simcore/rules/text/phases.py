"""Read a phase: "set 3 + run 4", "Phase 1: 2 sets of 3", "7 cards (all of one colour)"."""

import functools
import itertools
import re
from dataclasses import replace

from simcore.errors import InputError, quoted
from simcore.limits import MAX_DEALT, MAX_PHASE_GROUPS
from simcore.rules.goals import Goal, Group
from simcore.rules.text.descriptions import Contradiction, Description, describe, groups_of, merged
from simcore.rules.text.palette import USUAL_PALETTE, Palette
from simcore.rules.text.relations import joined, refuse_unplayable, with_others_named
from simcore.rules.text.words import NUMBER_WORDS, normalized

_NUMBER = f"[0-9]+|(?:{'|'.join(NUMBER_WORDS)})\\b"
_BULLET = re.compile(
    r"(?:^|(?<=\+ ))"
    r"(?:[-*>\u00b7\u2190-\u27bf] |[\u2022-\u2043] ?|\[[ x]?\] ?|-(?=[a-z]))+"
)
_LABEL = re.compile(
    rf"(?:(?:phase|ph\.?|p|level|round|hand|stage|no\.?|#) ?#?(?P<named>{_NUMBER}) ?[-:.)=]*"
    r"|(?P<ordinal>[0-9]+)(?:st|nd|rd|th)(?: phase)? ?[-:.)]?"
    r"|[(\[]?(?P<bare>[0-9]+) ?(?:[:)\]]|\.\)?| - )|\(?[a-j]\))(?=.*[a-z])"
)
_UNCOUNTED = re.compile(
    r"(?:\w+[ -](?:card|tile) )?(?:color )?(?:set|run|straight|sequence|pair|triple|book)s\b"
)
_COUNTABLE = re.compile(r"pair\b|\w+[ -]of[ -]a[ -]kind")
# In "2 evens: 4" the first number counts groups.
_COUNTED_KIND = re.compile(
    r" *(?:an?|1|one|2|two) ?x? (?:(?:color(?:ed)?|suit|flush|even|odd|or|number|card|run)s?[ /]?)+"
    r"[(:]"
    rf" ?(?:{_NUMBER})(?: ?\)| (?:card|tile|number)| (?:of|in|all|with) |\s*(?:\(|$))"
)
_JOINT = re.compile(
    r"([+&,;]|\b(?:and|plus|then)\b|\bwith(?= an? (?:set|run|pair|straight))"
    r"|/(?! ?(?:even|odd)))(?![^()]*\))"
)
_SURE_CONDITION = re.compile(
    r" *(?:all|no|without|(?:(?:of|in) )?(?:the |a )?(?:1|one|same|single) color)\b"
)
_REMARK = re.compile(r"\(([^()]*)\)|(?::|=| - )([^(]*)")
_EXAMPLE = re.compile(
    r"(?:e\.?g\.?|ex\.?|example|for example|like|such as)[:,. ][-,/. 0-9rbgyw]*"
    r"|(?:[rbgy]?[0-9]+|w)(?:[-, ]+(?:[rbgy]?[0-9]+|w)){2,}|s|cards|tiles"
)
_TOTAL = re.compile(
    rf"[,( ]+(?:({_NUMBER}) cards(?: in)? (?:total|all)|total:? (?:of )?({_NUMBER}) cards)\)?$"
)


@functools.lru_cache(maxsize=1024)
def read_phase(text: str, palette: Palette = USUAL_PALETTE) -> Goal:
    context = f"the phase {quoted(text)}"
    plain = _BULLET.sub("", normalized(text, "phase", line_end=" + ").replace("\u2019", "'"))
    plain = _without_label(plain.rstrip(".!"), context).translate(str.maketrans("[]", "()"))
    plain = palette.plain(plain)
    refuse_unplayable(plain := plain.replace("w/o ", "without "), context)
    plain = re.sub(rf"between ({_NUMBER}) and ", r"from \1 to ", plain)
    plain = re.sub(
        r"same (number|value|color) and (?:the )?(?:same )?(?=color|number)",
        r"same \1 same ",
        plain,
    )
    if total := _TOTAL.search(plain):
        plain = plain[: total.start()]
    groups = _read_groups(plain, context)
    phase = Goal(tuple(replace(group, color_name=palette.shown(group.color)) for group in groups))
    if not phase.groups:
        raise InputError("The phase is empty. Write it like 'set 3 + run 4'.")
    if len(phase.groups) > MAX_PHASE_GROUPS:
        raise InputError(f"There are more than {MAX_PHASE_GROUPS} groups in {context}.")
    if phase.size > MAX_DEALT:
        raise InputError(
            f"There are {phase.size} cards in {context}, and deal.cards is at most {MAX_DEALT}."
        )
    if total and _as_number(total[1] or total[2]) != phase.size:
        raise InputError(f"The total in {context} is not its {phase.size} cards. Correct one.")
    if phase.size == phase.cards_in("wild") + phase.cards_in("skip"):
        raise InputError(f"A phase needs a numbered card, and {context} has none. Add a group.")
    return phase


def _as_number(word: str) -> int:
    return int(NUMBER_WORDS.get(word, word))


def _without_label(plain: str, context: str) -> str:
    if not (label := _LABEL.match(plain)):
        return plain
    number = _as_number(label["named"] or label["ordinal"] or label["bare"] or "1")
    rest, is_dash = plain[label.end() :].strip(), re.fullmatch("[0-9]+ +- ", label[0])
    if number != 1 and (_UNCOUNTED.match(rest) or (is_dash and _COUNTABLE.match(rest))):
        raise InputError(
            f"It is ambiguous whether the {number} in {context} numbers the phase or counts its "
            f"groups. Write it like '{number} sets of 3', or like 'Phase {number}: 1 set of 3'."
        )
    return rest


def _read_groups(plain: str, context: str) -> list[Group]:
    if whole := re.fullmatch(r"((?:an? |1 |one )?full house) ?(?:[:=-] ?(.*))?", plain):
        plain = f"{whole[1]} ({whole[2] or ''})"
    plain = re.sub(r"(?:an? |1 |one )?full[ -]house", "set 3 + set 2", plain)
    groups: list[Group] = []
    for before, typed in itertools.pairwise(["", *_parts(plain, context)]):
        part = with_others_named(typed, groups, before)
        said, glosses = _read_part(part, context)
        group, count = groups_of(said, part, context)
        groups = joined(groups, group, min(count, MAX_PHASE_GROUPS + 1), part, before, context)
        for gloss in glosses:
            if _read_groups(gloss, context) not in (groups, groups[-count:], groups[-2:]):
                raise _unknown_remark(gloss, context)
    return groups


def _read_part(part: str, context: str) -> tuple[Description, list[str]]:
    head, remarks = _REMARK.sub(" ", part), ["".join(r).strip() for r in _REMARK.findall(part)]
    is_count = re.fullmatch(rf" *({_NUMBER})? *x? *", head)
    gives_size = _COUNTED_KIND.match(part) and re.match(_NUMBER, remarks[0])
    if is_count or gives_size:  # the brackets only set words apart
        return describe(re.sub("[():]", " ", part), context), []
    said, glosses = describe(head, context), []
    for remark in remarks:
        said, spanning = _with_remark(said, remark, context)
        glosses += spanning
    return said, glosses


def _parts(plain: str, context: str) -> list[str]:
    """One for each kind of group. A condition after a comma belongs to the only group before it."""
    parts: list[str] = []
    pieces = ["", *_JOINT.split(plain)]
    for joint, part in zip(pieces[::2], pieces[1::2], strict=True):
        if not part.strip():
            continue
        may_go_on = joint == "," or _SURE_CONDITION.match(part)
        if not (parts and may_go_on and _is_condition(part, context)):
            parts.append(part)
        elif len(parts) == 1:
            parts[0] += f" ({part})"
        else:
            which = "are of one colour" if "color" in part else f"{quoted(part.strip())} is about"
            raise InputError(f"Say which cards {which} in {context}, as in 'color run 4'.")
    return parts


def _is_condition(text: str, context: str) -> bool:
    if _REMARK.search(text) or re.search(r"\b(set|run|straight|book|group|another)s?\b", text):
        return False
    said = describe(text, context)
    is_sized = "size" in said and not re.search(r"\b(each|every|per) (color|suit)", text)
    is_sized &= said.keys() != {"size"}
    return not is_sized and said.get("pattern") not in ("wild", "skip")


def _with_remark(said: Description, remark: str, context: str) -> tuple[Description, list[str]]:
    """A remark is an example, a further condition, or a gloss, which may span several groups."""
    if not remark or _EXAMPLE.fullmatch(remark):
        return said, []
    try:
        notes = [describe(part, context) for part in _JOINT.split(remark)[::2] if part.strip()]
        if sum("size" in note for note in notes) > 1:
            return said, [remark]
        for note in notes:
            said = merged(said, {k: v for k, v in note.items() if (k, v) != ("count", 1)})
    except (InputError, Contradiction):
        raise _unknown_remark(remark, context) from None
    return said, []


def _unknown_remark(remark: str, context: str) -> InputError:
    return InputError(
        f"The remark {quoted(remark)} in {context} does not repeat the phase and is not a known "
        "condition. Leave it out if it changes nothing."
    )
