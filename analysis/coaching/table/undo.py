"""Undo and redo for the lines of a real table. The record keeps both, so they survive a restart."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.coaching.refusals import Refusal
from simcore.notation.records import Edit, TableRecord


def with_lines(record: TableRecord, lines: Sequence[str]) -> TableRecord:
    """After one action: a line was added, or some were corrected."""
    old, new = list(record.lines), list(lines)
    changed = [n for n in range(len(new)) if old[n : n + 1] != new[n : n + 1]]
    first, end = changed[0], changed[-1] + 1
    return replace(
        _applied(record, Edit(first, old[first:end], new[first:end], len(old))), undone=()
    )


def cut_before(record: TableRecord, place: int) -> TableRecord:
    """As one correction, so that corrections of the earlier lines stay."""
    edit = Edit(place, list(record.lines[place:]), [], len(record.lines))
    return replace(_applied(record, edit), undone=())


def undone(record: TableRecord) -> tuple[TableRecord, Edit]:
    """Without its last action; and that action."""
    lines, corrections = list(record.lines), list(record.corrections)
    # A correction no longer fits if somebody has edited the file since.
    while corrections and _length_after(corrections[-1]) >= len(lines):
        if _fits(edit := corrections.pop(), lines, edit.now, _length_after(edit)):
            break
    else:
        if not lines:
            raise Refusal("Nothing has been entered yet.")
        edit = Edit(len(lines) - 1, [], lines[-1:], len(lines) - 1)
    lines[edit.line : edit.line + len(edit.now)] = edit.was
    return replace(
        record, lines=lines, corrections=corrections, undone=[*record.undone, edit]
    ), edit


def redone(record: TableRecord) -> tuple[TableRecord, Edit]:
    """With the action that was last undone; and that action."""
    if not (record.undone and _fits(edit := record.undone[-1], record.lines, edit.was, edit.of)):
        raise Refusal("There is nothing to put back.")
    return replace(_applied(record, edit), undone=record.undone[:-1]), edit


def _length_after(edit: Edit) -> int:
    return edit.of - len(edit.was) + len(edit.now)


def _fits(edit: Edit, lines: Sequence[str], expected: list[str], length: int) -> bool:
    return length == len(lines) and list(lines[edit.line :][: len(expected)]) == expected


def _applied(record: TableRecord, edit: Edit) -> TableRecord:
    """A line that is only added needs no note of its own."""
    lines = list(record.lines)
    lines[edit.line : edit.line + len(edit.was)] = edit.now
    corrections = [*record.corrections, edit] if edit.was else record.corrections
    return replace(record, lines=lines, corrections=corrections)
