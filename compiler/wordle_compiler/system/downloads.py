"""Fetching a list of past answers from an address. Nothing else in the project uses the web."""

import re
from base64 import b64encode
from collections.abc import Callable
from datetime import date
from typing import Any, TypeGuard
from urllib.parse import quote, unquote_to_bytes, urlsplit

from solver_runtime.terminal import printable, warn
from wordle_compiler.system.cache import DOWNLOADS
from wordle_compiler.system.effort import in_the_background
from wordle_compiler.system.errors import InputError

SECONDS = 10
MAX_BYTES = 4 << 20

# People paste a password as it is, so it may hold a slash. A port or a path is no password.
_LOGIN = re.compile(r"(?<=://)([^/]*|[^/:\[]*:(?!\d+/).*)@")
_NO_CERTIFICATES = (
    "its certificate could not be checked. On a Mac, Python from python.org has no certificates "
    "until you run Install Certificates.command, which is in its folder under Applications"
)


def is_address(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and re.match(r"(?i)[a-z]{3,}://", given) is not None


def without_login(text: str) -> str:
    """The text with no name and password in its address, so that it can be shown."""
    return _LOGIN.sub("", text)


def fetch_daily(address: str, terms: object, update: Callable[[bytes, Any], Any]) -> Any:
    """What is known from the address. It is kept as JSON, and serves for the rest of that day.

    `update` gets the reply and what was kept, if anything, and returns what to keep now. `terms`
    are whatever else that depends on. After a failure the old copy serves with a warning, and the
    next attempt is tomorrow's.
    """
    today, key = str(date.today()), [without_login(address), terms]
    kept_on, tried_on, failure, copy = DOWNLOADS.get_json(key) or [None] * 4
    if tried_on != today:
        try:
            kept_on, failure, copy = today, None, update(_download(address), copy)
        except InputError as error:
            if kept_on is None:
                raise
            failure = printable(str(error))
        DOWNLOADS.put_json(key, [kept_on, today, failure, copy])
    if failure:
        warn(f"{failure}; using the copy of {kept_on}")
    return copy


def _download(address: str) -> bytes:
    """A socket's time-out restarts with every byte, so a thread does the work while we wait."""
    from http.client import HTTPException
    from ssl import SSLCertVerificationError

    try:
        return in_the_background(lambda: _get(address)).result(SECONDS)
    except TimeoutError:
        cause = f"it did not arrive within {SECONDS} seconds"
    except (OSError, ValueError, HTTPException) as error:
        reason = error if hasattr(error, "code") else getattr(error, "reason", error)
        cause = printable(without_login(getattr(reason, "strerror", None) or str(reason)))[:120]
        if isinstance(reason, SSLCertVerificationError):
            cause = f"{_NO_CERTIFICATES} ({cause})"
    raise InputError(f"cannot fetch {without_login(address)}: {cause}")


def _get(address: str) -> bytes:
    from urllib.request import HTTPRedirectHandler, Request, build_opener

    class NoWeakerScheme(HTTPRedirectHandler):
        def redirect_request(self, *arguments: Any, **_: Any) -> Request | None:
            old, new = arguments[0].type, urlsplit(arguments[-1]).scheme
            if new not in (old, "https"):
                raise ValueError(f"it redirects from {old} to {new}, which is less safe")
            onward: Any = (*arguments[:-1], without_login(arguments[-1]))
            return super().redirect_request(*onward)

    place = quote(without_login(address).partition("#")[0], "%/:=&?~+!$,;'@()*[]")
    request = Request(place, headers={"User-Agent": "wordle-tree"})
    if request.type not in ("http", "https"):
        raise ValueError("an address must begin with http or https")
    if login := _LOGIN.search(address):  # A redirect does not take it along.
        secret = b64encode(unquote_to_bytes(login[1])).decode()
        request.add_unredirected_header("Authorization", f"Basic {secret}")
    with build_opener(NoWeakerScheme).open(request, timeout=2 * SECONDS) as response:
        promised = int(response.headers.get("Content-Length", 0))
        data: bytes = b"" if promised > MAX_BYTES else response.read(MAX_BYTES + 1)
    if max(promised, len(data)) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    if len(data) < promised:
        raise ValueError("the download was cut short")
    return data
