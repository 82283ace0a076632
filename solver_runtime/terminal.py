"""Printing that is safe on any terminal, and the tiles of a row."""

from __future__ import annotations

import errno
import io
import os
import sys

from solver_runtime.alphabet import faces_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import TextIO

_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING, in the modes of a Windows console.
# Brackets carry the meaning, so the tiles also read without colour.
_TILES = {"G": ("[{}]", "30;42"), "Y": ("({})", "30;43"), "B": (" {} ", "97;100")}


def prepare_streams() -> None:
    """Tolerate closed streams, letters that the terminal lacks, and bad bytes in the input."""
    # Windows gives pipes and files an old code page, which has neither squares nor most alphabets.
    wants_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            errors = "replace" if name == "stdin" else "backslashreplace"
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors=errors)


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that a bad argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def takes_escape_codes(stream: TextIO) -> bool:
    """Whether it is a terminal that can show colours. Windows's console has to be asked to."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        system = ctypes.windll.kernel32
        is_console = system.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and system.SetConsoleMode(console, mode.value | _ESCAPE_CODES))
    return True


def say(text: str) -> None:
    """Print one line of a result."""
    print(printable(text), flush=True)


def warn(text: str) -> None:
    """Print one line of a note or an error."""
    print(printable(text), file=sys.stderr, flush=True)


def say_turn(number: int, guess: str, fields: Sequence[str]) -> None:
    """Print a guess as tiles for each board that it was played on, in colour where allowed."""
    coloured = not os.environ.get("NO_COLOR") and takes_escape_codes(sys.stdout)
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


def printable(text: str) -> str:
    """Users' text stays text: control characters are spelled out, never sent to a terminal."""
    if text.isprintable():
        return text
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
