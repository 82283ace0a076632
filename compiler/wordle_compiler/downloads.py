"""Fetching a list of past answers from an address. Nothing else in the project uses the web."""

from collections.abc import Callable
from datetime import date
from typing import TypeGuard, TypeVar
from urllib.parse import quote

import msgpack

from solver_runtime.terminal import printable, warn
from wordle_compiler.cache import DOWNLOADS
from wordle_compiler.effort import in_the_background
from wordle_compiler.errors import InputError

SECONDS = 10
MAX_BYTES = 4 << 20

_NO_COPY = msgpack.packb([None] * 4)

_Read = TypeVar("_Read")


def is_address(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and given.lower().startswith(("http://", "https://"))


def fetch_daily(address: str, read: Callable[[bytes], _Read]) -> _Read:
    """What `read` makes of the file at the address. A copy is kept, and serves for that day.

    A download replaces the copy only if `read` accepts it. After a failure the old copy serves
    with a warning, and the next attempt is tomorrow's.
    """
    today = str(date.today())
    kept_on, failed_on, failure, copy = msgpack.unpackb(DOWNLOADS.get(address) or _NO_COPY)
    if today not in (kept_on, failed_on):
        try:
            result = read(data := _download(address))
        except InputError as error:
            if kept_on is None:
                raise
            failure = printable(str(error))
            DOWNLOADS.put(address, msgpack.packb([kept_on, today, failure, copy]))
        else:
            DOWNLOADS.put(address, msgpack.packb([today, None, None, data]))
            return result
    if failure:
        warn(f"{failure}; using the copy of {kept_on}")
    return read(copy)


def _download(address: str) -> bytes:
    """A socket's time-out restarts with every byte, so a thread does the work while we wait."""
    from http.client import HTTPException

    try:
        return in_the_background(lambda: _get(address)).result(SECONDS)
    except TimeoutError:
        cause = f"it did not arrive within {SECONDS} seconds"
    except (OSError, ValueError, HTTPException) as error:
        reason = error if hasattr(error, "code") else getattr(error, "reason", error)
        cause = getattr(reason, "strerror", None) or str(reason)
    raise InputError(f"cannot fetch {address}: {printable(cause)[:120]}")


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
