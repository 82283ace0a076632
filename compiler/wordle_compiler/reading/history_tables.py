"""A table of past answers, cut down to the plain lines that history.py reads."""

import re

from solver_runtime.alphabet import Alphabet
from wordle_compiler.reading.dates import take_dates, with_today_dated
from wordle_compiler.reading.entries import Fragment, is_heading
from wordle_compiler.reading.records import holds_records, only_table, read_records
from wordle_compiler.reading.tables import TextTable, is_date, is_number, read_table

PUZZLE_NUMBER = re.compile(r"(\d[.,]\d{3}|\d{1,6})(?:\.0*|\))?")
_REMARK = re.compile(r"\s*(#(?![\d,;\t]| \d)|//|sep=.$|[-|: ]+$)")
_ANSWER_HEADING = re.compile("answer|solution", re.IGNORECASE)
_DAY_HEADING = re.compile(r"\bda[ty]|num|puzzle|^(#|no\.?)$", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"\d\d?[/-]\d\d?|\d\d?\.\d\d?\.")
_BAD_ROW = "(a row without an answer or a day)"
"""A line that has no answer of any length, so that the row is reported as skipped."""


def plain_lines(source: str, text: str, picked: str | None, length: int) -> list[Fragment]:
    """The text's own lines or, if it is a table of answers, `DAY ; ANSWER` for each row."""
    if holds_records(text):
        tables = read_records(source, text, picked)
        dated = [table for table in tables if table.columns(is_date)]
        lines = []
        for table in dated or [only_table(source, tables)]:
            lines += _table_lines(table, length) or [(at, " ".join(c)) for at, c in table.rows]
        return lines
    lines = list(enumerate(text.split("\n"), 1))
    filled = [(at, line) for at, line in lines if line.strip() and not _REMARK.match(line)]
    found = read_table(source, filled, picked) if filled else None
    if found and (picked or found.delimiter != " "):  # Cells between spaces are read as lines.
        return _table_lines(found, length) or lines
    return lines


def has_length(word: str, length: int) -> bool:
    """Whether it has so many letters, or so many jamo."""
    return length in (len(word), len(Alphabet(jamo=True).tiles(word)))


def _table_lines(table: TextTable, length: int) -> list[Fragment]:
    """A line for each row, or none at all unless each row is about one day."""
    if (answers := _answer_column(table, length)) is None:
        return []
    columns, lines = [answers, *_day_columns(table, answers)], []
    for line, cells in table.rows:
        answer, *day = (cells[at] if at < len(cells) else "" for at in columns)
        day = [_day_in(cell) for cell in day]
        is_whole = _may_be_answer(answer, length) and (any(day) or not day)
        lines.append((line, f"{', '.join(day)} ; {answer}" if is_whole else _BAD_ROW))
    return lines


def _answer_column(table: TextTable, length: int) -> int | None:
    words = table.columns(lambda cell: _may_be_answer(cell, length) and not re.search(r"\d", cell))
    dates = table.columns(is_date)
    headed = [at for at in table.named(is_heading) if at not in table.columns(is_number)]
    # The comma in 1,725 or in a date cuts a cell in two, and then the columns mean nothing.
    is_cut = len(table.rows[0][1]) > len(table.header) and (table.header or not dates)
    has_several_days_a_row = 1 < len(words) == len(dates)
    if is_cut or has_several_days_a_row or not (words or headed):
        return None
    picked = [at for at in _picked_columns(table) if at in words]
    not_names = [at for at in words if at not in table.columns(str.istitle)]  # Such as Robin.
    varied = list(filter(table.varies, not_names))
    likeliest = picked or headed or varied or not_names or words
    return table.choose("answers", likeliest, _ANSWER_HEADING.match)


def _day_columns(table: TextTable, answers: int) -> list[int]:
    """The column that the user picked, or else those with dates and with puzzle numbers."""
    dates = table.columns(is_date)
    headed = [at for at in table.named(_DAY_HEADING.search) if at not in dates]
    numbers = table.columns(lambda cell: PUZZLE_NUMBER.fullmatch(cell.lstrip("#")))
    numbers = headed or [at for at in numbers if dates or table.varies(at)]
    picked = [at for at in _picked_columns(table) if at != answers]
    return picked or [at for at in dates + numbers if at != answers]


def _picked_columns(table: TextTable) -> list[int]:
    return table.named(lambda name: name == table.picked)


def _day_in(cell: str) -> str:
    """Only the cell's date, or else its digits, so that no other word in it can count."""
    cell = with_today_dated(cell, 0)
    if _DAY_AND_MONTH.fullmatch(cell):
        return "-"  # The row has a day, but these digits are no puzzle number.
    written = " ".join(each.text for each in take_dates(cell, "")[0])
    return written or re.sub(r"[^\d.,]", " ", cell).strip(" .,")


def _may_be_answer(cell: str, length: int) -> bool:
    return has_length(cell.strip("*_`'"), length)
