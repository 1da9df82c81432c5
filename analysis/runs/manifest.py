"""manifest.json: what a saved run is, and how far it has come."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.runs.columns import LEVELS
from simcore.errors import InputError, quoted
from simcore.rules.printing import caveat
from simcore.simulator import Job
from simcore.version import ENGINE_VERSION, SEARCH_VERSION, __version__

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
Manifest = dict[str, Any]

_SHAPE = {
    "engine_version": int,
    "command": str,
    "rules": dict,
    "players": int,
    "policies": list,
    "seatings": list,
    "seed": int,
    "record": str,
    "progress": dict,
    "sums": dict,
}
_DECISIVE = (
    "engine_version",
    "command",
    "rules",
    "players",
    "policies",
    "seatings",
    "seed",
    "record",
)


def new_manifest(job: Job, command: str, record: str, games: int) -> Manifest:
    manifest = {
        "product": "meldlab",
        "format_version": FORMAT_VERSION,
        "product_version": __version__,
        "engine_version": ENGINE_VERSION,
        "command": command,
        "seed": job.seed,
        "record": record,
        "progress": {"games_done": 0, "games_wanted": games},
        "caveat": caveat(job.rules),
        "rules": job.rules.as_dict(),
        "players": job.players,
        "policies": [policy.as_dict() for policy in job.policies],
        "seatings": [{"policies": s.policies, "rotation": s.rotation} for s in job.seatings],
        "sums": {},
    }
    return json.loads(json.dumps(manifest))


def encoded(manifest: Manifest) -> bytes:
    """One line for each key, which keeps the long ones out of a reader's way."""
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(
            f"{quoted(folder, 200)} is no saved run: {FILE_NAME}: {error.strerror}."
        ) from None
    except (ValueError, RecursionError):
        manifest = None
    damaged = InputError(
        f"{quoted(path, 200)} is damaged, or is not the manifest of a meldlab run."
    )
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise damaged
    if manifest["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{quoted(path, 200)} has format {manifest['format_version']}, and this meldlab reads "
            f"up to format {FORMAT_VERSION}. Install a newer meldlab."
        )
    if not all(isinstance(manifest.get(key), kind) for key, kind in _SHAPE.items()):
        raise damaged
    counts = [manifest["progress"].get(key) for key in ("games_done", "games_wanted")]
    if manifest["record"] not in LEVELS or not all(isinstance(count, int) for count in counts):
        raise damaged
    return manifest


def _uses_other_search(manifest: Manifest) -> bool:
    searching = [p for p in manifest["policies"] if isinstance(p, dict) and "budget" in p]
    return any(policy.get("search_version") != SEARCH_VERSION for policy in searching)


def differences(saved: Manifest, wanted: Manifest) -> list[str]:
    """Why the games of one cannot continue the other."""
    if _uses_other_search(saved):
        return [f"it used the search of meldlab {quoted(saved.get('product_version'))}"]
    found = [line for key in _DECISIVE for line in _differing(key, saved[key], wanted[key])]
    return [line for line in found if not line.startswith("rules.name ")]


def _differing(path: str, saved: Any, wanted: Any) -> Iterator[str]:
    if saved == wanted:
        return
    if isinstance(saved, dict) and isinstance(wanted, dict):
        for key in saved | wanted:
            yield from _differing(f"{path}.{key}", saved.get(key), wanted.get(key))
    elif isinstance(saved, list) and isinstance(wanted, list) and len(saved) == len(wanted):
        for index, pair in enumerate(zip(saved, wanted, strict=True)):
            yield from _differing(f"{path}[{index}]", *pair)
    elif path.endswith("code_sha256") and saved and wanted:
        yield f"the code of {path.partition('.')[0]} has been edited"
    else:
        yield f"{path} is {quoted(saved)} there and {quoted(wanted)} here"
