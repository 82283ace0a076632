"""What a player's commands use when no option says otherwise. It is quick to import."""

import os


def daily_tree(mode: str) -> str:
    """The bundled tree for the daily game. In ultra mode only its first word applies."""
    return "daily" if mode == "normal" else "daily-hard"


def journal_and_past(
    journal: str | None, past: str | None, is_daily: bool
) -> tuple[str | None, str | None]:
    """The two options. In the daily game, the environment supplies one that was not given."""
    if is_daily:
        journal = journal or _from_environment("WORDLE_TREE_JOURNAL")
        past = past or _from_environment("WORDLE_TREE_PAST")
    return None if journal == "none" and not os.path.isfile(journal) else journal, past


def _from_environment(name: str) -> str | None:
    return os.path.expanduser(os.environ.get(name, "")) or None
