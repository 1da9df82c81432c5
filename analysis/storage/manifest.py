"""manifest.json: what a saved run is, and how far it has come."""

import hashlib
import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.storage.columns import LEVELS
from simcore.errors import InputError, quoted
from simcore.play.simulator import Job
from simcore.policies.versions import SEARCH_VERSION, as_described_now
from simcore.rules.caveats import caveat
from simcore.rules.loader import load_rules
from simcore.version import ENGINE_VERSION, __version__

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
_IDENTITY = ("command", "rules", "players", "policies", "seatings", "seed", "record")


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
        "stamped_from": 0,
    }
    return json.loads(json.dumps(manifest))


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def run_id(manifest: Manifest) -> str:
    """Written into each part from game `stamped_from` on."""
    return _digest(*(manifest[key] for key in _IDENTITY))


def _seal(manifest: Manifest) -> str:
    done = manifest["progress"]["games_done"]
    return _digest(run_id(manifest), done, manifest.get("stamped_from"), manifest["sums"])


def continued(saved: Manifest, wanted: Manifest) -> Manifest:
    """The manifest with which a run goes on. It keeps the identity that its parts carry."""
    done = saved["progress"]["games_done"]
    kept = {key: saved[key] for key in (*_IDENTITY, "stamped_from") if "seal" in saved}
    progress = wanted["progress"] | {"games_done": done}
    return wanted | {"stamped_from": done} | kept | {"progress": progress, "sums": saved["sums"]}


def encoded(manifest: Manifest) -> bytes:
    """One line for each key, which keeps the long ones out of a reader's way."""
    manifest = manifest | {"seal": _seal(manifest)}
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
    if not all(isinstance(entry, dict) for entry in manifest["policies"] + manifest["seatings"]):
        raise damaged
    if "seal" in manifest and manifest["seal"] != _seal(manifest):
        raise edited(folder)
    return manifest


def edited(folder: Path) -> InputError:
    return InputError(
        f"{quoted(folder / FILE_NAME, 200)} has been edited or damaged: its settings and sums are "
        "not those of the saved games. Restore it from a copy, or play the run again."
    )


def differences(saved: Manifest, wanted: Manifest) -> list[str]:
    """Why the games of one cannot continue the other."""
    release = f"meldlab {quoted(saved.get('product_version'))}"
    if any("budget" in p and p.get("search_version") != SEARCH_VERSION for p in saved["policies"]):
        return [f"it used the search of {release}"]
    for old, new in zip(saved["policies"], wanted["policies"], strict=False):
        if old.get("choices") == new["choices"] and old.get("versions") != new.get("versions"):
            return [f"{quoted(new['policy'])} has been corrected since {release}, which played it"]
    pairs = zip(saved["policies"], itertools.cycle(wanted["policies"]))
    saved = saved | {"policies": [as_described_now(*pair, saved["rules"]) for pair in pairs]}
    saved["rules"] = load_rules(saved["rules"]).as_dict()  # with the keys that came later
    keys = ("engine_version", *_IDENTITY)
    found = [line for key in keys for line in _differing(key, saved[key], wanted[key])]
    return [line for line in dict.fromkeys(found) if not line.startswith("rules.name ")]


def _differing(path: str, saved: Any, wanted: Any) -> Iterator[str]:
    if saved == wanted:
        return
    if isinstance(saved, dict) and isinstance(wanted, dict):
        for key in saved | wanted:
            yield from _differing(f"{path}.{key}", saved.get(key), wanted.get(key))
    elif isinstance(saved, list) and isinstance(wanted, list) and len(saved) == len(wanted):
        for index, pair in enumerate(zip(saved, wanted, strict=True)):
            yield from _differing(f"{path}[{index}]", *pair)
    elif path.endswith("_sha256") and saved and wanted:
        yield f"the code of {path.partition('.')[0]}, or something that it reads, has been edited"
    else:
        yield f"{path} is {quoted(saved)} there and {quoted(wanted)} here"
