"""Replacing a file without risk to the one that is there."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_PAUSES = (0.02, 0.1, 0.3)
_SECONDS_BETWEEN_TRIES = 0.01
_SECONDS_UNTIL_ABANDONED = 10.0
_MOST_REFUSALS = 50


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


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Let one run at a time read, change and replace the file. Raises `OSError`.

    The lock is a hidden file beside it, since every system lets only one run create a file.
    """
    folder, name = os.path.split(os.path.realpath(path))
    lock = os.path.join(folder, f".{name[:40]}.lock")
    _take(lock)
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock)


def _take(lock: str) -> None:
    """Wait for the lock. One that stays for seconds was left by a run that was killed."""
    holder, since, refusals = None, 0.0, 0
    while True:
        try:
            return open(lock, "xb").close()
        except FileExistsError:
            refusals = 0
        except PermissionError:  # Windows says so, too, while the last lock is being removed.
            if (refusals := refusals + 1) > _MOST_REFUSALS:
                raise
        with suppress(FileNotFoundError, PermissionError):
            status = os.lstat(lock)
            if holder != (status.st_ino, status.st_mtime_ns):
                holder, since = (status.st_ino, status.st_mtime_ns), time.monotonic()
        if holder and time.monotonic() - since > _SECONDS_UNTIL_ABANDONED:
            holder = None
            with suppress(FileNotFoundError):
                os.unlink(lock)
        time.sleep(_SECONDS_BETWEEN_TRIES)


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
