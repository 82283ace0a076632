"""Replacing a file without risk to the one that is there."""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress

_PAUSES = (0.02, 0.1, 0.3)


def draft_beside(path: str | os.PathLike[str]) -> str:
    """A new hidden name in the file's folder."""
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.tmp")


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, once all of `data` is on the disk. Raises `OSError`.

    It tries again if a virus scanner has the file open, or another save has swept its draft away.
    """
    for pause in _PAUSES:
        with suppress(PermissionError, FileNotFoundError):
            return _replace(path, data)
        time.sleep(pause)
    return _replace(path, data)


def _replace(path: str | os.PathLike[str], data: bytes) -> None:
    target, draft = os.path.realpath(path), draft_beside(path)
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    finally:
        _sweep(draft)


def _sweep(draft: str) -> None:
    """Remove the draft, and those of the same file that killed saves have left."""
    folder, name = os.path.split(draft)
    alike = re.compile(re.escape(name[: -len("01234567.tmp")]) + r"[0-9a-f]{8}\.tmp")
    with suppress(OSError):
        for old in filter(alike.fullmatch, os.listdir(folder)):
            os.unlink(os.path.join(folder, old))
