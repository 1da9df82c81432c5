"""The user's policy, as it stood when a command began."""

import contextlib
import functools
import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.plugins.fingerprint import Fingerprint, fingerprint
from simcore.plugins.loader import policy_in
from simcore.plugins.neighbours import Neighbours
from simcore.plugins.policy import Agent, Policy


@dataclass(unsafe_hash=True)
class Plugin:
    """A file's text and the name in it, or an object from Python. Each runs its file afresh."""

    path: str = ""
    name: str = ""
    source: str = ""
    given: Policy | None = field(default=None, compare=False)
    identity: str = field(init=False)
    fingerprint: Fingerprint = field(init=False)

    def __post_init__(self) -> None:
        self.identity = self.given.identity if self.given else ""
        self.fingerprint = fingerprint(self._loaded)
        self.policy = self._loaded
        self.digests = self._digests()

    def __getstate__(self) -> dict[str, Any]:
        return {key: vars(self)[key] for key in (*self.__dataclass_fields__, "digests")}

    @functools.cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(Path(self.path).expanduser().resolve().parent)

    @functools.cached_property
    def _loaded(self) -> Policy:
        return self.given or policy_in(self.path, self.source, self.name, self._neighbours)

    @functools.cached_property
    def policy(self) -> Policy:
        """On a worker, where the file and its imports are run again, they must give the same."""
        if not self.given and fingerprint(self._loaded).digest != self.fingerprint.digest:
            raise InputError(
                f"On a worker, {self.name} reads other code or values than here. Give every worker "
                "the same Python, modules and files."
            )
        return self._loaded

    @functools.cached_property
    def compiled(self) -> dict[object, Any]:
        """Its choices, once they are made ready for a kind of game."""
        return {}

    def at_home(self) -> contextlib.AbstractContextManager[None]:
        """In here, its code can import the modules beside its file."""
        return self._neighbours.importable() if self.path else contextlib.nullcontext()

    def has_changed(self) -> bool:
        """An agent's model keeps notes of its last call, so only its generators count."""
        now, then = fingerprint(self.policy), self.fingerprint
        return now.generators != then.generators if isinstance(self.policy, Agent) else now != then

    def has_own_randomness(self) -> bool:
        """As far as checking its compiled choices has shown."""
        return any(each.is_random for ready in self.compiled.values() for each in ready.values())

    def _digests(self) -> dict[str, str]:
        """For a manifest."""
        if self.given:
            return {"code_sha256": self.fingerprint.digest or self.identity}
        imports = self._neighbours.sources(self.fingerprint.names)
        read = repr((self.fingerprint.digest, imports))
        return {"code_sha256": _sha256(self.source), "values_sha256": _sha256(read)}


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
