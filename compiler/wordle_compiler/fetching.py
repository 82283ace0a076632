"""Fetching a list of past answers from an address. Nothing else in the project uses the web."""

import hashlib
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TypeGuard, TypeVar
from urllib.parse import quote

from solver_runtime.storage import replace_file
from wordle_compiler.errors import InputError
from wordle_compiler.files import cache_folder

SECONDS = 10
MAX_BYTES = 4 << 20

_Read = TypeVar("_Read")


def is_address(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and given.lower().startswith(("http://", "https://"))


def fetch_daily(address: str, read: Callable[[bytes], _Read]) -> _Read:
    """What `read` makes of the file at the address. A copy is kept, and serves for that day.

    A download replaces the copy only if `read` accepts it. After a failure the old copy serves
    with a warning, and the next attempt is tomorrow's.
    """
    copy = cache_folder() / "past" / hashlib.sha256(ascii(address).encode()).hexdigest()[:32]
    note, today = copy.with_suffix(".failed"), date.today()
    kept, kept_on = _kept(copy)
    if kept_on == today:
        return read(kept)
    failure, failed_on = _kept(note)
    if failed_on != today or kept_on is None:
        try:
            result = read(data := _download(address))
        except InputError as error:
            if kept_on is None:
                raise
            failure = str(error).encode(errors="replace")
            _keep(note, failure)
        else:
            _keep(copy, data)
            return result
    warnings.warn(f"{failure.decode(errors='replace')}; using the copy of {kept_on}", stacklevel=2)
    return read(kept)


def _kept(path: Path) -> tuple[bytes, date | None]:
    """The file's bytes and the day on which it was written, if it exists."""
    with suppress(OSError):
        return path.read_bytes(), date.fromtimestamp(path.stat().st_mtime)
    return b"", None


def _keep(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    except OSError:
        advice = "so each run fetches the list again; set WORDLE_TREE_CACHE"
        warnings.warn(f"cannot write to {path.parent}, {advice}", stacklevel=3)


def _download(address: str) -> bytes:
    """A socket's time-out restarts with every byte, so a thread does the work while we wait."""
    from http.client import HTTPException

    outcome: Future[bytes] = Future()

    def work() -> None:
        try:
            outcome.set_result(_get(address))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(SECONDS)
    except TimeoutError:
        cause = f"it did not arrive within {SECONDS} seconds"
    except (OSError, ValueError, HTTPException) as error:
        reason = error if hasattr(error, "code") else getattr(error, "reason", error)
        cause = getattr(reason, "strerror", None) or str(reason)
    printable = "".join(filter(str.isprintable, cause))  # A server chooses some of these words.
    raise InputError(f"cannot fetch {address}: {printable[:120]}")


def _get(address: str) -> bytes:
    from urllib.request import Request, urlopen

    request = Request(quote(address, "%/:=&?~+!$,;'@()*[]"), headers={"User-Agent": "wordle-tree"})
    with urlopen(request, timeout=2 * SECONDS) as response:
        promised = int(response.headers.get("Content-Length", 0))
        data: bytes = b"" if promised > MAX_BYTES else response.read(MAX_BYTES + 1)
    if max(promised, len(data)) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    if len(data) < promised:
        raise ValueError("the download was cut short")
    if data.lstrip()[:20].lower().startswith((b"<!doctype", b"<html")):
        raise ValueError("it is a web page; give the address of the raw file")
    return data
