"""Printing that is safe on any terminal, and the tiles of a row."""

from __future__ import annotations

import io
import os
import sys

from solver_runtime.alphabet import faces_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

# Brackets carry the meaning, so the tiles also read without colour.
_TILES = {"G": ("[{}]", "30;42"), "Y": ("({})", "30;43"), "B": (" {} ", "97;100")}


def prepare_streams() -> None:
    """Tolerate closed streams, letters that the terminal lacks, and bad bytes in the input."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def say(text: str) -> None:
    """Print one line of a result."""
    print(printable(text), flush=True)


def warn(text: str) -> None:
    """Print one line of a note or an error."""
    print(printable(text), file=sys.stderr, flush=True)


def say_turn(number: int, guess: str, fields: Sequence[str]) -> None:
    """Print a guess as tiles for each board that it was played on, in colour where allowed."""
    coloured = _allows_colour()
    for board, colours in enumerate(fields, 1):
        tiles = ""
        for letter, colour in zip(faces_of(guess), colours, strict=False):
            shape, style = _TILES[colour]
            tile = shape.format(letter)
            tiles += f"\x1b[{style}m{tile}\x1b[0m" if coloured else tile
        place = f"  board {board}" if len(fields) > 1 else ""
        if colours:
            print(f"{number:>2}  {tiles}  {guess}:{colours}{place}", flush=True)


def some_words(words: Sequence[str], most: int = 20) -> str:
    """The words, cut short if there are many."""
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return " ".join(words[:most]) + more


def with_chances(weights: Mapping[str, float]) -> list[str]:
    """The words, likeliest first, each with its chance unless it is the only one."""
    total, shown = sum(weights.values()), []
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        percent = 100 * weights[word] / total
        chance = "<1" if percent < 1 else ">99" if percent > 99 else f"{percent:.0f}"
        shown.append(f"{word} ({chance}%)" if len(weights) > 1 else word)
    return shown


def _allows_colour() -> bool:
    unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not unwanted and sys.stdout.isatty()


def printable(text: str) -> str:
    """Users' text stays text: control characters are spelled out, never sent to a terminal."""
    if text.isprintable():
        return text
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
