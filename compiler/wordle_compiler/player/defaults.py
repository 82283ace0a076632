"""What a player's commands use when no option says otherwise. It is quick to import."""

import os
import time

from solver_runtime.errors import InputError
from solver_runtime.treefile import MODES


def daily_tree(mode: str) -> str:
    """The bundled tree for the daily game. In ultra mode only its first word applies."""
    return "daily" if mode == "normal" else "daily-hard"


Setup = tuple[str | None, object, str | None, str | None]
"""A player's journal, past answers, mode and opener."""


def with_environment(given: Setup, is_daily: bool) -> Setup:
    """In the daily game, the environment supplies what was not given. `none` turns it off."""
    journal, past, mode, opener = given
    if is_daily:
        journal = journal or _from_environment("JOURNAL")
        past = past or _from_environment("PAST")
        opener = opener or _from_environment("OPENER")
        if mode is None and (mode := _from_environment("MODE")) not in (None, *MODES):
            raise InputError(f"WORDLE_TREE_MODE is one of {', '.join(MODES)}, not {mode!r:.40}")
    journal = None if journal == "none" and not os.path.isfile(journal) else journal
    return journal, past, mode, None if is_daily and opener == "none" else opener


def days_after(last: str) -> int:
    """How many days lie between this date, as 2026-01-31, and today. `datetime` is slow to load."""
    year, month, day = map(int, last.split("-"))
    then, now = ((*each, 12, 0, 0, 0, 0, 0) for each in ((year, month, day), time.localtime()[:3]))
    return round((time.mktime(now) - time.mktime(then)) / 86_400) - 1


def _from_environment(name: str) -> str | None:
    return os.path.expanduser(os.environ.get(f"WORDLE_TREE_{name}", "")) or None
