"""What a player's commands use when no option says otherwise. It is quick to import."""

from __future__ import annotations

import os
import time

from solver_runtime.errors import InputError
from solver_runtime.treefile import MODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEFAULTED = ("journal", "past", "mode", "opener")
_PLAYERS_OWN = (*_DEFAULTED, "day", "as_of", "reading")
_AS_USUAL = (("weights", "daily"), ("boards", 1))
_OF_OTHER_WORDS = ("length", "same_letters", "tiles")


def daily_tree(mode: str) -> str:
    """The bundled tree for the daily game. In ultra mode only its first word applies."""
    return "daily" if mode == "normal" else "daily-hard"


def with_environment(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given and, unless they name another game, the environment's defaults.

    `none` turns a default off.
    """
    given = {name: v for name, v in options.items() if v is not None and v is not False}
    named = [n for n, v in given.items() if n not in _PLAYERS_OWN and (n, v) not in _AS_USUAL]
    named += [name for name in _OF_OTHER_WORDS if getattr(given.get("reading"), name, None)]
    if not named:
        for name in _DEFAULTED:
            default = os.path.expanduser(os.environ.get(f"WORDLE_TREE_{name.upper()}", ""))
            given[name] = given.get(name) or default or None
        if given["mode"] not in (options.get("mode"), None, *MODES):
            choices = ", ".join(MODES)
            raise InputError(f"WORDLE_TREE_MODE is one of {choices}, not {given['mode']!r:.40}")
        if given["opener"] == "none":
            del given["opener"]
    if given.get("journal") == "none" and not os.path.isfile("none"):
        del given["journal"]
    return given


def days_after(last: str) -> int:
    """How many days lie between this date, as 2026-01-31, and today. `datetime` is slow to load."""
    year, month, day = map(int, last.split("-"))
    then, now = ((*each, 12, 0, 0, 0, 0, 0) for each in ((year, month, day), time.localtime()[:3]))
    return round((time.mktime(now) - time.mktime(then)) / 86_400) - 1
