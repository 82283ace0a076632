"""Replacing a file without risk to the one that is there."""

from __future__ import annotations

import os
from contextlib import suppress


def draft_beside(path: str | os.PathLike[str]) -> str:
    """A new hidden name in the file's folder."""
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.tmp")


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, once all of `data` is on the disk. Raises `OSError`."""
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
        with suppress(OSError):
            os.unlink(draft)
