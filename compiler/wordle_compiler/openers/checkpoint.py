"""Which units of a search are done, and the file that remembers it. docs/ has the format."""

import hashlib
import json
import threading
import time
from pathlib import Path
from typing import Any

from wordle_compiler.errors import InputError
from wordle_compiler.files import check_writable, write_atomically
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import fingerprint
from wordle_compiler.openers.leaders import Leaders
from wordle_compiler.openers.query import Query

FORMAT = "wordle-tree checkpoint"
VERSION = 1
_SECONDS_BETWEEN_SAVES = 1.0
_MAX_BYTES = 1 << 30


def describe_search(problem: Problem, query: Query) -> dict[str, Any]:
    """Everything that decides a search's units and its result."""
    return problem.terms() | {
        "size": query.size,
        "metric": query.metric,
        "top": query.top,
        "pool": fingerprint(query.choices(problem.game)),
        "include": sorted(query.include),
    }


class Ledger:
    """The units that are done. With a path, it starts from that file and keeps it up to date."""

    def __init__(self, path: Path | None, search: dict[str, Any], leaders: Leaders) -> None:
        self._path, self._search, self._leaders = path, search, leaders
        self._below, self._above = 0, set[int]()  # All units below a number, and some above.
        self._lock, self._saved = threading.Lock(), time.monotonic()
        if path is not None:
            check_writable(path)
            if path.exists() and path.stat().st_size:
                self._resume(path)

    @property
    def started(self) -> bool:
        return bool(self._below or self._above)

    def is_done(self, unit: int) -> bool:
        with self._lock:
            return unit < self._below or unit in self._above

    def mark_done(self, unit: int) -> None:
        """Note a unit whose openers have all been offered to the leaders."""
        with self._lock:
            self._above.add(unit)
            while self._below in self._above:
                self._above.remove(self._below)
                self._below += 1
        if time.monotonic() > self._saved + _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        with self._lock:
            self._saved = time.monotonic()
            if self._path is not None:
                state = {
                    "search": self._search,
                    "done_below": self._below,
                    "done": sorted(self._above),
                    "leaders": self._leaders.standings(),
                }
                file = {"format": FORMAT, "version": VERSION, "sha256": _checksum(state), **state}
                write_atomically(self._path, json.dumps(file).encode() + b"\n")

    def _resume(self, path: Path) -> None:
        state = _read(path)
        ours, theirs = self._search, state["search"]
        if differing := [term for term in ours | theirs if ours.get(term) != theirs.get(term)]:
            raise InputError(
                f"{path} is the checkpoint of another search (it differs in "
                f"{', '.join(differing)}): repeat that command, or name a new file"
            )
        self._below, self._above = state["done_below"], set(state["done"])
        for cost, words in state["leaders"]:
            self._leaders.offer(cost, words)


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            file = json.loads(stream.read(_MAX_BYTES))
    except (ValueError, RecursionError):
        file = None
    if not isinstance(file, dict) or file.pop("format", None) != FORMAT:
        raise InputError(f"{path} is not a checkpoint, or is damaged: name a new file")
    if (version := file.pop("version", None)) != VERSION:
        raise InputError(
            f"{path} has checkpoint version {version}, but this release reads version {VERSION}: "
            "upgrade wordle-tree"
        )
    if file.pop("sha256", None) != _checksum(file):
        raise InputError(f"{path} is damaged (its checksum is wrong): name a new file")
    return file


def _checksum(state: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()
