"""Results that took a search, kept in the cache folder for the next run."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from solver_runtime.storage import replace_file
from wordle_compiler.files import cache_folder, release

_RESULTS_KEPT = 5000


def kept_path(folder: str, terms: object, suffix: str) -> Path:
    """The file for the result that these terms, and this release of the code, decide."""
    key = hashlib.sha256(json.dumps([release(), terms]).encode()).hexdigest()
    return cache_folder() / folder / f"{key[:32]}{suffix}"


def kept(terms: object, search: Callable[[], Any]) -> Any:
    """What `search` returned for these terms before, or else now. Both must fit in JSON.

    A cache that is damaged or cannot be written costs another search, and nothing else.
    """
    path = kept_path("results", terms, ".json")
    with suppress(OSError, ValueError):
        checksum, _, text = path.read_bytes().partition(b"\n")
        if checksum == _checksum(text):
            return json.loads(text)
    text = json.dumps(search()).encode()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, _checksum(text) + b"\n" + text)
    drop_oldest(path, _RESULTS_KEPT)
    return json.loads(text)


def drop_oldest(newest: Path, most: int) -> None:
    """Remove files of its kind from its folder, until at most so many are left."""
    with suppress(OSError):
        if len(files := list(newest.parent.glob(f"*{newest.suffix}"))) > most:
            for old in sorted(files, key=os.path.getmtime)[:-most]:
                old.unlink()


def _checksum(text: bytes) -> bytes:
    return hashlib.sha256(text).hexdigest().encode()
