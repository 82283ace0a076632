"""What all programs do about `--past`. It is quick to import."""

from solver_runtime.terminal import note


def past_sources(names: list[str] | None) -> list[object] | None:
    """Files become paths, since as text the name of a missing one would pass for an answer."""
    if not names:
        return None
    from pathlib import Path

    return [name if name in ("bundled", "none") or "://" in name else Path(name) for name in names]


def note_missing(days: int) -> None:
    """Tell the player how many days have an answer that the advice does not know to be used."""
    if days > 0:
        count = "1 day of past answers is" if days == 1 else f"{days:,} days of past answers are"
        note(f"{count} missing. For better advice, give --past a newer list.")
