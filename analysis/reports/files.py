"""Write a report as a page, as Markdown, and as data."""

import base64
import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.reports.sections import Section
from analysis.storage.disk import Folder, contents_of, folder_of, move_into_place
from simcore.errors import InputError, quoted

_MARK = "Made by meldlab"


@contextlib.contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write to {quoted(folder, 200)}: {error.strerror}. Name another folder."
        ) from None


def check_room(name: str, out: Folder, replace: bool) -> None:
    """Refuse, before any work, a folder that cannot be written or where a file would be lost."""
    folder = folder_of(out)
    with _writing(folder):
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
        existing = next(
            path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
        )
        tempfile.TemporaryFile(dir=existing).close()


def _as_markdown(text: object) -> str:
    return re.sub(r"[\\`*_<>|$&~#!]|\](?=[(\[:])", r"\\\g<0>", str(text))


def _as_csv_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        else cell
    )


def _contents(report: Any, sections: list[Section]) -> dict[str, bytes]:
    import jinja2

    from analysis.reports.plots import draw

    plots = {s.name: draw(s.table.rows, s.chart).encode() for s in sections if s.chart}
    files = {f"{report.name}/{name}.svg": svg for name, svg in plots.items()}
    for name, frame in report.tables.items():
        files[f"{report.name}/{name}.parquet"] = frame.to_parquet(index=False)
        files[f"{report.name}/{name}.csv"] = frame.map(_as_csv_text).to_csv(index=False).encode()
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=jinja2.select_autoescape(["html"]),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "md": _as_markdown,
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    for ending in ("html", "md"):
        page = templates.get_template(f"report.{ending}")
        text = page.render(report=report, sections=sections, plots=plots, mark=_MARK)
        files[f"{report.name}.{ending}"] = text.encode(errors="replace")
    return files


def write_report(report: Any, sections: list[Section], out: Folder, replace: bool) -> None:
    check_room(report.name, out, replace)
    folder, files = folder_of(out), _contents(report, sections)
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # All is written before anything is replaced, so a full disk leaves the old report whole.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".staging") as staging:
            for number, content in enumerate(files.values()):
                Path(staging, str(number)).write_bytes(content)
            for number, path in enumerate(files):
                move_into_place(Path(staging, str(number)), folder / path)
