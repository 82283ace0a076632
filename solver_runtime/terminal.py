"""The one way to tell the user something, and the one way in which a program ends.

`say` gives a result, `note` an aside and `warn` something to check. Users' text stays text in all.
"""

from __future__ import annotations

import errno
import io
import os
import sys
import warnings

from .alphabet import faces_of
from .errors import WordleTreeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import NoReturn, TextIO

INTERRUPTED = 130
_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING, in the modes of a Windows console.
# Brackets carry the meaning, so the tiles also read without colour.
_TILES = {"G": ("[{}]", "30;42"), "Y": ("({})", "30;43"), "B": (" {} ", "97;100")}


class Program:
    is_running, has_reader = False, True


def run_program(
    main: Callable[[], int | None], errors_as_json: bool = True, reword: Callable[[str], str] = str
) -> NoReturn:
    """Run a whole program: one line for each warning or error, and the right exit code."""
    prepare_streams()
    Program.is_running = True
    warnings.showwarning = lambda message, *_: note(f"warning: {reword(str(message))}")
    code = WordleTreeError.exit_code
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except WordleTreeError as error:
        cause, code = reword(str(error)), error.exit_code
    except MemoryError:
        cause = (
            "out of memory: use a shorter list or, in a search, fewer threads or a smaller table"
        )
    except (ImportError, SystemError, RuntimeError, OSError) as error:
        last = str(error).strip().rpartition("\n")[2]
        cause = f"could not load or start something, perhaps for lack of memory: {last:.200}"
        if isinstance(error, OSError) and error.strerror:
            cause = f"{error.filename or 'output'}: {error.strerror}"
    note(f"error: {cause}")
    if errors_as_json and "--json" in sys.argv:
        say_json({"error": cause})
    sys.exit(code)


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


def say(text: str = "") -> None:
    """Print one line of a result."""
    write(sys.stdout, printable(text))


def note(text: str) -> None:
    """Print one line beside the results. Outside our own programs it stays unsaid."""
    if Program.is_running:
        write(sys.stderr, printable(text))


def write(stream: TextIO, line: str | bytes) -> None:
    """A reader such as `head` may stop early. That changes neither the work nor its exit code."""
    try:
        if isinstance(line, bytes):
            stream.buffer.write(line)
        else:
            stream.write(f"{line}\n")
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes it on exit.
        Program.has_reader &= stream is not sys.stdout
        if not is_closed_pipe(error):
            raise


def say_json(result: Mapping[str, object]) -> None:
    """Print the one object that `--json` promises."""
    import json

    say(json.dumps(result))


def warn(text: str) -> None:
    """A program prints it as a note, and a caller in Python gets it through `warnings`."""
    warnings.warn(text, stacklevel=2)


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
            write(sys.stdout, f"{number:>2}  {tiles}  {guess}:{colours}{place}")


def printable(text: str) -> str:
    """Users' text stays text: control characters are spelled out, never sent to a terminal."""
    if text.isprintable():
        return text
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
