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
    """What `search` returned for these terms before, or else now. Both must fit in JSON."""
    return found if (found := look_up(terms)) is not None else keep(terms, search())


def look_up(terms: object) -> Any:
    """The kept result, or None. A damaged file costs another search, and nothing else."""
    with suppress(OSError, ValueError):
        checksum, _, text = kept_path("results", terms, ".json").read_bytes().partition(b"\n")
        if checksum == _checksum(text):
            return json.loads(text)
    return None


def keep(terms: object, result: Any) -> Any:
    """Keep the result if the cache can be written, and return it as `look_up` would."""
    path, text = kept_path("results", terms, ".json"), json.dumps(result).encode()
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
