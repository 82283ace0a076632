"""The file in which a long search keeps its progress. docs/reference/formats.md defines it."""

import hashlib
import json
import math
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from solver_runtime.terminal import warn
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.files import check_writable, write_atomically

FORMAT = "wordle-tree checkpoint"
NEWEST_VERSION = 3
_SECONDS_BETWEEN_SAVES = 1.0
_SEARCHING_TO_SAVING = 10
_MAX_BYTES = 1 << 30

State = Callable[[], dict[str, Any]]


class Checkpoint:
    """A file that is resumed only for the same problem and options. A `state` gives the progress.

    Without a path, nothing is read or written.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None,
        version: int,
        problem: Problem,
        options: dict[str, Any],
    ) -> None:
        self._path = None if path is None else Path(path)
        self._version = version
        self._game, self._search = problem.game, problem.terms() | options
        self._lock, self._due = threading.Lock(), time.monotonic() + _SECONDS_BETWEEN_SAVES
        self._is_failing = False
        self.resumed: dict[str, Any] = {}
        """The state that the file held, and its `version`."""
        if self._path is not None:
            check_writable(self._path)
            if self._path.exists() and self._path.stat().st_size:
                self._resume(self._path)

    def save_now_and_then(self, state: State) -> None:
        if time.monotonic() > self._due:
            self.save(state)

    def save(self, state: State) -> None:
        """A failure is only a warning: the search is worth more than its checkpoint."""
        with self._lock:
            started, self._due = time.monotonic(), math.inf
            if self._path is None:
                return
            body = {"search": self._search, **state()}
            head = {"format": FORMAT, "version": self._version, "sha256": _checksum(body)}
            try:
                write_atomically(self._path, json.dumps(head | body).encode() + b"\n")
                self._is_failing = False
            except InputError as error:
                if not self._is_failing:
                    warn(f"{error}; the search goes on, and tries again")
                self._is_failing = True
            now = time.monotonic()
            self._due = now + max(_SECONDS_BETWEEN_SAVES, _SEARCHING_TO_SAVING * (now - started))

    def _resume(self, path: Path) -> None:
        self.resumed = _read(path)
        ours, theirs = self._search, self.resumed["search"]
        # Earlier releases wrote a weight that `--past` had rounded to 1 as True.
        spelled = (f"{word} {n == 1 or n}" for word, n in self._game.weight_of.items())
        if "weights" in ours and theirs.get("weights") == fingerprint(spelled):
            theirs["weights"] = ours["weights"]
        if differing := [term for term in ours | theirs if ours.get(term) != theirs.get(term)]:
            is_literal = "tiles" in differing and "tiles" not in theirs
            how = ' with `same_letters="none"`' if is_literal else ""
            raise InputError(
                f"{path} is the checkpoint of another search (it differs in "
                f"{', '.join(differing)}): repeat that command{how}, or name a new file"
            )


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            file = json.loads(stream.read(_MAX_BYTES))
    except (ValueError, RecursionError):
        file = None
    if not isinstance(file, dict) or file.pop("format", None) != FORMAT:
        raise InputError(f"{path} is not a checkpoint, or is damaged: name a new file")
    if (version := file.pop("version", None)) not in range(1, NEWEST_VERSION + 1):
        raise InputError(
            f"{path} has checkpoint version {version}, but this release reads up to "
            f"version {NEWEST_VERSION}: upgrade wordle-tree"
        )
    if file.pop("sha256", None) != _checksum(file):
        raise InputError(f"{path} is damaged (its checksum is wrong): name a new file")
    return file | {"version": version}


def _checksum(state: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()
