"""Fetching a list of past answers from an address. Nothing else in the project uses the web."""

import re
import zlib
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

# A login stands before the host, which ends at / ? or #. People paste a password as it is, so it
# may hold those signs too. A colon with only digits after it begins a port, and no password.
_ADDRESS = re.compile(
    r"""(?P<scheme> [a-z]{3,}:// )
    (?: (?P<login> [^/?#]* | [^/?#:\[]* : (?!\d+[/?#]) [^@]* (?:@[^/?#@]*)* ) @ )?
    (?P<place> [^?#]* ) (?P<query> \?[^#]* )? (?P<pick> .* )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_GZIP_START = b"\x1f\x8b"
_NO_CERTIFICATES = (
    "its certificate could not be checked. On a Mac, Python from python.org has no certificates "
    "until you run Install Certificates.command, which is in its folder under Applications"
)


def is_address(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and _ADDRESS.match(given) is not None


def without_secrets(text: str) -> str:
    """An address as it may be shown: without its login and its query. Other text is unchanged."""
    if parts := _ADDRESS.match(text):
        return f"{parts['scheme']}{parts['place']}{'?...' * bool(parts['query'])}{parts['pick']}"
    return text


def _without_login(address: str) -> str:
    return _ADDRESS.sub(r"\g<scheme>\g<place>\g<query>\g<pick>", address, count=1)


def fetch_daily(address: str, terms: object, update: Callable[[bytes, Any], Any]) -> Any:
    """What is known from the address. It is kept as JSON, and serves for the rest of that day.

    `update` gets the reply and what was kept, if anything, and returns what to keep now. `terms`
    are whatever else that depends on. After a failure the old copy serves with a warning, and the
    next attempt is tomorrow's.
    """
    today, key = str(date.today()), [_without_login(address), terms]  # Only its hash is kept.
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
    from http.client import HTTPException, responses
    from ssl import SSLCertVerificationError
    from urllib.error import HTTPError

    # The server's own words, and those of an HTTPException, may quote the address with its secrets.
    try:
        return in_the_background(lambda: _get(address)).result(SECONDS)
    except TimeoutError:
        cause = f"it did not arrive within {SECONDS} seconds"
    except HTTPError as error:
        cause = f"HTTP Error {error.code}: {responses.get(error.code, 'unknown')}"
    except (HTTPException, zlib.error) as error:
        cause = f"the address or the reply is malformed ({type(error).__name__})"
    except (OSError, ValueError) as error:
        reason = getattr(error, "reason", error)
        cause = printable(getattr(reason, "strerror", None) or str(reason))[:120]
        if isinstance(reason, SSLCertVerificationError):
            cause = f"{_NO_CERTIFICATES} ({cause})"
    raise InputError(f"cannot fetch {without_secrets(address)}: {cause}")


def _get(address: str) -> bytes:
    from urllib.request import HTTPRedirectHandler, Request, build_opener

    class SafeRedirects(HTTPRedirectHandler):
        def redirect_request(self, *arguments: Any, **_: Any) -> Request | None:
            request, *_reply, target = arguments
            old, new = urlsplit(request.full_url), urlsplit(_without_login(target))
            if new.scheme not in (old.scheme, "https"):
                raise ValueError(
                    f"it redirects from {old.scheme} to {new.scheme}, which is less safe"
                )
            onward = Request(new.geturl(), headers=request.headers)
            login = request.get_header("Authorization")
            if login and new.netloc.lower() == old.netloc.lower():
                onward.add_unredirected_header("Authorization", login)
            return onward

    place = quote(_without_login(address).partition("#")[0], "%/:=&?~+!$,;'@()*[]")
    request = Request(place, headers={"User-Agent": "wordle-tree"})
    if request.type not in ("http", "https"):
        raise ValueError("an address must begin with http or https")
    if (parts := _ADDRESS.match(address)) and parts["login"]:
        secret = b64encode(unquote_to_bytes(parts["login"])).decode()
        request.add_unredirected_header("Authorization", f"Basic {secret}")
    with build_opener(SafeRedirects).open(request, timeout=2 * SECONDS) as response:
        promised = int(response.headers.get("Content-Length", 0))
        data: bytes = b"" if promised > MAX_BYTES else response.read(MAX_BYTES + 1)
    is_whole = len(data) >= promised
    if data.startswith(_GZIP_START) and len(data) <= MAX_BYTES:  # Some servers send it unasked.
        gzip = zlib.decompressobj(16 + zlib.MAX_WBITS)
        data = gzip.decompress(data, MAX_BYTES + 1)
        is_whole = gzip.eof
    if max(promised, len(data)) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    if not is_whole:
        raise ValueError("the download was cut short")
    return data
