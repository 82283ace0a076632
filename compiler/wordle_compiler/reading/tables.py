"""Tables: a CSV, a TSV or a list with counts, and the one role of each column in a file."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from solver_runtime.terminal import printable
from wordle_compiler.reading.dates import take_dates
from wordle_compiler.reading.entries import Fragment, is_heading, report_skipped
from wordle_compiler.system.errors import InputError

_NUMBER = re.compile(r"[-+−(<$€£]?\.?\d[\d.,'’/:\s-]*+([eE][-+]?\d+)?[%)$€£kKM]?")
_SPACED = re.compile(r"[^,]*[^,\s] +[-+]?\d[\d.]*,\d")  # As `crane 0,25`, which is no CSV.
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),(?=\d)")
_WORD_HEADING = re.compile("word", re.IGNORECASE)
_HEADER_LINES = 12
_SAMPLE_LINES = 200
_LONGEST_ROW = 1 << 16
_TOTALS = ("Total", "TOTAL", "Totals", "Sum", "Summe", "Grand Total")


class TextTable(NamedTuple):
    source: str
    header: list[str]
    """The names of the columns, if it has any."""
    rows: list[tuple[int, list[str]]]
    """Each with its line."""
    picked: str | None = None
    """The NAME of `FILE#NAME`, if it should be that of a column."""
    delimiter: str = ""
    title: str = ""
    """In JSON, the key that it is under."""

    def columns(self, test: Callable[[str], object]) -> list[int]:
        """The columns in which most of the cells that are filled pass the test."""
        sample = (cells for _, cells in self.rows[:: 1 + len(self.rows) // _SAMPLE_LINES])
        filled = ([*filter(None, cells)] for cells in zip_longest(*sample, fillvalue=""))
        passed = ((sum(bool(test(cell)) for cell in cells), len(cells)) for cells in filled)
        return [at for at, (count, size) in enumerate(passed) if 2 * count >= size > 0]

    def varies(self, at: int) -> bool:
        """Whether most rows have a value of their own in this column."""
        return 2 * len({tuple(cells[at : at + 1]) for _, cells in self.rows}) > len(self.rows)

    def named(self, test: Callable[[str], object]) -> list[int]:
        return [at for at, name in enumerate(self.header) if test(name)]

    def choose(self, role: str, fitting: list[int], *tests: Callable[[str], object]) -> int:
        """The picked column if it is among those that fit, or else the only one that is left.

        Each test on the headings narrows them down, unless it would leave none.
        """
        picked = self.named(lambda name: name.casefold() == (self.picked or "").casefold())
        if self.picked and not picked:
            known = ", ".join(filter(None, [self.title, *self.header]))[:200] or "none"
            raise InputError(f"{self.source}: nothing has that name; the names are: {known}")
        fitting = [at for at in picked if self.picked and at in fitting] or fitting
        for test in tests:
            fitting = [at for at in self.named(test) if at in fitting] or fitting
        if len(fitting) == 1:
            return fitting[0]
        names = [self.header[at] if at < len(self.header) else "" for at in fitting]
        raise doubt(self.source, self.rows[0][0], role, names)

    def word_column(self, length: int | None) -> int:
        """The column of text or, of several without a heading, the one whose words have the length.

        If words look like numbers, it is the headed column, or the first.
        """
        numbers, filled = self.columns(is_number), self.columns(bool)
        texts = [at for at in filled if at not in numbers]
        headed = [at for at in self.named(is_heading) if at in filled] or self.named(is_heading)
        fitting = texts if set(texts) & set(headed) or not headed else headed
        if not (headed or self.picked):
            long_enough = self.columns(lambda cell: len(cell) == length)
            fitting = [at for at in fitting if at in long_enough] or fitting
        return self.choose("words", fitting or filled[:1], is_heading, _WORD_HEADING.match)

    def number_columns(self, words: int) -> list[int]:
        """Those beside the column of words, less any that only counts the rows."""

        def is_rank(at: int) -> bool:
            start = " ".join("".join(cells[at : at + 1]).rstrip(".)") for _, cells in self.rows[:3])
            return start in ("0 1 2", "1 2 3") and at < words

        return [at for at in self.columns(is_number) if at != words and not is_rank(at)]

    def with_words(self, column: int) -> "TextTable":
        """Without the rows that have no word, which get a warning."""
        rows = [row for row in self.rows if any(row[1][column : column + 1])]
        if len(rows) > 1 and rows[-1][1][column] in _TOTALS and rows[-2][1][column].islower():
            rows.pop()
        kept = {id(row) for row in rows}
        others = [(row[0], self.delimiter.join(row[1])) for row in self.rows if id(row) not in kept]
        report_skipped(self.source, others, "a row without a word")
        return self._replace(rows=rows)


def doubt(source: str, line: int, role: str, names: Sequence[str]) -> InputError:
    """The error for several columns or lists that could all have this role."""
    start = f"{source}, line {line}:"
    if not (names and all(names)):
        advice = f"add a header line that calls the right one {role[:-1]!r}"
        advice += ", or give `length` if that tells them apart" * (role == "words")
        return InputError(f"{start} {len(names)} columns may hold the {role}; {advice}")
    listed = " or ".join(repr(name[:40]) for name in names[:6])
    example = printable(f"{source.partition('#')[0]}#{names[0][:40]}")
    return InputError(f"{start} the {role} may be in {listed}; pick one as FILE#NAME: {example}")


def read_table(source: str, lines: Sequence[Fragment], picked: str | None) -> TextTable | None:
    """The rows below any title and header, or None if the lines are not a table."""
    delimiter = _delimiter([text for _, text in lines[:_SAMPLE_LINES]])
    sample = [_cells(text, delimiter) for _, text in lines[:_SAMPLE_LINES]]
    start = _after_header(sample, delimiter, picked) or _first_with_numbers(sample)
    if start is None:
        if picked:
            raise InputError(f"{source}: found no table with a column of that name")
        return None
    titles = {text for _, text in lines[:start]}
    rows = [(line, _cells(text, delimiter)) for line, text in lines[start:] if text not in titles]
    header = sample[start - 1] if start else []
    return TextTable(source, header, rows, picked, delimiter) if rows else None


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


def is_number(cell: str) -> bool:
    """Dates and times count too."""
    return _NUMBER.fullmatch(cell) is not None


def is_date(cell: str) -> bool:
    return "://" not in cell and bool(take_dates(cell, "")[0])


def _is_figure(cell: str) -> bool:
    return is_number(cell.removeprefix("#")) or is_date(cell)


def _after_header(rows: Sequence[list[str]], delimiter: str, picked: str | None) -> int | None:
    """The first row of data, if a header names the column of words or the one that was picked."""
    for at, header in enumerate(rows[:_HEADER_LINES]):
        body, named = rows[at + 1 :], sum(map(is_heading, header))
        if picked and picked.casefold() in map(str.casefold, header):
            return at + 1
        if not named or not body or sum(map(bool, header)) < 2 or any(map(_is_figure, header)):
            continue
        aligned = 2 * sum(len(row) == len(header) for row in body) > len(body)
        counted = any(_is_figure(cell) for row in body for cell in row)
        # Rows of words may hold `guess` or `words` by chance, but all their cells are alike.
        unlike = len({len(cell) for row in [header, *body] for cell in row if cell}) > 1
        if aligned and (counted or (unlike and delimiter != " " and named == 1)):
            return at + 1
    return None


def _first_with_numbers(rows: Sequence[list[str]]) -> int | None:
    """The first row of data, if most rows mix words and numbers."""
    texts = [tuple(c for c, cell in enumerate(row) if cell and not is_number(cell)) for row in rows]
    mixed = [at for at, row in enumerate(rows) if texts[at] and any(map(is_number, row))]
    if 2 * len(mixed) < len(rows) or not mixed:
        return None
    columns, count = Counter(texts[at] for at in mixed).most_common(1)[0]
    start = next(at for at in mixed if texts[at] == columns)
    # A row that lacks only its number is data, unless it is the very first.
    while start > 1 and texts[start - 1] == columns and not is_heading(rows[start - 1][columns[0]]):
        start -= 1
    return start if len(columns) == 1 or count > 1 else None
