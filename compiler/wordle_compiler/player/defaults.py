"""What a player's commands use when no option says otherwise. It is quick to import."""

import os
import time

from solver_runtime.terminal import note

DAY_TREE_SECONDS = 60
"""The most that building a day's tree may take."""


def daily_tree(mode: str) -> str:
    """The bundled tree for the daily game. In ultra mode only its first word applies."""
    return "daily" if mode == "normal" else "daily-hard"


def journal_and_past(
    journal: str | None, past: list[str] | None, is_daily: bool
) -> tuple[str | None, list[str] | None]:
    """The two options. In the daily game, the environment supplies one that was not given."""
    if is_daily:
        journal = journal or _from_environment("WORDLE_TREE_JOURNAL")
        if not past and (named := _from_environment("WORDLE_TREE_PAST")):
            past = [named]
    return None if journal == "none" and not os.path.isfile(journal) else journal, past


def days_after(last: str) -> int:
    """How many days lie between this date, as 2026-01-31, and today. `datetime` is slow to load."""
    year, month, day = map(int, last.split("-"))
    then, now = ((*each, 12, 0, 0, 0, 0, 0) for each in ((year, month, day), time.localtime()[:3]))
    return round((time.mktime(now) - time.mktime(then)) / 86_400) - 1


def note_missing(days: int) -> None:
    """Tell the player how many days have an answer that the advice does not know to be used."""
    if days > 0:
        count = "1 day of past answers is" if days == 1 else f"{days:,} days of past answers are"
        note(f"{count} missing. For better advice, give --past a newer list.")


def _from_environment(name: str) -> str | None:
    return os.path.expanduser(os.environ.get(name, "")) or None
