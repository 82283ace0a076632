"""Columns, CSV and histograms, as the commands print them."""

import csv
import io
import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from unicodedata import category, east_asian_width

from solver_runtime.terminal import printable, say, write
from wordle_compiler.cli.options import refuse_together
from wordle_compiler.system.outputs import Output

_HISTOGRAM_WIDTH = 40
_TRUTHS = ("true", "false")


def say_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], left: int | Container[int] = 1
) -> None:
    """Print aligned columns. `left` says how many, or which, are set to the left."""
    lines = [header, *([printable(str(cell)) for cell in row] for row in rows)]
    for cells in aligned(lines, range(left) if isinstance(left, int) else left):
        say("  ".join(cells).rstrip())


def aligned(lines: Sequence[Sequence[str]], left: Container[int]) -> Iterator[list[str]]:
    """Each line's cells, padded with spaces to the width of their columns."""
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - width_of(cell)) for cell, width in zip(line, widths, strict=True)]
        yield [cell + gaps[at] if at in left else gaps[at] + cell for at, cell in enumerate(line)]


def width_of(text: str) -> int:
    """How many columns the text takes: a Korean syllable takes two, and a vowel mark none."""
    if text.isascii():
        return len(text)
    spacing = (sign for sign in text if category(sign) != "Mn")
    return sum(1 + (east_asian_width(sign) in "WF") for sign in spacing)


def say_csv(header: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Print a table as CSV in UTF-8. Numbers stay numbers, and text stays text."""
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [header, *([_as_text(row.get(n)) for n in header] for row in rows)]
    )
    text = stream.getvalue()
    # Excel reads other letters rightly only after a byte-order mark.
    write(sys.stdout, text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def _as_text(cell: object) -> object:
    """A spreadsheet would take =1+2 for a formula, 01234 for a number and false for a truth."""
    if not isinstance(cell, str):
        return cell
    is_plain = cell[:1].isalpha() and not any(map(str.isdigit, cell)) and cell not in _TRUTHS
    return printable(cell if is_plain else f"'{cell}")


def say_histogram(histogram: dict[int, int], limit: int) -> None:
    """Print how many games take each number of guesses."""
    for guesses, games in histogram.items():
        marks = "#" * max(1, _HISTOGRAM_WIDTH * games // max(histogram.values()))
        late = "  past the limit" if guesses > limit else ""
        say(f"{guesses:>4} {games:>7,}  {marks}{late}")


def making_way_for(*outputs: Output | None) -> AbstractContextManager[object]:
    """Print to standard error instead, if one of these files has gone to standard output."""
    is_taken = any(output and output.is_standard_output for output in outputs)
    return redirect_stdout(sys.stderr) if is_taken else nullcontext()


def check_outputs(*outputs: Output | None, as_json: bool = False) -> None:
    """Refuse before the work what cannot be written after it."""
    for output in filter(None, outputs):
        refuse_together({"--json": as_json, "a file on standard output": output.is_standard_output})
        output.check()
