"""A CSV, a TSV or a list with counts, and which of its columns holds the words."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from wordle_compiler.errors import InputError
from wordle_compiler.reading.entries import Entry, is_heading, report_skipped

_NUMBER = re.compile(r"[-+−(<$€£]?\.?\d[\d.,'’/:\s-]*+([eE][-+]?\d+)?[%)$€£kKM]?")
_SPACED = re.compile(r"[^,]*[^,\s] +[-+]?\d[\d.]*,\d")  # A space comes first, as in `crane 0,25`.
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),(?=\d)")
_HEADER_LINES = 12
_SAMPLE_LINES = 200
_LONGEST_ROW = 1 << 16
_TOTALS = ("Total", "TOTAL", "Totals", "Sum", "Summe", "Grand Total")


class Table(NamedTuple):
    header: list[str]
    """The cells of the line above the rows, if there is one."""
    rows: list[tuple[int, list[str]]]
    """Each with its line."""
    column: int
    """Where the words are."""
    delimiter: str

    def number_columns(self) -> list[int]:
        """The columns that mostly hold numbers, less those that only count the rows."""
        sample, columns = [cells for _, cells in self.rows[:_SAMPLE_LINES]], []
        for column, cells in enumerate(zip_longest(*sample, fillvalue="")):
            start = " ".join(cell.rstrip(".)") for cell in cells[:3])
            is_rank = start in ("0 1 2", "1 2 3") and column < self.column
            is_numeric = 2 * sum(map(_is_number, cells)) >= len(cells)
            if is_numeric and column != self.column and not is_rank:
                columns.append(column)
        return columns


def read_table(source: str, lines: Sequence[Entry]) -> Table | None:
    """The rows that have a word, or None if the lines are not a table."""
    delimiter = _delimiter([text for _, text in lines[:_SAMPLE_LINES]])
    sample = [_cells(text, delimiter) for _, text in lines[:_SAMPLE_LINES]]
    layout = _by_header(sample, delimiter) or _by_numbers(source, lines, sample)
    if layout is None:
        return None
    start, column = layout
    report_skipped(source, lines[:start], "title or header")
    headers = {text for _, text in lines[:start]}
    rows, wordless = [], []
    for line, text in lines[start:]:
        cells = _cells(text, delimiter)
        if text not in headers and column < len(cells) and cells[column]:
            rows.append((line, cells))
        else:
            wordless.append((line, text))
    if len(rows) > 1 and rows[-1][1][column] in _TOTALS and rows[-2][1][column].islower():
        line, cells = rows.pop()
        wordless.append((line, cells[column]))
    report_skipped(source, wordless, "a row without a word")
    return Table(sample[start - 1] if start else [], rows, column, delimiter)


def _delimiter(lines: Sequence[str]) -> str:
    """The first usual delimiter that most lines hold, or else a space."""
    lines = [_COMMA_IN_NUMBER.sub("", text) if _SPACED.match(text) else text for text in lines]
    shared = (sign for sign in "\t;|," if 2 * sum(sign in text for text in lines) >= len(lines))
    return next(shared, " ")


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [cell.strip('":') for cell in text.split()]
    cells = next(csv.reader([text[:_LONGEST_ROW]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _by_header(rows: Sequence[list[str]], delimiter: str) -> tuple[int, int] | None:
    """The first row of data and the column of words, if a header names that column."""
    for at, header in enumerate(rows[:_HEADER_LINES]):
        body = rows[at + 1 :]
        named = [column for column, cell in enumerate(header) if is_heading(cell)]
        if not named or not body or sum(map(bool, header)) < 2 or any(map(_is_number, header)):
            continue
        aligned = 2 * sum(len(row) == len(header) for row in body) > len(body)
        counted = any(_is_number(cell) for row in body for cell in row)
        # Rows of words may hold `guess` or `words` by chance, but all their cells are alike.
        unlike = len({len(cell) for row in [header, *body] for cell in row if cell}) > 1
        if aligned and (counted or (unlike and delimiter != " " and len(named) == 1)):
            filled = [c for c in named if any(row[c : c + 1] > [""] for row in body)]
            worded = [c for c in filled if not _is_number("".join(body[0][c : c + 1]))]
            return at + 1, (worded or filled or named)[0]
    return None


def _by_numbers(
    source: str, lines: Sequence[Entry], rows: Sequence[list[str]]
) -> tuple[int, int] | None:
    """The first row of data and the column of words, if most rows mix words and numbers."""
    texts = [
        tuple(c for c, cell in enumerate(row) if cell and not _is_number(cell)) for row in rows
    ]
    mixed = [at for at, row in enumerate(rows) if texts[at] and any(map(_is_number, row))]
    if 2 * len(mixed) < len(rows) or not mixed:
        return None
    columns = Counter(texts[at] for at in mixed).most_common(1)[0][0]
    data = [at for at in mixed if texts[at] == columns]
    if len(columns) == 1:
        # A row that lacks only its number is data, unless it is the very first.
        start = data[0]
        while (
            start > 1
            and texts[start - 1] == columns
            and not is_heading(rows[start - 1][columns[0]])
        ):
            start -= 1
        return start, columns[0]
    if len(data) < 2:
        return None
    raise InputError(
        f"{source}, line {lines[data[0]][0]}: {len(columns)} columns hold text; "
        "add a header line that calls one of them 'word'"
    )
