"""manifest.json: what a saved run is, and how far it has come."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from analysis.stats.sums import Sums
from simcore.errors import InputError, quoted
from simcore.rules.caveats import caveat
from simcore.rules.loader import load_rules
from simcore.simulation.simulator import Job
from simcore.version import ENGINE_VERSION, __version__

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
Manifest = dict[str, Any]

_IDENTITY = ("command", "rules", "players", "policies", "seatings", "seed", "record")


class _Version(msgspec.Struct):
    format_version: int


class _Progress(msgspec.Struct):
    games_done: int
    games_wanted: int


class _Shape(_Version):
    engine_version: int
    command: str
    rules: dict[str, Any]
    players: int
    policies: list[dict[str, Any]]
    seatings: list[dict[str, Any]]
    seed: int
    record: Literal["games", "rounds", "events", "decisions"]
    progress: _Progress
    sums: dict[str, Any]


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
    progress = wanted["progress"] | {"games_done": saved["progress"]["games_done"]}
    return wanted | {key: saved[key] for key in (*_IDENTITY, "sums")} | {"progress": progress}


def sums_in(manifest: Manifest) -> Sums:
    """Format 1 may keep rows for more seats than there are players. Those are left out."""
    sums = {name: np.array(counted, object) for name, counted in manifest["sums"].items()}
    if "moments" in sums:
        seats = (len(sums["moments"]) - 4 - len(load_rules(manifest["rules"]).goals)) // 2
        empty = [4 + first + n for first in (0, seats) for n in range(manifest["players"], seats)]
        sums["moments"] = np.delete(sums["moments"], empty, axis=0)
    return sums


def encoded(manifest: Manifest) -> bytes:
    """One line for each key, which keeps the long ones out of a reader's way."""
    manifest = manifest | {"seal": _seal(manifest)}
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    try:
        manifest = json.loads(path.read_bytes())
        version = msgspec.convert(manifest, _Version).format_version
        msgspec.convert(manifest, _Shape if version <= FORMAT_VERSION else _Version)
    except OSError as error:
        raise InputError(
            f"{quoted(folder, 200)} is not a saved run: {FILE_NAME}: {error.strerror}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(
            f"{quoted(path, 200)} is damaged, or is not the manifest of a meldlab run."
        ) from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{quoted(path, 200)} has format {version}, and this meldlab reads up to format "
            f"{FORMAT_VERSION}. Install a newer meldlab."
        )
    if "seal" in manifest and manifest["seal"] != _seal(manifest):
        raise InputError(
            f"{quoted(path, 200)} has been edited or damaged: its settings and sums are not those "
            "of the saved games. Restore it from a copy, or play the run again."
        )
    return manifest


def obstacle_to_going_on(saved: Manifest) -> str:
    """Where nothing could vouch that more games are like the saved ones."""
    if saved.get("stamped_from") != 0:
        return "was begun before meldlab 1.4"
    if any("reads_sha256" in policy for policy in saved["policies"]):
        return "has a policy of your own from meldlab 1.4, so an edit to it could go unnoticed"
    return ""


def differences(saved: Manifest, wanted: Manifest) -> list[str]:
    """Why the games of one cannot continue the other."""
    release = f"meldlab {quoted(saved.get('product_version'))}"
    for old, new in zip(saved["policies"], wanted["policies"], strict=False):
        if old.get("choices") == new["choices"] and old.get("versions") != new.get("versions"):
            return [f"{quoted(new['policy'])} has been corrected since {release}, which played it"]
    # With the keys that came later.
    saved, wanted = (m | {"rules": load_rules(m["rules"]).as_dict()} for m in (saved, wanted))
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
    elif path.endswith("_sha256"):
        if saved and wanted:  # only digests of the same kind say anything
            policy = path.partition(".")[0]
            yield f"the code of {policy}, or something that it reads, has been edited"
    else:
        yield f"{path} is {quoted(saved)} there and {quoted(wanted)} here"
