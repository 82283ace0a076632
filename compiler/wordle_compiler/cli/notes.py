"""Notes that all the daily programs print. It is quick to import."""

from solver_runtime.terminal import note


def note_missing(days: int) -> None:
    """Tell the player how many days have an answer that the advice does not know to be used."""
    if days > 0:
        count = "1 day of past answers is" if days == 1 else f"{days:,} days of past answers are"
        note(f"{count} missing. For better advice, give --past a newer list.")
