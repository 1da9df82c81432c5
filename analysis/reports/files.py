"""Write a report as a page, as Markdown, and as data."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analysis import display
from analysis.display.table import csv_of
from analysis.reports.findings import Section
from analysis.storage.disk import (
    Folder,
    check_writable,
    contents_of,
    folder_of,
    move_into_place,
    write_files,
    writing_to,
)
from simcore.errors import InputError, quoted

_MARK = "Made by meldlab"


def check_room(name: str, out: Folder, replace: bool) -> None:
    """Refuse, before any work, a folder that cannot be written or where a file would be lost."""
    folder = folder_of(out)
    with writing_to(folder):
        pages = [path for path in (folder / f"{name}.html", folder / f"{name}.md") if path.exists()]
        ours = bool(pages) and all(_MARK.encode() in path.read_bytes() for path in pages)
        data = folder / name
        if (pages or data.is_file() or (data.is_dir() and contents_of(data))) and not (
            ours and replace
        ):
            remedy = "add --replace" if ours else "move that away"
            raise InputError(
                f"{quoted(folder, 200)} already holds '{name}'. Name another folder, or {remedy}."
            )
        check_writable(folder)


def _contents(report: Any, sections: list[Section]) -> dict[str, bytes]:
    plots = {section.name: display.pages.plot_of(section.table) for section in sections}
    files = {f"{report.name}/{name}.svg": svg for name, svg in plots.items() if svg}
    for name, frame in ((s.name, s.table.frame()) for s in sections if s.table.rows):
        files[f"{report.name}/{name}.parquet"] = frame.to_parquet(index=False)
        files[f"{report.name}/{name}.csv"] = csv_of(frame)
    for ending in ("html", "md"):
        text = display.pages.render(
            f"report.{ending}", report=report, sections=sections, plots=plots, mark=_MARK
        )
        files[f"{report.name}.{ending}"] = text.encode(errors="replace")
    return files


def write_report(
    report: Any,
    sections: list[Section],
    out: Folder,
    replace: bool,
    tables: Mapping[str, Path] = {},
) -> None:
    check_room(report.name, out, replace)
    folder, files = folder_of(out), _contents(report, sections)
    with writing_to(folder):
        stale = _data_of(folder, report.name) - files.keys()
        write_files({folder / path: content for path, content in files.items()}, staging=folder)
        for name, staged in tables.items():
            move_into_place(staged, folder / report.name / f"{name}.parquet")
        for path in stale:
            (folder / path).unlink(missing_ok=True)


def _data_of(folder: Path, name: str) -> set[str]:
    """The files that an earlier report there has made."""
    page = folder / f"{name}.md"
    tables = re.findall(
        rf"\[Data\]\(({name}/\w+)\.csv\)", page.read_text("utf-8") if page.exists() else ""
    )
    return {f"{table}.{ending}" for table in tables for ending in ("csv", "parquet", "svg")}
