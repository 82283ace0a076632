"""What the hard modes forbid."""

from __future__ import annotations

from .alphabet import tiles_of
from .colours import Row, colours_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def broken_rule(mode: str, guess: str, rows: Sequence[Row]) -> str:
    """The first rule of the mode that `guess` breaks after these rows, or nothing."""
    guess = tiles_of(guess)
    for turn, (played, colours) in enumerate(rows if mode != "normal" else (), 1):
        earlier = tiles_of(played)
        found = [letter for letter, colour in zip(earlier, colours, strict=True) if colour != "B"]
        for at, letter in enumerate(earlier):
            if colours[at] == "G" and guess[at] != letter:
                return f"letter {at + 1} must be {letter}, which is green in row {turn}"
        for letter in found:
            if (copies := found.count(letter)) > guess.count(letter):
                times = f" {copies} times" if copies > 1 else ""
                return f"it must use {letter}{times}, which row {turn} found"
        if mode == "ultra" and colours_of(earlier, guess) != colours:
            return f"it must fit all the colours of row {turn}"
    return ""


def illegal_guesses(mode: str, rows: Sequence[Row], start: int = 0) -> list[str]:
    """A warning for each of the rows from `start` on whose guess the mode forbids."""
    return [
        f"guess {turn + 1}, {rows[turn][0]}, is not legal in {mode} mode: {rule}"
        for turn in range(start, len(rows))
        if (rule := broken_rule(mode, rows[turn][0], rows[:turn]))
    ]
