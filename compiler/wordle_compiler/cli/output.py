"""Plain printing: results to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from solver_runtime.terminal import printable

_HISTOGRAM_WIDTH = 40


def say(text: str = "") -> None:
    """Print one line of a result."""
    _write(sys.stdout, text)


def warn(text: str) -> None:
    """Print one line of progress, a warning or an error."""
    _write(sys.stderr, text)


def say_json(result: dict[str, Any]) -> None:
    """Print the one object that `--json` promises."""
    print(json.dumps(result), flush=True)


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Print aligned columns: the first `left` to the left, and the rest to the right."""
    lines = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = enumerate(zip(line, widths, strict=True))
        say("  ".join(c.ljust(w) if at < left else c.rjust(w) for at, (c, w) in cells).rstrip())


def say_histogram(histogram: dict[int, int], limit: int) -> None:
    """Print how many games take each number of guesses."""
    for guesses, games in histogram.items():
        marks = "#" * max(1, _HISTOGRAM_WIDTH * games // max(histogram.values()))
        late = "  past the limit" if guesses > limit else ""
        say(f"{guesses:>4} {games:>7,}  {marks}{late}")


def some_words(words: Sequence[str], most: int = 20) -> str:
    """The words, cut short if there are many."""
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return " ".join(words[:most]) + more


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    plain = printable(text).encode(encoding, "backslashreplace").decode(encoding)
    print(plain, file=stream, flush=True)
