"""A line of a table's record as a sentence, for somebody who never types one."""

import re

from analysis.coaching.formatter import Formatter
from analysis.coaching.table.seating import is_seating
from simcore.prose import capitalized, listed

_CLAUSES = {  # the first pattern that fits a clause rewrites it
    r"\?": "had a turn that was missed",
    "hand (.*)": r"holds \1",
    "pile (.*)": r"has saved \1",
    "board (.*)": r"has the board \1",
    "set out(.*)": r"sets out\1",
    "no swap": "swaps nothing",
    "keep": "sets nothing more out",
    "pass (.*)": r"passes \1",
    "discard (.*)": r"throws \1",
    "top (.*)": r"face up: \1",
    "top": "nothing is face up",
    "cards (.*)": r"the phase cards are \1",
    "play": "the passes are over",
    "reshuffle": "the discards are shuffled",
    "misdeal": "the cards are dealt again",
    "catch up to (.*)": r"caught up to \1's turn",
    "(seat [0-9]'s turn)": r"it is \1",
    "(laid|has|is|seat)( .*)": r"\1\2",
    r"(\w+)(.*)": r"\1s\2",
}


def sentence_for(line: str, formatter: Formatter) -> str:
    if is_seating(line):
        return capitalized(formatter.with_names(line))
    if line.startswith("end"):
        return "The end of the round"
    parts = re.split(r"(?:^|; )(seat [0-9]): |; (?=top|cards|play|reshuffle|catch|seat)", line)
    said = [
        f"{who or ''} {listed(list(map(_worded, clauses.split('; '))), 12)}".strip()
        for who, clauses in zip([None, *parts[1::2]], parts[::2], strict=True)
        if clauses
    ]
    return ". ".join(capitalized(formatter.said(each)) for each in said)


def _worded(clause: str) -> str:
    found = ((re.fullmatch(pattern, clause), words) for pattern, words in _CLAUSES.items())
    return next((match.expand(words) for match, words in found if match), clause)
